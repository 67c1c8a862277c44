#nullable enable
using System;

namespace Throng
{
    /// <summary>
    /// An object of the native library. Dispose frees it, or else the garbage collector does.
    /// Objects may be disposed in any order.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private readonly IntPtr pointer;

        private protected NativeObject(IntPtr pointer, Action<IntPtr> destroy)
        {
            this.pointer = pointer;
            Handle = new Handle(pointer, destroy, GetType().Name);
        }

        /// <summary>Makes a part of another object, which lasts as long as that one.</summary>
        private protected NativeObject(IntPtr pointer, NativeObject whole)
        {
            this.pointer = pointer;
            Handle = whole.Handle;
            IsPart = true;
        }

        private protected Handle Handle { get; }

        private bool IsPart { get; }

        /// <summary>Frees the object, as soon as any call that is under way has returned.</summary>
        public void Dispose()
        {
            if (!IsPart) Handle.Dispose();
            GC.SuppressFinalize(this);
        }

        internal Lease Read() => new(Handle, pointer, Handle.Reader);

        internal Lease Change() => new(Handle, pointer, Handle.Changer);
    }
}
