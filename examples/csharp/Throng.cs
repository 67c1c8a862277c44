// The part of throng.h that the example uses. A struct may stop after the last field in use.
using System;
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Sequential)]
struct Vec3 {
  public float X, Y, Z;

  public Vec3(float x, float y, float z) {
    X = x;
    Y = y;
    Z = z;
  }
}

[StructLayout(LayoutKind.Sequential)]
struct PolygonDef {
  public uint Size, FirstIndex, IndexCount;
}

[StructLayout(LayoutKind.Sequential)]
unsafe struct TileDef {
  public uint Size;
  public int KeyX, KeyZ, KeyLayer;
  public uint VertexCount, IndexCount, PolygonCount, DetailTriangleCount, LinkCount, Reserved;
  public Vec3* Vertices;
  public uint* Indices;
  public PolygonDef* Polygons;
}

[StructLayout(LayoutKind.Sequential)]
struct CrowdDef {
  public uint Size;
  public Vec3 PlacementReach;
  public uint PathBudget;
  public float LongestStep, CellSize;
  public uint Threads;
}

[StructLayout(LayoutKind.Sequential)]
struct AgentDef {
  public uint Size;
  public float Radius, Height, MaxSpeed;
}

enum EventType : uint { Arrived = 0 }

[StructLayout(LayoutKind.Sequential)]
struct Event {
  public ulong Agent, Order, UserData, Link;
  public Vec3 Position;
  public EventType Type;
}

static class Throng {
  const string Library = "throng_c";
  const CallingConvention C = CallingConvention.Cdecl;

  public static uint SizeOf<T>() => (uint)Marshal.SizeOf(typeof(T));

  public static void Check(uint result) {
    if (result == 0) return;
    throw new InvalidOperationException(Marshal.PtrToStringUTF8(throng_last_error()));
  }

  // The text is the library's. As a `string` result, the marshaller would free it.
  [DllImport(Library, CallingConvention = C)]
  static extern IntPtr throng_last_error();

  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_polygon_def_init(out PolygonDef def, uint size);
  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_tile_def_init(out TileDef def, uint size);
  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_crowd_def_init(out CrowdDef def, uint size);
  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_agent_def_init(out AgentDef def, uint size);

  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_navmesh_create(IntPtr def, ref TileDef tiles, uint tileCount,
                                                  out IntPtr mesh);
  [DllImport(Library, CallingConvention = C)]
  public static extern void throng_navmesh_destroy(IntPtr mesh);

  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_crowd_create(IntPtr mesh, ref CrowdDef def, out IntPtr crowd);
  [DllImport(Library, CallingConvention = C)]
  public static extern void throng_crowd_destroy(IntPtr crowd);
  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_crowd_add(IntPtr crowd, Vec3 position, ref AgentDef def,
                                             out ulong agent);
  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_crowd_move_to(IntPtr crowd, ulong agent, Vec3 goal,
                                                 IntPtr options, out ulong order);
  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_crowd_step(IntPtr crowd, float dt);
  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_crowd_positions(IntPtr crowd, [Out] Vec3[] positions,
                                                   uint capacity, out uint count);
  [DllImport(Library, CallingConvention = C)]
  public static extern uint throng_crowd_events(IntPtr crowd, [Out] Event[] events, uint stride,
                                                uint capacity, out uint count);
}
