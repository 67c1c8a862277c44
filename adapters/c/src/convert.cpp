#include "convert.hpp"

namespace throng::c {

namespace {

// A size beyond this is more likely a field that nobody set than a later release's struct.
constexpr std::uint32_t largest_struct = 4096;
constexpr std::uint32_t smallest_field = sizeof(std::uint32_t);

// Arrays of these are passed on as they are.
static_assert(sizeof(throng_vec3) == sizeof(Vec3));
static_assert(sizeof(throng_vec3[3]) == sizeof(std::array<Vec3, 3>));
static_assert(sizeof(throng_tile_key) == sizeof(TileKey));

}  // namespace

void check_size(std::uint32_t size, const char* name) {
  if (size > 0 && size <= largest_struct && size % smallest_field == 0) return;
  throw Refusal{fail(THRONG_INVALID_ARGUMENT,
                     "the size of %s is given as %u, but must be its sizeof", name, size)};
}

std::uint32_t size_of(const void* given) {
  std::uint32_t size = 0;
  std::memcpy(&size, given, sizeof size);
  return size;
}

void overlay(void* ours, std::size_t our_size, const void* given, const char* name) {
  const std::uint32_t size = size_of(given);
  check_size(size, name);
  const std::span bytes(static_cast<const std::uint8_t*>(given), size);
  const std::size_t known = std::min(bytes.size(), our_size);
  if (std::ranges::any_of(bytes.subspan(known), [](std::uint8_t byte) { return byte != 0; })) {
    throw Refusal{fail(THRONG_INVALID_ARGUMENT, "%s sets a field that Throng %s does not have",
                       name, throng_version())};
  }
  std::memcpy(ours, given, known);
}

}  // namespace throng::c
