// Adding filters and avoidance presets. Those that came with an imported agent are only on loan:
// once the table is full, one that no agent uses gives up its place.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

enum class Owner { host, imported_agent };

Result<FilterId> add_filter(World& world, const Filter& filter, Owner owner);
Result<AvoidanceId> add_avoidance(World& world, const AvoidanceDef& def, Owner owner);
/// Fails as `add_avoidance` would, but adds nothing.
Status check_new_avoidance(const World& world, const AvoidanceDef& def);

}  // namespace throng::sim
