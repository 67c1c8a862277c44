// Reading and playing scenes, and the replay page.
#include <algorithm>
#include <cmath>
#include <optional>

#include "baker.hpp"
#include "throng/io/crowd_scene.hpp"
#include "throng/io/record.hpp"
#include "throng/io/replay.hpp"

namespace throng::python {
namespace {

std::uint32_t count_of(nb::handle given, const char* name) {
  return Arguments().value<std::uint32_t>(type_named("uint32_t"), given, name);
}

/// A scene as it was read. Nothing changes it.
struct Script {
  io::Scene scene;
};

/// Returns the script, and a dict of what Python needs to know of it.
nb::object describe(io::Scene scene) {
  // The bake's threads have ended.
  scene.crowd.tasks = {};
  nb::list agents;
  for (const io::SceneAgent& agent : scene.agents) {
    agents.append(nb::make_tuple(
        text_to_python(agent.name),
        agent.group ? text_to_python(scene.group_names.at(*agent.group)) : nb::none()));
  }
  nb::list tile_cues;
  for (const io::Cue& cue : scene.script) {
    if (const auto* change = std::get_if<io::TileChange>(&cue.change)) {
      const TileKey key = scene.tiles.at(change->tile).key;
      tile_cues.append(
          nb::make_tuple(cue.tick, to_python(type_named("tile_key"), &key), change->present));
    }
  }
  nb::dict facts;
  facts["mesh_data"] = bytes_to_python(*scene.mesh_bytes);
  facts["tick_rate"] = scene.tick_rate;
  facts["tick_count"] = scene.tick_count;
  facts["agents"] = agents;
  facts["tile_cues"] = tile_cues;
  return nb::make_tuple(Script{std::move(scene)}, facts);
}

/// Reads the data, or for None the file.
nb::object read_scene(nb::handle data, nb::handle path, nb::handle threads) {
  const std::optional content =
      data.is_none() ? std::nullopt : std::optional(string_of(data, "data"));
  const std::string file = string_of(path, "path");
  std::optional<io::Scene> scene;
  run_bake(nb::dict(), threads, [&](const io::FloorOptions& options) {
    scene = insisted(content ? io::read_scene(*content, file, options.tasks, options.monitor)
                             : io::load_scene(file, options.tasks, options.monitor));
  });
  return describe(std::move(*scene));
}

nb::object make_crowd_scene(nb::handle path, nb::handle agent_count, nb::handle seed,
                            nb::handle settings, nb::handle threads) {
  const std::string file = string_of(path, "path");
  io::CrowdSceneOptions crowd{
      .agent_count = count_of(agent_count, "agent_count"),
      .seed = Arguments().value<std::uint64_t>(type_named("uint64_t"), seed, "seed")};
  std::optional<io::Scene> scene;
  run_bake(settings, threads, [&](io::FloorOptions options) {
    crowd.agent_radius = options.settings.agent_radius.value_or(0);
    // On a navmesh, this one setting still says how large the agents are.
    if (insisted(io::file_kind(file)) == io::FileKind::navmesh) {
      options.settings.agent_radius.reset();
    }
    scene = insisted(io::make_crowd_scene(insisted(io::load_floor(file, options)), crowd));
  });
  return describe(std::move(*scene));
}

/// A player whose crowd lives in a `throng_crowd`, where the C API can reach it, and is lent back
/// for each of the player's calls.
struct Playback {
  void use(Access access, const auto& work) {
    struct Loan {
      Loan(Crowd& first, Crowd& second) : one(first), other(second) { std::swap(one, other); }
      ~Loan() { std::swap(one, other); }
      Crowd& one;
      Crowd& other;
    };
    run_cpp(&crowd, access, [&, object = crowd.as<throng_crowd>()] {
      const Loan loan(c::core_of(object), player->crowd());
      work();
    });
  }

  Handle crowd;
  std::unique_ptr<io::Player> player;
};

/// Plays a script on a mesh, from the start or from a saved run. Returns the playback, its crowd,
/// its agents, its tick, and how it was restored.
nb::object start_player(nb::handle script, nb::handle floor, nb::handle tick_count,
                        nb::handle threads, nb::handle saved) {
  const Handle& handle = handle_of(floor);
  const throng_navmesh& mesh = *handle.as<throng_navmesh>();
  io::Scene scene = nb::cast<const Script&>(script).scene;
  scene.mesh = mesh.mesh;
  scene.tick_count = count_of(tick_count, "the number of ticks");
  c::Hooked<CrowdDef> def{scene.crowd, {.threads = count_of(threads, "threads")}};
  Arguments arguments;
  const std::optional run =
      saved.is_none() ? std::nullopt : std::optional(arguments.bytes(saved, "resume"));

  std::unique_ptr<io::Player> player;
  throng_crowd* crowd = nullptr;
  run_cpp(&handle, Access::change, [&] {
    const std::shared_ptr<c::Backing> backing = c::back(def, mesh.backing);
    scene.crowd = def;
    player = std::make_unique<io::Player>(insisted(run ? io::Player::resume(std::move(scene), *run)
                                                       : io::Player::create(std::move(scene))));
    crowd = new throng_crowd{backing, std::move(player->crowd())};
  });
  Handle owner = adopt(crowd, throng_crowd_destroy, &handle);
  const nb::object agents =
      list_to_python(type_named("uint64_t"), player->agents().data(), player->agents().size());
  nb::object restored = nb::none();
  if (player->restored()) {
    const auto info = c::to_c<throng_restore_info>(*player->restored());
    restored = to_python(type_named("restore_info"), &info);
  }
  const std::uint32_t tick = player->tick();
  return nb::make_tuple(Playback{owner, std::move(player)}, std::move(owner), agents, tick,
                        restored);
}

/// Steps, and returns the new tick.
std::uint32_t player_step(nb::handle self, nb::handle changes_tiles) {
  auto& playback = nb::cast<Playback&>(self);
  std::uint32_t tick = 0;
  playback.use(nb::cast<bool>(changes_tiles) ? Access::change_floor : Access::step, [&] {
    c::insist(playback.player->step());
    tick = playback.player->tick();
  });
  return tick;
}

nb::object player_save(nb::handle self) {
  auto& playback = nb::cast<Playback&>(self);
  std::vector<std::byte> saved;
  playback.use(Access::read, [&] { saved = playback.player->save(); });
  return bytes_to_python(saved);
}

/// What a run of a player leaves behind.
struct Recording {
  nb::object playback;  ///< It holds the scene that the replay refers to.
  io::Meter meter;
  std::optional<io::Replay> replay;
};

Recording start_recording(nb::handle player, nb::handle with_page) {
  auto& playback = nb::cast<Playback&>(player);
  Recording recording{nb::borrow(player)};
  if (nb::cast<bool>(with_page)) {
    playback.use(Access::read, [&] {
      recording.replay = insisted(io::Replay::create(playback.player->scene()));
    });
  }
  return recording;
}

void record_tick(nb::handle self) {
  auto& recording = nb::cast<Recording&>(self);
  auto& playback = nb::cast<Playback&>(recording.playback);
  playback.use(Access::step, [&] {
    recording.meter.record(*playback.player);
    if (recording.replay) c::insist(recording.replay->record(*playback.player));
  });
}

/// Returns the figures in JSON, and the page or nothing.
nb::object finish_recording(nb::handle self) {
  auto& recording = nb::cast<Recording&>(self);
  auto& playback = nb::cast<Playback&>(recording.playback);
  std::string figures;
  std::string page;
  playback.use(Access::step, [&] {
    figures = io::to_json(recording.meter.metrics(*playback.player));
    if (recording.replay) page = insisted(recording.replay->html());
  });
  return nb::make_tuple(text_to_python(figures), text_to_python(page));
}

/// From a dict of arrays with a row for each agent. Those that are absent have a position of NaN.
io::Frame frame_of(nb::handle given, std::uint32_t tick) {
  Arguments arguments;
  const auto items = [&](const char* name, const char* type) {
    return arguments.items(type_named(type), given[name], name);
  };
  const auto copy = []<class T>(std::vector<T>& to, const Items& from) {
    to.assign(from.as<T>(), from.as<T>() + from.count);
  };
  io::Frame frame{tick, nb::cast<double>(given["milliseconds"])};
  for (const Vec3 position : items("positions", "vec3").span<Vec3>()) {
    frame.positions.push_back(std::isnan(position.x) ? std::nullopt : std::optional(position));
  }
  copy(frame.velocities, items("velocities", "vec3"));
  copy(frame.states, items("states", "uint32_t"));
  copy(frame.closed_polygons, items("closed_polygons", "uint64_t"));
  for (const throng_volume& volume : items("obstacles", "volume").span<throng_volume>()) {
    frame.obstacles.push_back(c::from_c<Volume>(&volume));
  }
  return frame;
}

/// The replay page of a crowd that has no scene.
nb::object page_of_frames(nb::handle floor, nb::handle defs, nb::handle starts, nb::handle frames,
                          nb::handle last_tick, nb::handle tick_rate, nb::handle title) {
  const Handle& mesh = handle_of(floor);
  io::Scene scene(mesh.as<throng_navmesh>()->mesh);
  scene.tick_rate = nb::cast<double>(tick_rate);
  scene.tick_count = count_of(last_tick, "the number of ticks");
  Arguments arguments;
  const Items own_defs = arguments.items(type_named("agent_def"), defs, "defs");
  // Of a floor that is too large for the page, the part around the starts is kept.
  const Items points = arguments.items(type_named("vec3"), starts, "starts");
  for (std::uint32_t k = 0; k < std::min(own_defs.count, points.count); ++k) {
    scene.agents.push_back(
        {points.as<Vec3>()[k], c::from_c<AgentDef>(own_defs.as<throng_agent_def>() + k)});
  }
  const io::ReplayOptions options{.title = string_of(title, "title")};
  std::optional<io::Replay> replay;
  run_cpp(&mesh, Access::read, [&] { replay = insisted(io::Replay::create(scene, options)); });
  std::uint32_t tick = 0;
  for (const nb::handle given : frames) {
    const io::Frame frame = frame_of(given, tick++);
    run_cpp(&mesh, Access::read, [&] { c::insist(replay->record(frame)); });
  }
  std::string page;
  run_cpp(&mesh, Access::read, [&] { page = insisted(replay->html()); });
  return text_to_python(page);
}

}  // namespace

void define_scenes(nb::module_& module) {
  const nb::class_<Script> script(module, "Script");
  const nb::class_<Playback> playback(module, "Playback");
  const nb::class_<Recording> recording(module, "Recording");
  define(module, "read_scene", read_scene);
  define(module, "make_crowd_scene", make_crowd_scene);
  define(module, "start_player", start_player);
  define(module, "player_step", player_step);
  define(module, "player_save", player_save);
  define(module, "start_recording", start_recording);
  define(module, "record_tick", record_tick);
  define(module, "finish_recording", finish_recording);
  define(module, "page_of_frames", page_of_frames);
}

}  // namespace throng::python
