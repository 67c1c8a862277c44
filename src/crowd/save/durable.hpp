// A crowd's durable part: what the host has told it, and where its agents are.
#pragma once

#include "base/archive.hpp"
#include "crowd/world.hpp"

namespace throng::sim {

void write_durable(Writer& writer, const World& world);

/// Fills a world that has just been made, through the same checks as the host's own calls. After a
/// failure it is fit only to be destroyed.
Status read_durable(Reader& reader, World& fresh);

}  // namespace throng::sim
