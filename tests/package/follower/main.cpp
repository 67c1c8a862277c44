// Follows a dtNavMesh whose tiles have yet to stream in.
#include <throng/detour/live_mesh.hpp>

int main() {
  const dtNavMeshParams params{.tileWidth = 16, .tileHeight = 16, .maxTiles = 4, .maxPolys = 64};
  dtNavMesh source;
  if (dtStatusFailed(source.init(&params))) return 1;
  auto live = throng::detour::LiveMesh::follow(
      source, {.agent_radius = 0.6F, .agent_height = 2, .agent_climb = 0.9F});
  return live && live->update() ? 0 : 1;
}
