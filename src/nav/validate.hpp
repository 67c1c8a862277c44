// Checking a mesh's invariants, for tests and for debugging.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// Fails with `bad_data` and names the first invariant that is broken. Its time grows with the
/// whole mesh. It only reads, and uses the standard allocator, so it is safe wherever a query is.
Status validate(const Mesh& mesh);

}  // namespace throng::nav
