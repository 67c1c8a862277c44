// RecastDemo's geometry sets: the name of a mesh, settings, off-mesh links and convex volumes.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "level/readers.hpp"
#include "level/settings.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

constexpr std::size_t max_links = 1U << 20;
constexpr std::size_t max_volumes = 1U << 20;
/// The demo's own limit is 12.
constexpr std::uint32_t max_volume_corners = 1024;
/// The demo numbers its links from here.
constexpr std::uint64_t first_link_id = 1000;

/// The demo's flags for its areas. Its "ground" volume is area 0, which to Recast is no floor.
std::uint32_t demo_flags(std::uint32_t area) {
  enum Area : std::uint8_t { ground, water, road, door };
  enum Flag : std::uint8_t { none = 0, walk = 1, swim = 2, through_door = 4 };
  if (area == ground) return none;
  if (area == water) return swim;
  return area == door ? walk | through_door : walk;
}

template <std::size_t Count>
Result<std::array<float, Count>> numbers_of(std::span<const std::string_view> words,
                                            const char* thing) {
  if (words.size() != Count) {
    return bad_data(fmt::format("{} needs {} numbers, but has {}", thing, Count, words.size()));
  }
  std::array<float, Count> numbers{};
  if (Status status = parse_floats(words, numbers); !status) return status.error();
  return numbers;
}

Status check_whole(const char* name, float number, std::uint32_t low, std::uint32_t high) {
  const bool in_range = number >= static_cast<float>(low) && number <= static_cast<float>(high);
  if (in_range && number == std::floor(number)) return {};
  return bad_data(
      fmt::format("{} is {:g}, but must be a whole number from {} to {}", name, number, low, high));
}

/// The demo writes most counts as floats, such as 6.000000.
std::uint32_t whole(float number) {
  return static_cast<std::uint32_t>(std::min(number, max_coordinate));
}

class GsetReader {
 public:
  explicit GsetReader(std::string_view text) : lines_(text) {}

  Result<Level> read(NamedFiles& files) && {
    while (lines_.take_statement(words_)) {
      if (Status status = read_statement(); !status) return lines_.here(status.error());
    }
    if (mesh_name_.empty()) return bad_data("no line \"f FILE\" names the level's mesh");
    Result<Level> level = read_named_level(
        mesh_name_, {LevelFormat::obj, LevelFormat::gltf, LevelFormat::glb}, files);
    if (!level) return level;
    level->settings = merge_settings(settings_, level->settings);
    level->links = std::move(links_);
    level->volumes = std::move(volumes_);
    return level;
  }

 private:
  std::span<const std::string_view> arguments() const { return std::span(words_).subspan(1); }

  Status read_statement() {
    if (words_[0] == "f") return read_name();
    if (words_[0] == "s") return read_settings();
    if (words_[0] == "c") return read_link();
    if (words_[0] == "v") return read_volume();
    return bad_word(words_[0], "is not a statement of a .gset, which are f, s, c and v");
  }

  /// The name may have spaces, or a #.
  Status read_name() {
    if (!mesh_name_.empty()) return bad_data("a .gset names one mesh, but this is a second");
    mesh_name_ = trimmed(lines_.text().substr(std::min<std::size_t>(1, lines_.text().size())));
    if (mesh_name_.size() > 2 && mesh_name_.front() == '"' && mesh_name_.back() == '"') {
      mesh_name_ = mesh_name_.substr(1, mesh_name_.size() - 2);
    }
    return {};
  }

  Status read_settings() {
    const auto numbers = numbers_of<21>(arguments(), "a line of settings");
    if (!numbers) return numbers.error();
    const std::array<float, 21>& at = *numbers;
    const auto is_negative = [](float number) { return number < 0; };
    if (at[0] == 0 || at[20] < 0 || std::any_of(at.begin(), at.begin() + 14, is_negative)) {
      return bad_data("the cell size must be above 0, and no setting but the bounds below 0");
    }
    settings_ = {.agent_radius = at[3],
                 .agent_height = at[2],
                 .agent_climb = at[4],
                 .max_slope = at[5],
                 .cell_size = at[0],
                 .cell_height = at[1],
                 .tile_size = whole(at[20]),
                 .min_region_size = whole(at[6]),
                 .merge_region_size = whole(at[7]),
                 .max_edge_length = whole(std::round(at[8] / at[0])),
                 .max_edge_error = at[9],
                 .detail_distance = at[11],
                 .detail_error = at[12],
                 .polygon_vertices = whole(at[10]),
                 .partition = static_cast<Partition>(whole(at[13])),
                 .bounds = Bounds{{at[14], at[15], at[16]}, {at[17], at[18], at[19]}}};
    const Status status = check_settings(settings_, SettingNames());
    return status ? status : bad_data(status.error().message);
  }

  Status read_link() {
    const auto numbers = numbers_of<10>(arguments(), "a link");
    if (!numbers) return numbers.error();
    const std::array<float, 10>& at = *numbers;
    Status status = check_count(links_.size() + 1, max_links, "links");
    if (status && at[6] < 0) status = bad_data("the link's radius is below 0");
    if (status) status = check_whole("the link's direction", at[7], 0, 1);
    if (status) status = check_whole("the link's area", at[8], 0, area_count - 1);
    if (status) status = check_whole("the link's set of flags", at[9], 0, max_detour_flags);
    if (!status) return status;
    links_.push_back({.start = {at[0], at[1], at[2]},
                      .end = {at[3], at[4], at[5]},
                      .radius = at[6],
                      .both_ways = at[7] != 0,
                      .flags = whole(at[9]),
                      .area = whole(at[8]),
                      .user_data = first_link_id + links_.size()});
    return {};
  }

  Status read_volume() {
    const auto numbers = numbers_of<4>(arguments(), "a volume");
    if (!numbers) return numbers.error();
    const auto [count, area, low, high] = *numbers;
    Status status = check_count(volumes_.size() + 1, max_volumes, "volumes");
    if (status) status = check_whole("the volume's count of corners", count, 3, max_volume_corners);
    if (status) status = check_whole("the volume's area", area, 0, area_count - 1);
    if (status && low > high) status = bad_data("the volume's bottom is above its top");
    if (!status) return status;
    VolumeDef volume{
        .low = low, .high = high, .area = whole(area), .flags = demo_flags(whole(area))};
    while (volume.outline.size() < whole(count)) {
      if (!lines_.take_statement(words_)) {
        return bad_data(fmt::format("the file ends after {} of the volume's {:g} corners",
                                    volume.outline.size(), count));
      }
      const auto corner = numbers_of<3>(words_, "a volume's corner");
      if (!corner) return corner.error();
      volume.outline.push_back({(*corner)[0], (*corner)[1], (*corner)[2]});
    }
    volumes_.push_back(std::move(volume));
    return {};
  }

  Lines lines_;
  Words words_;
  std::string_view mesh_name_;
  BakeSettings settings_;
  std::vector<LinkDef> links_;
  std::vector<VolumeDef> volumes_;
};

}  // namespace

Result<Level> read_gset(std::string_view text, NamedFiles& files) {
  return GsetReader(text).read(files);
}

}  // namespace throng::io
