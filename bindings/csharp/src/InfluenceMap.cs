#nullable enable
using System;
using System.Runtime.InteropServices;
#if UNITY_2021_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Throng
{
    /// <summary>Whether one point sees another. The map's threads may call it at once.</summary>
    public delegate bool SightTest(Vector3 from, Vector3 to);

    /// <summary>Layers of values over the floor, such as danger, and queries on them.</summary>
    public sealed unsafe partial class InfluenceMap
    {
        // The field keeps the delegate, and so its native entry, alive.
        private static readonly NativeSightTest Entry = OnSees;

        internal InfluenceMap(IntPtr pointer, Crowd crowd) : base(pointer, crowd) { }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint NativeSightTest(IntPtr context, Vector3* from, Vector3* to);

        /// <summary>Sets the painted value of the cell at each point.</summary>
        public void Paint(LayerId layer, ReadOnlySpan<Vector3> points, ReadOnlySpan<float> values)
        {
            Arguments.Length(values.Length, points.Length, nameof(values));
            using var self = Change();
            fixed (Vector3* firstPoint = points)
            fixed (float* firstValue = values)
            {
                self.Check(Native.throng_influence_paint(
                    self.Pointer, layer.Value, firstPoint, firstValue, points.Length));
            }
        }

        /// <summary>
        /// Replaces the built-in line of sight, and null brings that back. Answers are cached, so
        /// set it again whenever they change. If it throws, that counts as false, and the call that
        /// asked throws the same when it has finished.
        /// </summary>
        public void SetSightTest(SightTest? test)
        {
            using var self = Change();
            IntPtr entry = test == null ? default : Marshal.GetFunctionPointerForDelegate(Entry);
            Handle.SightTest = test;
            self.Check(Native.throng_influence_set_sight_test(
                self.Pointer, entry, (void*)Handle.Context()));
        }

        [MonoPInvokeCallback(typeof(NativeSightTest))]
        private static uint OnSees(IntPtr context, Vector3* from, Vector3* to)
        {
            var handle = (Handle)GCHandle.FromIntPtr(context).Target;
            try
            {
                return handle.SightTest!(*from, *to) ? 1u : 0u;
            }
            catch (Exception failure)
            {
                handle.Defer(failure);
                return 0;
            }
        }
    }

    /// <summary>What a query reads: Weight times Layer, and then each term in turn.</summary>
    public partial struct Reading
    {
        /// <summary>Reads one layer as it is.</summary>
        public static implicit operator Reading(LayerId layer) => new() { Layer = layer };
    }
}
