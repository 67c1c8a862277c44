// Needs each library that throng::io depends on.
#include <throng/io/level.hpp>
#include <throng/io/scene.hpp>
#include <throng/navmesh_file.hpp>

int main() {
  const auto level = throng::io::read_level("v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n");
  const auto mesh = throng::read_navmesh(throng::io::bake(level.value()).value());
  const bool refused = !throng::io::read_scene("{}", "empty.json");
  return mesh.value().info().polygon_count > 0 && refused ? 0 : 1;
}
