#nullable enable
using System;

namespace Throng
{
    /// <summary>The use of a native object for one call, during which it cannot be freed.</summary>
    internal readonly ref struct Lease
    {
        private readonly Handle? handle;
        private readonly long weight;

        public Lease(Handle handle, IntPtr pointer, long weight)
        {
            handle.Enter(weight);
            this.handle = handle;
            this.weight = weight;
            Pointer = pointer;
        }

        public IntPtr Pointer { get; }

        public void Check(ErrorCode code)
        {
            handle?.ThrowDeferred();
            Errors.Check(code);
        }

        public void CheckList(ErrorCode code)
        {
            handle?.ThrowDeferred();
            Errors.CheckList(code);
        }

        public bool Found(ErrorCode code)
        {
            bool missing = code == ErrorCode.OffMesh || code == ErrorCode.NotFound;
            Check(missing ? ErrorCode.Ok : code);
            return !missing;
        }

        public void Dispose() => handle?.Leave(weight);
    }
}
