// The crowd's public face: hashing, saving and restoring its state.
#include "influence/snapshot.hpp"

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

/// The changes of the mesh that a crowd has yet to follow.
struct Backlog {
  std::uint64_t changes = 0;
  std::uint64_t polygons = 0;  ///< A hash of which polygons they brought.
};

std::uint64_t hash_unseen(const nav::Mesh& mesh, std::uint32_t seen_revision) {
  if (seen_revision >= mesh.tile_revision()) return 0;
  Hasher hasher;
  for (nav::PolyIndex index = 0; index < mesh.poly_count(); ++index) {
    if (mesh.detail(index).born > seen_revision) hasher.value(index);
  }
  return hasher.hash();
}

/// If this mesh came to be by other changes, no polygon that the crowd remembers can be trusted.
std::uint32_t revision_seen(const Backlog& backlog, const nav::Mesh& mesh) {
  const auto seen = static_cast<std::uint32_t>(
      mesh.revision() - std::min<std::uint64_t>(backlog.changes, mesh.revision()));
  return hash_unseen(mesh, seen) == backlog.polygons ? seen : 0;
}

/// Refs differ between meshes that differ only in their salts, so each is saved as an index too.
template <class Visit>
void each_ref(sim::State& state, Visit visit) {
  for (sim::Crossing& crossing : state.crossings) visit(crossing.link);
  for (sim::DoorPolygon& polygon : state.door_polygons) visit(polygon.ref);
  for (sim::Happening& happening : state.happenings) visit(happening.link);
}

template <class Archive>
void write_state(Archive& archive, World& world) {
  archive(static_cast<sim::State&>(world), static_cast<sim::DangerState&>(*world.danger));
  influence::write_exact(archive, world.danger->map);
}

void write_exact_part(Writer& writer, World& world) {
  const nav::Mesh& mesh = world.mesh;
  writer.value(mesh.fingerprint());
  writer.value(
      Backlog{mesh.revision() - world.seen_revision, hash_unseen(mesh, world.seen_revision)});
  write_state(writer, world);
  each_ref(world, [&](PolygonRef ref) { writer.value(mesh.find(ref)); });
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

Status restore_exact_part(Reader& reader, World& world) {
  Backlog backlog;
  sim::State state(world.memory);
  sim::DangerState danger(world.memory);
  reader(backlog, state, danger);
  influence::SavedMap map(reader, world.danger->map);
  each_ref(state, [&](PolygonRef& ref) {
    const auto index = reader.value<nav::PolyIndex>();
    if (index < world.mesh.poly_count()) ref = world.mesh.detail(index).ref;
  });
  if (Status status = check_end(reader); !status) return status;
  if (!map.fits(world.danger->map)) return corrupt("its contents do not fit together");
  adopt(world, state, danger, revision_seen(backlog, world.mesh));
  map.give_to(world.danger->map);
  return {};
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
  write_state(hasher, *world_);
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
  Status status = influence::check_floor(envelope->durable, world.danger->map);
  if (!status) return status.error();
  RestoreInfo info = envelope->choose_part(options, world.mesh.fingerprint());
  if (info.exact) {
    status = restore_exact_part(envelope->exact, world);
  } else {
    Crowd fresh(world.handle, {.allocator = world.memory, .cell_size = influence().cell_size()});
    status = restore_durable_part(envelope->durable, world, fresh, *fresh.world_);
  }
  if (!status) return status.error();
  return info;
}

}  // namespace throng
