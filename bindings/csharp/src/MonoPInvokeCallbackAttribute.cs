#nullable enable
using System;

namespace Throng
{
    /// <summary>
    /// Makes IL2CPP and Mono's AOT compiler prepare a static method for calls from native code.
    /// They know the attribute by its name alone.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}
