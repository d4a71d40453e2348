#nullable enable
using System;
using System.Runtime.InteropServices;
using Deem.Interop;

namespace Deem.Callbacks
{
    /// <summary>The hooks of one reasoner, and the thunks that call them.</summary>
    internal sealed unsafe class Hooks
    {
        private const ulong StrictBudgetFlag = 1;

        private static readonly IntPtr LogAddress = Thunk.Address<LogThunk>(Log);
        private static readonly IntPtr ReadFileAddress = Thunk.Address<ReadFileThunk>(ReadFile);
        private static readonly IntPtr ResolveAddress = Thunk.Address<ResolveThunk>(Resolve);
        private static readonly IntPtr NameContextAddress = Thunk.Address<NameContextThunk>(NameContext);
        private static readonly IntPtr NameAgentAddress = Thunk.Address<NameAgentThunk>(NameAgent);
        private static readonly IntPtr EndOrderAddress = Thunk.Address<EndThunk>(EndOrder);
        private static readonly IntPtr EndAgentAddress = Thunk.Address<NoticeThunk>(EndAgent);

        private readonly ReasonerOptions _options;

        // C reads each of these after its thunk has returned.
        private IntPtr _fileBytes, _name;

        public Hooks(ReasonerOptions options) => _options = options;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void LogThunk(nuint user, byte* message);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr ReadFileThunk(nuint user, byte* path, nuint* size);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ResolveThunk(nuint user, void* handle, NameKind kind, byte* name);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr NameContextThunk(nuint user, byte* blueprint, ulong contextId);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr NameAgentThunk(nuint user, deem_agent agent, nuint agentUser);

        public deem_config ToNative() => new deem_config
        {
            size = (nuint)sizeof(deem_config),
            seed = _options.Seed,
            flags = _options.StrictBudget ? StrictBudgetFlag : 0,
            log = Thunk.For(_options.Log, LogAddress),
            read_file = Thunk.For(_options.ReadFile, ReadFileAddress),
            resolve = Thunk.For(_options.Resolve, ResolveAddress),
            name_context = Thunk.For(_options.NameContext, NameContextAddress),
            name_agent = Thunk.For(_options.NameAgent, NameAgentAddress),
            end_order = Thunk.For(_options.EndOrder, EndOrderAddress),
            end_agent = EndAgentAddress,
        };

        /// <summary>Logs an exception that will not be raised, as when an earlier one will be.</summary>
        public void LogUnraised(Exception exception)
        {
            try
            {
                _options.Log?.Invoke($"A callback threw {exception}");
            }
            catch (Exception)
            {
                // The log itself is broken, so there is nobody left to tell.
            }
        }

        public void FreeHeld()
        {
            Free(ref _fileBytes);
            Free(ref _name);
        }

        /// <summary>A copy of a name, for C to read before the next is made.</summary>
        private IntPtr Hold(string? name)
        {
            Free(ref _name);
            return _name = (IntPtr)Utf8.OrNull(name, nameof(name)).Bytes;
        }

        private static void Free(ref IntPtr memory)
        {
            Marshal.FreeHGlobal(memory);
            memory = IntPtr.Zero;
        }

        [MonoPInvokeCallback(typeof(LogThunk))]
        private static void Log(nuint user, byte* message)
        {
            Reasoner? reasoner = Entry.Current;
            try
            {
                reasoner?.LendNothing().Hooks._options.Log!(Utf8.Decode(message));
            }
            catch (Exception exception)
            {
                reasoner!.Keep(exception);
            }
        }

        [MonoPInvokeCallback(typeof(ReadFileThunk))]
        private static IntPtr ReadFile(nuint user, byte* path, nuint* size)
        {
            Reasoner reasoner = Entry.Current!.LendNothing();
            Hooks hooks = reasoner.Hooks;
            try
            {
                Free(ref hooks._fileBytes);
                byte[]? bytes = hooks._options.ReadFile!(Utf8.Decode(path));
                if (bytes != null)
                {
                    hooks._fileBytes = Marshal.AllocHGlobal(bytes.Length + 1);
                    Marshal.Copy(bytes, 0, hooks._fileBytes, bytes.Length);
                    *size = (nuint)bytes.Length;
                }
                return hooks._fileBytes;
            }
            catch (Exception exception)
            {
                reasoner.Keep(exception);
                return IntPtr.Zero;
            }
        }

        [MonoPInvokeCallback(typeof(ResolveThunk))]
        private static void Resolve(nuint user, void* handle, NameKind kind, byte* name)
        {
            Reasoner reasoner = Entry.Current!.LendNothing();
            try
            {
                reasoner.Hooks._options.Resolve!(reasoner, kind, Utf8.Decode(name));
            }
            catch (Exception exception)
            {
                reasoner.Keep(exception);
            }
        }

        [MonoPInvokeCallback(typeof(NameContextThunk))]
        private static IntPtr NameContext(nuint user, byte* blueprint, ulong contextId)
        {
            Reasoner? reasoner = Entry.Current?.LendNothing();
            try
            {
                string? name = reasoner?.Hooks._options.NameContext!(reasoner.Names.Find(blueprint)!, contextId);
                return reasoner?.Hooks.Hold(name) ?? IntPtr.Zero;
            }
            catch (Exception exception)
            {
                reasoner!.Keep(exception);
                return IntPtr.Zero;
            }
        }

        [MonoPInvokeCallback(typeof(NameAgentThunk))]
        private static IntPtr NameAgent(nuint user, deem_agent agent, nuint agentUser)
        {
            Reasoner? reasoner = Entry.Current?.LendNothing();
            try
            {
                string? name = reasoner?.Hooks._options.NameAgent!(new Agent(reasoner, agent.id));
                return reasoner?.Hooks.Hold(name) ?? IntPtr.Zero;
            }
            catch (Exception exception)
            {
                reasoner!.Keep(exception);
                return IntPtr.Zero;
            }
        }

        [MonoPInvokeCallback(typeof(EndThunk))]
        private static void EndOrder(deem_call* call, Reason reason)
        {
            Reasoner? reasoner = Entry.Current;
            try
            {
                reasoner?.Hooks._options.EndOrder!(reasoner.Lend(call, onlyReads: false), reason);
            }
            catch (Exception exception)
            {
                reasoner!.Keep(exception);
            }
        }

        [MonoPInvokeCallback(typeof(NoticeThunk))]
        private static void EndAgent(deem_call* call)
        {
            Reasoner? reasoner = Entry.Current;
            try
            {
                reasoner?.Hooks._options.EndAgent?.Invoke(reasoner.Lend(call, onlyReads: false));
            }
            catch (Exception exception)
            {
                reasoner!.Keep(exception);
            }
            reasoner?.Records.Release((int)call->agent_user);
        }
    }
}
