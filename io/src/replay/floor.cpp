#include "replay/floor.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace throng::io::replay {
namespace {

struct FloorChannel {
  enum : std::uint8_t {
    corner_count,
    corner_x,
    corner_y,
    corner_z,
    is_wall,
    is_present,
    link_x,
    link_y,
    link_z,
    both_ways,
    left_out,
    count
  };
};

Vec3 middle_of_starts(const RecordedAgents& recorded) {
  const float share = 1 / static_cast<float>(std::max<std::size_t>(recorded.kept.size(), 1));
  Vec3 middle;
  for (const std::uint32_t index : recorded.kept) {
    middle.x += recorded.scene.agents[index].position.x * share;
    middle.z += recorded.scene.agents[index].position.z * share;
  }
  return middle;
}

/// Keeps their order, in which neighbours follow each other and so cost few bits.
template <class Item, class Place>
std::size_t keep_nearest(std::vector<Item>& items, double share, Vec3 middle, Place place) {
  const auto most = static_cast<std::size_t>(std::ceil(share * static_cast<double>(items.size())));
  if (items.size() <= most) return 0;
  const auto distance = [&](const Item& item) {
    return std::hypot(place(item).x - middle.x, place(item).z - middle.z);
  };
  std::vector<float> distances(items.size());
  std::ranges::transform(items, distances.begin(), distance);
  std::ranges::sort(distances);
  return std::erase_if(items, [&](const Item& item) { return distance(item) >= distances[most]; });
}

}  // namespace

FloorPlan FloorPlan::read(const NavMesh& mesh, const RecordedAgents& recorded,
                          std::size_t most_corners) {
  FloorPlan plan{mesh.polygons(), mesh.links()};
  std::erase_if(plan.polygons, [](const PolygonInfo& polygon) { return polygon.edges.empty(); });
  if (plan.corner_count() <= most_corners) return plan;
  const double share = static_cast<double>(most_corners) / static_cast<double>(plan.corner_count());
  const Vec3 middle = middle_of_starts(recorded);
  plan.left_out =
      keep_nearest(plan.polygons, share, middle,
                   [](const PolygonInfo& polygon) { return polygon.edges[0].start; }) +
      keep_nearest(plan.links, share, middle, [](const LinkDef& link) { return link.start; });
  return plan;
}

std::size_t FloorPlan::corner_count() const {
  std::size_t count = 2 * links.size();
  for (const PolygonInfo& polygon : polygons) count += polygon.edges.size();
  return count;
}

FloorPlan FloorPlan::at(const Scene& scene, std::uint32_t tick) const {
  std::map<std::uint32_t, bool> present;
  for (const Cue& cue : scene.script) {
    const auto* change = std::get_if<TileChange>(&cue.change);
    if (change != nullptr && cue.tick < tick) present[change->tile] = change->present;
  }
  std::set<PolygonRef> gone;
  for (const auto& [tile, is_there] : present) {
    if (is_there || tile >= scene.tiles.size()) continue;
    for (const PolygonDef& polygon : scene.tiles[tile].polygons) gone.insert(polygon.ref);
    for (const LinkDef& link : scene.tiles[tile].links) gone.insert(link.ref);
  }
  FloorPlan plan = *this;
  const auto is_gone = [&](const auto& item) { return gone.contains(item.ref); };
  std::erase_if(plan.polygons, is_gone);
  std::erase_if(plan.links, is_gone);
  for (PolygonInfo& polygon : plan.polygons) {
    for (PolygonEdge& edge : polygon.edges) {
      if (gone.contains(edge.neighbour)) edge.neighbour = 0;
    }
  }
  return plan;
}

Floor::Floor(const Scale& scale, const TrackDef& def)
    : scale_(scale), track_(def), frame_(FloorChannel::count) {}

std::int32_t Floor::find_or_add(const PolygonInfo& polygon) {
  Channel key;
  for (const auto& [start, neighbour] : polygon.edges) {
    key.insert(key.end(),
               {scale_.x(start), scale_.y(start), scale_.z(start), neighbour == 0 ? 1 : 0});
  }
  const auto [shape, is_new] = shapes_.try_emplace(key, static_cast<std::int32_t>(shapes_.size()));
  if (is_new) {
    constexpr std::size_t values_in_corner = FloorChannel::is_present - FloorChannel::corner_x;
    for (std::size_t i = 0; i < key.size(); ++i) {
      frame_[FloorChannel::corner_x + i % values_in_corner].push_back(key[i]);
    }
    frame_[FloorChannel::corner_count].push_back(static_cast<std::int32_t>(polygon.edges.size()));
    frame_[FloorChannel::is_present].push_back(0);
  }
  return shape->second;
}

void Floor::change(const FloorPlan& plan) {
  written_ = false;
  present_.clear();
  std::ranges::fill(frame_[FloorChannel::is_present], 0);
  for (const PolygonInfo& polygon : plan.polygons) {
    const std::int32_t shape = find_or_add(polygon);
    present_[polygon.ref] = shape;
    frame_[FloorChannel::is_present][static_cast<std::size_t>(shape)] = 1;
  }
  for (const auto channel :
       {FloorChannel::link_x, FloorChannel::link_y, FloorChannel::link_z, FloorChannel::both_ways})
    frame_[channel].clear();
  for (const LinkDef& link : plan.links) {
    scale_.append(frame_, FloorChannel::link_x, link.start);
    scale_.append(frame_, FloorChannel::link_x, link.end);
    frame_[FloorChannel::both_ways].push_back(link.both_ways ? 1 : 0);
  }
  frame_[FloorChannel::left_out] = {static_cast<std::int32_t>(plan.left_out)};
}

void Floor::record(std::uint32_t tick) { written_ = written_ || track_.offer(tick, frame_); }

std::int32_t Floor::shape_of(PolygonRef polygon) const {
  const auto found = present_.find(polygon);
  return found != present_.end() ? found->second : -1;
}

}  // namespace throng::io::replay
