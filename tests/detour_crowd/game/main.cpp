// A game from before C++11, which knows nothing of Throng. It walks one agent over one square.
#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

// This spelling must find the same file, or the class would be defined twice.
#ifdef THRONG_DETOUR_CROWD
#include <recastnavigation/DetourPathCorridor.h>
#endif

#if defined(__GNUC__) && __cplusplus > 199711L
#error "Linking the drop-in has raised the game's language level."
#endif

class dtCrowd;

static bool make_square(dtNavMesh& mesh) {
  const unsigned short vertices[] = {0, 0, 0, 0, 0, 20, 20, 0, 20, 20, 0, 0};
  const unsigned short polygon[] = {0, 1, 2, 3, 0x800f, 0x800f, 0x800f, 0x800f};
  const unsigned short flags = 1;
  const unsigned char area = 0;
  dtNavMeshCreateParams square = dtNavMeshCreateParams();
  square.verts = vertices;
  square.vertCount = square.nvp = 4;
  square.polys = polygon;
  square.polyFlags = &flags;
  square.polyAreas = &area;
  square.polyCount = 1;
  dtVset(square.bmax, 20, 2, 20);
  square.walkableHeight = 2;
  square.walkableRadius = square.walkableClimb = 0.5F;
  square.cs = square.ch = 1;
  unsigned char* data = 0;
  int size = 0;
  return dtCreateNavMeshData(&square, &data, &size) &&
         dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

int main() {
  dtNavMesh mesh;
  dtCrowd crowd;
  if (!make_square(mesh) || !crowd.init(4, 0.5F, &mesh)) return 1;
  const dtCrowdAgentParams params = {0.5F, 2, 8, 3.5F, 6, 15, 2, DT_CROWD_OBSTACLE_AVOIDANCE,
                                     0,    0, 0};
  const float start[] = {2, 0, 2};
  const float goal[] = {17, 0, 12};
  const int index = crowd.addAgent(start, &params);
  const dtCrowdAgent* agent = crowd.getAgent(index);
  crowd.requestMoveTarget(index, agent->corridor.getFirstPoly(), goal);
  for (int tick = 0; tick < 300; ++tick) crowd.update(1.0F / 30, 0);
  return dtVdist(agent->npos, goal) < 0.1F ? 0 : 2;
}
