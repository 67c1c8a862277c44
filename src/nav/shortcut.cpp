#include "nav/shortcut.hpp"

#include "base/assert.hpp"

namespace throng::nav {

namespace {

// Each shortcut removes a corner, but can bring new ones. This bounds the tries from one place.
constexpr int max_tries = 16;
// In the mesh's tolerances: how far to the outside of a turn a point lies safely in the corridor.
constexpr float corridor_depth = 8;

bool cut_toward(const Mesh& mesh, const Rules& rules, Corridor corridor, Vec2 from, Vec2 to,
                const Corner& first, const Corner& second, Shortcut& shortcut) {
  Trail& trail = shortcut.trail;
  trail.shrink_to(0);
  trail.push_back(corridor.back());
  const Ray ray = raycast(mesh, rules, {from, corridor.back()}, to, &trail);
  shortcut.is_walled = ray.wall != nullptr && (ray.wall->a == first.at || ray.wall->b == first.at);
  if (ray.wall != nullptr) return false;

  // The line must come back to the corridor beyond the first corner, and before any link.
  const std::uint32_t nearest = first.index;
  const std::uint32_t farthest = second.index + (second.kind == CornerKind::link ? 1 : 0);
  const auto beyond = corridor.subspan(farthest, nearest + 1 - farthest);
  auto joint = beyond.end();
  for (; trail.size() > 1; trail.shrink_to(trail.size() - 1)) {
    joint = std::find(beyond.begin(), beyond.end(), trail.back());
    if (joint != beyond.end()) break;
  }
  if (joint == beyond.end()) return false;
  shortcut.keep = farthest + static_cast<std::uint32_t>(joint - beyond.begin());
  const auto replaced = corridor.subspan(shortcut.keep);
  if (std::equal(trail.begin(), trail.end(), replaced.rbegin(), replaced.rend())) return false;

  // The corridor costs at least its length at its lowest area cost.
  float cheapest = huge;
  for (const PolyIndex index : replaced)
    cheapest = std::min(cheapest, rules.cost(mesh.poly(index)));
  const float old_length = distance(from, first.at) + distance(first.at, ray.end.at);
  return ray.cost <= cheapest * old_length * 1.0001F;
}

}  // namespace

bool find_shortcut(const Mesh& mesh, const Rules& rules, Corridor corridor, Vec2 from,
                   const Corner& first, const Corner& second, float range, Shortcut& shortcut) {
  THRONG_ASSERT(first.index < corridor.size());
  const auto cuts_toward = [&](Vec2 point) {
    const Vec2 to = from + limit_length(point - from, range);
    return cut_toward(mesh, rules, corridor, from, to, first, second, shortcut);
  };
  if (cuts_toward(second.at)) return true;
  // The next corner may be hidden, and this one still be only a vertex in the open floor. A line to
  // just behind it then takes the corridor to its other side.
  const Vec2 onward = limit_length((second.at - first.at) * 0.5F, mesh.def().agent_height);
  const float depth = std::copysign(corridor_depth * mesh.tolerance(), first.room);
  return cuts_toward(first.at + onward - right_of(unit_or(onward, {})) * depth);
}

void straighten(const Mesh& mesh, const Rules& rules, Array<PolyIndex>& corridor, Vec2 from,
                Vec2 end) {
  // The polygons after the first `size` have been passed, and stay as they are.
  std::uint32_t size = count_of(corridor);
  for (int tries = 0; size > 1;) {
    const Corridor rest = Corridor(corridor).first(size);
    const Corner first = next_corner(mesh, *rules.filter, rest, from, end);
    if (first.kind == CornerKind::link) {
      from = find_jump(mesh, corridor[first.index], corridor[first.index - 1], first.at)->a;
      size = first.index;
      continue;
    }
    if (first.kind != CornerKind::turn) break;
    const Corner second =
        next_corner(mesh, *rules.filter, rest.first(first.index + 1), first.at, end);
    Shortcut shortcut;
    if (++tries <= max_tries &&
        find_shortcut(mesh, rules, rest, from, first, second, huge, shortcut)) {
      corridor.erase(corridor.begin() + shortcut.keep, corridor.begin() + size);
      corridor.insert(corridor.begin() + shortcut.keep, shortcut.trail.size(), none);
      size = shortcut.size();
      shortcut.apply(corridor.data());
    } else {
      tries = 0;
      from = first.at;
      size = first.index + 1;
    }
  }
}

}  // namespace throng::nav
