// The public API of a map, which checks what the host passes in.
#include "base/check.hpp"
#include "influence/queries.hpp"
#include "influence/snapshot.hpp"

namespace throng {

using influence::Map;
using influence::Reading;
using influence::Terrain;

namespace {

Check check_def(const InfluenceMapDef& def) {
  Check check;
  if (def.cell_size != 0) check.positive("the cell_size", def.cell_size);
  check.allocator(def.allocator);
  return check;
}

Status check_grid(const GridDef& grid, const InfluenceMapDef& def) {
  Check check = check_def(def);
  check.within("the grid's width", grid.width, 1, GridDef::max_side)
      .within("the grid's depth", grid.depth, 1, GridDef::max_side)
      .point("the grid's origin", grid.origin);
  if (check.failed() || grid.blocked.empty() ||
      grid.blocked.size() == std::size_t{grid.width} * grid.depth) {
    return check.status();
  }
  return fail(ErrorCode::invalid_argument, "the grid has %u x %u cells, but blocked has %zu bytes",
              grid.width, grid.depth, grid.blocked.size());
}

/// A map with a bad def lies on one empty cell, and refuses every layer.
template <class Floor>
Map* create_map(const Floor& floor, const InfluenceMapDef& def, const Status& status) {
  if (status) return create<Map>(def.allocator, Terrain(floor, def), def, status);
  return create<Map>({}, Terrain(GridDef{1, 1}, {}), InfluenceMapDef{}, status);
}

/// Calls `query(reading)` if what is to be read is valid.
template <class Query>
auto with_reading(const Map& map, const Blend& blend, const ReadOptions& options, Query query)
    -> decltype(query(std::declval<Reading>())) {
  influence::Terms terms;
  const Result<Reading> reading = open_reading(map, blend, options, terms);
  if (!reading) return reading.error();
  return query(*reading);
}

/// Calls `query(reading, footing)` if the point is valid too.
template <class Value, class Query>
Result<Value> read_point(const Map& map, const Blend& blend, Vec3 point, const ReadOptions& options,
                         Query query) {
  if (!is_sane(point)) return Check().point("the point", point).error();
  return with_reading(map, blend, options, [&](const Reading& reading) {
    return Result<Value>(
        query(reading, influence::Footing{map.terrain().from_world(point)}, options.ahead));
  });
}

}  // namespace

InfluenceMap::InfluenceMap(const NavMesh& mesh, const InfluenceMapDef& def)
    : map_(create_map(mesh, def, check_def(def).status())) {}

InfluenceMap::InfluenceMap(const GridDef& grid, const InfluenceMapDef& def)
    : map_(create_map(grid, def, check_grid(grid, def))) {}

InfluenceMap::~InfluenceMap() {
  if (map_ != nullptr) destroy(map_->allocator(), map_);
}

InfluenceMap::InfluenceMap(InfluenceMap&& other) noexcept : map_(other.map_) {
  if (map_ == nullptr || !map_->belongs_to_crowd()) {
    other.map_ = nullptr;
    return;
  }
  Terrain terrain = other.map_->terrain();
  terrain.lay_on(terrain.shared_mesh());
  const Allocator memory = other.map_->allocator();
  map_ =
      create<Map>(memory, std::move(terrain), InfluenceMapDef{.allocator = memory}, other.status());
  copy_contents(*other.map_, *map_);
}

InfluenceMap& InfluenceMap::operator=(InfluenceMap&& other) noexcept {
  if (this == &other) return *this;
  InfluenceMap taken(std::move(other));
  if (map_ == nullptr || !map_->belongs_to_crowd()) {
    std::swap(map_, taken.map_);
  } else if (taken.map_ != nullptr) {
    copy_contents(*taken.map_, *map_);
  }
  return *this;
}

Status InfluenceMap::status() const { return map_->status(); }

float InfluenceMap::cell_size() const { return map_->terrain().cell_size(); }

Status InfluenceMap::set_blocked(std::uint32_t x, std::uint32_t z, bool blocked) {
  Terrain& terrain = map_->terrain_;
  if (!map_->status()) return map_->status();
  if (terrain.mesh() != nullptr) {
    return fail(ErrorCode::invalid_argument,
                "set_blocked needs a grid, but this map has a navmesh");
  }
  Check check;
  check.within("the cell's x", x, 0, terrain.grid().high.x)
      .within("the cell's z", z, 0, terrain.grid().high.z);
  if (check.failed()) return check.status();
  terrain.set_blocked({static_cast<std::int32_t>(x), static_cast<std::int32_t>(z)}, blocked);
  return {};
}

void InfluenceMap::set_sight_test(const SightTest& test) { map_->set_sight_test(test); }

Result<LayerId> InfluenceMap::add_layer(const LayerDef& def) { return map_->add_layer(def); }

Status InfluenceMap::remove_layer(LayerId layer) {
  Status status = map_->check(layer);
  if (status) map_->remove_layer(layer.index);
  return status;
}

Result<LayerId> InfluenceMap::find_layer(std::string_view name) const {
  if (const LayerId found = map_->find_layer(name)) return found;
  return fail(ErrorCode::not_found, "there is no layer named \"%s\"", std::string(name).c_str());
}

Result<LayerDef> InfluenceMap::layer(LayerId layer) const {
  if (!map_->contains(layer)) return map_->check(layer).error();
  return map_->def_of(layer.index);
}

std::vector<LayerId> InfluenceMap::layers() const {
  std::vector<LayerId> ids;
  for (std::uint32_t index = 0; index < map_->state().layers.size(); ++index) {
    if (map_->layer(index).live != 0) ids.push_back({index, map_->layer(index).generation});
  }
  return ids;
}

Result<SourceId> InfluenceMap::add_source(LayerId layer, Vec3 position, const Stamp& stamp,
                                          const SourceOptions& options) {
  return map_->add_source(layer, position, stamp, options);
}

Status InfluenceMap::move_source(SourceId source, Vec3 position, const Motion& motion) {
  if (!map_->contains(source)) return map_->check(source);
  if (!is_sane(position) || !is_sane(motion.velocity) || !is_sane(motion.facing)) {
    return Check()
        .point("the source's position", position)
        .point("the source's velocity", motion.velocity)
        .point("the source's facing", motion.facing)
        .status();
  }
  if (map_->state().sources[source.index].follows_agent != 0) {
    return fail(ErrorCode::invalid_argument, "source %u follows an agent, so it cannot be moved",
                source.index);
  }
  map_->move_source(source.index, map_->terrain().from_world(position), flat(motion.velocity),
                    flat(motion.facing));
  return {};
}

Status InfluenceMap::set_stamp(SourceId source, const Stamp& stamp) {
  return map_->contains(source) ? map_->set_stamp(source.index, stamp) : map_->check(source);
}

Status InfluenceMap::remove_source(SourceId source) {
  Status status = map_->check(source);
  if (status) map_->remove_source(source.index);
  return status;
}

Result<SourceInfo> InfluenceMap::source(SourceId source) const {
  if (!map_->contains(source)) return map_->check(source).error();
  const influence::Source& own = map_->state().sources[source.index];
  return SourceInfo{{own.layer, map_->layer(own.layer).generation},
                    map_->terrain().to_world(own.pose.point),
                    {lift(own.pose.velocity * cell_size()), lift(unit_or(own.pose.facing, {1, 0}))},
                    own.user_data};
}

std::vector<SourceId> InfluenceMap::sources() const {
  std::vector<SourceId> ids;
  for (std::uint32_t index = 0; index < map_->state().sources.size(); ++index) {
    const influence::Source& own = map_->state().sources[index];
    if (own.layer != none) ids.push_back({index, own.generation});
  }
  return ids;
}

Status InfluenceMap::paint(LayerId layer, std::span<const CellValue> cells) {
  return map_->paint(layer, cells);
}

Status InfluenceMap::clear_paint(LayerId layer) {
  Status status = map_->check(layer);
  if (status) map_->clear_paint(layer.index);
  return status;
}

Status InfluenceMap::step(float dt) {
  if (!map_->status()) return map_->status();
  if (map_->belongs_to_crowd()) {
    return fail(ErrorCode::invalid_argument, "this map belongs to a crowd, which steps it");
  }
  Check check;
  if (!check.within("dt", dt, 0, max_seconds).failed()) map_->step(dt);
  return check.status();
}

void InfluenceMap::refresh() { map_->refresh(); }

Result<float> InfluenceMap::value(const Blend& blend, Vec3 point,
                                  const ReadOptions& options) const {
  return read_point<float>(*map_, blend, point, options,
                           [](const Reading& reading, const influence::Footing& where,
                              float ahead) { return reading.at(where, ahead); });
}

Result<Vec3> InfluenceMap::slope(const Blend& blend, Vec3 point, const ReadOptions& options) const {
  return read_point<Vec3>(*map_, blend, point, options, [&](const auto&... arguments) {
    return lift(slope_at(arguments...) * (1 / cell_size()));
  });
}

Result<std::vector<Contribution>> InfluenceMap::contributions(LayerId layer, Vec3 point,
                                                              const ReadOptions& options) const {
  return read_point<std::vector<Contribution>>(*map_, layer, point, options,
                                               influence::contributions_at);
}

Result<std::vector<CellValue>> InfluenceMap::cells(LayerId layer,
                                                   const ReadOptions& options) const {
  return with_reading(*map_, layer, options, [&](const Reading& reading) {
    return Result(influence::cells_with_value(reading, options.ahead));
  });
}

Result<std::vector<float>> InfluenceMap::sample(const Blend& blend, const SampleGrid& grid,
                                                const ReadOptions& options) const {
  return with_reading(*map_, blend, options, [&](const Reading& reading) {
    return influence::sample(reading, grid, options.ahead);
  });
}

Result<bool> InfluenceMap::sees(Vec3 from, Vec3 to, const SightOptions& options) const {
  Check check;
  check.point("the start", from)
      .point("the end", to)
      .not_negative("eye_height", options.eye_height);
  if (check.failed()) return check.error();
  const Terrain& terrain = map_->terrain();
  const auto eye = [&](Vec3 point) {
    return terrain.eye_at(terrain.from_world(point), options.eye_height);
  };
  return terrain.sees(eye(from), eye(to));
}

Result<Spot> InfluenceMap::best_spot(const Blend& blend, Vec3 from,
                                     const SpotOptions& options) const {
  const Result<std::vector<Spot>> spots = best_spots(blend, from, 1, options);
  if (!spots) return spots.error();
  if (!spots->empty()) return spots->front();
  return fail(ErrorCode::not_found, "no spot within a %s of %g meets the conditions",
              options.cast_range > 0 ? "range" : "walk",
              options.cast_range > 0 ? options.cast_range : options.walk_distance);
}

Result<std::vector<Spot>> InfluenceMap::best_spots(const Blend& blend, Vec3 from,
                                                   std::uint32_t count,
                                                   const SpotOptions& options) const {
  return with_reading(*map_, blend, options.read, [&](const Reading& reading) {
    return influence::best_spots(reading, from, count, options);
  });
}

Result<float> InfluenceMap::exposure(const Blend& blend, std::span<const Vec3> path,
                                     const ExposureOptions& options) const {
  return with_reading(*map_, blend, options.read, [&](const Reading& reading) {
    return influence::exposure(reading, path, options);
  });
}

Result<SafePath> InfluenceMap::safest_path(const Blend& blend, Vec3 from, Vec3 to,
                                           const SafePathOptions& options) const {
  return with_reading(*map_, blend, options.read, [&](const Reading& reading) {
    return influence::safest_path(reading, from, to, options);
  });
}

Result<std::vector<Openness>> InfluenceMap::most_open(const Blend& blend, Vec3 from,
                                                      std::span<const Vec3> candidates,
                                                      const OpennessOptions& options) const {
  return with_reading(*map_, blend, options.read, [&](const Reading& reading) {
    return influence::most_open(reading, from, candidates, options);
  });
}

}  // namespace throng
