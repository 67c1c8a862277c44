// Influence maps: layers of values that sources stamp on the floor, and queries on them.
//
// Lengths are in the unit of the navmesh or grid, and times are in seconds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/navmesh.hpp"
#include "throng/snapshot.hpp"
#include "throng/types.hpp"

namespace throng {

namespace influence {
class Map;
}

using LayerId = Handle<struct LayerTag>;
using SourceId = Handle<struct SourceTag>;

enum class StampShape : std::uint32_t { disc, square, ring, cone };

/// How strength falls with t, which is 0 at the centre (for a ring, its middle line) and 1 at the
/// edge.
enum class Falloff : std::uint32_t {
  linear,     ///< 1 - t
  quadratic,  ///< 1 - t * t
  constant,
};

/// The values that a source adds around itself. Negative values attract.
struct Stamp {
  /// The largest radius, in cells. It also limits the number of levels.
  static constexpr std::uint32_t max_cells = 128;
  static constexpr float max_caps = 8;  ///< The largest value, divided by the cap.

  StampShape shape = StampShape::disc;
  Falloff falloff = Falloff::linear;
  float strength = 1;
  /// If given, these replace `strength` and `falloff`, from the inside out.
  std::vector<float> levels{};
  float radius = 0;         ///< A length. With `levels`, 0 makes each level one cell wide.
  float inner_radius = 0;   ///< For a ring: the radius of its hole.
  float half_angle = 0.5F;  ///< For a cone: radians to each side of the source's facing.
  /// Extends a moving source's stamp forward by the distance that it moves in this many seconds, up
  /// to twice its radius or 32 cells. The stamp gets shorter behind the source.
  float stretch = 0;

  static Stamp square(std::vector<float> levels) {
    return {.shape = StampShape::square, .levels = std::move(levels)};
  }
  static Stamp disc(float radius, float strength, Falloff falloff = Falloff::linear) {
    return {.falloff = falloff, .strength = strength, .radius = radius};
  }
  static Stamp ring(float inner_radius, float radius, float strength,
                    Falloff falloff = Falloff::constant) {
    return {StampShape::ring, falloff, strength, {}, radius, inner_radius};
  }
  static Stamp cone(float radius, float half_angle, float strength,
                    Falloff falloff = Falloff::linear) {
    return {StampShape::cone, falloff, strength, {}, radius, 0, half_angle};
  }
};

/// How a stamp spreads. It never passes through a floor or a ceiling. Its shape is as seen from
/// above.
enum class Spread : std::uint32_t {
  walking,   ///< Around walls and over links. It weakens with the walking distance.
  straight,  ///< Through walls.
  sight,     ///< To the cells, on any floor, where the source would see someone's eyes.
};

struct LayerDef {
  std::string name;  ///< Optional, and unique within the map.
  /// The sum of the stamps is clamped between -cap and cap. Its resolution is 1/2048 of the cap.
  float cap = 10;
  float refresh = 0.25F;  ///< Seconds between updates of each source. 0 means every step.
  float half_life = 0;    ///< Seconds in which a cell's past value decays to half. 0 keeps none.
  float predict = 3;      ///< Seconds ahead for which moving and timed sources are predicted.
  Spread spread = Spread::walking;
  float eye_height = 0;  ///< For `Spread::sight`. See `SightOptions`.
};

struct Motion {
  Vec3 velocity;  ///< Units per second.
  Vec3 facing;    ///< Aims a cone. All zero means along the velocity, or else as before.
};

struct SourceOptions {
  Motion motion;
  float delay = 0;     ///< Seconds until it starts.
  float duration = 0;  ///< Seconds from its start until it is removed. 0 means never.
  std::uint64_t user_data = 0;
};

struct SourceInfo {
  LayerId layer;
  Vec3 position;
  Motion motion;
  std::uint64_t user_data = 0;
};

/// What a term of a blend does to the value so far. The first four take `offset + weight * layer`.
enum class BlendOp : std::uint32_t {
  plus,
  times,
  minimum,
  maximum,
  absolute,
  clamp,  ///< Between `offset` and `weight`.
  normalise,
  /// Opens a bracket, whose value starts at 0. One of the first four with no layer closes it, and
  /// takes the bracket's value in place of a layer's.
  bracket,
};

/// One layer, or a formula of several, computed from left to right.
class Blend {
 public:
  /// Each call adds one. An operand that is a formula itself adds its own, and two more.
  static constexpr std::uint32_t max_terms = 16;

  struct Term {
    LayerId layer{};
    float weight = 1;
    float offset = 0;
    BlendOp op = BlendOp::plus;
  };

  Blend(LayerId layer, float weight = 1) { terms_[0] = {layer, weight}; }

  /// Adds `weight * layer`.
  Blend plus(LayerId layer, float weight = 1) const { return with({layer, weight}); }
  Blend plus(const Blend& other, float weight = 1) const { return with(other, {{}, weight}); }
  /// Multiplies by `offset + weight * layer`.
  Blend times(LayerId layer, float weight = 1, float offset = 0) const {
    return with({layer, weight, offset, BlendOp::times});
  }
  Blend times(const Blend& other, float weight = 1, float offset = 0) const {
    return with(other, {{}, weight, offset, BlendOp::times});
  }
  Blend minimum(const Blend& other) const { return with(other, {.op = BlendOp::minimum}); }
  Blend maximum(const Blend& other) const { return with(other, {.op = BlendOp::maximum}); }
  Blend absolute() const { return with({.op = BlendOp::absolute}); }
  Blend clamp(float low, float high) const { return with({{}, high, low, BlendOp::clamp}); }
  /// Divides by the largest absolute value anywhere on the map, unless that is 0. Each query then
  /// reads every stamped cell of the layers so far.
  Blend normalise() const { return with({.op = BlendOp::normalise}); }

  /// Appends any term, for a formula that comes from data.
  Blend with(const Term& term) const {
    Blend longer = *this;
    if (count_ < max_terms) longer.terms_[count_] = term;
    ++longer.count_;
    return longer;
  }

 private:
  friend class influence::Map;

  Blend with(const Blend& other, const Term& close) const {
    const Term& first = other.terms_[0];
    if (other.count_ == 1) {
      return with({first.layer, first.weight * close.weight, close.offset, close.op});
    }
    Blend longer = with({.op = BlendOp::bracket});
    for (std::uint32_t k = 0; k < other.count_; ++k)
      longer = longer.with(other.terms_[k % max_terms]);
    return longer.with(close);
  }

  std::array<Term, max_terms> terms_;
  std::uint32_t count_ = 1;
};

struct ReadOptions {
  float ahead = 0;  ///< Seconds from now. It is limited to each layer's `predict`.
  /// Sources to leave out, such as one's own. Their decaying values still count.
  std::vector<SourceId> ignore;
};

struct SightOptions {
  /// Each end of the line is lifted to this height above its floor, unless it is higher already.
  /// 0 means 0.85 of the mesh's agent height.
  float eye_height = 0;
};

enum class SightRule : std::uint32_t {
  any,
  visible,  ///< The target, or any of the watchers, sees the eyes of one who stands there.
  hidden,   ///< None of them sees any part of its body.
};

struct SpotOptions {
  /// How far a spot may be, as a walking distance. At most `InfluenceMap::max_walk_cells` cells.
  float walk_distance = 10;
  bool highest = false;     ///< Look for the highest value rather than the lowest.
  float distance_cost = 0;  ///< A spot's penalty per unit of walking. In a tie, the nearer wins.
  float spacing = 0;        ///< The smallest distance between the spots of one answer.
  Vec3 target;              ///< The point that `min_range`, `max_range` and `sight` refer to.
  float min_range = 0;      ///< The smallest distance from `target`.
  float max_range = 0;      ///< The largest distance from `target`. 0 means no limit.
  SightRule sight = SightRule::any;
  std::optional<Vec3> last;  ///< The previous choice, which is preferred by `last_bonus`.
  float last_bonus = 1;      ///< Another spot must be better than `last` by more than this value.
  ReadOptions read;
  std::vector<Vec3> watchers;  ///< Others than `target` whom `sight` refers to.
  float eye_height = 0;        ///< See `SightOptions`.
  float radius = 0;  ///< Of the body that is to get there and hide. 0 means the mesh's own.
  float height = 0;  ///< The same. Give less for one who crouches.
  /// A spot's penalty per unit of exposure on the way there, which is danger times length. The way
  /// is then the one that an agent with a caution of 1 would take.
  float exposure_cost = 0;
  std::optional<Blend> danger;  ///< For `exposure_cost`. By default, the blend that is searched.
  /// Above 0, there is no walk: a spot may be on any floor within this distance, seen from above.
  /// It replaces `walk_distance`, and has the same limit.
  float cast_range = 0;
};

struct Spot {
  Vec3 position;
  float value = 0;
  float distance = 0;  ///< The walking distance to the spot, or with `cast_range` the straight one.
  float exposure = 0;  ///< On the way there, if `exposure_cost` was given.
};

struct ExposureOptions {
  float speed = 3.5F;   ///< The walking speed, in units per second.
  bool predict = true;  ///< Use the predicted value at the time of reaching each place.
  ReadOptions read;
};

struct SafePathOptions {
  /// As in `Crowd::avoid`: at 1, a unit of length at the cap of the blend's first layer is worth a
  /// detour of 40. Values below zero count as zero.
  float caution = 1;
  ReadOptions read;
  float radius = 0;  ///< Of the walker. 0 means the mesh's own.
  float height = 0;  ///< The same.
  bool uses_links = true;
};

struct SafePath {
  std::vector<Vec3> points;  ///< From the start to the end, both included.
  float length = 0;
  std::vector<PolygonRef> links;  ///< For each point, the off-mesh link that starts there, or 0.
};

/// A grid of points to read, as for a texture. Point (x, z) is at `origin + (x + 0.5, 0, z + 0.5) *
/// spacing`.
struct SampleGrid {
  std::uint32_t width = 0;
  std::uint32_t depth = 0;
  Vec3 origin;
  float spacing = 0;  ///< 0 means the map's cell size.
  /// Read the floor at the origin's height, and not the top floor at each point.
  bool at_origin_height = false;
  float no_floor = 0;  ///< The value where there is no floor. It may be NaN.
};

struct OpennessOptions {
  float line_weight = 1;  ///< The weight of the line's value. The candidate's own value has 1.
  /// The speed of what travels along the line, such as a ball, in units per second. If it is above
  /// 0, each value is the one predicted for the time of getting there.
  float speed = 0;
  ReadOptions read;
};

struct Openness {
  std::uint32_t index = 0;  ///< The candidate's index.
  float value = 0;          ///< The value at the candidate.
  float line_value = 0;     ///< The highest value on the line to the candidate.
  float score = 0;          ///< `value + line_weight * line_value`.
  bool walled_off = false;  ///< A wall cuts the line. Such candidates come last.
};

struct Contribution {
  SourceId source;
  float value = 0;  ///< The source's value, before the cap is applied.
  std::uint64_t user_data = 0;
};

struct CellValue {
  Vec3 centre;  ///< The centre of the cell, at the height of its floor.
  float value = 0;
};

/// The host's own line-of-sight test between two points on the floor. Several threads may call it
/// at once. Its answers are cached, so set it again whenever they change.
struct SightTest {
  bool (*sees)(void* context, Vec3 from, Vec3 to) = nullptr;
  void* context = nullptr;
};

/// A flat grid. Cell (x, z) starts at `origin + (x, 0, z) * cell_size`.
struct GridDef {
  static constexpr std::uint32_t max_side = 1U << 15;

  std::uint32_t width = 0;  ///< The number of cells along x.
  std::uint32_t depth = 0;  ///< The number of cells along z.
  Vec3 origin;
  /// Empty, or one byte for each cell at `z * width + x`, not zero for a wall. It is copied.
  std::span<const std::uint8_t> blocked;
};

struct InfluenceMapDef {
  float cell_size = 0;  ///< A cell's side. 0 means half the mesh's agent height, or 1 on a grid.
  Tasks tasks;
  Allocator allocator;
};

/// One thread at a time may change a map. Any number may call its const functions in between.
/// New sources and moves show from the next step or `refresh`; removals show at once.
class InfluenceMap {
 public:
  static constexpr std::uint32_t max_layers = 1024;
  static constexpr std::uint32_t max_sources = 1U << 22;
  /// The most floors above each other. Higher ones read as 0.
  static constexpr std::uint32_t max_floors = 64;
  static constexpr std::uint32_t max_walk_cells = 512;
  static constexpr std::uint32_t max_search_cells = 1U << 22;  ///< Cells that one query may visit.
  static constexpr float max_seconds = 1e6F;                   ///< The limit for any duration.

  /// If a def is not valid, `status`, `add_layer` and `step` return the reason.
  explicit InfluenceMap(const NavMesh& mesh, const InfluenceMapDef& def = {});
  explicit InfluenceMap(const GridDef& grid, const InfluenceMapDef& def = {});
  ~InfluenceMap();
  /// A map that was moved from may only be destroyed or assigned to. A crowd's map stays with the
  /// crowd: moving from it copies its layers and sources, and assigning to it replaces them with
  /// those of a map on the same navmesh. A map on another floor changes nothing.
  InfluenceMap(InfluenceMap&& other) noexcept;
  InfluenceMap& operator=(InfluenceMap&& other) noexcept;
  InfluenceMap(const InfluenceMap&) = delete;
  InfluenceMap& operator=(const InfluenceMap&) = delete;

  Status status() const;
  float cell_size() const;
  /// Blocks or opens a cell. It works only for a map on a grid.
  Status set_blocked(std::uint32_t x, std::uint32_t z, bool blocked);
  /// Replaces the built-in test, for a crowd's agents too. `SightTest{}` restores it.
  void set_sight_test(const SightTest& test);

  // Layers and sources

  Result<LayerId> add_layer(const LayerDef& def = {});
  /// Removes its sources too.
  Status remove_layer(LayerId layer);
  Result<LayerId> find_layer(std::string_view name) const;
  Result<LayerDef> layer(LayerId layer) const;
  std::vector<LayerId> layers() const;

  /// A source above the floor, or within a tower or a wall, stamps the floor around it.
  Result<SourceId> add_source(LayerId layer, Vec3 position, const Stamp& stamp,
                              const SourceOptions& options = {});
  Status move_source(SourceId source, Vec3 position, const Motion& motion = {});
  Status set_stamp(SourceId source, const Stamp& stamp);
  Status remove_source(SourceId source);
  Result<SourceInfo> source(SourceId source) const;
  std::vector<SourceId> sources() const;

  /// Gives the cell at each point a value of its own, which adds to the stamps until it is painted
  /// again. 0 erases it. A value is at most `Stamp::max_caps` caps. It shows at once.
  Status paint(LayerId layer, std::span<const CellValue> cells);
  Status clear_paint(LayerId layer);

  // Updates

  /// Advances by `dt` seconds and updates the sources whose turn it is. A crowd steps its own map.
  Status step(float dt);
  /// Updates every source now.
  void refresh();

  // Queries. Where there is no floor the layers read as 0.

  /// The value of the cell that holds the point.
  Result<float> value(const Blend& blend, Vec3 point, const ReadOptions& options = {}) const;
  /// The gradient: a horizontal vector toward higher values, in value per unit of length.
  Result<Vec3> slope(const Blend& blend, Vec3 point, const ReadOptions& options = {}) const;
  /// The sources that add to the value at a point, strongest first.
  Result<std::vector<Contribution>> contributions(LayerId layer, Vec3 point,
                                                  const ReadOptions& options = {}) const;
  /// Every cell whose value is not 0, by z, then x, then from the lowest floor up.
  Result<std::vector<CellValue>> cells(LayerId layer, const ReadOptions& options = {}) const;
  /// The values at the grid's points, at `z * width + x`. It has at most `max_search_cells`.
  Result<std::vector<float>> sample(const Blend& blend, const SampleGrid& grid,
                                    const ReadOptions& options = {}) const;
  /// Whether there is a line of sight between the eyes of two who stand at these points.
  Result<bool> sees(Vec3 from, Vec3 to, const SightOptions& options = {}) const;
  /// Fails with `not_found` if no spot meets the conditions.
  Result<Spot> best_spot(const Blend& blend, Vec3 from, const SpotOptions& options = {}) const;
  /// Up to `count` spots, best first.
  Result<std::vector<Spot>> best_spots(const Blend& blend, Vec3 from, std::uint32_t count,
                                       const SpotOptions& options = {}) const;
  /// The value summed over a walk through these points, in value-seconds.
  Result<float> exposure(const Blend& blend, std::span<const Vec3> path,
                         const ExposureOptions& options = {}) const;
  /// The cheapest path. Fails with `not_found` if there is none.
  Result<SafePath> safest_path(const Blend& blend, Vec3 from, Vec3 to,
                               const SafePathOptions& options = {}) const;
  /// All the candidates, the one with the lowest score first.
  Result<std::vector<Openness>> most_open(const Blend& blend, Vec3 from,
                                          std::span<const Vec3> candidates,
                                          const OpennessOptions& options = {}) const;

  // State. A crowd's own hash and snapshots include its map.

  std::uint64_t state_hash() const;
  /// The whole state, to be restored on the same floor. On a mesh, that restores the cell size too.
  std::vector<std::byte> save(const SaveOptions& options = {}) const;
  Result<RestoreInfo> restore(std::span<const std::byte> snapshot,
                              const RestoreOptions& options = {});

 private:
  friend class influence::Map;

  influence::Map* map_;
};

}  // namespace throng
