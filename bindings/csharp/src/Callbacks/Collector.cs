#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Deem.Interop;

namespace Deem.Callbacks
{
    /// <summary>Gathers what C gives in pieces: a text, or an agent's paths.</summary>
    internal sealed unsafe class Collector : IDisposable
    {
        public static readonly IntPtr WriteAddress = Thunk.Address<WriteThunk>(Write);
        public static readonly IntPtr VisitPathAddress = Thunk.Address<PathThunk>(VisitPath);

        private readonly MemoryStream _text = new MemoryStream();
        private GCHandle _self;

        public Collector() => _self = GCHandle.Alloc(this);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void PathThunk(nuint user, byte** path, nuint length);

        /// <summary>What C must pass to the thunks.</summary>
        public nuint User => (nuint)(nint)GCHandle.ToIntPtr(_self);

        public string Text => Encoding.UTF8.GetString(_text.GetBuffer(), 0, (int)_text.Length);

        public List<IReadOnlyList<string>> Paths { get; } = new List<IReadOnlyList<string>>();

        public void Dispose()
        {
            _self.Free();
            _text.Dispose();
        }

        private static Collector Of(nuint user) => (Collector)GCHandle.FromIntPtr((nint)user).Target!;

        [MonoPInvokeCallback(typeof(WriteThunk))]
        private static void Write(nuint user, byte* text, nuint length)
        {
            try
            {
                Of(user)._text.Write(new ReadOnlySpan<byte>(text, checked((int)length)));
            }
            catch (Exception exception)
            {
                Entry.Current!.Keep(exception);
            }
        }

        [MonoPInvokeCallback(typeof(PathThunk))]
        private static void VisitPath(nuint user, byte** path, nuint length)
        {
            try
            {
                var steps = new string[length];
                for (int i = 0; i < steps.Length; i++)
                {
                    steps[i] = Utf8.Decode(path[i]);
                }
                Of(user).Paths.Add(steps);
            }
            catch (Exception exception)
            {
                Entry.Current!.Keep(exception);
            }
        }
    }
}
