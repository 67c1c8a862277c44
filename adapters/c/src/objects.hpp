// What the opaque pointers point to.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "struct_mapping.hpp"

namespace throng::c {

/// Threads that last for as long as the host's handle, or any crowd or map that uses them.
class SharedPool : public std::enable_shared_from_this<SharedPool> {
 public:
  static std::shared_ptr<SharedPool> start(std::uint32_t threads);
  /// Null for a hook of the host's own.
  static std::shared_ptr<SharedPool> behind(const Tasks& tasks);

  explicit SharedPool(std::uint32_t threads) : threads_(threads) {}

  std::uint32_t thread_count() const { return threads_.thread_count(); }
  Tasks tasks() { return {parallel_for, this}; }

 private:
  static void parallel_for(void* pool, std::uint32_t count, Tasks::Job job, void* data);

  ThreadPool threads_;
};

/// What must outlast a mesh, a crowd or a map: its hooks, its threads and the backing of its mesh.
class Backing {
 public:
  Backing(const Hooks& hooks, std::shared_ptr<Backing> floor);

  /// Throws where the host's returns null.
  Allocator allocator();
  Tasks tasks() const { return tasks_; }
  const std::shared_ptr<Backing>& floor() const { return floor_; }

  /// A change was cut short, so the object's state is not to be trusted.
  void set_broken() { broken_ = true; }
  void check_whole() const;

 private:
  throng_allocator allocator_;
  Tasks tasks_;
  std::shared_ptr<SharedPool> pool_;
  std::shared_ptr<Backing> floor_;
  bool broken_ = false;
};

/// Makes the backing that a def asks for, and points the def's hooks at it.
template <class Def>
std::shared_ptr<Backing> back(Hooked<Def>& def, std::shared_ptr<Backing> floor = {}) {
  auto backing = std::make_shared<Backing>(def.hooks, std::move(floor));
  def.allocator = backing->allocator();
  if constexpr (requires { def.tasks; }) def.tasks = backing->tasks();
  return backing;
}

}  // namespace throng::c

struct throng_navmesh {
  static constexpr const char* name = "the navmesh";
  throng::NavMesh& core() { return mesh; }
  const throng::NavMesh& core() const { return mesh; }

  std::shared_ptr<throng::c::Backing> backing;
  throng::NavMesh mesh;
};

struct throng_mesh_query {
  static constexpr const char* name = "the mesh query";
  const throng::MeshQuery& core() const { return query; }

  std::shared_ptr<throng::c::Backing> backing;  ///< Its mesh's.
  throng::MeshQuery query;
};

/// A map that stands alone, or a crowd's.
struct throng_influence {
  static constexpr const char* name = "the influence map";
  throng::InfluenceMap& core() { return own ? *own : owner->influence(); }
  const throng::InfluenceMap& core() const { return own ? *own : owner->influence(); }

  std::shared_ptr<throng::c::Backing> backing;
  std::optional<throng::InfluenceMap> own;
  throng::Crowd* owner = nullptr;
  throng_sight_test sees = nullptr;
  void* sight_context = nullptr;
};

struct throng_crowd {
  static constexpr const char* name = "the crowd";
  throng::Crowd& core() { return crowd; }
  const throng::Crowd& core() const { return crowd; }

  std::shared_ptr<throng::c::Backing> backing;
  throng::Crowd crowd;
  throng_influence map{backing, {}, &crowd};
};

struct throng_path {
  throng::Path path;
};

struct throng_pool {
  std::shared_ptr<throng::c::SharedPool> threads;
};

namespace throng::c {

class PathOutput {
 public:
  explicit PathOutput(throng_path* place) : place_(place) {}

  void check() const { need(place_, "the path"); }
  throng_result write(Path path) const {
    place_->path = std::move(path);
    return THRONG_OK;
  }

 private:
  throng_path* place_;
};

}  // namespace throng::c
