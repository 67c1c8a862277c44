// The polygons and links of a side's mesh, as tiles come and go.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "replay/recorded_agents.hpp"
#include "replay/track.hpp"

namespace throng::io::replay {

struct FloorPlan {
  /// Of a mesh with too many corners, keeps what lies nearest the middle of the agents' starts.
  static FloorPlan read(const NavMesh& mesh, const RecordedAgents& recorded,
                        std::size_t most_corners);

  /// Of the polygons, and the ends of the links.
  std::size_t corner_count() const;

  /// Without the tiles that the script has taken out before this tick.
  FloorPlan at(const Scene& scene, std::uint32_t tick) const;

  std::vector<PolygonInfo> polygons;
  std::vector<LinkDef> links;
  std::size_t left_out = 0;  ///< Polygons and links.
};

/// A shape is a polygon as it once was. Shapes are only ever added, so their numbers hold for the
/// whole recording.
class Floor {
 public:
  Floor(const Scale& scale, const TrackDef& def);

  void change(const FloorPlan& plan);
  /// Call on every tick.
  void record(std::uint32_t tick);
  /// -1 for a link, or for a polygon that is gone or was left out.
  std::int32_t shape_of(PolygonRef polygon) const;

  const Track& track() const { return track_; }

 private:
  std::int32_t find_or_add(const PolygonInfo& polygon);

  Scale scale_;
  Track track_;
  Channels frame_;
  bool written_ = false;
  std::map<Channel, std::int32_t> shapes_;  ///< By their corners and walls.
  std::unordered_map<PolygonRef, std::int32_t> present_;
};

}  // namespace throng::io::replay
