// Unpacks FastLZ, in which RecastDemo and its ports keep the layers of a tile cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace throng::io {

/// Takes levels 1 and 2. False unless all of the block gives exactly as much as `output` holds.
bool unpack_fastlz(std::span<const std::byte> block, std::span<std::uint8_t> output);

}  // namespace throng::io
