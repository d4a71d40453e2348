#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using Deem.Callbacks;
using Deem.Interop;

namespace Deem
{
    /// <summary>
    /// Holds a model and its agents. Register the game's callbacks, load a model that names them, create agents, and
    /// call <see cref="Tick(double)"/> each frame.
    /// </summary>
    /// <remarks>
    /// <para>
    /// An exception in a callback fails that leaf or decision. The tick goes on, and then throws the first such
    /// exception, with its own stack; the log hears of any others. The same goes for every method that calls back.
    /// </para>
    /// <para>
    /// Use a reasoner, with its agents and boards, from one thread at a time; a second thread gets an
    /// <see cref="InvalidOperationException"/>. Callbacks run on the thread that called. Two reasoners share nothing.
    /// </para>
    /// </remarks>
    public sealed unsafe partial class Reasoner : IDisposable
    {
        private const int FinalizerThread = -1;

        private deem_agent[] _roster = Array.Empty<deem_agent>();
        private int _trace;
        private ExceptionDispatchInfo? _thrownInThink;

        /// <summary>Makes a reasoner with no model and no agents.</summary>
        public Reasoner(ReasonerOptions? options = null)
        {
            Hooks = new Hooks(options?.Copy() ?? new ReasonerOptions());
            using var entry = new Entry(this, mayBeDisposed: true);
            deem_config config = Hooks.ToNative();
            Handle = Native.deem_reasoner_create(&config);
            if (Handle == null)
            {
                throw new DeemException(ErrorCode.Memory, "The reasoner could not be made; the log says why.");
            }
            ContextWriter = Interop.ContextWriter.Create();
        }

        /// <summary>Frees a reasoner that was never disposed, and runs no callback or clean-up.</summary>
        ~Reasoner()
        {
            // While the runtime is going down, as when Unity reloads scripts, C could not safely reach the thunks.
            bool isRuntimeEnding = Environment.HasShutdownStarted || AppDomain.CurrentDomain.IsFinalizingForUnload();
            if (!isRuntimeEnding && Interlocked.CompareExchange(ref OwnerThread, FinalizerThread, 0) == 0)
            {
                if (Handle != null)
                {
                    Free();
                }
                Volatile.Write(ref OwnerThread, 0);
            }
        }

        /// <summary>The version of deem's native library.</summary>
        public static string Version => Utf8.Decode(Native.deem_version());

        /// <summary>What an input returns when it has no value, so that the model's <c>default</c> is used.</summary>
        public static float MissingInput => Native.deem_input_missing();

        /// <summary>Creates an agent, which first decides in its next tick.</summary>
        /// <param name="profile">The profile that it decides by. With none, it only runs orders.</param>
        /// <param name="user">Any object of the game's, which callbacks get from <see cref="Call.GetUser{T}"/>.</param>
        public Agent CreateAgent(string? profile, object? user = null)
        {
            using var entry = new Entry(this);
            using var name = Utf8.OrNull(profile, nameof(profile));
            int record = Records.Add(0, user);
            ulong id = Native.deem_agent_create(Handle, name.Bytes, (nuint)record).id;
            Records[record].Id = id;
            if (id == 0)
            {
                Records.Release(record);
            }
            entry.Check(id != 0);
            return new Agent(this, id);
        }

        /// <summary>The handle with this <see cref="Agent.Id"/>, whether or not that agent exists.</summary>
        public Agent GetAgent(ulong id) => new Agent(this, id);

        /// <summary>Lists the agents that exist, in the order in which they act.</summary>
        public IReadOnlyList<Agent> GetAgents()
        {
            using var entry = new Entry(this);
            var agents = new List<Agent>();
            deem_agent agent;
            for (nuint cursor = 0; Native.deem_agent_next(Handle, &cursor, &agent) != 0;)
            {
                agents.Add(new Agent(this, agent.id));
            }
            return agents;
        }

        /// <summary>
        /// Makes a shared board: a parent for the boards of a squad or of the world, or the parameters of orders. It
        /// lasts until <see cref="Blackboard.Destroy"/>, or the end of the reasoner. Snapshots do not hold its values.
        /// </summary>
        public Blackboard CreateBoard()
        {
            using var entry = new Entry(this);
            return Blackboard.Shared(this, SharedBoards.Create());
        }

        /// <summary>Teaches it the name of a key, for messages and traces. It learns the model's by itself.</summary>
        public void DeclareKey(string name)
        {
            using var entry = new Entry(this);
            using var text = Utf8.Of(name, nameof(name));
            entry.Check(Native.deem_key_declare(Handle, text.Bytes));
        }

        /// <summary>Advances every agent by some seconds: all think, and then all act. Not from a callback.</summary>
        public void Tick(double deltaTime)
        {
            using var entry = new Entry(this);
            entry.Check(Native.deem_tick(Handle, deltaTime));
        }

        /// <summary>Advances just these agents, which act in this order. The others are paused.</summary>
        public void Tick(ReadOnlySpan<Agent> agents, double deltaTime)
        {
            using var entry = new Entry(this);
            fixed (deem_agent* roster = FillRoster(agents))
            {
                entry.Check(Native.deem_tick_agents(Handle, roster, (nuint)agents.Length, deltaTime));
            }
        }

        /// <summary>
        /// The first half of a tick. It only reads the game, so it can run on another thread beside other readers.
        /// <see cref="Act"/> must follow, and raises any exception of this half's callbacks.
        /// </summary>
        public void Think(double deltaTime)
        {
            using var entry = new Entry(this);
            CheckThink(entry, Native.deem_think(Handle, deltaTime));
        }

        /// <summary>The first half of a tick, for just these agents.</summary>
        public void Think(ReadOnlySpan<Agent> agents, double deltaTime)
        {
            using var entry = new Entry(this);
            fixed (deem_agent* roster = FillRoster(agents))
            {
                CheckThink(entry, Native.deem_think_agents(Handle, roster, (nuint)agents.Length, deltaTime));
            }
        }

        /// <summary>The second half of a tick, which starts the winners and ticks their trees.</summary>
        public void Act()
        {
            using var entry = new Entry(this);
            if (entry.IsOutermost)
            {
                (Thrown, _thrownInThink) = (_thrownInThink, null);
            }
            entry.Check(Native.deem_act(Handle));
        }

        /// <summary>Lets at most this many agents decide in one tick. Null, as at first, is no limit.</summary>
        public void SetBudget(int? decisions)
        {
            using var entry = new Entry(this);
            nuint most = decisions is int count ? Require.Count(count, nameof(decisions)) : ~(nuint)0;
            entry.Check(Native.deem_reasoner_set_budget(Handle, most));
        }

        /// <summary>Starts to record a full trace to a file, for the studio. Not from a callback.</summary>
        public void StartTrace(string path) =>
            StartTrace(new TraceOptions { Path = Require.NotNull(path, nameof(path)) });

        /// <summary>Starts a trace, in place of any other. Tracing changes no decision. Not from a callback.</summary>
        public void StartTrace(TraceOptions options)
        {
            using var entry = new Entry(this);
            options = Require.NotNull(options, nameof(options)).Copy();
            using var path = Utf8.OrNull(options.Path, nameof(options));
            deem_trace trace = Tracing.ToNative(options, path.Bytes);
            int starting = Traces.Add();
            Traces[starting] = options;
            trace.user = (nuint)starting;
            ErrorCode result = Native.deem_trace_start(Handle, &trace);
            if (result == ErrorCode.None)
            {
                ForgetTrace(_trace);
                _trace = starting;
            }
            else
            {
                ForgetTrace(starting);
            }
            entry.Check(result);
        }

        /// <summary>Ends the trace, if any, and closes its file.</summary>
        /// <exception cref="DeemException">Some of it could not be written. It has ended all the same.</exception>
        public void StopTrace()
        {
            using var entry = new Entry(this);
            ErrorCode result = Native.deem_trace_stop(Handle);
            if (result != ErrorCode.Busy)
            {
                ForgetTrace(_trace);
                _trace = 0;
            }
            entry.Check(result);
        }

        /// <summary>
        /// Destroys every agent, with all their callbacks and clean-ups, and frees the reasoner. A second call does
        /// nothing. From a callback it throws, and frees nothing.
        /// </summary>
        public void Dispose()
        {
            using var entry = new Entry(this, mayBeDisposed: true);
            if (Handle == null)
            {
                return;
            }
            if (!entry.IsOutermost)
            {
                throw new DeemException(ErrorCode.Busy,
                    "A reasoner cannot be disposed from its own callback; do that once the tick has returned.");
            }
            if (_thrownInThink != null)
            {
                Hooks.LogUnraised(_thrownInThink.SourceException);
            }
            GC.SuppressFinalize(this);
            entry.Check(Free());
        }

        // A think that has happened must be followed by an act, so it must not throw.
        private void CheckThink(in Entry entry, ErrorCode result)
        {
            if (result == ErrorCode.None)
            {
                (_thrownInThink, Thrown) = (Thrown, null);
            }
            entry.Check(result);
        }

        private ErrorCode Free()
        {
            ErrorCode result = Native.deem_reasoner_destroy(Handle);
            if (result == ErrorCode.None)
            {
                Handle = null;
                SharedBoards.DestroyAll();
                Hooks.FreeHeld();
                Marshal.FreeHGlobal((IntPtr)ContextWriter);
            }
            return result;
        }

        private deem_agent[] FillRoster(ReadOnlySpan<Agent> agents)
        {
            if (_roster.Length < agents.Length)
            {
                _roster = new deem_agent[2 * agents.Length];
            }

            // Mono 6.8 cannot index a ReadOnlySpan from a library for .NET Standard.
            Span<Agent> listed = MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(agents), agents.Length);
            for (int i = 0; i < listed.Length; i++)
            {
                _roster[i] = listed[i].HandleFor(this, nameof(agents));
            }
            return _roster;
        }

        private void ForgetTrace(int number)
        {
            if (number != 0)
            {
                Traces[number] = null;
                Traces.Remove(number);
            }
        }
    }
}
