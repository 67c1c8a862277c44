// Checking a mesh's invariants after each build and change.
#pragma once

#include <gtest/gtest.h>

#include "nav/shared_mesh.hpp"
#include "nav/validate.hpp"
#include "support/floors.hpp"

namespace throng::test {

inline void expect_valid(const NavMesh& mesh) {
  const Status status = nav::validate(nav::SharedMesh::of(mesh));
  EXPECT_TRUE(status.ok()) << status.error().message;
}

/// Passes on a mesh that has just been built.
inline NavMesh validated(const NavMesh& mesh) {
  expect_valid(mesh);
  return mesh;
}

}  // namespace throng::test
