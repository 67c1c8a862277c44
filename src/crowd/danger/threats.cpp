#include "crowd/danger/threats.hpp"

#include "crowd/space/sight.hpp"

namespace throng::sim {
namespace {

using influence::Window;

/// In cells: how far around a threat its walk may lead, beyond the cells that are measured.
constexpr std::int32_t threat_room = 8;
/// Sweeping this many cells takes as long as settling one.
constexpr std::uint32_t cells_for_a_credit = 64;

}  // namespace

Gaps::Gaps(Danger& danger, const Threats& threats, Vec2 centre, float range)
    : threats_(threats),
      measured_(Window::around(influence::coord_of(centre), floor_to_int(range) + 1)) {
  if (threats.nearest.empty()) return;
  influence::Ground& ground = danger.map.ground();
  for (const Threat& threat : threats.nearest) {
    const Window around =
        Window::around(influence::coord_of(flat(threat.footing.point)), threat_room);
    measured_ = measured_.including(around.low).including(around.high);
    longest_reach_ = std::max(longest_reach_, threat.reach);
  }
  const std::uint32_t sheets = ground.summarise(measured_.columns()).sheets;
  danger.walks.start(ground, measured_, sheets, influence::WalkField::longest_walk);
  for (const Threat& threat : threats.nearest) {
    const float lag = longest_reach_ - threat.reach;
    if (const influence::Cell cell = ground.cell_near(threat.footing)) {
      danger.walks.seed(cell, lag);
    } else if (const auto perch = danger.terrain().find_perch(threat.footing.point, threat.reach)) {
      danger.walks.seed(ground.cell_near(perch.footing),
                        lag + distance(flat(perch.footing.point), flat(threat.footing.point)));
    }
  }
  danger.walks.spread();
  danger.credit -= measured_.area() * sheets / cells_for_a_credit;
  walks_ = &danger.walks;
}

float Gaps::straight_gap(Vec2 point) const {
  float least = huge;
  for (const Threat& threat : threats_.nearest) least = std::min(least, threat.gap_to(point));
  return least;
}

bool loses_sight(const Danger& danger, const HotAgent& agent, const Threats& threats,
                 const influence::Footing& where) {
  const influence::Terrain& terrain = danger.terrain();
  return threats.watched != nullptr &&
         !terrain.sees(terrain.eye_on(where, nav::eye_share * agent.height),
                       eye_of(terrain, *threats.watched));
}

}  // namespace throng::sim
