/* Loads a level whose name is in no single code page, and one whose name is not UTF-8. */
#include <stdio.h>
#include <throng/throng.h>

int main(void) {
  throng_navmesh* mesh = NULL;
  if (throng_navmesh_load("\xFF\xFE.bin", NULL, &mesh) != THRONG_FILE) return 1;
  if (throng_navmesh_load("\xE5\xB8\x82\xE5\x9C\xBA-\xC3\xA9.bin", NULL, &mesh) != THRONG_OK) {
    fprintf(stderr, "%s\n", throng_last_error());
    return 1;
  }
  throng_navmesh_destroy(mesh);
  return 0;
}
