// Two rows of agents swap sides on a square of floor.
//
//   mcs -unsafe -out:swap.exe Program.cs Throng.cs && LD_LIBRARY_PATH=PREFIX/lib mono swap.exe
using System;
using static Throng;

static class Program {
  const uint AgentCount = 10;

  // A game would call throng_navmesh_load instead.
  static unsafe IntPtr MakeFloor() {
    Vec3[] corners = {new Vec3(-9, 0, -9), new Vec3(-9, 0, 9),
                      new Vec3(9, 0, 9), new Vec3(9, 0, -9)};
    uint[] indices = {0, 1, 2, 3};
    Check(throng_polygon_def_init(out PolygonDef square, SizeOf<PolygonDef>()));
    square.IndexCount = 4;
    Check(throng_tile_def_init(out TileDef tile, SizeOf<TileDef>()));
    fixed (Vec3* pinnedCorners = corners)
    fixed (uint* pinnedIndices = indices) {
      tile.Vertices = pinnedCorners;
      tile.VertexCount = 4;
      tile.Indices = pinnedIndices;
      tile.IndexCount = 4;
      tile.Polygons = &square;
      tile.PolygonCount = 1;
      Check(throng_navmesh_create(IntPtr.Zero, ref tile, 1, out IntPtr mesh));
      return mesh;
    }
  }

  static void AddAgents(IntPtr crowd) {
    Check(throng_agent_def_init(out AgentDef def, SizeOf<AgentDef>()));
    def.Radius = 0.4f;
    for (int i = 0; i < AgentCount; ++i) {
      var start = new Vec3(i % 2 == 0 ? -6 : 6, 0, i / 2 * 2 - 4);
      Check(throng_crowd_add(crowd, start, ref def, out ulong agent));
      var goal = new Vec3(-start.X, 0, start.Z);
      Check(throng_crowd_move_to(crowd, agent, goal, IntPtr.Zero, out ulong order));
    }
  }

  static int Main() {
    IntPtr mesh = MakeFloor();
    Check(throng_crowd_def_init(out CrowdDef def, SizeOf<CrowdDef>()));
    def.Threads = 2;
    Check(throng_crowd_create(mesh, ref def, out IntPtr crowd));
    throng_navmesh_destroy(mesh);  // The crowd keeps it alive.
    AddAgents(crowd);

    var positions = new Vec3[AgentCount];
    var events = new Event[AgentCount];
    int arrivals = 0;
    for (int tick = 0; tick < 300; ++tick) {
      Check(throng_crowd_step(crowd, 1f / 30));
      Check(throng_crowd_positions(crowd, positions, AgentCount, out uint count));
      Check(throng_crowd_events(crowd, events, SizeOf<Event>(), AgentCount, out count));
      for (int i = 0; i < count; ++i) {
        if (events[i].Type == EventType.Arrived) ++arrivals;
      }
    }
    throng_crowd_destroy(crowd);

    Console.WriteLine($"{arrivals} arrived, and the first stands at x = {positions[0].X:F1}.");
    return arrivals == AgentCount && positions[0].X > 5 ? 0 : 1;
  }
}
