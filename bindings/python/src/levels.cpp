// Loading and baking floors.
#include <algorithm>
#include <optional>

#include "baker.hpp"
#include "throng/thread_pool.hpp"

namespace throng::python {
namespace {

template <class T>
std::vector<T> vector_of(nb::handle given, const char* type, const char* name) {
  Arguments arguments;
  const std::span<const T> items = arguments.items(type_named(type), given, name).span<T>();
  return {items.begin(), items.end()};
}

template <class T>
T value_of(nb::handle given, const char* type, const char* name) {
  return Arguments().value<T>(type_named(type), given, name);
}

template <class Setting>
Setting setting_of(nb::handle given, const io::BakeField& field) {
  if constexpr (std::is_same_v<Setting, float>) {
    return value_of<float>(given, "float", field.name);
  } else if constexpr (std::is_same_v<Setting, std::uint32_t>) {
    return value_of<std::uint32_t>(given, "uint32_t", field.name);
  } else if constexpr (std::is_same_v<Setting, bool>) {
    return value_of<throng_bool>(given, "bool", field.name) != 0;
  } else if constexpr (std::is_same_v<Setting, Bounds>) {
    const auto corners = vector_of<Vec3>(given, "vec3", field.name);
    if (corners.size() != 2) throw nb::value_error("bounds must be two points: low and high");
    return {corners[0], corners[1]};
  } else {
    nb::list choices;
    for (const std::string_view choice : field.choices) choices.append(text_to_python(choice));
    static const nb::handle choose = from_package("_errors", "choose");
    return static_cast<Setting>(nb::cast<std::uint32_t>(choose(field.name, given, choices)));
  }
}

nb::object bake_setting_names() {
  nb::list names;
  for (const io::BakeField& field : io::bake_fields()) names.append(field.name);
  return names;
}

io::BakeSettings settings_of(const nb::dict& given) {
  static const nb::handle check_keywords = from_package("_errors", "check_keywords");
  check_keywords(given, bake_setting_names());
  io::BakeSettings settings;
  for (const io::BakeField& field : io::bake_fields()) {
    if (!given.contains(field.name)) continue;
    const auto set = [&]<class Setting>(io::BakeField::Member<Setting> member) {
      settings.*member = setting_of<Setting>(given[field.name], field);
    };
    std::visit(set, field.member);
  }
  return settings;
}

io::Level level_of(nb::handle given) {
  io::Level level;
  level.vertices = vector_of<Vec3>(given.attr("vertices"), "vec3", "vertices");
  Arguments arguments;
  const auto triangles =
      arguments.items(type_named("uint32_t"), given.attr("triangles"), "triangles", 3)
          .span<std::array<std::uint32_t, 3>>();
  level.triangles.assign(triangles.begin(), triangles.end());
  if (const nb::object grid = given.attr("grid"); !grid.is_none()) {
    level.grid = {nb::cast<std::uint32_t>(grid.attr("shape")[1]),
                  nb::cast<std::uint32_t>(grid.attr("shape")[0]),
                  vector_of<std::uint8_t>(grid, "uint8_t", "grid")};
  }
  for (const auto& link : vector_of<throng_link_def>(given.attr("links"), "link_def", "links")) {
    level.links.push_back(c::from_c<LinkDef>(&link));
  }
  for (const nb::handle volume : given.attr("volumes")) {
    level.volumes.push_back({vector_of<Vec3>(volume.attr("outline"), "vec3", "outline"),
                             value_of<float>(volume.attr("low"), "float", "low"),
                             value_of<float>(volume.attr("high"), "float", "high"),
                             value_of<std::uint32_t>(volume.attr("area"), "uint32_t", "area"),
                             value_of<std::uint32_t>(volume.attr("flags"), "mask", "flags")});
  }
  return level;
}

/// Takes a path as bytes, or a `Level` whose grid is None or an array of two dimensions.
nb::object bake(nb::handle given, nb::handle settings, nb::handle threads) {
  const bool is_path = nb::isinstance<nb::bytes>(given);
  const std::string path = is_path ? string_of(given, "path") : "";
  io::Level level = is_path ? io::Level() : level_of(given);
  std::vector<std::byte> baked;
  run_bake(settings, threads, [&](const io::FloorOptions& options) {
    if (is_path) level = insisted(io::load_level(path));
    baked = insisted(io::bake(level, options.settings, options.tasks, options.monitor));
  });
  return bytes_to_python(baked);
}

/// Reads the data, or for None the file. Returns the mesh, and the bytes that make it again.
nb::object read_floor(nb::handle data, nb::handle path, nb::handle settings, nb::handle threads) {
  const std::optional content =
      data.is_none() ? std::nullopt : std::optional(string_of(data, "data"));
  const std::string file = string_of(path, "path");
  std::optional<io::Floor> floor;
  run_bake(settings, threads, [&](const io::FloorOptions& options) {
    floor = insisted(content ? io::read_floor(*content, options) : io::load_floor(file, options));
  });
  return nb::make_tuple(adopt_mesh(floor->mesh), bytes_to_python(*floor->mesh_bytes));
}

bool is_uninterrupted(std::uint32_t /*done*/, std::uint32_t /*total*/) {
  const nb::gil_scoped_acquire gil;
  return PyErr_Occurred() == nullptr && PyErr_CheckSignals() == 0;
}

}  // namespace

Handle adopt_mesh(const NavMesh& mesh) {
  return adopt(new throng_navmesh{std::make_shared<c::Backing>(c::Hooks{}, nullptr), mesh},
               throng_navmesh_destroy);
}

void run_bake(nb::handle settings, nb::handle threads,
              const std::function<void(const io::FloorOptions&)>& work) {
  std::vector<std::string> warnings;
  io::FloorOptions options{settings_of(nb::borrow<nb::dict>(settings))};
  options.monitor.progress = is_uninterrupted;
  options.monitor.warn = [&](const std::string& message) { warnings.push_back(message); };
  const auto thread_count = value_of<std::uint32_t>(threads, "uint32_t", "threads");
  run_cpp(nullptr, Access::step, [&] {
    const auto pool = c::SharedPool::start(thread_count);
    options.tasks = pool->tasks();
    work(options);
  });
  static const nb::handle warn = from_package("_errors", "warn_of_bake");
  for (const std::string& message : warnings) warn(text_to_python(message));
}

void define_levels(nb::module_& module) {
  define(module, "bake_setting_names", bake_setting_names);
  define(module, "bake", bake);
  define(module, "read_floor", read_floor);
}

}  // namespace throng::python
