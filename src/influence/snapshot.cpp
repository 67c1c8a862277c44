// The public API of a map for hashing, saving and restoring its state.
#include "influence/snapshot.hpp"

#include "base/check.hpp"
#include "base/envelope.hpp"
#include "influence/durable.hpp"

namespace throng {

namespace {

using influence::Map;

std::uint64_t fingerprint_of(const Map& map) {
  return map.terrain().mesh() != nullptr ? map.terrain().mesh()->fingerprint() : 0;
}

Status restore_exact(Reader& reader, Map& map) {
  influence::SavedMap saved(reader, map);
  if (Status status = check_end(reader); !status) return status;
  if (!saved.fits(map)) return corrupt("its contents do not fit together");
  saved.give_to(map);
  return {};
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
  const Result<float> cell_size = read_floor(envelope->durable, *map_);
  if (!cell_size) return cell_size.error();
  RestoreInfo info = envelope->choose_part(options, fingerprint_of(*map_));
  const Status status = info.exact ? restore_exact(envelope->exact, *map_)
                                   : restore_durable(envelope->durable, *map_, *cell_size);
  if (!status) return status.error();
  return info;
}

}  // namespace throng
