#include "crowd/orders/ring_layout.hpp"

#include "nav/clearing.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Neighbours in a ring, and rings, are this many times two radii apart.
// Those who run behind need more room, or they would jostle at every bend.
constexpr float ring_spacing = 1.06F;
constexpr float running_spacing = 1.4F;
constexpr std::uint32_t most_rings = 128;   // Within reach, and again beyond it.
constexpr std::uint32_t most_slots = 4096;  // In one ring.
// A slot must be in the target's sight, so beyond this many rings with none there are no more.
constexpr std::uint32_t most_barren_rings = 3;
// Radians of the fan behind a target that leaves. All of it lies to the rear.
constexpr float trailing_arc = 2.6F;
// With fewer slots than this, a ray to each costs less than a survey of the walls.
constexpr std::uint32_t least_surveyed = 8;

/// A ring's slots are tried from its middle outward, so each half is a range of tries.
enum class Part { whole, near_half, far_half };

class Layout {
 public:
  Layout(Orders& orders, const Siege& siege)
      : orders_(orders), siege_(siege), target_(siege.target), rings_(orders.rings) {}

  void run() {
    find_strangers();
    rings_.slots.resize(rings_.members.size());
    for (RingKind& kind : rings_.kinds) {
      if (rings_.members[kind.first].key.is_ranged) {
        fill_band(kind, Part::near_half);
        fill_band(kind, Part::far_half);
      } else {
        add_ring(kind, {0, kind.band.hold}, Part::whole);
      }
    }
    for (RingKind& kind : rings_.kinds) {
      add_beyond_reach(kind);
      std::ranges::sort(rings_.slots_of(kind), {}, &RingSlot::name);
    }
  }

 private:
  struct Ring {
    bool waits() const { return name >= Pursuer::first_waiting_slot; }

    std::uint32_t name = 0;  ///< Of its first slot.
    float radius = 0;
  };

  static float width_of(const RingKind& kind, bool waits) {
    return 2 * kind.radius * (kind.trails && waits ? running_spacing : ring_spacing);
  }

  const HotAgent& sample_of(const RingKind& kind) const {
    return orders_.store.agent(siege_.pack[rings_.members[kind.first].index].handle);
  }

  /// Whether one who stands keeps its place, and has no part in these rings.
  bool will_stay(const HotAgent& other) const {
    if (!other.has(flag::pursues)) return other.has(flag::immovable) && !travels(other);
    const Pursuer& pursuer = orders_.pursuers[other.handle];
    if (pursuer.target.index == target_.handle) return !pursuer.is_in_rings();
    return pursuer.in_reach != 0 || !pursuer.attacks();
  }

  void find_strangers() {
    float reach = 0;
    for (const RingKind& kind : rings_.kinds) reach = std::max(reach, kind.band.hold + kind.radius);
    const Store& store = orders_.store;
    const ProximityGrid& grid = orders_.space.grid;
    const HotAgent& agent = sample_of(rings_.kinds.front());
    rings_.strangers.clear();
    grid.each_entry(target_.place.at, {reach, reach}, [&](std::uint32_t entry) {
      if (!grid.stands(entry)) return;
      const HotAgent& other = store.hot[grid.index[entry]];
      const Vec2 offset = other.place.at - target_.place.at;
      if (&other == &target_ || length(offset) > reach + other.radius || !will_stay(other) ||
          !target_.shares_floor(other) || !agent.collides_with(other)) {
        return;
      }
      rings_.strangers.push_back({offset, other.radius});
    });
  }

  void fill_band(RingKind& kind, Part part) {
    Ring ring{0, kind.band.hold};
    for (std::uint32_t k = 0; k < most_rings && kind.slots < kind.count; ++k) {
      add_ring(kind, ring, part);
      ring = {ring.name + most_slots, ring.radius - width_of(kind, false)};
      if (ring.radius < kind.band.innermost) break;
    }
  }

  void add_beyond_reach(RingKind& kind) {
    Ring ring{Pursuer::first_waiting_slot,
              std::max(kind.band.hold + width_of(kind, true), last_waiting_radius_)};
    std::uint32_t barren_rings = 0;
    for (std::uint32_t k = 0; k < most_rings && kind.slots < kind.count; ++k) {
      const std::uint32_t before = kind.slots;
      add_ring(kind, ring, Part::whole);
      if (kind.slots != before && kind.arc == 0) last_waiting_radius_ = ring.radius;
      if (kind.slots == before && rings_.in_ring.empty() && ++barren_rings == most_barren_rings)
        break;
      ring = {ring.name + most_slots, ring.radius + width_of(kind, true)};
    }
  }

  void find_occupied(const RingKind& kind, float radius) {
    rings_.in_ring.clear();
    const auto consider = [&](const Occupied& one) {
      if (std::fabs(length(one.offset) - radius) < one.radius + kind.radius) {
        rings_.in_ring.push_back(one);
      }
    };
    std::ranges::for_each(rings_.strangers, consider);
    for (const RingKind& other : rings_.kinds) {
      if (&other == &kind) continue;
      for (const RingSlot& slot : rings_.slots_of(other)) consider({slot.offset, other.radius});
    }
  }

  void add_ring(RingKind& kind, const Ring& ring, Part part) {
    find_occupied(kind, ring.radius);
    // The angle at which two neighbours are a width apart.
    const float half = std::min(width_of(kind, ring.waits()) / (2 * ring.radius), 1.0F);
    const float angle = 2 * angle_of({std::sqrt(1 - half * half), half});
    const float arc = arc_of(kind);
    const float fits = arc == 0 ? 2 * pi / angle : std::min(arc / angle + 1, 2 * pi / angle);
    const auto room = static_cast<std::uint32_t>(std::min(fits + 0.01F, 1.0F * most_slots));

    const std::uint32_t before = kind.slots;
    const std::uint32_t wanted = kind.count - before;
    if (kind.trails) {
      // A few run side by side, with the target's line through their middle.
      const std::uint32_t count = wanted < room ? room - (room - wanted) % 2 : room;
      const Ring fan{ring.name + most_rings * most_slots, ring.radius};
      return add_slots(kind, fan, count, angle * static_cast<float>(count - 1), part);
    }
    // A last ring with room to spare is spread out, unless something would cut that short.
    if (wanted < room && !rings_.members[kind.first].key.is_ranged) {
      add_slots(kind, ring, wanted, arc, Part::whole);
      if (kind.slots == kind.count) return;
      kind.slots = before;
    }
    add_slots(kind, ring, room, arc, part);
  }

  float arc_of(const RingKind& kind) const { return kind.trails ? trailing_arc : kind.arc; }

  /// Adds the usable ones of `count` slots, evenly spread over an arc, until the kind has enough.
  void add_slots(RingKind& kind, const Ring& ring, std::uint32_t count, float arc, Part part) {
    const float step = arc == 0 ? 2 * pi / static_cast<float>(count)
                                : arc / static_cast<float>(std::max(count, 2U) - 1);
    const float first = arc == 0 || count == 1 ? 0 : -arc / 2;
    const std::uint32_t middle = arc == 0 ? 0 : (count - 1) / 2;
    const std::uint32_t half = (count + 1) / 2;
    const std::uint32_t end = part == Part::near_half ? half : count;
    const HotAgent& agent = sample_of(kind);
    for (std::uint32_t k = part == Part::far_half ? half : 0; k < end && kind.slots < kind.count;
         ++k) {
      const std::uint32_t number = (middle + (k % 2 == 1 ? k / 2 + 1 : count - k / 2)) % count;
      const Vec2 bearing = rotate(kind.turn, turn_by(first + step * static_cast<float>(number)));
      if (!is_usable(kind, agent, ring, bearing)) continue;
      rings_.slots[kind.first + kind.slots++] = {ring.name + number, bearing * ring.radius};
    }
  }

  /// Whether the floor leads straight from the target to an offset. Empty if only a ray can tell.
  std::optional<bool> is_open_to(const RingKind& kind, float far, Vec2 offset) {
    // It takes in a few more rings, which are then seldom worth another survey.
    constexpr float spare = 2;
    if (far <= target_.edge_distance) return true;
    if (kind.count < least_surveyed || rings_.members[kind.first].key.is_ranged)
      return std::nullopt;
    if (std::exchange(surveyed_for_, &kind) != &kind || far > clearing_.range()) {
      const float pack = 2 * kind.radius * std::sqrt(static_cast<float>(kind.count));
      clearing_.survey(orders_.mesh, orders_.space.rules(sample_of(kind)), target_.place,
                       std::max(far * spare, pack));
    }
    return clearing_.reaches(offset);
  }

  bool is_usable(const RingKind& kind, const HotAgent& agent, const Ring& ring, Vec2 bearing) {
    const Vec2 offset = bearing * ring.radius;
    const auto overlaps = [&](const Occupied& one) {
      return length_squared(one.offset - offset) < square(one.radius + kind.radius);
    };
    if (std::ranges::any_of(rings_.in_ring, overlaps)) return false;

    const RingKey& key = rings_.members[kind.first].key;
    const Space& space = orders_.space;
    const Vec2 at = target_.place.at + offset;
    const float far_side = ring.radius + space.excess(kind.radius);
    nav::Place place{at, target_.place.poly};
    const std::optional<bool> is_open =
        key.vantage == none ? is_open_to(kind, far_side, bearing * far_side) : std::nullopt;
    if (is_open == false) return false;
    if (!is_open.has_value()) {
      const nav::Place from =
          key.vantage != none ? orders_.routing.route(agent).goal : target_.place;
      const nav::Ray ray = nav::raycast(orders_.mesh, space.rules(agent), from,
                                        target_.place.at + bearing * far_side);
      if (!ray.reached()) return false;
      place = ray.end;
    }
    if (key.is_ranged && !ring.waits() &&
        !std::get_if<Engage>(&orders_.current(agent).kind)
             ->is_clear(orders_, standing_at(orders_.mesh, agent, place), target_)) {
      return false;
    }
    const nav::Blockers& moving = space.obstacles.moving();
    return moving.empty() ||
           (!moving.cover({kind.radius, agent.height}, lift(at, target_.y)) &&
            !moving.stop({0, agent.height}, target_.position(), lift(at, target_.y)));
  }

  Orders& orders_;
  const Siege& siege_;
  const HotAgent& target_;
  RingScratch& rings_;
  nav::Clearing clearing_;
  const RingKind* surveyed_for_ = nullptr;
  float last_waiting_radius_ = 0;  ///< The rings within it are full.
};

}  // namespace

void lay_out_rings(Orders& orders, const Siege& siege) { Layout(orders, siege).run(); }

}  // namespace throng::sim
