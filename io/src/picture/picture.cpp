// Keeps the agents' tracks, and draws them over the level.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "picture/barriers.hpp"
#include "picture/heat_map.hpp"
#include "picture/map_view.hpp"
#include "throng/io/record.hpp"

namespace throng::io {
namespace {

/// Bounds the memory of the tracks at about 100 MB.
constexpr std::uint64_t max_track_points = 8'000'000;
/// A track gains a point once its agent has moved this many radii.
constexpr float track_step = 0.25F;
constexpr float track_thickness = 1.3F;

constexpr std::array<Colour, 8> palette{{{255, 159, 67},
                                         {72, 190, 255},
                                         {110, 220, 140},
                                         {255, 110, 150},
                                         {250, 220, 90},
                                         {170, 140, 255},
                                         {70, 220, 210},
                                         {240, 100, 85}}};
constexpr Colour idle_colour{190, 196, 208};

/// By group. An agent with none goes by the quarter of the compass that it travelled toward, which
/// tells opposing streams apart.
Colour colour_of(const Scene& scene, std::size_t index, Vec3 end) {
  const SceneAgent& agent = scene.agents[index];
  if (agent.group) return palette[*agent.group % palette.size()];
  if (agent.orders.empty()) return idle_colour;
  const float x = end.x - agent.position.x;
  const float z = end.z - agent.position.z;
  const std::size_t quarter = std::fabs(x) >= std::fabs(z) ? (x >= 0 ? 0 : 1) : (z >= 0 ? 2 : 3);
  const std::optional<std::uint32_t> last_group = scene.agents.back().group;
  const std::size_t first_free = last_group ? *last_group + 1 : 0;
  return palette[(first_free + quarter) % palette.size()];
}

/// The more tracks there are, the fainter each, so that busy ways stand out.
float track_opacity(std::size_t count) {
  return std::clamp(6 / std::sqrt(static_cast<float>(count + 1)), 0.04F, 0.9F);
}

void draw_agent(Canvas& canvas, const MapView& view, const AgentInfo& agent, Colour colour) {
  const Pixel centre = view.pixel(agent.position);
  const float radius = std::max(view.pixels(agent.radius), smallest_disc);
  constexpr float smallest_with_detail = 3;
  if (radius < smallest_with_detail) {
    canvas.disc(centre, radius, mix(colour, white, 0.4F));
    return;
  }
  canvas.disc(centre, radius + 0.5F, background_colour);
  canvas.disc(centre, radius - 0.5F, mix(colour, white, 0.15F));
  const float nose = radius * 0.7F;
  canvas.line(centre, {centre.x + agent.facing.x * nose, centre.y + agent.facing.z * nose},
              radius / 4, background_colour, 0.7F);
}

std::string caption_of(const Player& player) {
  constexpr std::size_t longest_name = 24;
  const std::string name = std::filesystem::path(player.scene().path).stem().string();
  const std::size_t count = player.agents().size();
  return fmt::format("{}   {} {} after {:.4g} s", name.substr(0, longest_name), count,
                     count == 1 ? "agent" : "agents", player.seconds());
}

}  // namespace

void Picture::record(const Player& player) {
  const std::span<const AgentId> agents = player.agents();
  const bool is_first = tracks_.empty();
  tracks_.resize(agents.size());
  const std::uint64_t stride = agents.size() * player.scene().tick_count / max_track_points + 1;
  if (!is_first && player.tick() % stride != 0) return;
  for (std::size_t i = 0; i < agents.size(); ++i) {
    const Result<AgentInfo> agent = player.crowd().agent(agents[i]);
    if (!agent) continue;
    std::vector<Vec3>& track = tracks_[i];
    const Vec3 at = agent->position;
    if (track.empty() ||
        std::hypot(at.x - track.back().x, at.z - track.back().z) > track_step * agent->radius) {
      track.push_back(at);
    }
  }
}

Result<std::string> Picture::png(const Player& player, const std::string& layer) const {
  const Scene& scene = player.scene();
  const MapView view(scene.mesh.info().bounds);
  Canvas canvas = view.blank_canvas();
  if (layer.empty()) {
    view.draw_floor(canvas, scene.mesh);
  } else if (Status status = draw_heat_map(canvas, view, player.crowd(), layer); !status) {
    return status.error();
  }
  draw_barriers(canvas, view, scene.mesh, frame_of(player));

  // Groups are dealt out in turn, so that the last one does not paint over the rest.
  constexpr std::size_t rounds = 16;
  std::vector<Pixel> points;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t i = round; i < tracks_.size() && i < player.agents().size(); i += rounds) {
      const Result<AgentInfo> agent = player.crowd().agent(player.agents()[i]);
      if (!agent) continue;
      points.clear();
      for (const Vec3 point : tracks_[i]) points.push_back(view.pixel(point));
      points.push_back(view.pixel(agent->position));
      canvas.polyline(points, track_thickness, colour_of(scene, i, agent->position),
                      track_opacity(tracks_.size()));
    }
  }
  if (!layer.empty()) draw_danger_plans(canvas, view, player.crowd());
  for (std::size_t i = 0; i < player.agents().size(); ++i) {
    if (const Result<AgentInfo> agent = player.crowd().agent(player.agents()[i])) {
      draw_agent(canvas, view, *agent, colour_of(scene, i, agent->position));
    }
  }
  view.draw_caption(canvas, caption_of(player));
  return canvas.png();
}

}  // namespace throng::io
