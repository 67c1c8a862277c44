// The public API of a map for hashing, saving and restoring its state.
#include "influence/snapshot.hpp"

#include "base/check.hpp"
#include "base/envelope.hpp"
#include "influence/durable.hpp"

namespace throng {

namespace {

using influence::Map;

std::uint64_t fingerprint_of(const Map& map) {
  return map.terrain().mesh() != nullptr ? map.terrain().shared_mesh()->fingerprint() : 0;
}

RestoreInfo restore_exact(Reader& reader, Map& map, float cell_size) {
  influence::SavedMap saved(reader, map, cell_size);
  if (const Status status = saved.check(reader, map); !status) return left_out(status.error());
  saved.give_to(map);
  return {true, {}};
}

Status restore_durable(Reader& reader, Map& map, float cell_size) {
  influence::Terrain terrain = map.terrain();
  terrain.set_frame({cell_size, terrain.frame().origin});
  terrain.follow_origin();
  Map fresh(std::move(terrain), {.allocator = map.allocator()}, {});
  if (const Status status = read_durable(reader, fresh); !status) return corrupt(status.error());
  if (Status status = check_end(reader); !status) return status;
  map.take_over(fresh);
  return {};
}

}  // namespace

Status influence::SavedMap::check(const Reader& reader, const Map& map) const {
  if (Status status = check_end(reader); !status) return status;
  const Terrain& terrain = map.terrain();
  const bool frame_fits =
      frame_ == terrain.frame() ||
      (terrain.mesh() != nullptr &&
       !Check().positive("", frame_.cell_size).point("", frame_.origin).failed() &&
       frame_.cell_size == cell_size_);
  if (frame_fits && terrain.fits(blocked_) && state_.is_consistent()) return {};
  return corrupt("its influence map does not fit together");
}

void influence::copy_contents(const Map& from, Map& to) {
  if (!to.status() || from.terrain().identity() != to.terrain().identity()) return;
  std::vector<std::byte> bytes;
  Writer writer(bytes);
  write_durable(writer, from);
  Reader reader(writer.finish());
  restore_durable(reader, to, to.terrain().cell_size());
}

std::uint64_t InfluenceMap::state_hash() const {
  Hasher hasher;
  write_exact(hasher, *map_);
  return hasher.hash();
}

std::vector<std::byte> InfluenceMap::save(const SaveOptions& options) const {
  const auto durable = [&](Writer& writer) {
    write_floor(writer, *map_);
    write_durable(writer, *map_);
  };
  return wrap(Subject::map, durable, [&](Writer& writer) {
    if (!options.exact) return;
    writer.value(fingerprint_of(*map_));
    write_exact(writer, *map_);
  });
}

Result<RestoreInfo> InfluenceMap::restore(std::span<const std::byte> snapshot,
                                          const RestoreOptions& options) {
  if (!map_->status()) return map_->status().error();
  if (map_->belongs_to_crowd()) {
    return fail(ErrorCode::invalid_argument, "this map belongs to a crowd, which restores it");
  }
  Result<Envelope> envelope = Envelope::open(snapshot, Subject::map);
  if (!envelope) return envelope.error();
  const Result<influence::SavedFloor> floor = read_floor(envelope->durable, *map_, options);
  if (!floor) return floor.error();
  RestoreInfo info = envelope->choose_part(options, fingerprint_of(*map_));
  if (floor->is_other) info = {false, "the snapshot was saved on another mesh"};
  if (info.exact) info = restore_exact(envelope->exact, *map_, floor->cell_size);
  if (info.exact) return info;
  const Status status = restore_durable(envelope->durable, *map_, floor->cell_size);
  if (!status) return status.error();
  return info;
}

}  // namespace throng
