/* Runs the suite that the argument names. */

/* Padding would be room in which a later field could be mistaken for one that the host set. */
#if defined(__GNUC__) && defined(__LP64__)
#pragma GCC diagnostic error "-Wpadded"
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

static const struct {
  const char* name;
  void (*run)(void);
} suites[] = {
    {"Navmesh", test_navmesh},       {"Files", test_files},         {"Crowd", test_crowd},
    {"Inspection", test_inspection}, {"Influence", test_influence}, {"Snapshots", test_snapshots},
    {"Errors", test_errors},         {"SameBits", test_same_bits},  {"Memory", test_memory}};

int main(int count, char** arguments) {
  for (uint32_t i = 0; count == 2 && i < COUNT_OF(suites); ++i) {
    if (strcmp(arguments[1], suites[i].name) != 0) continue;
    suites[i].run();
    return EXIT_SUCCESS;
  }
  fputs("Name one suite.\n", stderr);
  return EXIT_FAILURE;
}
