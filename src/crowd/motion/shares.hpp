// Which of those who are near each other are about to touch, and who gives how much.
#pragma once

#include "crowd/motion/motion.hpp"

namespace throng::sim {

/// Keeps, of the chunk's contacts, those that are about to push, and gives each its share. Lists
/// their owners as `pressed`, and fills in the strides of those.
void pick_contacts(Motion& motion, Chunk& chunk);

}  // namespace throng::sim
