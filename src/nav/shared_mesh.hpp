// The mesh that a `NavMesh` names: the host's tiles, which any number of crowds share.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <tuple>

#include "nav/mesh.hpp"

namespace throng::nav {

class SharedMesh : public Mesh {
 public:
  /// While it lives, it is told of each change as soon as that is made. Any thread may make or
  /// destroy one.
  class Observer {
   public:
    using Follow = void (*)(void* context, const MeshChange& change);

    Observer(const SharedMesh& mesh, Follow follow, void* context);
    ~Observer();
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;

   private:
    friend class SharedMesh;

    const SharedMesh& mesh_;
    Follow follow_;
    void* context_;
    Observer* next_ = nullptr;
    Observer** link_ = nullptr;  ///< What points to it.
  };

  explicit SharedMesh(const NavMeshDef& def) : Mesh(def, own_tiling_) {}

  static const SharedMesh& of(const NavMesh& handle) { return *handle.mesh_; }
  /// Every copy of the handle sees the change.
  static SharedMesh& to_change(NavMesh& handle) { return *handle.mesh_; }

  std::atomic<std::uint32_t> handles{0};

  Status change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove);
  void set_flags(PolyIndex index, std::uint32_t flags);
  void set_area(PolyIndex index, std::uint32_t area);
  Status set_occluders(std::span<const Triangle> triangles, std::uint32_t group);
  /// Stops the first tiles from choosing a new origin. Call it on keeping a point in the mesh's
  /// coordinates while there may be no tiles. Unlike other changes, it is safe on any thread while
  /// other threads read the mesh or hold its origin too.
  void hold_origin() { origin_held_.store(true, std::memory_order_relaxed); }

  /// The revision of the last change of tiles. It stays below `revision` on any mesh with tiles, so
  /// it can stand for having seen every tile but not the latest flags and areas.
  std::uint32_t tile_revision() const { return tile_revision_; }
  /// Equal for meshes that were given the same outlines and links, in any order and with any refs,
  /// flags and areas. Snapshots store it, so it never changes.
  std::uint64_t identity() const { return identity_; }
  /// Equal for meshes on which crowds do exactly the same.
  std::uint64_t fingerprint() const;

 private:
  friend class MeshEditor;

  using KeyRank = std::tuple<std::int32_t, std::int32_t, std::int32_t>;

  void announce(const MeshChange& change);
  void announce_poly(PolyIndex index);

  Tiling own_tiling_{def_.allocator};
  std::atomic<bool> origin_held_{false};  ///< Crowds on several threads may set it at once.
  std::uint32_t tile_revision_ = 0;
  std::uint64_t identity_ = 0;
  PolygonRef last_chosen_ref_ = 0;
  mutable std::atomic<std::uint64_t> fingerprint_{0};  ///< 0 until it is asked for.

  /// Of the tiles that are there, and of those that have gone if their slots are still empty.
  std::map<KeyRank, std::uint32_t, std::less<>, Hooked<std::pair<const KeyRank, std::uint32_t>>>
      slots_{def_.allocator};
  std::set<std::uint32_t, std::less<>, Hooked<std::uint32_t>> empty_slots_{def_.allocator};
  std::array<DynamicTree, 2> link_ends_{DynamicTree(def_.allocator), DynamicTree(def_.allocator)};

  mutable std::mutex observers_lock_;
  mutable Observer* first_observer_ = nullptr;
};

}  // namespace throng::nav
