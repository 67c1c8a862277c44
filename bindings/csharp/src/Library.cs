#nullable enable

namespace Throng
{
    /// <summary>What belongs to no object.</summary>
    public static unsafe partial class Library
    {
        /// <summary>The release of the native library, such as 1.2.3.</summary>
        public static string Version => Utf8.Read(Native.throng_version());

        /// <summary>Equal for two releases that simulate alike, bit for bit.</summary>
        public static int SimulationVersion => Native.throng_simulation_version();

        /// <summary>The version of the format that Save writes.</summary>
        public static int SnapshotVersion => Native.throng_snapshot_version();

        /// <summary>Whether an event of this type is the last of its order.</summary>
        public static bool EndsOrder(this CrowdEventType type) =>
            Native.throng_ends_order(type) != 0;
    }
}
