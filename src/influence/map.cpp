#include "influence/map.hpp"

#include "base/assert.hpp"
#include "base/bounded.hpp"
#include "base/check.hpp"
#include "influence/paint.hpp"

namespace throng::influence {

namespace {

constexpr std::size_t longest_name = 256;

// In seconds. A shorter time cannot be cut into slices.
constexpr float shortest_prediction = 1e-6F;

Status check_layer(const LayerDef& def) {
  constexpr double longest = InfluenceMap::max_seconds;
  return Check()
      .within("the length of the layer's name", static_cast<double>(def.name.size()), 0,
              longest_name)
      .positive("the layer's cap", def.cap)
      .within("the layer's refresh", def.refresh, 0, longest)
      .within("the layer's half_life", def.half_life, 0, longest)
      .within("the layer's predict", def.predict, 0, longest)
      .within("the layer's spread", static_cast<double>(def.spread), 0,
              static_cast<double>(Spread::sight))
      .not_negative("the layer's eye_height", def.eye_height)
      .status();
}

float unit_for(float cap) {
  int exponent = 0;
  std::frexp(cap, &exponent);
  return std::ldexp(1.0F, exponent - cap_bits);
}

/// A generation is never 0, which names nothing.
std::uint32_t next_generation(std::uint32_t generation) { return std::max(generation + 1, 1U); }

}  // namespace

Map::Map(Terrain terrain, const InfluenceMapDef& def, Status status)
    : status_(std::move(status)),
      tasks_(def.tasks),
      allocator_(def.allocator),
      terrain_(std::move(terrain)),
      state_(allocator_),
      ground_(terrain_, allocator_),
      patches_(allocator_),
      canvas_(allocator_),
      source_marks_(allocator_),
      source_index_(allocator_),
      edits_(allocator_) {}

Status Map::check(LayerId id) const {
  if (contains(id)) return {};
  return fail(ErrorCode::stale_handle, "layer %u (generation %u) was removed or never existed",
              id.index, id.generation);
}

Status Map::check(SourceId id) const {
  if (contains(id)) return {};
  return fail(ErrorCode::stale_handle,
              "source %u (generation %u) has expired, was removed or never existed", id.index,
              id.generation);
}

LayerDef Map::def_of(std::uint32_t index) const {
  const Layer& own = layer(index);
  return {{own.name.begin(), own.name.end()},
          own.cap,
          own.refresh,
          own.half_life,
          own.predict,
          own.spread,
          own.eye_height};
}

LayerId Map::find_layer(std::string_view name) const {
  for (std::uint32_t index = 0; index < state_.layers.size() && !name.empty(); ++index) {
    if (layer(index).live != 0 && std::ranges::equal(layer(index).name, name)) {
      return {index, layer(index).generation};
    }
  }
  return {};
}

Result<LayerId> Map::add_layer(const LayerDef& def) {
  if (!status_) return status_.error();
  if (const Status checked = check_layer(def); !checked) return checked.error();
  if (find_layer(def.name)) {
    return fail(ErrorCode::invalid_argument, "there is already a layer named \"%s\"",
                def.name.c_str());
  }
  Array<Layer>& layers = state_.layers;
  const auto index =
      static_cast<std::uint32_t>(std::ranges::find(layers, 0U, &Layer::live) - layers.begin());
  if (index == InfluenceMap::max_layers) {
    return fail(ErrorCode::limit, "a map holds at most %u layers", InfluenceMap::max_layers);
  }
  if (index == layers.size()) layers.emplace_back(allocator_);
  follow_terrain();
  canvas_.open();
  Layer& added = layers[index];
  added.generation = next_generation(added.generation);
  added.live = 1;
  added.name.assign(def.name.begin(), def.name.end());
  added.cap = def.cap;
  added.unit = unit_for(def.cap);
  added.refresh = def.refresh;
  added.half_life = def.half_life;
  added.predict = def.predict > shortest_prediction ? def.predict : 0;
  added.spread = def.spread;
  added.eye_height = def.eye_height;
  added.decayed_at = added.decay_due = state_.now;
  added.decay_cursor = 0;
  return LayerId{index, added.generation};
}

void Map::remove_layer(std::uint32_t index) {
  THRONG_ASSERT(layer(index).live != 0);
  Layer& own = state_.layers[index];
  for (std::uint32_t source = 0; source < state_.sources.size() && own.source_count > 0; ++source) {
    if (state_.sources[source].layer == index) release_source(source);
  }
  // The layer's planes go, so nothing need be taken from them.
  edits_.clear();
  for (std::uint32_t page = 0; page < own.pages.size(); ++page) canvas_.release(own, page);
  own.live = 0;
  own.pages.clear();
  own.changed_pages.clear();
  own.decay_pages.clear();
  own.paint_pages.clear();
}

std::uint32_t Map::share_brush(const Stamp& stamp, std::uint32_t index) {
  return state_.brushes.share(Brush::of(stamp, layer(index).spread, layer(index).eye_height,
                                        layer(index).unit, terrain_.cell_size()));
}

Result<SourceId> Map::add_source(LayerId id, Vec3 position, const Stamp& stamp,
                                 const SourceOptions& options) {
  if (const Status checked = check(id); !checked) return checked.error();
  Check values;
  values.point("the source's position", position)
      .point("the source's velocity", options.motion.velocity)
      .point("the source's facing", options.motion.facing)
      .within("the source's delay", options.delay, 0, InfluenceMap::max_seconds)
      .within("the source's duration", options.duration, 0, InfluenceMap::max_seconds);
  if (values.failed()) return values.error();
  const Status fits = check_stamp(stamp, layer(id.index).cap, terrain_.cell_size());
  if (!fits) return fits.error();
  if (state_.free_sources.empty()) {
    if (state_.sources.size() == InfluenceMap::max_sources) {
      return fail(ErrorCode::limit, "a map holds at most %u sources", InfluenceMap::max_sources);
    }
    state_.free_sources.push_back(count_of(state_.sources));
    state_.sources.emplace_back();
    source_marks_.emplace_back();
    source_index_.resize(source_marks_.size());
    make_room(state_.free_sources, state_.sources.size());  // Sources expire within a step.
  }
  const std::uint32_t index = state_.free_sources.back();
  state_.free_sources.pop_back();
  Source& source = state_.sources[index];
  const double starts = state_.now + options.delay;
  source = {.starts = starts,
            .ends = options.duration > 0 ? starts + options.duration : never,
            .user_data = options.user_data,
            .generation = next_generation(source.generation),
            .layer = id.index,
            .brush = share_brush(stamp, id.index)};
  move_source(index, terrain_.from_world(position), flat(options.motion.velocity),
              flat(options.motion.facing));
  ++state_.layers[id.index].source_count;
  return SourceId{index, source.generation};
}

Status Map::set_stamp(std::uint32_t index, const Stamp& stamp) {
  THRONG_ASSERT(has_source(index));
  Source& source = state_.sources[index];
  if (Status fits = check_stamp(stamp, layer(source.layer).cap, terrain_.cell_size()); !fits) {
    return fits;
  }
  state_.brushes.release(std::exchange(source.brush, share_brush(stamp, source.layer)));
  source.due = state_.now;
  return {};
}

bool Map::attach_to_agent(std::uint32_t source) {
  THRONG_ASSERT(has_source(source));
  return std::exchange(state_.sources[source].follows_agent, 1) == 0;
}

void Map::move_with_agent(std::uint32_t source, Vec3 point, Vec2 velocity, Vec2 facing, bool plans,
                          bool walks) {
  THRONG_ASSERT(has_source(source) && state_.sources[source].follows_agent != 0);
  move_source(source, point, velocity, facing);
  // An agent that is about to set off must not count as standing, or others would plan around it.
  Source& own = state_.sources[source];
  if (plans || (own.shown_brush == none && walks)) own.moved_at = state_.now;
}

void Map::release_source(std::uint32_t index) {
  THRONG_ASSERT(has_source(index));
  Source& source = state_.sources[index];
  Layer& own = state_.layers[source.layer];
  lift_marks(index);
  if (source.shown_slices == standing_bit) {
    --own.standing_count;
    ++own.standing_revision;
  }
  --own.source_count;
  ++round_.removals;
  state_.brushes.release(source.brush);
  state_.brushes.release(source.shown_brush);
  source = {.due = never, .generation = source.generation};
  source_marks_[index] = {};
  state_.free_sources.push_back(index);
}

void Map::remove_source(std::uint32_t index) {
  release_source(index);
  apply_edits();
}

bool MapState::is_consistent() const {
  const auto pose_fits = [](const Pose& pose) {
    return are_finite(pose.point, pose.velocity, pose.facing);
  };
  const auto layer_fits = [&](const Layer& layer) {
    const auto page_fits = [&](const DecayPage& page) {
      return are_within(max_coordinate / page_side, page.page.at.x, page.page.at.z) &&
             are_finite(page.written_at) && page.written_at <= layer.decayed_at &&
             std::ranges::all_of(page.past, [](float value) { return are_modest(value); });
    };
    const LayerDef def{{layer.name.begin(), layer.name.end()},
                       layer.cap,
                       layer.refresh,
                       layer.half_life,
                       layer.predict,
                       layer.spread,
                       layer.eye_height};
    return check_layer(def) && layer.generation != 0 && layer.unit == unit_for(layer.cap) &&
           (layer.predict == 0 || layer.predict > shortest_prediction) && layer.decayed_at <= now &&
           are_finite(layer.decayed_at, layer.decay_due) &&
           (layer.decays() || layer.decay_pages.empty()) && layer.decay_pages.all_pass(page_fits) &&
           layer.paint_pages.all_pass(is_sound) &&
           (layer.live != 0 || (layer.paint_pages.empty() && layer.decay_pages.empty()));
  };
  Array<std::uint64_t> users(brushes.all().size(), 0, sources.get_allocator());
  Array<std::uint32_t> source_counts(layers.size(), 0, sources.get_allocator());
  const auto source_fits = [&](const Source& source) {
    if (source.generation == 0) return false;
    if (source.layer == none) return source.due == never && source.shown_slices == 0;
    const bool is_shown = source.shown_brush != none;
    if (source.layer >= layers.size() || layers[source.layer].live == 0 ||
        source.brush >= users.size() || (is_shown && source.shown_brush >= users.size())) {
      return false;
    }
    const auto suits = [&](std::uint32_t brush) {
      return brushes[brush].brush.spread == layers[source.layer].spread;
    };
    if (!suits(source.brush) || (is_shown && !suits(source.shown_brush))) return false;
    ++source_counts[source.layer];
    ++users[source.brush];
    if (is_shown) ++users[source.shown_brush];
    return pose_fits(source.pose) && pose_fits(source.shown) &&
           are_within(never, source.due, source.starts, source.ends, source.moved_at) &&
           (is_shown || source.shown_slices == 0) &&
           (source.shown_slices == standing_bit ||
            source.shown_slices < 1U << layers[source.layer].slices());
  };
  const auto counts_its_sources = [&](const Layer& layer) {
    return layer.source_count == source_counts[static_cast<std::size_t>(&layer - layers.data())];
  };
  Array<std::uint32_t> free = free_sources;
  std::ranges::sort(free);
  const auto is_free = [&](std::uint32_t index) {
    return index < sources.size() && sources[index].layer == none;
  };
  return now >= 0 && are_finite(now) && layers.size() <= InfluenceMap::max_layers &&
         std::ranges::all_of(layers, layer_fits) && std::ranges::all_of(sources, source_fits) &&
         std::ranges::all_of(layers, counts_its_sources) &&
         std::ranges::all_of(brushes.all(), [](auto& one) { return one.brush.is_consistent(); }) &&
         std::ranges::equal(users, brushes.all(), {}, {}, &SharedBrush::users) &&
         std::ranges::all_of(free, is_free) && std::ranges::adjacent_find(free) == free.end();
}

}  // namespace throng::influence
