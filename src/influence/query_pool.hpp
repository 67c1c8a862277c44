// The working memory that a map's queries have finished with, kept for the next ones.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace throng::influence {

class Terrain;
struct QuerySpace;

/// Any thread may use it. It is a pure cache.
class QueryPool {
 public:
  QueryPool();
  ~QueryPool();
  QueryPool(const QueryPool&) = delete;
  QueryPool& operator=(const QueryPool&) = delete;

  /// Its ground is true to the terrain as it is now.
  std::unique_ptr<QuerySpace> take(const Terrain& terrain);
  void give_back(std::unique_ptr<QuerySpace> space);

 private:
  std::mutex lock_;
  std::vector<std::unique_ptr<QuerySpace>> spare_;
};

}  // namespace throng::influence
