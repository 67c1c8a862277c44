#include "replay/side.hpp"

#include <algorithm>

#include "record/overlap.hpp"
#include "replay/frames.hpp"

namespace throng::io::replay {
namespace {

// A side's bytes go first to the floor, up to a quarter, and then by these weights to those tracks
// that it has.
constexpr std::size_t floor_fraction = 4;
constexpr std::size_t bytes_for_a_corner = 8;  ///< About twice the usual.
constexpr std::size_t bytes_for_any_floor = 40'000;
constexpr double motion_weight = 11;
constexpr double details_weight = 8;
constexpr double heat_weight = 4;
constexpr double watched_weight = 3;
constexpr double barriers_weight = 0.7;
constexpr double plots_weight = 0.5;

/// With fewer bytes than this for each agent, too few frames would be left to show any motion.
constexpr std::size_t bytes_for_an_agent = 1000;
// These bound the time that the page takes to seek, and that recording spends on inspection.
constexpr std::size_t most_frames = 100'000;
constexpr std::size_t most_plotted = 20'000;
constexpr std::size_t most_heat_frames = 10'000;
constexpr std::size_t most_positions = 40'000'000;
constexpr std::size_t most_inspections = 750'000;

std::size_t frames_for(std::size_t most_records, std::size_t agents) {
  return std::min(most_records / std::max<std::size_t>(agents, 1), most_frames);
}

std::span<const std::uint32_t> inspected(std::span<const std::uint32_t> agents,
                                         const Player* player) {
  return player != nullptr ? agents : agents.first(0);
}

}  // namespace

struct Side::Shares {
  Shares(const RecordedAgents& recorded, const SideDef& side, const FloorPlan& plan,
         const Player* player)
      : def(side), layers(player != nullptr ? player->crowd().influence().layers().size() : 0) {
    const std::size_t changes = recorded.scene.tiles.empty() ? 0 : def.max_bytes;
    floor_bytes =
        std::min(def.max_bytes / floor_fraction,
                 4 * bytes_for_a_corner * plan.corner_count() + bytes_for_any_floor + changes);
    if (player != nullptr) weights += details_weight;
    if (player != nullptr && !recorded.watched.empty()) weights += watched_weight;
    if (layers > 0) weights += heat_weight;
  }

  TrackDef track(double weight, std::size_t frames, bool sporadic = false) const {
    const double bytes = static_cast<double>(def.max_bytes - floor_bytes) * weight / weights;
    return {static_cast<std::size_t>(bytes), def.last_tick, frames, 1, sporadic};
  }

  SideDef def;
  std::size_t layers = 0;
  std::size_t floor_bytes = 0;
  double weights = motion_weight + barriers_weight + plots_weight;
};

std::size_t Side::most_corners(std::size_t bytes) {
  return bytes / floor_fraction / bytes_for_a_corner;
}

std::size_t Side::most_agents(std::size_t bytes) { return bytes / bytes_for_an_agent; }

Side::Side(const RecordedAgents& recorded, const BarrierNames& names, const SideDef& def,
           const FloorPlan& plan, const Player* player)
    : Side(recorded, names, Shares(recorded, def, plan, player), plan, player) {}

Side::Side(const RecordedAgents& recorded, const BarrierNames& names, const Shares& shares,
           const FloorPlan& plan, const Player* player)
    : recorded_(recorded),
      names_(names),
      plan_(plan),
      has_crowd_(player != nullptr),
      most_corners_(most_corners(shares.def.max_bytes)),
      floor_(recorded.scale, {shares.floor_bytes, shares.def.last_tick, most_frames, 1, true}),
      barriers_(shares.track(barriers_weight, most_frames, true)),
      motion_(shares.track(motion_weight, frames_for(most_positions, recorded.kept.size()))),
      plots_(shares.track(plots_weight, most_plotted)),
      orders_(recorded),
      details_(recorded, inspected(recorded.kept, player), false,
               shares.track(details_weight, frames_for(most_inspections, recorded.kept.size()))),
      watched_(
          recorded, inspected(recorded.watched, player), true,
          shares.track(watched_weight, frames_for(most_inspections, recorded.watched.size()))) {
  if (player == nullptr) return;
  const InfluenceMap& map = player->crowd().influence();
  for (const LayerId layer : map.layers()) {
    const double weight = heat_weight / static_cast<double>(shares.layers);
    layers_.emplace_back(recorded, map, layer, shares.track(weight, most_heat_frames));
  }
}

bool Side::advance(std::uint32_t tick) {
  bool changed = !first_tick_;
  if (!first_tick_) first_tick_ = tick;
  latest_tick_ = tick;
  const std::vector<Cue>& script = recorded_.scene.script;
  for (; next_cue_ < script.size() && script[next_cue_].tick < tick; ++next_cue_) {
    changed |= std::holds_alternative<TileChange>(script[next_cue_].change);
  }
  return changed;
}

void Side::record(const Frame& tick) {
  if (advance(tick.tick)) floor_.change(plan_.at(recorded_.scene, tick.tick));
  record_barriers(tick, nullptr);
  record_agents(tick, nullptr);
}

void Side::record(const Player& player) {
  const Crowd& crowd = player.crowd();
  if (advance(player.tick()))
    floor_.change(FloorPlan::read(crowd.mesh(), recorded_, most_corners_));
  orders_.follow(player);

  const bool shows_agents = motion_.due(player.tick()) || plots_.due(player.tick());
  const Frame tick = shows_agents ? frame_of(player)
                                  : Frame{.tick = player.tick(),
                                          .milliseconds = player.tick_milliseconds(),
                                          .obstacles = player.obstacles(),
                                          .closed_polygons = player.closed_polygons()};

  record_barriers(tick, &player);
  // Until its first step a crowd has no grid, and each inspection would sort all agents into one.
  if (tick.tick != first_tick_) {
    if (motion_.due(tick.tick)) details_.record(player, floor_, orders_);
    watched_.record(player, floor_, orders_);
  }
  record_agents(tick, &player);
  for (Heat& layer : layers_) layer.record(tick.tick, crowd.influence());
}

void Side::record_barriers(const Frame& tick, const Player* player) {
  floor_.record(tick.tick);
  barriers_.offer(tick.tick, barriers_frame(recorded_.scale, floor_, names_, tick, player));
}

void Side::record_agents(const Frame& tick, const Player* player) {
  if (tick.tick != first_tick_) plots_.note_step(tick.milliseconds);
  if (!motion_.due(tick.tick) && !plots_.due(tick.tick)) return;
  const Frame positions = positions_of(tick);
  const std::vector<float> overlaps = find_overlaps(recorded_.scene, positions);
  plots_.record(recorded_.scene, positions, overlaps);
  if (!motion_.due(tick.tick)) return;
  Channels frame = motion_frame(recorded_, tick, overlaps);
  if (player != nullptr) add_purposes(frame, recorded_, names_, *player, orders_);
  motion_.add(tick.tick, frame);
}

void Side::write(BitWriter& out) const {
  out.flag(has_crowd_);
  out.number(first_tick_.value_or(0));
  out.number(latest_tick_);
  for (const Track* track : {&floor_.track(), &barriers_, &motion_, &plots_.track(),
                             &details_.track(), &watched_.track()}) {
    track->write(out);
  }
  out.number(layers_.size());
  for (const Heat& layer : layers_) layer.write(out);
}

}  // namespace throng::io::replay
