#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>Gets a point, a line or a polygon by its points, or else a volume.</summary>
    public delegate void DebugDrawer(in DebugShape shape);

    public sealed unsafe partial class NavigationMesh
    {
        /// <summary>Gives the drawer the floor, the walls and the links.</summary>
        public void DebugDraw(DebugDrawer drawer, in DebugDrawOptions options = default) =>
            Drawing.Run(this, Native.throng_navmesh_debug_draw, drawer, options);
    }

    public sealed unsafe partial class InfluenceMap
    {
        /// <summary>Gives the drawer the cells and the sources.</summary>
        public void DebugDraw(DebugDrawer drawer, in DebugDrawOptions options = default) =>
            Drawing.Run(this, Native.throng_influence_debug_draw, drawer, options);
    }

    public sealed unsafe partial class Crowd
    {
        /// <summary>Gives the drawer the agents, and what else the options ask for.</summary>
        public void DebugDraw(DebugDrawer drawer, in DebugDrawOptions options = default) =>
            Drawing.Run(this, Native.throng_crowd_debug_draw, drawer, options);
    }

    /// <summary>One call of DebugDraw.</summary>
    internal sealed unsafe class Drawing
    {
        // The field keeps the delegate, and so its native entry, alive.
        private static readonly NativeDrawer Entry = OnShape;

        private readonly DebugDrawer drawer;
        private ExceptionDispatchInfo? failure;

        private Drawing(DebugDrawer drawer) => this.drawer = drawer;

        public delegate ErrorCode Function(
            IntPtr self, IntPtr drawer, void* context, throng_debug_draw_options* options);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void NativeDrawer(IntPtr context, IntPtr shape);

        public static void Run(
            NativeObject subject, Function draw, DebugDrawer drawer, in DebugDrawOptions options)
        {
            var drawing = new Drawing(Arguments.NotNull(drawer, nameof(drawer)));
            using var self = subject.Read();
            using var arena = new Arena();
            var raw = arena.ToNative(options);
            IntPtr entry = Marshal.GetFunctionPointerForDelegate(Entry);
            var context = GCHandle.Alloc(drawing);
            try
            {
                self.Check(draw(self.Pointer, entry, (void*)GCHandle.ToIntPtr(context), &raw));
            }
            finally
            {
                context.Free();
            }
            drawing.failure?.Throw();
        }

        [MonoPInvokeCallback(typeof(NativeDrawer))]
        private static void OnShape(IntPtr context, IntPtr shape)
        {
            var drawing = (Drawing)GCHandle.FromIntPtr(context).Target;
            if (drawing.failure != null) return;
            try
            {
                drawing.drawer(in *(DebugShape*)shape);
            }
            catch (Exception failure)
            {
                // It must not pass through native code.
                drawing.failure = ExceptionDispatchInfo.Capture(failure);
            }
        }
    }
}
