// Checking the invariants of a crowd and of its mesh.
#pragma once

#include <gtest/gtest.h>

#include "throng/crowd.hpp"

namespace throng::test {

/// Steps the crowd, and then validates it. Its mesh is validated whenever that has changed.
testing::AssertionResult steps_soundly(Crowd& crowd, float dt);

}  // namespace throng::test
