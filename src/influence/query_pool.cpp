#include "influence/query_pool.hpp"

#include "influence/query_space.hpp"

namespace throng::influence {
namespace {

/// A space whose ground has grown beyond this is freed. It holds some 900 x 900 cells.
constexpr std::size_t most_kept_bytes = std::size_t{16} << 20;

}  // namespace

QueryPool::QueryPool() = default;
QueryPool::~QueryPool() = default;

std::unique_ptr<QuerySpace> QueryPool::take(const Terrain& terrain) {
  std::unique_ptr<QuerySpace> space;
  if (const std::scoped_lock lock(lock_); !spare_.empty()) {
    space = std::move(spare_.back());
    spare_.pop_back();
  }
  if (space && space->version == terrain.version()) return space;
  return std::make_unique<QuerySpace>(terrain);
}

void QueryPool::give_back(std::unique_ptr<QuerySpace> space) {
  if (space->ground.bytes() > most_kept_bytes) return;
  const std::scoped_lock lock(lock_);
  spare_.push_back(std::move(space));
}

}  // namespace throng::influence
