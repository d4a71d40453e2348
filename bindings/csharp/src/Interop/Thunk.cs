#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Deem.Interop
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate void NoticeThunk(deem_call* call);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate byte QuestionThunk(deem_call* call);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate Status UpdateThunk(deem_call* call);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate void EndThunk(deem_call* call, Reason reason);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate void WriteThunk(nuint user, byte* text, nuint length);

    /// <summary>
    /// A thunk is a static method that C calls. It finds the game's delegate through <see cref="Entry.Current"/>,
    /// begins a <see cref="Loan"/>, and lets no exception out. IL2CPP can call nothing but static methods from C.
    /// </summary>
    /// <remarks>
    /// There is no current reasoner while one is being finalized, so the thunks that destroying it can reach must
    /// then do nothing.
    /// </remarks>
    internal static class Thunk
    {
        private static readonly List<Delegate> KeptAlive = new List<Delegate>();

        /// <summary>An address that C may call for as long as this assembly is loaded.</summary>
        public static IntPtr Address<T>(T thunk) where T : Delegate
        {
            lock (KeptAlive)
            {
                KeptAlive.Add(thunk);
            }
            return Marshal.GetFunctionPointerForDelegate(thunk);
        }

        /// <summary>The address, or null if the game gave no callback for it.</summary>
        public static IntPtr For(object? callback, IntPtr address) => callback is null ? IntPtr.Zero : address;
    }
}
