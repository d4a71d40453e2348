#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Deem.Callbacks;
using Deem.Interop;

namespace Deem
{
    /// <summary>
    /// A handle to one character of a reasoner. Once the agent is destroyed, <see cref="Exists"/> is false, and other
    /// members throw a <see cref="DeemException"/> with <see cref="ErrorCode.Stale"/>.
    /// </summary>
    /// <remarks>
    /// Destroying, interrupting, ordering and changing profile call the game back before they return. From a
    /// callback of act they take effect once the acting agent has had its tick. A callback that only reads may
    /// change no agent.
    /// </remarks>
    public readonly unsafe struct Agent : IEquatable<Agent>
    {
        private readonly Reasoner? _reasoner;

        internal Agent(Reasoner reasoner, ulong id)
        {
            _reasoner = reasoner;
            Id = id;
        }

        /// <summary>The number by which traces, snapshots and <see cref="Reasoner.GetAgent"/> know it.</summary>
        public ulong Id { get; }

        /// <summary>False once it or its reasoner is gone, and for a handle that was never assigned.</summary>
        public bool Exists
        {
            get
            {
                if (_reasoner is null)
                {
                    return false;
                }
                using var guard = new Guard(_reasoner, mayBeDisposed: true);
                return _reasoner.Handle != null && Native.deem_agent_exists(_reasoner.Handle, Handle) != 0;
            }
        }

        /// <summary>The board that the model reads as <c>agent.KEY</c>.</summary>
        public Blackboard Board => Blackboard.OfAgent(Require.Assigned(_reasoner, nameof(Agent)), Id);

        /// <summary>What it is running.</summary>
        public AgentActivity Activity
        {
            get
            {
                using Entry entry = Enter();
                var activity = new deem_activity { size = (nuint)sizeof(deem_activity) };
                entry.Check(Native.deem_agent_activity(entry.Handle, Handle, &activity));
                return new AgentActivity(entry.Reasoner.Names, &activity);
            }
        }

        private deem_agent Handle => new deem_agent { id = Id };

        /// <summary>Whether both are the same agent of the same reasoner.</summary>
        public static bool operator ==(Agent left, Agent right) => left.Equals(right);

        /// <summary>Whether they are different agents.</summary>
        public static bool operator !=(Agent left, Agent right) => !left.Equals(right);

        /// <summary>The object that it was created with.</summary>
        /// <exception cref="InvalidCastException">That is null, or of another type.</exception>
        public T GetUser<T>() where T : class
        {
            using Entry entry = Enter();
            return Cast<T>(entry.Reasoner.Records[Record(entry)].User);
        }

        /// <summary>Replaces the object that it was created with.</summary>
        public void SetUser(object? user)
        {
            using Entry entry = Enter();
            entry.Reasoner.Records[Record(entry)].User = user;
        }

        /// <summary>
        /// Ends all that it runs as interrupted, and then the agent. If it is gone already this does nothing, so it
        /// may be called before or after its reasoner is disposed.
        /// </summary>
        public void Destroy()
        {
            if (Exists)
            {
                using Entry entry = Enter();
                entry.Check(Native.deem_agent_destroy(entry.Handle, Handle));
            }
        }

        /// <summary>Gives it another profile, or none, and wakes it. Its instances end; an order goes on.</summary>
        public void SetProfile(string? profile)
        {
            using Entry entry = Enter();
            using var name = Utf8.OrNull(profile, nameof(profile));
            entry.Check(Native.deem_agent_set_profile(entry.Handle, Handle, name.Bytes));
        }

        /// <summary>Restarts its random stream, and sets its offset within an interval.</summary>
        public void SetSeed(ulong seed)
        {
            using Entry entry = Enter();
            entry.Check(Native.deem_agent_set_seed(entry.Handle, Handle, seed));
        }

        /// <summary>Makes it decide in its next tick, whatever its interval.</summary>
        public void Wake()
        {
            using Entry entry = Enter();
            entry.Check(Native.deem_agent_wake(entry.Handle, Handle));
        }

        /// <summary>Ends all its cooldowns at once.</summary>
        public void ClearCooldowns()
        {
            using Entry entry = Enter();
            entry.Check(Native.deem_agent_clear_cooldowns(entry.Handle, Handle));
        }

        /// <summary>Ends its running instance or order, if any, as interrupted, and wakes it.</summary>
        public void Interrupt()
        {
            using Entry entry = Enter();
            entry.Check(Native.deem_agent_interrupt(entry.Handle, Handle));
        }

        /// <summary>Displaces whatever is running, and runs a behavior to its end before it decides again.</summary>
        /// <param name="behavior">The name of a leaf or of a tree.</param>
        /// <param name="id">What the callbacks see as <see cref="Call.ContextId"/>.</param>
        /// <param name="parameters">A board of this reasoner, whose own values are copied at once.</param>
        public void Order(string behavior, ulong id = 0, Blackboard? parameters = null)
        {
            using Entry entry = Enter();
            void* board = parameters is Blackboard given ? given.HandleFor(entry.Reasoner, nameof(parameters)) : null;
            deem_behavior found = Reasoner.FindBehavior(entry, behavior);
            entry.Check(Native.deem_agent_order(entry.Handle, Handle, found, id, board));
        }

        /// <summary>Gives an order whose id is signed, as <see cref="Contexts.Add(long)"/> takes it.</summary>
        public void Order(string behavior, long id, Blackboard? parameters = null) =>
            Order(behavior, unchecked((ulong)id), parameters);

        /// <summary>Lists the nodes from the root down to each running action or wait, left to right.</summary>
        public IReadOnlyList<IReadOnlyList<string>> GetPaths()
        {
            using Entry entry = Enter();
            using var collector = new Collector();
            entry.Check(
                Native.deem_agent_visit_paths(entry.Handle, Handle, Collector.VisitPathAddress, collector.User));
            return collector.Paths;
        }

        /// <summary>Lists its eligible candidates, the best first. A query changes nothing.</summary>
        /// <param name="profile">The profile to decide by; null for its own.</param>
        /// <param name="limit">The most to list. What is costly is asked only as far as the list needs.</param>
        public IReadOnlyList<Candidate> Query(string? profile = null, int limit = int.MaxValue)
        {
            using Entry entry = Enter();
            deem_ranking* ranking = Rank(entry, profile, Require.Count(limit, nameof(limit)));
            var best = new Candidate[ranking->count];
            Candidate.Copy(entry.Reasoner.Names, ranking, best);
            return best;
        }

        /// <summary>Fills a buffer with its best eligible candidates, with no garbage, and returns how many.</summary>
        /// <param name="best">The buffer, which may be an array.</param>
        /// <param name="profile">The profile to decide by; null for its own.</param>
        public int Query(Span<Candidate> best, string? profile = null)
        {
            using Entry entry = Enter();
            return Candidate.Copy(entry.Reasoner.Names, Rank(entry, profile, (nuint)best.Length), best);
        }

        /// <summary>Lists every candidate with its breakdown and its verdict. It changes nothing.</summary>
        /// <param name="profile">The profile to decide by; null for its own.</param>
        /// <param name="flips">Also searches for the least changes that would make a loser win, which is slow.</param>
        public Explanation Explain(string? profile = null, bool flips = false)
        {
            using Entry entry = Enter();
            using var name = Utf8.OrNull(profile, nameof(profile));
            deem_ranking* ranking = Native.deem_explain(entry.Handle, Handle, name.Bytes, flips ? (byte)1 : (byte)0);
            entry.Check(ranking != null);
            return new Explanation(entry.Reasoner, ranking);
        }

        /// <summary>
        /// Notes in the trace, for <c>deem fit</c> and the studio, what its latest decision should have chosen. Each
        /// argument is a label, such as "attack(wolf)", or an option's name.
        /// </summary>
        public void Mark(string? want = null, string? avoid = null)
        {
            using Entry entry = Enter();
            using var wanted = Utf8.OrNull(want, nameof(want));
            using var avoided = Utf8.OrNull(avoid, nameof(avoid));
            entry.Check(Native.deem_trace_mark(entry.Handle, Handle, wanted.Bytes, avoided.Bytes));
        }

        /// <summary>Saves it for <see cref="Reasoner.RestoreAgent"/>. Not from a callback.</summary>
        /// <exception cref="DeemException">It is in the middle of a coroutine, which cannot be saved.</exception>
        public byte[] Save()
        {
            using Entry entry = Enter();
            nuint size;
            entry.Check(Native.deem_agent_save(entry.Handle, Handle, Reasoner.Portable, null, 0, &size));
            var snapshot = new byte[size];
            fixed (byte* first = snapshot)
            {
                entry.Check(Native.deem_agent_save(entry.Handle, Handle, Reasoner.Portable, first, size, &size));
            }
            return snapshot;
        }

        /// <summary>
        /// Removes an agent that lives on in a snapshot. Nothing hears of it but the clean-up of any coroutine: the
        /// finishes and ends that are owed come where it is restored. Not from a callback.
        /// </summary>
        public void Discard()
        {
            using Entry entry = Enter();
            int record = Record(entry);
            ErrorCode result = Native.deem_agent_discard(entry.Handle, Handle);
            if (result == ErrorCode.None)
            {
                entry.Reasoner.Records.Release(record);
            }
            entry.Check(result);
        }

        /// <summary>Hashes what its snapshot would hold, so that two machines can compare their state.</summary>
        public ulong GetStateHash()
        {
            using Entry entry = Enter();
            ulong hash;
            entry.Check(Native.deem_agent_hash(entry.Handle, Handle, &hash));
            return hash;
        }

        /// <inheritdoc/>
        public bool Equals(Agent other) => _reasoner == other._reasoner && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Agent other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>"agent 7", as logs and traces call it.</summary>
        public override string ToString() => $"agent {Id}";

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static T Cast<T>(object? user) where T : class => user as T ?? throw WrongUser(user, typeof(T));

        internal static DeemException Destroyed(ulong id) =>
            new DeemException(ErrorCode.Stale, $"Agent {id} was destroyed, or never existed.");

        internal deem_agent HandleFor(Reasoner reasoner, string parameter) => _reasoner == reasoner
            ? Handle
            : throw new ArgumentException($"Agent {Id} is not of this reasoner.", parameter);

        private static InvalidCastException WrongUser(object? user, Type wanted) => new InvalidCastException(
            $"The agent's user is {user?.GetType().Name ?? "null"}, and not the {wanted.Name} that was asked for.");

        private Entry Enter() => new Entry(Require.Assigned(_reasoner, nameof(Agent)));

        private int Record(in Entry entry)
        {
            int record = entry.Reasoner.RecordOf(Id);
            return record != 0 ? record : throw Destroyed(Id);
        }

        private deem_ranking* Rank(in Entry entry, string? profile, nuint limit)
        {
            using var name = Utf8.OrNull(profile, nameof(profile));
            deem_ranking* ranking = Native.deem_query(entry.Handle, Handle, name.Bytes, limit);
            entry.Check(ranking != null);
            return ranking;
        }
    }
}
