// Moving agents over the mesh to where the contact solver left them.
#pragma once

#include "crowd/motion/motion.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

/// The polygons that agents have entered, in order. The caller mends their corridors.
struct CrossedPolygons {
  struct Agent {
    std::uint32_t index;
    std::uint32_t count;  ///< Of its polygons, which follow those of the agent before.
  };

  SmallList<Agent, Chunk::size> agents;
  SmallList<nav::PolyIndex, Chunk::size> polys;
};

/// Slides the agents from number `first` on over the floor, until `crossed` might overflow. Returns
/// the number of the first that is left.
std::uint32_t slide_agents(Motion& motion, const Chunk::Members& sliding, std::uint32_t first,
                           CrossedPolygons& crossed);

/// Gives the chunk's awake agents the velocity and the facing that follow from their moves.
void end_moves(Motion& motion, const Chunk& chunk);

}  // namespace throng::sim
