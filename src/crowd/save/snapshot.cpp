#include "crowd/save/snapshot.hpp"

#include <functional>
#include <optional>

#include "base/envelope.hpp"
#include "crowd/save/durable.hpp"
#include "crowd/validate.hpp"
#include "influence/durable.hpp"
#include "influence/snapshot.hpp"

namespace throng::sim {

namespace {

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
std::uint32_t birth_of(const nav::SharedMesh& mesh, const nav::Tile& tile) {
  return tile.poly_count() > 0 ? mesh.detail(tile.poly(0)).born : 0;
}

Backlog backlog_since(const nav::SharedMesh& mesh, std::uint32_t seen) {
  if (seen >= mesh.tile_revision()) {
    return {seen == mesh.revision() ? Backlog::nothing : Backlog::flags};
  }
  Hasher hasher;
  std::uint32_t count = 0;
  for (const nav::Tile& tile : mesh.tiles()) {
    if (birth_of(mesh, tile) <= seen) continue;
    hasher.value(tile.poly(0));
    ++count;
  }
  return {Backlog::tiles, count, hasher.hash()};
}

/// The revision of this mesh that leaves a crowd with this backlog, if there is one.
std::optional<std::uint32_t> revision_with(const Backlog& backlog, const nav::SharedMesh& mesh,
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

/// The salts of refs differ between meshes that are otherwise the same, so each ref in the state is
/// saved as an index too.
void write_indices(Writer& writer, const World& world) {
  const nav::SharedMesh& mesh = world.store.shared;
  for (const Crossing& one : world.traffic.crossings) writer.value(mesh.find(one.link));
  for (const DoorPolygon& one : world.space.doors.polygons()) writer.value(mesh.find(one.ref));
  for (const Event& one : world.store.pending_events) writer.value(mesh.find(one.link));
}

/// Gives the state this mesh's refs. False if a crossing's ref was stale but is in use here, so
/// that those who come to that link would queue behind it.
bool read_indices(Reader& reader, World& world) {
  const nav::SharedMesh& mesh = world.store.shared;
  const auto renew = [&](PolygonRef& ref) {
    const auto index = reader.value<nav::PolyIndex>();
    if (mesh.holds(index)) ref = mesh.detail(index).ref;
    return mesh.holds(index);
  };
  bool distinct = true;
  for (Crossing& one : world.traffic.crossings) {
    if (!renew(one.link) && mesh.find(one.link) != none) distinct = false;
  }
  for (DoorPolygon& one : world.space.doors.polygons()) {
    if (!renew(one.ref)) one.ref = 0;
  }
  for (Event& one : world.store.pending_events) renew(one.link);
  return distinct;
}

template <class Archive>
void write_state(Archive& archive, World& world) {
  FloorChanges changes = world.space.changes;
  world.space.append_mesh_changes(changes);
  archive(world, changes);
  archive.value(backlog_since(world.store.shared, world.space.seen_revision));
  archive.items(world.store.cut_mesh.numbering());
  influence::write_exact(archive, world.danger.map);
}

void write_snapshot(Writer& out, World& world, const SaveOptions& options) {
  const auto durable = [&](Writer& writer) {
    influence::write_floor(writer, world.danger.map);
    write_durable(writer, world);
  };
  const auto exact = [&](Writer& writer) {
    if (!options.exact) return;
    writer.value(world.store.shared.fingerprint());
    write_state(writer, world);
    write_indices(writer, world);
  };
  wrap(out, Subject::crowd, durable, exact);
}

/// Leaves room to grow. It rises in coarse steps, so that a host that saves on every frame gets
/// back the block that it has just freed: fresh pages from the system cost more than the save.
std::size_t room_for(std::size_t last_size) {
  constexpr std::size_t steps_to_double = 16;
  const std::size_t step = std::bit_floor(last_size) / steps_to_double + 1;
  return (last_size / step + 2) * step;
}

/// Changes nothing unless the answer is exact.
RestoreInfo restore_exact_part(Reader& reader, World& world, float cell_size) {
  const Store& store = world.store;
  World fresh(store.navmesh, {.allocator = store.memory});
  Backlog backlog;
  Array<nav::PieceEntry> numbering(store.memory);
  reader(fresh, fresh.space.changes, backlog, numbering);
  influence::SavedMap map(reader, world.danger.map, cell_size);
  const bool distinct = read_indices(reader, fresh);
  if (const Status status = map.check(reader, world.danger.map); !status)
    return left_out(status.error());
  const std::optional<std::uint32_t> seen = revision_with(backlog, store.shared, store.memory);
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
  fresh.space.seen_revision = *seen;
  Space& space = fresh.space;
  if (!space.doors.is_sound() || !space.obstacles.is_sound() ||
      !space.restore_floor(numbering, &world.space)) {
    return left_out(
        corrupt(fail(ErrorCode::bad_data, "its doors and obstacles do not fit its floor")));
  }
  if (const Status status = validate(fresh); !status) return left_out(corrupt(status.error()));
  // The map comes second, so as to find the doors in place.
  world.take_state(fresh);
  map.give_to(world.danger.map);
  return RestoreInfo{true, {}};
}

Status restore_durable_part(Reader& reader, World& world, float cell_size) {
  World fresh(world.store.navmesh, {.allocator = world.store.memory, .cell_size = cell_size});
  const Status status = read_durable(reader, fresh);
  if (!reader.ok() || status) {
    if (Status end = check_end(reader); !end) return end;
  }
  if (!status) return corrupt(status.error());
  world.take_state(fresh);
  world.danger.map.take_over(fresh.danger.map);
  return {};
}

}  // namespace

std::uint64_t hash_state(World& world) {
  Hasher hasher;
  write_state(hasher, world);
  return hasher.hash();
}

std::vector<std::byte> save(World& world, const SaveOptions& options) {
  std::atomic<std::size_t>& last_size = world.snapshot_sizes[options.exact ? 1 : 0];
  std::vector<std::byte> bytes;
  const std::size_t room = room_for(last_size);
  bytes.reserve(room);
  Writer writer(bytes);
  write_snapshot(writer, world, options);
  last_size = bytes.size();
  // After a wrong guess the host would keep much that it does not need, so it gets a copy.
  // `shrink_to_fit` may do nothing in a build without exceptions.
  const bool fits_well = bytes.size() <= room && room <= bytes.size() + bytes.size() / 4;
  if (!fits_well) return {bytes.begin(), bytes.end()};
  return bytes;
}

std::size_t save_into(World& world, std::span<std::byte> buffer, const SaveOptions& options) {
  Writer writer(buffer);
  write_snapshot(writer, world, options);
  return writer.size();
}

Result<RestoreInfo> restore(World& world, std::span<const std::byte> snapshot,
                            const RestoreOptions& options) {
  Result<Envelope> envelope = Envelope::open(snapshot, Subject::crowd);
  if (!envelope) return envelope.error();
  const Result<influence::SavedFloor> floor =
      influence::read_floor(envelope->durable, world.danger.map, options);
  if (!floor) return floor.error();
  RestoreInfo info = envelope->choose_part(options, world.store.shared.fingerprint());
  if (floor->is_other) info = {false, "the snapshot was saved on another mesh"};
  if (info.exact) info = restore_exact_part(envelope->exact, world, floor->cell_size);
  if (info.exact) return info;
  const Status status = restore_durable_part(envelope->durable, world, floor->cell_size);
  if (!status) return status.error();
  return info;
}

}  // namespace throng::sim
