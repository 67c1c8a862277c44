#include "picture/panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "picture/barriers.hpp"
#include "record/overlap.hpp"

namespace throng::io {
namespace {

// In pixels.
constexpr int title_height = 34;
constexpr int figures_height = 38;
constexpr float line_height = 22;
constexpr float text_inset = 8;
constexpr float lowest_map = 160;
constexpr float highest_map = 560;
constexpr float smallest_with_rim = 2.5F;

/// The floor that is shown around the agents, in the mesh's agent heights.
constexpr float border_in_heights = 1;

constexpr Colour overlap_colour{255, 72, 72};
/// None is near the red of an overlap.
constexpr std::array<Colour, 5> group_colours{
    {{72, 190, 255}, {110, 220, 140}, {250, 220, 90}, {170, 140, 255}, {70, 220, 210}}};

Bounds find_visible_bounds(const Scene& scene, std::span<const FilmSide> sides) {
  const NavMeshInfo mesh = scene.mesh.info();
  std::optional<Bounds> used;
  for (const FilmSide& side : sides) {
    for (const FilmFrame& shown : side.frames) {
      for (std::size_t agent = 0; agent < scene.agents.size(); ++agent) {
        if (!shown.frame.positions[agent]) continue;
        const Vec3 at = *shown.frame.positions[agent];
        const float reach =
            scene.agents[agent].def.radius + border_in_heights * mesh.def.agent_height;
        if (!used) used = {{at.x, mesh.bounds.low.y, at.z}, {at.x, mesh.bounds.high.y, at.z}};
        for (float Vec3::*axis : {&Vec3::x, &Vec3::z}) {
          used->low.*axis = std::min(used->low.*axis, at.*axis - reach);
          used->high.*axis = std::max(used->high.*axis, at.*axis + reach);
        }
      }
    }
  }
  return used.value_or(mesh.bounds);
}

MapView view_of(const Bounds& bounds, int width) {
  const float shape =
      (bounds.high.z - bounds.low.z) / std::max(bounds.high.x - bounds.low.x, 1e-6F);
  const float height = std::clamp(shape * static_cast<float>(width), lowest_map, highest_map);
  return {bounds, width, static_cast<int>(std::ceil(height))};
}

/// By group. Outside the groups a player is white, one with no order grey, and the rest go by the
/// half of the level in which they start, which tells opposing streams apart.
Colour colour_of(const SceneAgent& agent, float middle_x) {
  if (agent.def.host_moved) return white;
  if (agent.group) return group_colours[*agent.group % group_colours.size()];
  if (agent.orders.empty()) return caption_colour;
  return group_colours[agent.position.x < middle_x ? 0 : 2];
}

std::vector<bool> find_present_tiles(const Scene& scene, std::uint32_t tick) {
  std::vector<bool> present(scene.tiles.size(), true);
  for (const Cue& cue : scene.script) {
    const auto* change = std::get_if<TileChange>(&cue.change);
    if (change == nullptr || cue.tick >= tick || change->tile >= present.size()) continue;
    present[change->tile] = change->present;
  }
  return present;
}

}  // namespace

Panel::Panel(const Scene& scene, std::span<const FilmSide> sides, int width)
    : scene_(scene),
      view_(view_of(find_visible_bounds(scene, sides), width)),
      floor_(view_.blank_canvas()) {
  view_.draw_floor(floor_, scene.mesh);
  const Bounds bounds = scene.mesh.info().bounds;
  for (const SceneAgent& agent : scene.agents) {
    colours_.push_back(colour_of(agent, (bounds.low.x + bounds.high.x) / 2));
  }
}

int Panel::height() const { return title_height + floor_.height() + figures_height; }

std::vector<Colour> Panel::palette() {
  std::vector<Colour> colours{background_colour, caption_colour,  link_colour,
                              door_colour,       obstacle_colour, rim_colour};
  for (const float share : {0.0F, 0.5F, 1.0F}) {
    colours.push_back(mix(low_floor_colour, high_floor_colour, share));
  }
  // One shade between each and the dark smooths an edge well enough.
  const auto add_with_shade = [&](Colour colour) {
    colours.push_back(colour);
    colours.push_back(mix(background_colour, colour, 0.55F));
  };
  for (const Colour colour : {wall_colour, overlap_colour, white}) add_with_shade(colour);
  for (const Colour colour : group_colours) add_with_shade(colour);
  return colours;
}

/// The floor was drawn as the run left it, so this paints over the tiles that were otherwise then.
void Panel::draw_tiles(Canvas& map, std::uint32_t tick) const {
  if (scene_.tiles.empty()) return;
  const std::vector<bool> present = find_present_tiles(scene_, tick);
  for (std::size_t index = 0; index < present.size(); ++index) {
    const SceneTile& tile = scene_.tiles[index];
    for (const PolygonDef& polygon : tile.polygons) {
      if (scene_.mesh.polygon(polygon.ref).ok() == present[index]) continue;
      std::vector<Pixel> corners;
      for (std::uint32_t k = 0; k < polygon.index_count; ++k) {
        corners.push_back(view_.pixel(tile.vertices[tile.indices[polygon.first_index + k]]));
      }
      map.polygon(corners, present[index] ? low_floor_colour : background_colour);
    }
  }
}

std::uint32_t Panel::draw_agents(Canvas& map, const Frame& frame) const {
  const std::vector<float> overlaps = find_overlaps(scene_, frame);
  std::uint32_t overlapping = 0;
  // Backward, since a scene lists its leading figures before its groups.
  for (std::size_t agent = colours_.size(); agent-- > 0;) {
    if (!frame.positions[agent]) continue;
    const AgentDef& def = scene_.agents[agent].def;
    const bool overlaps_another = overlaps[agent] > visible_overlap;
    overlapping += overlaps_another ? 1 : 0;
    const Colour colour = overlaps_another && !def.host_moved ? overlap_colour : colours_[agent];
    // On whole pixels every disc is the same pattern, which packs far better.
    const Pixel exact = view_.pixel(*frame.positions[agent]);
    const Pixel centre{std::round(exact.x), std::round(exact.y)};
    const float radius = std::max(view_.pixels(def.radius), smallest_disc);
    const bool has_rim = radius >= smallest_with_rim;
    if (has_rim && overlaps_another) map.disc(centre, radius + 0.7F, low_floor_colour);
    map.disc(centre, has_rim ? radius - 0.3F : radius, colour);
  }
  return overlapping;
}

void Panel::draw(Canvas& canvas, int left, const std::string& title, const FilmFrame& shown) const {
  Canvas map = floor_;
  draw_tiles(map, shown.frame.tick);
  draw_barriers(map, view_, scene_.mesh, shown.frame);
  const std::uint32_t overlapping = draw_agents(map, shown.frame);
  canvas.paste(map, left, title_height);

  constexpr std::size_t longest_title = 20;
  const float start = static_cast<float>(left) + text_inset;
  const float end = static_cast<float>(left + map.width()) - text_inset;
  const float title_top = title_height - line_height;
  // Twice, a pixel apart, makes it bold.
  for (const float shift : {0.0F, 1.0F}) {
    canvas.text({start + shift, title_top}, title.substr(0, longest_title), white);
  }
  if (shown.mean_ms > 0) {
    canvas.text_before({end, title_top}, fmt::format("{:.2f} ms a tick", shown.mean_ms),
                       caption_colour);
  }
  const float top = static_cast<float>(title_height + map.height()) + line_height / 2;
  canvas.text({start, top}, fmt::format("overlapping {}", overlapping),
              overlapping > 0 ? overlap_colour : caption_colour);
  if (shown.travellers == 0) return;
  canvas.text_before({end, top}, fmt::format("arrived {} of {}", shown.arrived, shown.travellers),
                     caption_colour);
}

}  // namespace throng::io
