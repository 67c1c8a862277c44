// An influence map: its layers and sources, and the sums and caches that follow from them.
//
// An update looks only at the sources whose turn it is. If one has moved to another cell, its old
// marks are taken away and new ones added, which is exact because the sums are whole numbers.
#pragma once

#include <string_view>

#include "base/assert.hpp"
#include "influence/brushes.hpp"
#include "influence/canvas.hpp"
#include "influence/query_pool.hpp"
#include "influence/source_index.hpp"

namespace throng::influence {

/// All that is saved, apart from the terrain's frame and a grid's blocked cells.
struct MapState {
  explicit MapState(const Allocator& memory)
      : layers(memory), brushes(memory), sources(memory), free_sources(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(now, layers, brushes, sources, free_sources);
  }
  /// False if an index or a size is out of range, as in a damaged snapshot.
  bool is_consistent() const;

  double now = 0;  ///< The map's clock, in seconds.
  Array<Layer> layers;
  Brushes brushes;
  Array<Source> sources;
  Array<std::uint32_t> free_sources;
};

class Map {
 public:
  Map(Terrain terrain, const InfluenceMapDef& def, Status status);
  Map(const Map&) = delete;
  Map& operator=(const Map&) = delete;

  static Map& of(InfluenceMap& map) { return *map.map_; }
  static const Map& of(const InfluenceMap& map) { return *map.map_; }
  /// A blend's terms, and how many the host added, which may be more than it holds.
  static std::pair<const Blend::Term*, std::uint32_t> terms_of(const Blend& blend) {
    return {blend.terms_.data(), blend.count_};
  }

  const Status& status() const { return status_; }
  const Allocator& allocator() const { return allocator_; }
  const Terrain& terrain() const { return terrain_; }
  /// Anyone who may change the map may rasterise more ground.
  Ground& ground() { return ground_; }
  const Ground& ground() const { return ground_; }
  /// Null if the floor has changed since the last update.
  const Ground* current_ground() const { return terrain_.has_changed() ? nullptr : &ground_; }
  const Canvas& canvas() const { return canvas_; }
  const Patches& patches() const { return patches_; }
  QueryPool& query_pool() const { return query_pool_; }
  const MapState& state() const { return state_; }
  const Layer& layer(std::uint32_t index) const {
    THRONG_ASSERT(index < state_.layers.size());
    return state_.layers[index];
  }
  const SourceMarks& marks_of(std::uint32_t source) const { return source_marks_[source]; }
  /// Of the sources that show, by the squares that have a bearing on their marks.
  const SourceIndex& source_index() const;

  bool belongs_to_crowd() const { return belongs_to_crowd_; }
  /// The map is new. It lies on the crowd's own mesh from now on.
  void give_to_crowd(const nav::Mesh& mesh, Solids solids) {
    belongs_to_crowd_ = true;
    terrain_.lay_on(&mesh, solids);
  }

  // Layers and sources (map.cpp)

  bool contains(LayerId id) const {
    return id.index < state_.layers.size() && state_.layers[id.index].live != 0 &&
           state_.layers[id.index].generation == id.generation;
  }
  bool contains(SourceId id) const {
    return id.index < state_.sources.size() && state_.sources[id.index].layer != none &&
           state_.sources[id.index].generation == id.generation;
  }
  Status check(LayerId id) const;
  Status check(SourceId id) const;
  LayerDef def_of(std::uint32_t index) const;
  LayerId find_layer(std::string_view name) const;

  Result<LayerId> add_layer(const LayerDef& def);
  void remove_layer(std::uint32_t index);
  Result<SourceId> add_source(LayerId id, Vec3 position, const Stamp& stamp,
                              const SourceOptions& options);
  Status set_stamp(std::uint32_t index, const Stamp& stamp);
  void remove_source(std::uint32_t index);
  /// The point is in the terrain's coordinates (terrain.hpp), and the velocity in world units a
  /// second.
  void move_source(std::uint32_t source, Vec3 point, Vec2 velocity, Vec2 facing) {
    THRONG_ASSERT(has_source(source));
    Pose& pose = state_.sources[source].pose;
    pose.point = point;
    pose.velocity = velocity * (1 / terrain_.cell_size());
    if (facing != Vec2{} || velocity != Vec2{}) pose.facing = facing != Vec2{} ? facing : velocity;
  }
  /// Marks a source as following an agent, so that the host cannot move it. False if it already
  /// did.
  bool attach_to_agent(std::uint32_t source);
  bool follows_agent(SourceId id) const {
    return contains(id) && state_.sources[id.index].follows_agent != 0;
  }
  /// `move_source` for a source that follows an agent. `plans` says that the agent waits for a
  /// path, and `walks` that it is under way.
  void move_with_agent(std::uint32_t source, Vec3 point, Vec2 velocity, Vec2 facing, bool plans,
                       bool walks);

  // Painted cells (paint.cpp)

  Status paint(LayerId id, std::span<const CellValue> cells);
  void clear_paint(std::uint32_t index);
  void list_paint(const Layer& own, Array<CellValue>& cells) const;

  // Updates (update.cpp)

  void step(float dt);
  void refresh();
  /// Catches up with changes to the floor. Only the sources that reach them are stamped again.
  void follow_terrain();

  // Caches (caches.cpp)

  void set_sight_test(const SightTest& test);
  /// Replaces the state by a consistent one, with the frame that its points are in.
  void adopt(MapState&& state, const Frame& frame, std::span<const std::uint8_t> blocked);
  /// Takes the state of a map on the same floor, and stamps its sources.
  void take_over(Map& other);

 private:
  friend class throng::InfluenceMap;  // Blocks and frees the cells of a grid.
  friend class DurableReader;         // Fills a new map from a snapshot.

  bool has_source(std::uint32_t index) const {
    return index < state_.sources.size() && state_.sources[index].layer != none;
  }
  std::uint32_t share_brush(const Stamp& stamp, std::uint32_t index);
  void release_source(std::uint32_t index);

  void paint_cell(Layer& own, Vec3 point, std::int16_t units);
  /// Adds to the sum of the cell that a painted point lies in.
  void show_paint(Layer& own, Coord at, float y, std::int32_t units);
  void show_paint(Layer& own, const PaintPage& page, std::int32_t sign);
  void show_paint(Layer& own, std::int32_t sign);
  void show_paint_in(std::span<const Coord> columns);

  void update(bool everything);
  void update_source(std::uint32_t index);
  /// The cell that a source spreads from, or else its perch.
  std::pair<Cell, Perch> start_of(const Source& source, std::int32_t reach);
  /// Calls `visit(slice, mark)` for each slice that the source has a mark on.
  template <class Visit>
  void each_mark(const Source& source, Visit visit);
  /// In cells from its own: no floor beyond has a bearing on its marks.
  std::int32_t reach_of(const Source& source) const;
  void add_edit(Mark mark, std::uint32_t layer, std::uint32_t slice, bool erases);
  /// Makes the source's marks those of what it shows. Returns whether any has changed. `moves_on`
  /// says that it may come back to the old ones.
  bool place_marks(std::uint32_t index, bool moves_on = false);
  void lift_marks(std::uint32_t index);
  void apply_edits();
  void repaint();
  void update_decay_of_layers(bool everything);

  /// The columns of the ground that are no longer as the floor is.
  Array<Coord> find_changed_columns();
  void renew_columns(std::span<const Coord> columns);
  void release_planes(const Column& column);
  /// Takes every mark and plane away, with no edits.
  void forget_marks();
  void rebuild();
  /// Whether any value lies in the column or next to it.
  bool is_in_use(Coord column) const;
  void trim_ground();

  Status status_;
  Tasks tasks_;
  Allocator allocator_;
  bool belongs_to_crowd_ = false;
  Terrain terrain_;
  MapState state_;

  Ground ground_;
  Patches patches_;
  Canvas canvas_;
  Array<SourceMarks> source_marks_;  ///< One for each source.
  mutable SourceIndex source_index_;
  Array<MarkEdit> edits_;  ///< Empty between calls.
  mutable QueryPool query_pool_;
  std::size_t mark_count_ = 0;

  /// How far `trim_ground` has come on its round of the columns.
  struct GroundRound {
    std::uint64_t additions = 0;  ///< The ground's and the canvas's, when it last ran.
    std::uint64_t removals = 0;   ///< Of sources, since then.
    std::size_t left = 0;         ///< The columns below this index have yet to have their turn.
    std::size_t used_pages = 0;   ///< Found so far.
    std::size_t used_before = 0;  ///< Found in the whole of the last round.
  };
  GroundRound round_;
};

}  // namespace throng::influence
