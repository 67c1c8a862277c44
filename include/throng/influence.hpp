// Influence maps: layers of values that sources stamp on the floor, and questions about them.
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

/// How strength falls from the centre (for a ring, from its middle line) at 0 to the edge at 1.
enum class Falloff : std::uint32_t {
  linear,     ///< 1 - t
  quadratic,  ///< 1 - t * t
  constant,
};

/// The values that a source adds round itself. Negative values attract.
struct Stamp {
  static constexpr std::uint32_t max_cells = 128;  ///< The longest radius, and the most levels.
  static constexpr float max_caps = 8;             ///< The largest value, in the layer's caps.

  StampShape shape = StampShape::disc;
  Falloff falloff = Falloff::linear;
  float strength = 1;
  /// If given, these replace `strength` and `falloff`, from the inside out.
  std::vector<float> levels;
  float radius = 0;         ///< With levels, 0 makes each of them one cell wide.
  float inner_radius = 0;   ///< Of a ring.
  float half_angle = 0.5F;  ///< Of a cone: radians to each side of the source's facing.
  /// A moving source reaches as much further ahead as it goes in this many seconds, up to twice
  /// its radius or 32 cells, and less far behind.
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

/// How far a stamp gets. None of these passes a floor or a ceiling.
enum class Spread : std::uint32_t {
  walking,   ///< Round walls, weaker by the length of the detour.
  straight,  ///< Through walls.
  sight,     ///< To the cells that the source sees.
};

struct LayerDef {
  std::string name;  ///< Optional, and unique within the map.
  /// The sum reads as at most this, and at least its negative. It is kept to 1/2048 of the cap.
  float cap = 10;
  float refresh = 0.25F;  ///< Seconds between updates of each source. 0 means every step.
  float half_life = 0;    ///< If above 0, the layer remembers, and forgets half in this time.
  float predict = 3;      ///< Seconds ahead for which moving and timed sources are foreseen.
  Spread spread = Spread::walking;
};

struct Motion {
  Vec3 velocity;
  Vec3 facing;  ///< Aims a cone. All zero means along the velocity, or else as before.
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

/// One layer, or a sum or product of several, worked out from left to right.
class Blend {
 public:
  static constexpr std::uint32_t max_terms = 16;

  struct Term {
    LayerId layer;
    float weight = 1;
    float offset = 0;
    bool multiplies = false;
  };

  Blend(LayerId layer, float weight = 1) { terms_[0] = {layer, weight}; }

  /// Adds `weight * layer`.
  Blend plus(LayerId layer, float weight = 1) const { return with({layer, weight}); }
  /// Multiplies by `offset + weight * layer`.
  Blend times(LayerId layer, float weight = 1, float offset = 0) const {
    return with({layer, weight, offset, true});
  }

 private:
  friend class influence::Map;

  Blend with(const Term& term) const {
    Blend longer = *this;
    if (count_ < max_terms) longer.terms_[count_] = term;
    ++longer.count_;
    return longer;
  }

  std::array<Term, max_terms> terms_;
  std::uint32_t count_ = 1;
};

struct ReadOptions {
  float ahead = 0;  ///< Seconds from now. Beyond a layer's `predict` it reads as at that time.
  /// Sources to leave out, such as one's own. What a layer remembers of them still counts.
  std::vector<SourceId> ignore;
};

enum class SightRule : std::uint32_t { any, visible, hidden };

struct SpotOptions {
  float walk_distance = 10;  ///< Up to `InfluenceMap::max_walk_cells` cells.
  bool highest = false;      ///< Seek the highest value rather than the lowest.
  float distance_cost = 0;   ///< What a unit of walking counts against a spot. Ties go to the near.
  float spacing = 0;         ///< The least distance between the spots of one answer.
  Vec3 target;               ///< What the next three refer to.
  float min_range = 0;
  float max_range = 0;  ///< 0 means no limit.
  SightRule sight = SightRule::any;
  std::optional<Vec3> last;  ///< The last choice, which is kept unless another is better
  float last_bonus = 1;      ///< by more than this.
  ReadOptions read;
};

struct Spot {
  Vec3 position;
  float value = 0;
  float distance = 0;  ///< Of walking.
};

struct ExposureOptions {
  float speed = 3.5F;
  bool predict = true;  ///< Read each place as it will be on getting there, rather than as it is.
  ReadOptions read;
};

struct SafePathOptions {
  /// A unit of length costs `1 + caution * value`. Values below zero count as zero.
  float caution = 4;
  ReadOptions read;
};

struct SafePath {
  std::vector<Vec3> points;  ///< From the start to the end, both included.
  float length = 0;
};

struct OpennessOptions {
  float line_weight = 1;  ///< How much the line counts, against 1 for the place itself.
  float speed = 0;        ///< Of what is passed. If above 0, values are read as when it gets there.
  ReadOptions read;
};

struct Openness {
  std::uint32_t index = 0;  ///< Of the candidate.
  float value = 0;          ///< Where it stands.
  float line_value = 0;     ///< The highest on the line to it.
  float score = 0;          ///< `value + line_weight * line_value`.
  bool walled_off = false;  ///< A wall cuts the line. Such candidates come last.
};

struct Contribution {
  SourceId source;
  float value = 0;  ///< Before the cap.
  std::uint64_t user_data = 0;
};

struct CellValue {
  Vec3 centre;  ///< Of the cell's square, at the height of its floor.
  float value = 0;
};

/// The host's own test of sight between two points on the floor. Several threads may call it at
/// once. Its answers are kept, so set it again whenever they change.
struct SightTest {
  bool (*sees)(void* context, Vec3 from, Vec3 to) = nullptr;
  void* context = nullptr;
};

/// A level grid. Cell (x, z) starts at `origin + (x, 0, z) * cell_size`.
struct GridDef {
  static constexpr std::uint32_t max_side = 1U << 15;

  std::uint32_t width = 0;  ///< Cells along x,
  std::uint32_t depth = 0;  ///< and along z.
  Vec3 origin;
  /// Empty, or one byte for each cell at `z * width + x`, not zero for a wall. It is copied.
  std::span<const std::uint8_t> blocked;
};

struct InfluenceMapDef {
  float cell_size = 0;  ///< 0 means half the mesh's agent height, or 1 on a grid.
  Tasks tasks;
  Allocator allocator;
};

/// One thread at a time may change a map. Any number may call its const functions in between.
/// New sources and moves show from the next step or `refresh`; removals show at once.
class InfluenceMap {
 public:
  static constexpr std::uint32_t max_layers = 1024;
  static constexpr std::uint32_t max_sources = 1U << 22;
  static constexpr std::uint32_t max_floors = 64;  ///< Above each other. Higher ones read as 0.
  static constexpr std::uint32_t max_walk_cells = 512;
  static constexpr std::uint32_t max_search_cells = 1U << 22;  ///< That one query may look at.
  static constexpr float max_seconds = 1e6F;                   ///< For every span of time.

  /// If a def is not valid, `status`, `add_layer` and `step` return the reason.
  explicit InfluenceMap(const NavMesh& mesh, const InfluenceMapDef& def = {});
  explicit InfluenceMap(const GridDef& grid, const InfluenceMapDef& def = {});
  ~InfluenceMap();
  /// A map that was moved from may only be destroyed or assigned to. A crowd's map stays with the
  /// crowd: never move from it or assign to it.
  InfluenceMap(InfluenceMap&& other) noexcept;
  InfluenceMap& operator=(InfluenceMap&& other) noexcept;
  InfluenceMap(const InfluenceMap&) = delete;
  InfluenceMap& operator=(const InfluenceMap&) = delete;

  Status status() const;
  float cell_size() const;
  /// On a grid only.
  Status set_blocked(std::uint32_t x, std::uint32_t z, bool blocked);
  /// Replaces the test against the floor's walls. A default one brings that back.
  void set_sight_test(const SightTest& test);

  // Layers and sources

  Result<LayerId> add_layer(const LayerDef& def = {});
  /// Removes its sources too.
  Status remove_layer(LayerId layer);
  Result<LayerId> find_layer(std::string_view name) const;
  Result<LayerDef> layer(LayerId layer) const;
  std::vector<LayerId> layers() const;

  /// A source with no floor in its own cell or the eight round it stamps nothing until it has.
  Result<SourceId> add_source(LayerId layer, Vec3 position, const Stamp& stamp,
                              const SourceOptions& options = {});
  Status move_source(SourceId source, Vec3 position, const Motion& motion = {});
  Status set_stamp(SourceId source, const Stamp& stamp);
  Status remove_source(SourceId source);
  Result<SourceInfo> source(SourceId source) const;
  std::vector<SourceId> sources() const;

  // Updates

  /// Advances by `dt` seconds and updates the sources whose turn it is. A crowd steps its own map.
  Status step(float dt);
  /// Updates every source now.
  void refresh();

  // Queries. Where there is no floor the layers read as 0.

  /// The value of the cell that holds the point.
  Result<float> value(const Blend& blend, Vec3 point, const ReadOptions& options = {}) const;
  /// The rise in value for a unit of length, as a level vector that points uphill.
  Result<Vec3> slope(const Blend& blend, Vec3 point, const ReadOptions& options = {}) const;
  /// The sources that add to the value at a point, strongest first.
  Result<std::vector<Contribution>> contributions(LayerId layer, Vec3 point,
                                                  const ReadOptions& options = {}) const;
  /// Every cell whose value is not 0, by z, then x, then from the lowest floor up.
  Result<std::vector<CellValue>> cells(LayerId layer, const ReadOptions& options = {}) const;
  /// Fails with `not_found` if no spot meets the conditions.
  Result<Spot> best_spot(const Blend& blend, Vec3 from, const SpotOptions& options = {}) const;
  /// Up to `count` spots, best first.
  Result<std::vector<Spot>> best_spots(const Blend& blend, Vec3 from, std::uint32_t count,
                                       const SpotOptions& options = {}) const;
  /// The value summed over a walk through these points, in value-seconds.
  Result<float> exposure(const Blend& blend, std::span<const Vec3> path,
                         const ExposureOptions& options = {}) const;
  /// The cheapest walk, without off-mesh links. Fails with `not_found` if there is none.
  Result<SafePath> safest_path(const Blend& blend, Vec3 from, Vec3 to,
                               const SafePathOptions& options = {}) const;
  /// All the candidates, the one with the lowest score first.
  Result<std::vector<Openness>> most_open(const Blend& blend, Vec3 from,
                                          std::span<const Vec3> candidates,
                                          const OpennessOptions& options = {}) const;

  // State. A crowd's own hash and snapshots include its map.

  std::uint64_t state_hash() const;
  /// The whole state, to be restored on the same floor. A map on a mesh takes on the cell size.
  std::vector<std::byte> save(const SaveOptions& options = {}) const;
  Result<RestoreInfo> restore(std::span<const std::byte> snapshot,
                              const RestoreOptions& options = {});

 private:
  friend class influence::Map;

  influence::Map* map_;
};

}  // namespace throng
