// Reading baked navmeshes.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "throng/navmesh.hpp"
#include "throng/types.hpp"

namespace throng {

struct NavMeshFileOptions {
  Allocator allocator;  ///< The mesh's.
};

/// Reads a navmesh that RecastDemo saved (an MSET file), from memory or from disk.
Result<NavMesh> read_navmesh(std::span<const std::byte> bytes,
                             const NavMeshFileOptions& options = {});
Result<NavMesh> load_navmesh(const std::string& path, const NavMeshFileOptions& options = {});

}  // namespace throng
