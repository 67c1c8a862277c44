// Hashing, saving and restoring a crowd's state.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

// These change no state. One list of fields serves reading and writing, so `world` is not const.
std::uint64_t hash_state(World& world);
std::vector<std::byte> save(World& world, const SaveOptions& options);
std::size_t save_into(World& world, std::span<std::byte> buffer, const SaveOptions& options);

/// A refused snapshot has changed nothing.
Result<RestoreInfo> restore(World& world, std::span<const std::byte> snapshot,
                            const RestoreOptions& options);

}  // namespace throng::sim
