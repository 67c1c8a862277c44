// The crowd's public face: hashing, saving and restoring its state.
#include "influence/snapshot.hpp"

#include <functional>
#include <optional>

#include "base/check.hpp"
#include "base/envelope.hpp"
#include "crowd/danger_data.hpp"
#include "crowd/doors.hpp"
#include "crowd/durable.hpp"
#include "crowd/solids.hpp"
#include "influence/durable.hpp"

namespace throng {

namespace {

using sim::World;

/// The changes of the mesh that a crowd has yet to follow. Revisions count a mesh's own history, so
/// this tells them in terms that hold on any mesh with the same fingerprint.
struct Backlog {
  enum Kind : std::uint32_t { nothing, flags, tiles };

  Kind kind = nothing;
  std::uint32_t new_tiles = 0;
  std::uint64_t which = 0;  ///< A hash of the new tiles.

  friend bool operator==(const Backlog&, const Backlog&) = default;
};

/// 0 for a tile that has no polygon to remember.
std::uint32_t birth_of(const nav::Mesh& mesh, const nav::Tile& tile) {
  return tile.poly_count() > 0 ? mesh.detail(tile.first_poly).born : 0;
}

Backlog backlog_since(const nav::Mesh& mesh, std::uint32_t seen) {
  if (seen >= mesh.tile_revision()) {
    return {seen == mesh.revision() ? Backlog::nothing : Backlog::flags};
  }
  Hasher hasher;
  std::uint32_t count = 0;
  for (const nav::Tile& tile : mesh.tiles()) {
    if (birth_of(mesh, tile) <= seen) continue;
    hasher.value(tile.first_poly);
    ++count;
  }
  return {Backlog::tiles, count, hasher.hash()};
}

/// The revision of this mesh that leaves a crowd with this backlog, if there is one.
std::optional<std::uint32_t> revision_with(const Backlog& backlog, const nav::Mesh& mesh,
                                           const Allocator& memory) {
  std::uint32_t seen = backlog.kind == Backlog::nothing ? mesh.revision() : mesh.tile_revision();
  if (backlog.kind == Backlog::tiles && seen > 0) {
    Array<std::uint32_t> births(1, seen, memory);
    for (const nav::Tile& tile : mesh.tiles()) births.push_back(birth_of(mesh, tile));
    std::ranges::sort(births, std::greater{});
    if (backlog.new_tiles < births.size()) seen = std::max(births[backlog.new_tiles], 1U) - 1;
  }
  return backlog_since(mesh, seen) == backlog ? std::optional(seen) : std::nullopt;
}

/// Hashes a state without its refs, whose salts differ between meshes that are otherwise the same.
/// The positions beside each ref tell its polygon as well.
struct UnsaltedHasher {
  template <class... Fields>
  void operator()(Fields&... fields) {
    (field(fields), ...);
  }
  template <class Field>
  void field(Field& any) {
    hasher(any);
  }
  void field(Array<sim::Crossing>& items) { without(items, &sim::Crossing::link); }
  void field(Array<sim::DoorPolygon>& items) { without(items, &sim::DoorPolygon::ref); }
  void field(Array<sim::Happening>& items) { without(items, &sim::Happening::link); }

  template <class Item>
  void without(const Array<Item>& items, PolygonRef Item::*ref) {
    hasher.value(count_of(items));
    for (Item item : items) {
      item.*ref = 0;
      hasher(item);
    }
  }

  Hasher& hasher;
};

/// For the same reason, each ref is saved as an index too.
void write_indices(Writer& writer, const World& world) {
  const nav::Mesh& mesh = world.mesh;
  for (const sim::Crossing& one : world.crossings) writer.value(mesh.find(one.link));
  for (const sim::DoorPolygon& one : world.door_polygons) writer.value(mesh.find(one.ref));
  for (const sim::Happening& one : world.happenings) writer.value(mesh.find(one.link));
}

/// Gives the state this mesh's refs. False if a crossing's ref was stale but is in use here, so
/// that those who come to that link would queue behind it.
bool read_indices(Reader& reader, const nav::Mesh& mesh, sim::State& state) {
  const auto renew = [&](PolygonRef& ref) {
    const auto index = reader.value<nav::PolyIndex>();
    if (index < mesh.poly_count()) ref = mesh.detail(index).ref;
    return index < mesh.poly_count();
  };
  bool distinct = true;
  for (sim::Crossing& one : state.crossings) {
    if (!renew(one.link) && mesh.find(one.link) != none) distinct = false;
  }
  for (sim::DoorPolygon& one : state.door_polygons) {
    if (!renew(one.ref)) one.ref = 0;
  }
  for (sim::Happening& one : state.happenings) renew(one.link);
  return distinct;
}

template <class Archive>
void write_all_but_state(Archive& archive, World& world) {
  archive.value(backlog_since(world.mesh, world.seen_revision));
  archive(static_cast<sim::DangerState&>(*world.danger));
  influence::write_exact(archive, world.danger->map);
}

void write_exact_part(Writer& writer, World& world) {
  writer.value(world.mesh.fingerprint());
  writer(static_cast<sim::State&>(world));
  write_all_but_state(writer, world);
  write_indices(writer, world);
}

/// Takes on all but the map, which comes after it so as to find the doors in place.
void adopt(World& world, sim::State& state, sim::DangerState& danger, std::uint32_t seen_revision) {
  static_cast<sim::State&>(world) = std::move(state);
  static_cast<sim::DangerState&>(*world.danger) = std::move(danger);
  world.seen_revision = seen_revision;
  world.events.clear();
  world.frame_steps = 1;
  sim::count_closed_doors(world, world.shut);
  sim::share_doors(world);
  sim::index_obstacles(world);
  world.layout_stale = true;
  world.grid_stale = true;
}

/// Changes nothing unless the answer is exact.
Result<RestoreInfo> restore_exact_part(Reader& reader, World& world) {
  sim::State state(world.memory);
  Backlog backlog;
  sim::DangerState danger(world.memory);
  reader(state, backlog, danger);
  influence::SavedMap map(reader, world.danger->map);
  const bool distinct = read_indices(reader, world.mesh, state);
  if (const Status status = check_end(reader); !status) return status.error();
  if (!map.fits(world.danger->map)) return corrupt("its contents do not fit together");
  const std::optional<std::uint32_t> seen = revision_with(backlog, world.mesh, world.memory);
  if (!seen) {
    return RestoreInfo{false,
                       "the snapshot was saved between a change of tiles and the next step, and "
                       "that is not this mesh's last change of tiles"};
  }
  if (!distinct) {
    return RestoreInfo{false,
                       "an agent was at a link whose tile had been replaced, and this mesh uses "
                       "that link's old ref"};
  }
  adopt(world, state, danger, *seen);
  map.give_to(world.danger->map);
  return RestoreInfo{true, {}};
}

Status restore_durable_part(Reader& reader, World& world, Crowd& fresh, World& built) {
  const Status status = sim::read_durable(reader, fresh, built);
  if (!reader.ok() || status) {
    if (Status end = check_end(reader); !end) return end;
  }
  if (!status) return corrupt(status.error());
  adopt(world, built, *built.danger, built.seen_revision);
  world.danger->map.take_over(built.danger->map);
  return {};
}

}  // namespace

std::uint64_t Crowd::state_hash() const {
  Hasher hasher;
  UnsaltedHasher unsalted{hasher};
  world_->archive(unsalted);
  write_all_but_state(hasher, *world_);
  return hasher.hash();
}

std::vector<std::byte> Crowd::save(const SaveOptions& options) const {
  const auto durable = [&](Writer& writer) {
    influence::write_floor(writer, world_->danger->map);
    sim::write_durable(writer, *this, *world_);
  };
  return wrap(Subject::crowd, durable, [&](Writer& writer) {
    if (options.exact) write_exact_part(writer, *world_);
  });
}

Result<RestoreInfo> Crowd::restore(std::span<const std::byte> snapshot,
                                   const RestoreOptions& options) {
  World& world = *world_;
  if (!world.status) return world.status.error();
  Result<Envelope> envelope = Envelope::open(snapshot, Subject::crowd);
  if (!envelope) return envelope.error();
  const Result<float> cell_size = influence::read_floor(envelope->durable, world.danger->map);
  if (!cell_size) return cell_size.error();
  Result<RestoreInfo> info = envelope->choose_part(options, world.mesh.fingerprint());
  if (info->exact) info = restore_exact_part(envelope->exact, world);
  if (world.agent_count > 0) nav::Mesh::to_change(world.handle).hold_origin();
  if (!info || info->exact) return info;
  Crowd fresh(world.handle, {.allocator = world.memory, .cell_size = *cell_size});
  const Status status = restore_durable_part(envelope->durable, world, fresh, *fresh.world_);
  if (!status) return status.error();
  return info;
}

}  // namespace throng
