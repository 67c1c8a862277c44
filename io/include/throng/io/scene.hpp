// Scenes: a navmesh, agents and their orders, read from a file.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "throng/agent.hpp"
#include "throng/crowd.hpp"
#include "throng/io/floor.hpp"
#include "throng/navmesh.hpp"

namespace throng::io {

/// The newest version of the scene format that this release reads.
inline constexpr std::uint32_t scene_version = 1;

struct GoalOrder {
  Vec3 goal;
  MoveOptions options;
};

struct RouteOrder {
  std::vector<Vec3> points;
  RouteOptions options{.pass_distance = 1};
};

struct ChaseOrder {
  std::uint32_t quarry = 0;  ///< The target. Into `Scene::agents`.
  ChaseOptions options;
};

struct VelocityOrder {
  Vec3 velocity;
  VelocityOptions options;
};

struct FleeOrder {
  std::string layer;
  FleeOptions options;
};

struct EngageOrder {
  std::uint32_t target = 0;  ///< Into `Scene::agents`.
  EngageOptions options;
};

struct FollowOrder {
  std::uint32_t leader = 0;  ///< Into `Scene::agents`.
  FollowOptions options;
};

/// One order for all of a group, or for all whom a cue names.
struct GroupOrder {
  /// The options, with `slots` in them.
  GroupOptions whole_options() const {
    GroupOptions whole = options;
    if (!slots.empty()) whole.slots = slots;
    return whole;
  }

  Vec3 goal;
  GroupOptions options;
  std::vector<FormationSlot> slots;
};

struct PatrolOrder {
  std::vector<Vec3> points;
  PatrolOptions options{.pass_distance = 1};
};

struct WanderOrder {
  Vec3 centre;
  WanderOptions options;
};

using SceneOrder = std::variant<GoalOrder, RouteOrder, ChaseOrder, VelocityOrder, FleeOrder,
                                EngageOrder, FollowOrder, GroupOrder, PatrolOrder, WanderOrder>;

/// Whom an agent watches for, and what it does on noticing somebody when it had noticed nobody.
struct SceneWatch {
  WatchOptions options;
  /// It takes up its own orders again afterwards. A leash's post is by default its `position`.
  std::variant<std::monostate, ChaseOptions, EngageOptions> attack;
};

struct Emission {
  std::uint32_t layer = 0;  ///< Into `Scene::layers`.
  std::uint32_t stamp = 0;  ///< Into `Scene::stamps`.
};

struct Avoidance {
  std::uint32_t layer = 0;
  float caution = 1;
};

struct SceneLayer {
  LayerDef def;
  std::optional<std::uint32_t> stamp;  ///< For sources that have none of their own.
};

/// A source with no agent.
struct SceneSource {
  Emission emission;
  Vec3 position;
  SourceOptions options;
};

struct SceneAgent {
  Vec3 position;
  AgentDef def;  ///< Its filter and avoidance preset index the scene's lists.
  std::vector<SceneOrder> orders;
  std::optional<std::uint32_t> group;  ///< The group that it was placed with.
  std::vector<Emission> emits;
  std::vector<Avoidance> avoids;
  std::string name;  ///< Empty if it has none. No two agents of a scene file have the same.
  std::optional<std::uint32_t> watch;  ///< Into `Scene::watches`.
  bool slides = false;                 ///< If it is `host_moved`, other agents block it.
  std::optional<Vec3> face;            ///< The direction in which it starts.
};

/// The scene keys, such as "mass", of the fields in which `def` differs from `AgentDef{}`.
std::vector<std::string_view> non_default_keys(const AgentDef& def);

template <class Def>
struct Named {
  std::string name;
  Def def;
};

struct SceneDoor {
  std::vector<PolygonRef> polygons;
  bool open = true;
};

/// A tile of the scene's mesh, kept so that it can be put back.
struct SceneTile {
  TileDef def() const { return {key, vertices, indices, polygons, detail_triangles, links}; }

  TileKey key;
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<PolygonDef> polygons;
  std::vector<std::array<Vec3, 3>> detail_triangles;
  std::vector<LinkDef> links;
};

/// What a script does to some agents.
struct AgentChange {
  enum class Kind : std::uint8_t {
    order,
    stop,
    pause,
    resume,
    finish_link,
    abort_link,
    remove,
    teleport,
    face,
    knock_back
  };

  Kind kind = Kind::order;
  std::vector<std::uint32_t> agents;  ///< Into `Scene::agents`.
  std::vector<SceneOrder> orders;
  Vec3 vector;            ///< The position, direction or displacement.
  float seconds = 0.25F;  ///< Of a knock-back.
};

/// Adds or moves an obstacle, or with no volume removes it.
struct ObstacleChange {
  std::string name;
  std::optional<Volume> volume;
};

struct DoorChange {
  std::uint32_t door = 0;  ///< Into `Scene::doors`.
  bool open = true;
};

struct TileChange {
  std::uint32_t tile = 0;  ///< Into `Scene::tiles`.
  bool present = true;
};

/// A change that is made at the start of a tick.
struct Cue {
  std::uint32_t tick = 0;
  std::string place;  ///< Named in errors.
  std::variant<AgentChange, ObstacleChange, DoorChange, TileChange> change;
};

struct Scene {
  static constexpr std::uint32_t max_agents = 2'000'000;
  static constexpr std::uint32_t max_ticks = 10'000'000;

  explicit Scene(const NavMesh& floor) : mesh(floor) {}
  explicit Scene(const Floor& floor)
      : mesh(floor.mesh),
        mesh_bytes(floor.mesh_bytes),
        path(floor.path),
        files(floor.files),
        is_baked(floor.level.has_value()) {}

  /// The floor as a little-endian MSET file with 32-bit refs, which stock Detour loads. Its refs
  /// are those of `mesh`, unless these have 64 bits. It is made on each call.
  Result<std::vector<std::byte>> mesh_file() const;

  NavMesh mesh;  ///< Copies of the scene share it, and playing a `TileChange` changes it.
  /// What `read_navmesh` made the mesh from. Null for a mesh that the host made.
  std::shared_ptr<const std::vector<std::byte>> mesh_bytes;
  std::string path;                ///< Named in errors.
  std::vector<std::string> files;  ///< Those that were read for its floor.
  bool is_baked = false;  ///< Its floor is a level, which another release may bake otherwise.
  double tick_rate = 30;
  std::uint32_t tick_count = 0;
  CrowdDef crowd;
  /// The first of each list takes the place of the crowd's default.
  std::vector<Named<Filter>> filters{{"default", {}}};
  std::vector<Named<AvoidanceDef>> avoidance{{"default", {}}};
  std::vector<SceneAgent> agents;  ///< Those listed one by one, then each group's.
  /// By `SceneAgent::group`. One that has no name in its file is called like "group 0".
  std::vector<std::string> group_names;
  std::vector<SceneWatch> watches;
  std::vector<SceneLayer> layers;
  std::vector<Stamp> stamps;
  std::vector<SceneSource> sources;
  std::vector<Named<Volume>> obstacles;  ///< Those that stand from the start.
  std::vector<Named<SceneDoor>> doors;
  std::vector<SceneTile> tiles;  ///< Only those that the script changes.
  std::vector<Cue> script;       ///< In the order of their ticks.
};

/// Reads a scene of up to 512 MiB, and loads or bakes its navmesh. Files are found relative to
/// `path`. The threads serve the bake, and become the crowd's.
Result<Scene> read_scene(std::string_view content, const std::string& path, const Tasks& tasks = {},
                         const BakeMonitor& monitor = {});
Result<Scene> load_scene(const std::string& path, const Tasks& tasks = {},
                         const BakeMonitor& monitor = {});
/// As `read_scene`, but on a floor that the host has already. It opens no file, so the scene need
/// not name one.
Result<Scene> read_scene_on(const Floor& floor, std::string_view content);

}  // namespace throng::io
