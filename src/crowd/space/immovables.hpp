// The immovable agents that stand, which paths go around. They obey collision masks, so they are
// not cut out of the floor.
#pragma once

#include "crowd/store/store.hpp"

namespace throng::sim {

class Immovables {
 public:
  explicit Immovables(const Allocator& memory) : blockers_(memory) {}

  /// As of the last `update`, so that they hold still within a phase.
  const nav::Blockers& blockers() const { return blockers_; }
  void update(const Store& store);

 private:
  nav::Blockers blockers_;
  std::uint32_t seen_revision_ = 0;
};

}  // namespace throng::sim
