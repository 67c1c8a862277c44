#include "influence/durable.hpp"

#include "base/assert.hpp"
#include "base/check.hpp"
#include "base/envelope.hpp"
#include "influence/decay.hpp"

namespace throng::influence {

namespace {

/// A source whose time is up, but which has yet to be removed, lasts this many seconds more.
constexpr double last_moment = 1e-6;

struct FloorRecord {
  static constexpr RecordSize in_format_1{12, 4};
  template <class Visit>
  void fields(Visit& visit) {
    visit(identity, cell_size);
  }

  std::uint64_t identity = 0;
  float cell_size = 0;
};

struct LayerRecord {
  static constexpr RecordSize in_format_1{20};
  template <class Visit>
  void fields(Visit& visit) {
    visit(cap, refresh, half_life, predict, spread, eye_height);
  }

  float cap = 0;
  float refresh = 0;
  float half_life = 0;
  float predict = 0;
  Spread spread = Spread::walking;
  float eye_height = 0;
};

struct SavedLayer {
  explicit SavedLayer(const Allocator& memory)
      : name(memory), decay_values(memory), painted(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(name, record, decay_values);
    if constexpr (Archive::reads) {
      if (archive.format() == 1) return;
    }
    archive(painted);
  }

  Array<char> name;
  LayerRecord record;
  Array<DecayValue> decay_values;
  Array<CellValue> painted;
};

struct SourceRecord {
  static constexpr RecordSize in_format_1{52, 4};
  template <class Visit>
  void fields(Visit& visit) {
    visit(user_data, layer, position, velocity, facing, delay, duration);
  }

  std::uint64_t user_data = 0;
  LayerId layer;
  Vec3 position;
  Vec2 velocity;
  Vec2 facing;
  float delay = 0;     ///< Seconds from now.
  float duration = 0;  ///< The seconds that are left, or 0 for no end.
};

/// One for each slot in a list of layers or of sources. If the slot is taken, its record follows.
struct SlotRecord {
  static constexpr RecordSize in_format_1{8};
  template <class Visit>
  void fields(Visit& visit) {
    visit(generation, taken);
  }

  std::uint32_t generation = 0;
  std::uint32_t taken = 0;
};

SourceRecord record_of(const Map& map, const Source& source) {
  const double now = map.state().now;
  const double start = std::max(source.starts, now);
  const auto seconds = [](double span, double least) {
    return static_cast<float>(std::clamp<double>(span, least, InfluenceMap::max_seconds));
  };
  return {.user_data = source.user_data,
          .layer = {source.layer, map.layer(source.layer).generation},
          .position = tame(map.terrain().to_world(source.pose.point)),
          .velocity = tame(source.pose.velocity * map.terrain().cell_size()),
          .facing = tame(source.pose.facing),
          .delay = seconds(start - now, 0),
          .duration = source.ends == never ? 0 : seconds(source.ends - start, last_moment)};
}

void write_layers(Writer& writer, const Map& map) {
  SavedLayer saved(map.allocator());
  writer.value(count_of(map.state().layers));
  for (const Layer& layer : map.state().layers) {
    writer.value(SlotRecord{layer.generation, layer.live});
    if (layer.live == 0) continue;
    saved.name = layer.name;
    saved.record = {layer.cap,     layer.refresh, layer.half_life,
                    layer.predict, layer.spread,  layer.eye_height};
    list_decay_values(layer, map.ground(), saved.decay_values);
    map.list_paint(layer, saved.painted);
    writer(saved);
  }
}

void write_sources(Writer& writer, const Map& map) {
  SavedStamp stamp(map.allocator());
  writer.value(count_of(map.state().sources));
  for (const Source& source : map.state().sources) {
    writer.value(SlotRecord{source.generation, source.layer != none ? 1U : 0U});
    if (source.layer == none) continue;
    writer.value(record_of(map, source));
    stamp.take_from(map, source);
    writer(stamp);
  }
}

}  // namespace

/// Writes the map's state directly, since handles must get back their slots and generations.
class DurableReader {
 public:
  DurableReader(Reader& reader, Map& fresh) : reader_(reader), map_(fresh) {}

  Status read();

 private:
  Status read_layer();
  Status read_source();
  Status read_layers();
  Status read_sources();

  Reader& reader_;
  Map& map_;
};

Status DurableReader::read() {
  THRONG_ASSERT(map_.state().layers.empty());
  Array<std::uint8_t> blocked(map_.allocator());
  reader_(blocked);
  if (!map_.terrain().fits(blocked)) {
    return fail(ErrorCode::bad_data, "the blocked cells do not fit the floor");
  }
  map_.terrain_.set_blocked(blocked);
  if (Status status = read_layers(); !status) return status;
  return read_sources();
}

Status DurableReader::read_layer() {
  SavedLayer saved(map_.allocator());
  reader_(saved);
  const Result<LayerId> id = map_.add_layer({{saved.name.begin(), saved.name.end()},
                                             saved.record.cap,
                                             saved.record.refresh,
                                             saved.record.half_life,
                                             saved.record.predict,
                                             saved.record.spread,
                                             saved.record.eye_height});
  if (!id) return id.error();
  Layer& layer = map_.state_.layers[id->index];
  Check check;
  if (!saved.decay_values.empty()) check.within("the layer's half_life", layer.decays(), 1, 1);
  for (const DecayValue& decayed : saved.decay_values) {
    check.point("a remembered cell", decayed.position)
        .within("a remembered value", decayed.value, -saved.record.cap, saved.record.cap);
  }
  if (check.failed()) return check.status();
  set_decay_values(layer, map_.ground(), saved.decay_values);
  return map_.paint(*id, saved.painted);
}

Status DurableReader::read_source() {
  SourceRecord record;
  SavedStamp stamp(map_.allocator());
  reader_(record, stamp);
  const Result<SourceId> id =
      map_.add_source(record.layer, record.position, stamp.stamp(),
                      {.motion = {lift(record.velocity), lift(record.facing)},
                       .delay = record.delay,
                       .duration = record.duration,
                       .user_data = record.user_data});
  return id ? Status{} : id.error();
}

// With no free slot before it, each layer and source that is added takes the next one. So the free
// slots are released only at the end.
Status DurableReader::read_layers() {
  Array<Layer>& layers = map_.state_.layers;
  Array<SlotRecord> slots(map_.allocator());
  for (auto left = reader_.value<std::uint32_t>(); left > 0 && reader_.ok(); --left) {
    const SlotRecord slot = slots.emplace_back(reader_.value<SlotRecord>());
    if (slot.generation == 0) return fail(ErrorCode::bad_data, "a layer has no generation");
    if (slot.taken != 0) {
      if (Status status = read_layer(); !status) return status;
    } else if (const Result<LayerId> id = map_.add_layer({}); !id) {
      return id.error();
    }
  }
  for (std::size_t index = 0; index < slots.size(); ++index) {
    layers[index].generation = slots[index].generation;
    layers[index].live = slots[index].taken != 0 ? 1 : 0;
  }
  return {};
}

Status DurableReader::read_sources() {
  MapState& state = map_.state_;
  const auto count = reader_.value<std::uint32_t>();
  Check check;
  check.within("the number of sources", count, 0, InfluenceMap::max_sources);
  for (std::uint32_t index = 0; index < count && reader_.ok() && !check.failed(); ++index) {
    const auto slot = reader_.value<SlotRecord>();
    check.within("a source's generation", slot.generation, 1, none);
    if (slot.taken == 0) {
      state.sources.push_back({.due = never});
    } else if (Status status = read_source(); !status) {
      return status;
    }
    state.sources.back().generation = slot.generation;
  }
  for (std::uint32_t index = count_of(state.sources); index-- > 0;) {
    if (state.sources[index].layer == none) state.free_sources.push_back(index);
  }
  return check.status();
}

void SavedStamp::take_from(const Map& map, const Source& source) {
  const Brush& brush = map.state().brushes[source.brush].brush;
  const Layer& layer = map.layer(source.layer);
  record = {brush.shape,
            brush.falloff,
            brush.strength * layer.unit,
            brush.given_radius,
            brush.given_inner_radius,
            brush.given_half_angle,
            brush.stretch};
  // Rounding to whole units may have taken a level past the limit.
  const float strongest = Stamp::max_caps * layer.cap;
  levels.clear();
  for (const std::int16_t level : std::span(brush.levels).first(brush.level_count)) {
    levels.push_back(std::clamp(static_cast<float>(level) * layer.unit, -strongest, strongest));
  }
}

Stamp SavedStamp::stamp() const {
  return {record.shape,  record.falloff,      record.strength,   {levels.begin(), levels.end()},
          record.radius, record.inner_radius, record.half_angle, record.stretch};
}

void write_floor(Writer& writer, const Map& map) {
  writer.value(FloorRecord{map.terrain().identity(), map.terrain().cell_size()});
}

Result<SavedFloor> read_floor(Reader& reader, const Map& map, const RestoreOptions& options) {
  const auto floor = reader.value<FloorRecord>();
  const Terrain& terrain = map.terrain();
  const bool is_other = floor.identity != terrain.identity();
  if (is_other && !(options.any_mesh && terrain.mesh() != nullptr)) {
    return fail(ErrorCode::bad_data, "the snapshot was saved on another %s",
                terrain.mesh() != nullptr ? "mesh" : "floor");
  }
  if (terrain.mesh() == nullptr && floor.cell_size != terrain.cell_size()) {
    return fail(ErrorCode::bad_data, "the snapshot has a cell_size of %g, but this grid's is %g",
                floor.cell_size, terrain.cell_size());
  }
  if (Check check; check.positive("the cell_size", floor.cell_size).failed()) {
    return corrupt(check.error());
  }
  return SavedFloor{floor.cell_size, is_other};
}

void write_durable(Writer& writer, const Map& map) {
  writer.items(map.terrain().blocked());
  write_layers(writer, map);
  write_sources(writer, map);
}

Status read_durable(Reader& reader, Map& fresh) { return DurableReader(reader, fresh).read(); }

}  // namespace throng::influence
