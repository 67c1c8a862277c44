// The crowd's public face: hashing, saving and restoring its state.
#include "base/archive.hpp"
#include "base/check.hpp"
#include "crowd/doors.hpp"
#include "crowd/phases.hpp"
#include "crowd/solids.hpp"

namespace throng {

namespace {

constexpr std::uint32_t snapshot_magic = 0x4e524854;  // "THRN"
constexpr std::uint32_t snapshot_format = 1;

struct Header {
  std::uint32_t magic = snapshot_magic;
  std::uint32_t format = snapshot_format;
  std::uint32_t simulation = simulation_version;
  /// The changes of the mesh that the crowd had yet to follow.
  std::uint32_t behind_mesh = 0;
  std::uint64_t mesh = 0;
  std::uint64_t unseen = 0;    ///< A hash of which polygons those changes brought.
  std::uint64_t checksum = 0;  ///< Of all that follows the header.
};

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  Hasher hasher;
  hasher.bytes(bytes.data(), bytes.size());
  return hasher.hash();
}

std::uint64_t hash_unseen(const nav::Mesh& mesh, std::uint32_t seen_revision) {
  if (seen_revision >= mesh.tile_revision()) return 0;
  Hasher hasher;
  for (nav::PolyIndex index = 0; index < mesh.poly_count(); ++index) {
    if (mesh.detail(index).born > seen_revision) hasher.bytes(&index, sizeof index);
  }
  return hasher.hash();
}

/// If this mesh came to be by other changes, no polygon that the crowd remembers can be trusted.
std::uint32_t revision_seen(const Header& header, const nav::Mesh& mesh) {
  const std::uint32_t seen = mesh.revision() - std::min(header.behind_mesh, mesh.revision());
  return hash_unseen(mesh, seen) == header.unseen ? seen : 0;
}

Status check_header(const Header& header, const nav::Mesh& mesh, std::span<const std::byte> rest) {
  if (header.magic != snapshot_magic) return fail(ErrorCode::bad_data, "this is not a snapshot");
  if (header.format != snapshot_format || header.simulation != simulation_version) {
    return fail(ErrorCode::bad_data,
                "the snapshot has format %u and simulation version %u, but this library has %u "
                "and %u",
                header.format, header.simulation, snapshot_format, simulation_version);
  }
  if (header.checksum != checksum_of(rest)) {
    return fail(ErrorCode::bad_data, "the snapshot is truncated or corrupt");
  }
  if (header.mesh != mesh.fingerprint()) {
    return fail(ErrorCode::bad_data, "the snapshot was saved on another mesh");
  }
  return {};
}

}  // namespace

std::uint64_t Crowd::state_hash() const {
  Hasher hasher;
  hasher(static_cast<sim::State&>(*world_));
  write_danger(hasher, *world_);
  return hasher.hash();
}

std::vector<std::byte> Crowd::save(const SaveOptions& /*options*/) const {
  std::vector<std::byte> bytes(sizeof(Header));
  Writer writer(bytes);
  writer(static_cast<sim::State&>(*world_));
  write_danger(writer, *world_);
  const Header header{.behind_mesh = world_->mesh.revision() - world_->seen_revision,
                      .mesh = world_->mesh.fingerprint(),
                      .unseen = hash_unseen(world_->mesh, world_->seen_revision),
                      .checksum = checksum_of(std::span(bytes).subspan(sizeof(Header)))};
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

Result<RestoreInfo> Crowd::restore(std::span<const std::byte> snapshot,
                                   const RestoreOptions& /*options*/) {
  sim::World& world = *world_;
  Reader reader(snapshot);
  Header header;
  reader(header);
  if (!reader.ok()) return fail(ErrorCode::bad_data, "the snapshot is truncated");
  if (Status status = check_header(header, world.mesh, snapshot.subspan(sizeof header)); !status) {
    return status.error();
  }
  sim::State state(world.memory);
  reader(state);
  if (Status status = restore_danger(reader, world); !status) return status.error();
  static_cast<sim::State&>(world) = std::move(state);
  world.seen_revision = revision_seen(header, world.mesh);
  world.events.clear();
  sim::count_closed_doors(world, world.shut);
  sim::share_doors(world);
  sim::index_obstacles(world);
  world.layout_stale = true;
  world.grid_stale = true;
  return RestoreInfo{true};
}

}  // namespace throng
