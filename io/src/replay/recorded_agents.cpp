#include "replay/recorded_agents.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace throng::io::replay {
namespace {

constexpr std::size_t longest_name = 120;  ///< Bytes.
constexpr double units_in_radius = 32;     ///< At least, and fewer than twice as many.
/// The difference of two such values still fits 32 bits.
constexpr double largest_whole = 1 << 29;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

void write_groups(BitWriter& out, const RecordedAgents& recorded) {
  std::set<std::uint32_t> groups;
  for (const std::uint32_t index : recorded.kept) {
    if (const auto group = recorded.scene.agents[index].group) groups.insert(*group);
  }
  out.number(groups.size());
  for (const std::uint32_t group : groups) {
    out.number(group);
    write_name(out,
               group < recorded.scene.group_names.size() ? recorded.scene.group_names[group] : "");
  }
}

}  // namespace

std::int32_t whole(double value) {
  if (std::isnan(value)) return 0;
  return static_cast<std::int32_t>(std::lrint(std::clamp(value, -largest_whole, largest_whole)));
}

void write_name(BitWriter& out, std::string_view name) {
  if (name.size() <= longest_name) return out.blob(name);
  std::size_t end = longest_name;
  while (end > 0 && continues_character(name[end])) --end;
  out.blob(std::string(name.substr(0, end)) + "...");
}

Scale::Scale(const Scene& scene) {
  const NavMeshInfo mesh = scene.mesh.info();
  const auto [low, high] = mesh.bounds;
  float radius = mesh.def.agent_height / 2;
  for (const SceneAgent& agent : scene.agents) radius = std::min(radius, agent.def.radius);
  const double extent = std::max({high.x - low.x, high.y - low.y, high.z - low.z, 1e-6F});
  const double wanted = std::max(radius / units_in_radius, 2 * extent / largest_whole);
  unit_ = std::exp2(std::floor(std::log2(wanted)));
  const auto on_lattice = [&](float value) {
    return static_cast<float>(std::round(value / unit_) * unit_);
  };
  origin_ = {on_lattice(low.x), on_lattice(low.y), on_lattice(low.z)};
}

void Scale::append(Channels& frame, std::size_t first_channel, Vec3 point) const {
  frame[first_channel].push_back(x(point));
  frame[first_channel + 1].push_back(y(point));
  frame[first_channel + 2].push_back(z(point));
}

void Scale::write(BitWriter& out) const {
  out.real(unit_);
  out.real(unit_ * units_in_speed);
  for (const float coordinate : {origin_.x, origin_.y, origin_.z}) out.real(coordinate);
}

RecordedAgents::RecordedAgents(const Scene& source, std::span<const std::uint32_t> watch,
                               std::size_t most)
    : scene(source),
      scale(source),
      stride(std::max<std::size_t>(1, (source.agents.size() + most - 1) / most)) {
  std::set<std::uint32_t> chosen(watch.begin(), watch.end());
  watched.assign(chosen.begin(), chosen.end());
  for (std::size_t index = 0; index < scene.agents.size(); index += stride) {
    chosen.insert(static_cast<std::uint32_t>(index));
  }
  kept.assign(chosen.begin(), chosen.end());
}

void RecordedAgents::write(BitWriter& out) const {
  scale.write(out);
  out.number(scene.agents.size());
  out.number(stride);
  write_groups(out, *this);

  enum : std::uint8_t { index, group, radius, max_speed, host_moved, is_watched, channels };
  Channels frame(channels);
  for (const std::uint32_t kept_index : kept) {
    const SceneAgent& agent = scene.agents[kept_index];
    frame[index].push_back(whole(kept_index));
    frame[group].push_back(agent.group ? whole(*agent.group) : -1);
    frame[radius].push_back(std::bit_cast<std::int32_t>(agent.def.radius));
    frame[max_speed].push_back(std::bit_cast<std::int32_t>(agent.def.max_speed));
    frame[host_moved].push_back(agent.def.host_moved ? 1 : 0);
    frame[is_watched].push_back(std::ranges::binary_search(watched, kept_index) ? 1 : 0);
  }
  DeltaStream stream;
  stream.add(frame);
  out.blob(stream.bits().bytes());
  for (const std::uint32_t kept_index : kept) write_name(out, scene.agents[kept_index].name);
}

}  // namespace throng::io::replay
