#include "replay/details.hpp"

#include <algorithm>

namespace throng::io::replay {
namespace {

struct DetailChannel {
  enum : std::uint8_t {
    path_facts,  ///< Status, whether partial, and the full numbers of corners and of polygons.
    path_length,
    corner_x,
    corner_z,
    corner_is_link,
    corridor,
    neighbours,
    walls,
    velocities,
    danger_route,
    danger_dodge,
    samples,
    count
  };
};

constexpr double thousandths = 1000;
/// A first frame with this many bytes for each place in a list leaves most of the bytes to the
/// rest.
constexpr std::size_t bytes_for_a_place = 24;
constexpr std::size_t shortest_limit = 8;
constexpr std::size_t longest_limit = 4096;

/// Lays out the first values of a list that is used up from its front, so that none moves: each
/// lies at its distance from the list's end, modulo the channel's length.
template <class Item, class Value>
void lay_out_from_end(Channel& channel, const std::vector<Item>& items, std::size_t most,
                      Value value) {
  channel.resize(std::min(items.size(), most));
  for (std::size_t i = 0; i < channel.size(); ++i) {
    channel[(items.size() - 1 - i) % channel.size()] = value(items[i]);
  }
}

/// Orders a set of items of `width` values, so that those that were in the last frame stay put.
void keep_places(Channel& channel, const Channel& last, std::ptrdiff_t width) {
  for (std::ptrdiff_t place = 0; place < std::min(std::ssize(channel), std::ssize(last));
       place += width) {
    const auto wanted = last.begin() + place;
    for (auto item = channel.begin(); item != channel.end(); item += width) {
      if (!std::equal(item, item + width, wanted)) continue;
      if (item != channel.begin() + place)
        std::swap_ranges(item, item + width, channel.begin() + place);
      break;
    }
  }
}

TrackDef with_streams(TrackDef def, std::size_t streams) {
  def.streams = streams;
  return def;
}

}  // namespace

Details::Details(const RecordedAgents& recorded, std::span<const std::uint32_t> agents,
                 bool with_samples, TrackDef def)
    : scale_(recorded.scale),
      agents_(agents),
      with_samples_(with_samples),
      longest_list_(std::clamp(def.max_bytes / (bytes_for_a_place * (agents.size() + 1)),
                               shortest_limit, longest_limit)),
      track_(with_streams(def, agents.size())),
      frame_(DetailChannel::count) {}

void Details::record(const Player& player, const Floor& floor, const OrderBook& orders) {
  if (agents_.empty() || !track_.due(player.tick())) return;
  const Crowd& crowd = player.crowd();
  track_.add(player.tick(), [&](std::size_t place, const Channels& last) -> const Channels& {
    for (Channel& channel : frame_) channel.clear();
    const AgentId agent = player.agents()[agents_[place]];
    if (!crowd.contains(agent)) return frame_;
    const AgentInspection seen = crowd.inspect(agent).value();
    describe_path(crowd.path(agent).value(), floor);
    describe_surroundings(seen, orders, last);
    describe_choice(seen);
    describe_danger(crowd.danger_plan(agent).value());
    return frame_;
  });
}

void Details::describe_path(const AgentPath& found, const Floor& floor) {
  const Path& path = found.path;
  frame_[DetailChannel::path_facts] = {static_cast<std::int32_t>(found.status),
                                       path.partial ? 1 : 0,
                                       static_cast<std::int32_t>(path.corners.size()),
                                       static_cast<std::int32_t>(path.corridor.size())};
  frame_[DetailChannel::path_length] = {scale_.speed(path.length)};
  const auto lay_out_corners = [&](std::size_t channel, auto value) {
    lay_out_from_end(frame_[channel], path.corners, longest_list_, value);
  };
  lay_out_corners(DetailChannel::corner_x,
                  [&](const PathCorner& corner) { return scale_.x(corner.position); });
  lay_out_corners(DetailChannel::corner_z,
                  [&](const PathCorner& corner) { return scale_.z(corner.position); });
  lay_out_corners(DetailChannel::corner_is_link,
                  [](const PathCorner& corner) { return corner.link != 0 ? 1 : 0; });
  lay_out_from_end(frame_[DetailChannel::corridor], path.corridor, longest_list_,
                   [&](PolygonRef polygon) { return floor.shape_of(polygon); });
}

void Details::describe_surroundings(const AgentInspection& seen, const OrderBook& orders,
                                    const Channels& last) {
  for (const Neighbour& neighbour : seen.neighbours) {
    const std::optional<std::uint32_t> index = orders.index_in_scene(neighbour.agent);
    if (index) frame_[DetailChannel::neighbours].push_back(whole(*index));
  }
  for (const auto& [start, end] : seen.walls) {
    frame_[DetailChannel::walls].insert(
        frame_[DetailChannel::walls].end(),
        {scale_.x(start), scale_.z(start), scale_.x(end), scale_.z(end)});
  }
  if (last.empty()) return;
  keep_places(frame_[DetailChannel::neighbours], last[DetailChannel::neighbours], 1);
  keep_places(frame_[DetailChannel::walls], last[DetailChannel::walls], 4);
}

void Details::describe_choice(const AgentInspection& seen) {
  frame_[DetailChannel::velocities] = {
      scale_.speed(seen.wanted_velocity.x), scale_.speed(seen.wanted_velocity.z),
      scale_.speed(seen.chosen_velocity.x), scale_.speed(seen.chosen_velocity.z)};
  if (!with_samples_) return;
  Channel& channel = frame_[DetailChannel::samples];
  for (const VelocitySample& sample : seen.samples) {
    channel.push_back(scale_.length(sample.velocity.x));
    channel.push_back(scale_.length(sample.velocity.z));
    for (const float value : {sample.time_to_impact, sample.cost, sample.wanted_cost,
                              sample.current_cost, sample.side_cost, sample.impact_cost}) {
      channel.push_back(whole(value * thousandths));
    }
  }
}

void Details::describe_danger(const DangerPlan& plan) {
  const auto describe = [&](Channel& channel, const std::vector<Vec3>& points) {
    for (const Vec3 point : points)
      channel.insert(channel.end(), {scale_.x(point), scale_.z(point)});
  };
  describe(frame_[DetailChannel::danger_route], plan.route);
  describe(frame_[DetailChannel::danger_dodge], plan.dodge);
}

}  // namespace throng::io::replay
