#include "replay/barrier_names.hpp"

#include "replay/recorded_agents.hpp"

namespace throng::io::replay {

BarrierNames::BarrierNames(const Scene& scene, std::size_t max_bytes) : max_bytes_(max_bytes) {
  for (const auto& [name, door] : scene.doors) {
    add(name);
    for (const PolygonRef polygon : door.polygons) doors_.emplace(polygon, number_of(name));
  }
  for (const Named<Volume>& obstacle : scene.obstacles) add(obstacle.name);
  for (const Cue& cue : scene.script) {
    if (const auto* change = std::get_if<ObstacleChange>(&cue.change)) add(change->name);
  }
}

void BarrierNames::add(std::string_view name) {
  if (name.empty() || numbers_.contains(name)) return;
  is_cut_short_ = names_.size() >= max_bytes_;
  if (is_cut_short_) return;
  numbers_.emplace(name, static_cast<std::int32_t>(numbers_.size()));
  write_name(names_, name);
}

std::int32_t BarrierNames::number_of(std::string_view name) const {
  const auto found = numbers_.find(name);
  return found != numbers_.end() ? found->second : unnamed;
}

std::int32_t BarrierNames::door_on(PolygonRef polygon) const {
  const auto found = doors_.find(polygon);
  return found != doors_.end() ? found->second : unnamed;
}

void BarrierNames::write(BitWriter& out) const {
  out.flag(is_cut_short_);
  out.number(numbers_.size());
  out.blob(names_.bytes());
}

}  // namespace throng::io::replay
