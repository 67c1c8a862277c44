// Whose orders are not met, and why.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "throng/io/record.hpp"

namespace throng::io {

/// Those that the crowd gives a reason for, and those of the absent travellers that have not
/// settled. `absent` is in rising order.
std::vector<HeldAgent> find_held(const Player& player, std::span<const std::uint32_t> absent);

/// A list with an agent on each line, as the value of a key in the metrics.
std::string held_as_json(std::span<const HeldAgent> held);

}  // namespace throng::io
