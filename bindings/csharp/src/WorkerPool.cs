#nullable enable

namespace Throng
{
    /// <summary>
    /// Threads for several crowds and maps to share. Their number counts the caller, and 0 means
    /// one for each core.
    /// </summary>
    public sealed unsafe partial class WorkerPool
    {
        /// <summary>Fills a def's hook, which is good for as long as the lease.</summary>
        internal static Lease Lend(WorkerPool? pool, ref throng_tasks tasks)
        {
            if (pool == null) return default;
            Lease lease = pool.Read();
            // This fails only for a null pointer.
            fixed (throng_tasks* hook = &tasks) _ = Native.throng_pool_tasks(lease.Pointer, hook);
            return lease;
        }
    }
}
