#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Throng
{
    /// <summary>Owns a native object, and admits either many readers or one changer.</summary>
    internal sealed class Handle : SafeHandle
    {
        // What a call adds to `users`. A changer outweighs any number of readers.
        public const long Reader = 1;
        public const long Changer = 1L << 32;

        private readonly Action<IntPtr> destroy;
        private readonly string name;
        private long users;
        private GCHandle context;
        private Exception? callbackFailure;

        public Handle(IntPtr pointer, Action<IntPtr> destroy, string name) : base(IntPtr.Zero, true)
        {
            this.destroy = destroy;
            this.name = name;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public SightTest? SightTest { get; set; }

        /// <summary>
        /// Leads a callback to this handle. It is weak, so that a sight test which refers to its
        /// own map does not keep that alive for ever.
        /// </summary>
        public IntPtr Context()
        {
            if (!context.IsAllocated) context = GCHandle.Alloc(this, GCHandleType.Weak);
            return GCHandle.ToIntPtr(context);
        }

        public void Enter(long weight)
        {
            if (IsClosed) throw new ObjectDisposedException(name);
            bool added = false;
            DangerousAddRef(ref added);
            long others = Interlocked.Add(ref users, weight) - weight;
            if (weight == Changer ? others == 0 : others < Changer) return;
            Leave(weight);
            throw new InvalidOperationException(
                $"The {name} is in use by another thread, or by the call that runs this callback.");
        }

        public void Leave(long weight)
        {
            Interlocked.Add(ref users, -weight);
            DangerousRelease();
        }

        /// <summary>Keeps the first exception, which must not pass through native code.</summary>
        public void Defer(Exception failure) =>
            Interlocked.CompareExchange(ref callbackFailure, failure, null);

        public void ThrowDeferred()
        {
            if (callbackFailure == null) return;
            Exception? failure = Interlocked.Exchange(ref callbackFailure, null);
            if (failure != null) ExceptionDispatchInfo.Capture(failure).Throw();
        }

        protected override bool ReleaseHandle()
        {
            destroy(handle);
            if (context.IsAllocated) context.Free();
            return true;
        }
    }
}
