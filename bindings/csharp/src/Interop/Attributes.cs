// netstandard2.1 has neither of these attributes, and the runtimes that honor them go by their names.
#nullable enable
using System;

namespace Deem.Interop
{
    /// <summary>Makes IL2CPP and Mono compile an entry from C for a static method ahead of time.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}

#if !NET5_0_OR_GREATER
namespace System.Runtime.InteropServices
{
    /// <summary>Lets .NET call a C function almost as cheaply as one of its own.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class SuppressGCTransitionAttribute : Attribute
    {
    }
}
#endif
