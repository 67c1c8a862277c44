// The exact part of a snapshot. Its layout changes with the simulation, so an input is a list of
// edits to a snapshot that is made afresh.
#include <cstdlib>

#include "crowd/save/edited_snapshots.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static throng::test::EditedSnapshots snapshots;
  if (size > 0 && !snapshots.survive(data[0], {data + 1, size - 1})) std::abort();
  return 0;
}
