/* Succeeds if the library makes a mesh, and is of the version that the argument names. */
#include <string.h>
#include <throng/throng.h>

int main(int count, char** arguments) {
  throng_navmesh* mesh;
  if (throng_navmesh_create(NULL, NULL, 0, &mesh) != THRONG_OK) return 1;
  throng_navmesh_destroy(mesh);
  return count == 2 && strcmp(throng_version(), arguments[1]) == 0 ? 0 : 1;
}
