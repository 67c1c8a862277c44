// throng info
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "bake_flags.hpp"
#include "commands.hpp"
#include "scene_input.hpp"
#include "throng/io/floor.hpp"
#include "throng/io/player.hpp"
#include "throng/thread_pool.hpp"

namespace throng::cli {
namespace {

constexpr int json_version = 1;

struct InfoOptions {
  std::string path;
  bool json = false;
  BakeFlags bake;
  std::uint32_t threads = 0;
};

/// Its texts are all our own, so they need no escaping.
struct Fact {
  std::string key;
  std::string json;
  std::string text;  ///< Empty leaves it out of the plain form.
};

using Facts = std::vector<Fact>;

Fact text_fact(const char* key, const std::string& text) { return {key, '"' + text + '"', text}; }

Fact id_fact(const std::string& id) { return {"format_id", '"' + id + '"', ""}; }

Fact count_fact(const char* key, std::size_t count) {
  return {key, std::to_string(count), std::to_string(count)};
}

/// The plain form leaves it out when it is 0.
Fact rare_fact(const char* key, std::size_t count, const char* remark = "") {
  return {key, std::to_string(count), count > 0 ? fmt::format("{}{}", count, remark) : ""};
}

Fact bounds_fact(const Bounds& box) {
  const auto& [low, high] = box;
  return {"bounds",
          fmt::format(R"({{"low": [{}, {}, {}], "high": [{}, {}, {}]}})", low.x, low.y, low.z,
                      high.x, high.y, high.z),
          fmt::format("({:g}, {:g}, {:g}) to ({:g}, {:g}, {:g})", low.x, low.y, low.z, high.x,
                      high.y, high.z)};
}

Fact agent_fact(const NavMeshDef& def) {
  return {"made_for",
          fmt::format(R"({{"radius": {}, "height": {}, "climb": {}}})", def.agent_radius,
                      def.agent_height, def.agent_climb),
          fmt::format("radius {:g}, height {:g}, climb {:g}", def.agent_radius, def.agent_height,
                      def.agent_climb)};
}

void add_mesh_facts(const NavMesh& mesh, Facts& facts) {
  const NavMeshInfo info = mesh.info();
  Fact polygons = count_fact("polygons", std::size_t{info.polygon_count} + info.link_count);
  if (info.link_count > 0) polygons.text += ", with the links";
  const auto disabled = std::ranges::count(mesh.polygons(), 0U, &PolygonInfo::flags);
  facts.insert(facts.end(),
               {bounds_fact(info.bounds), agent_fact(info.def),
                count_fact("tiles", info.tile_count), polygons,
                rare_fact("disabled_polygons", static_cast<std::size_t>(disabled),
                          " have no flags, so nobody can walk on them"),
                count_fact("links", info.link_count), count_fact("parts", info.part_count)});
}

Result<Facts> describe_floor(const InfoOptions& options, const Tasks& tasks) {
  const Result<io::Floor> floor = load_floor_by_flags(options.path, options.bake.settings(), tasks);
  if (!floor) return floor.error();
  Facts facts{text_fact("kind", floor->level ? "level" : "navmesh"),
              text_fact("format", floor->format), id_fact(floor->format_id)};
  if (const std::optional<io::LevelInfo>& level = floor->level) {
    facts.push_back(rare_fact("triangles", level->triangle_count));
    facts.push_back(rare_fact("volumes", level->volume_count));
    facts.push_back(rare_fact("trips", level->trips.size()));
  }
  add_mesh_facts(floor->mesh, facts);
  return facts;
}

Result<Facts> describe_scene(const InfoOptions& options, const Tasks& tasks) {
  Result<io::Scene> scene = load_scene(options.path, options.bake, tasks);
  if (!scene) return scene.error();
  const double duration = scene->tick_count / scene->tick_rate;
  Facts facts{text_fact("kind", "scene"),
              text_fact("format", "Throng scene"),
              id_fact("scene"),
              {"duration", fmt::format("{}", duration), fmt::format("{:g} s", duration)},
              count_fact("agents", scene->agents.size()),
              rare_fact("groups", scene->group_names.size()),
              rare_fact("layers", scene->layers.size()),
              rare_fact("cues", scene->script.size())};
  add_mesh_facts(scene->mesh, facts);
  // The crowd judges the agents as they are added, and their orders in the first tick.
  Result<io::Player> player = io::Player::create(std::move(*scene));
  if (!player) return player.error();
  if (const Status status = player->step(); !status) return status.error();
  return facts;
}

Result<Facts> describe_saved_run(const InfoOptions& options) {
  if (options.bake.any_given()) {
    return Error{ErrorCode::invalid_argument,
                 options.path + ": it is a saved run, and the flags of a bake are for a level"};
  }
  const Result<std::uint32_t> tick = io::load_saved_tick(options.path);
  if (!tick) return tick.error();
  return Facts{text_fact("kind", "saved_run"), text_fact("format", "Throng saved run"),
               id_fact("saved_run"), count_fact("tick", *tick)};
}

Result<Facts> describe(io::FileKind kind, const InfoOptions& options) {
  if (kind == io::FileKind::saved_run) return describe_saved_run(options);
  ThreadPool pool(options.threads);
  return (kind == io::FileKind::scene ? describe_scene : describe_floor)(options, pool.tasks());
}

void print_json(const Facts& facts) {
  fmt::print("{{\n  \"version\": {}", json_version);
  for (const Fact& fact : facts) fmt::print(",\n  \"{}\": {}", fact.key, fact.json);
  fmt::print("\n}}\n");
}

void print_text(Facts facts) {
  for (Fact& fact : facts) {
    std::ranges::replace(fact.key, '_', ' ');
    if (!fact.text.empty()) fmt::print("{:<10} {}\n", fact.key, fact.text);
  }
}

Status info(const InfoOptions& options) {
  const Result<io::FileKind> kind = io::file_kind(options.path);
  if (!kind) return kind.error();
  const Result<Facts> facts = describe(*kind, options);
  if (!facts) return facts.error();
  if (options.json) {
    print_json(*facts);
  } else {
    print_text(*facts);
  }
  return {};
}

}  // namespace

Action declare_info(Arguments& arguments) {
  const auto options = std::make_shared<InfoOptions>();
  arguments.file("file", options->path, "A navmesh, a level, a scene or a saved run");
  arguments.require("file");
  arguments.flag("--json", options->json, "Print one JSON object");
  arguments.threads(options->threads);
  options->bake.declare(arguments);
  return [options] { return info(*options); };
}

}  // namespace throng::cli
