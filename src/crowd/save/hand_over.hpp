// Handing one agent over to another crowd.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

std::vector<std::byte> export_agent(const World& world, const HotAgent& agent);

/// A refused agent has changed nothing. Any target in the options exists.
Result<ImportInfo> import_agent(World& world, std::span<const std::byte> bytes,
                                const ImportOptions& options);

}  // namespace throng::sim
