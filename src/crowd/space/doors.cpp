#include "crowd/space/doors.hpp"

namespace throng::sim {

namespace {

nav::PolyIndex resolve(const nav::Mesh& shared, const DoorPolygon& polygon) {
  const nav::PolyIndex index = shared.find(polygon.ref);
  if (index != none && nav::bears_mark(shared, index, polygon.mark)) return index;
  return nav::find_marked(shared, polygon.mark);
}

// In agent heights. A square of the grid of marks is about as wide as a small tile.
constexpr float square_heights = 8;

struct Square {
  Square(std::int32_t column, std::int32_t row) : x(column), z(row) {}
  Square(const nav::Mesh& mesh, Vec3 point)
      : x(floor_to_int(point.x / (square_heights * mesh.def().agent_height))),
        z(floor_to_int(point.z / (square_heights * mesh.def().agent_height))) {}

  NumberKey key() const {
    return {std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(z)};
  }

  std::int32_t x;
  std::int32_t z;
};

}  // namespace

bool Doors::is_sound() const {
  const Array<DoorPolygon> ordered = polygons_in_order();
  const auto fits = [&](const DoorPolygon& one) {
    const DoorPolygon* before = &one != ordered.data() ? &one - 1 : nullptr;
    const bool follows = before != nullptr && before->door == one.door;
    return one.door < doors_.size() && doors_[one.door].present != 0 &&
           one.number == (follows ? before->number + 1 : 0) &&
           are_modest(one.mark.at, one.mark.end);
  };
  return std::ranges::all_of(doors_, is_barrier<Door>) && std::ranges::all_of(ordered, fits);
}

Array<DoorPolygon> Doors::polygons_in_order() const {
  Array<DoorPolygon> ordered = polygons_;
  std::ranges::sort(ordered, {},
                    [](const DoorPolygon& one) { return std::pair(one.door, one.number); });
  return ordered;
}

std::vector<PolygonRef> Doors::refs_of(const nav::Mesh& shared, DoorId id) const {
  std::vector<PolygonRef> refs;
  by_door_.each({id.index}, [&](std::uint32_t place) {
    const DoorPolygon& one = polygons_[place];
    if (one.number >= refs.size()) refs.resize(one.number + 1);
    if (one.poly != none) refs[one.number] = shared.detail(one.poly).ref;
  });
  std::erase(refs, PolygonRef{0});
  return refs;
}

void Doors::list(std::uint32_t place, NumberKey square) {
  by_door_.put(place, {polygons_[place].door});
  by_square_.put(place, square);
  list_if_closed(place);
}

void Doors::unlist(std::uint32_t place) {
  by_door_.remove(place);
  by_square_.remove(place);
  closed_by_poly_.remove(place);
}

void Doors::list_if_closed(std::uint32_t place) {
  const DoorPolygon& one = polygons_[place];
  if (doors_[one.door].open == 0 && one.poly != none) {
    closed_by_poly_.put(place, {one.poly});
  } else {
    closed_by_poly_.remove(place);
  }
}

Result<DoorId> Doors::add(const nav::Mesh& shared, std::span<const PolygonRef> refs) {
  Result<DoorId> id = free_.take<DoorId>(doors_, "doors");
  if (!id) return id;
  for (std::uint32_t number = 0; number < refs.size(); ++number) {
    const nav::PolyIndex poly = shared.find(refs[number]);
    polygons_.push_back({refs[number], nav::mark_of(shared, poly), id->index, poly, number});
    list(count_of(polygons_) - 1, Square(shared, polygons_.back().mark.at).key());
  }
  return id;
}

std::optional<nav::Box> Doors::set_open(Store& store, DoorId id, bool open) {
  const std::uint32_t value = open ? 1 : 0;
  if (std::exchange(doors_[id.index].open, value) == value) return std::nullopt;
  nav::Box box;
  by_door_.each({id.index}, [&](std::uint32_t place) {
    const nav::PolyIndex poly = polygons_[place].poly;
    if (poly == none) return;
    list_if_closed(place);
    store.cut_mesh.set_door_shut(poly, is_shut(poly));
    box.include(store.mesh.detail(poly).box);
  });
  return box;
}

void Doors::remove(DoorId id) {
  // The order in which gaps are filled is state, but that of a chain is not.
  Array<std::uint32_t> places(polygons_.get_allocator());
  by_door_.each({id.index}, [&](std::uint32_t place) { places.push_back(place); });
  std::ranges::sort(places, std::greater{});
  for (const std::uint32_t place : places) {
    unlist(place);
    if (const std::uint32_t last = count_of(polygons_) - 1; place != last) {
      const NumberKey square = *by_square_.key_of(last);
      unlist(last);
      polygons_[place] = polygons_[last];
      list(place, square);
    }
    polygons_.pop_back();
  }
  free_.give_back(doors_, id.index);
}

void Doors::assign(Array<Door> doors, Array<DoorPolygon> polygons) {
  doors_ = std::move(doors);
  polygons_ = std::move(polygons);
  Array<std::uint32_t> counts(doors_.size(), 0, doors_.get_allocator());
  for (DoorPolygon& one : polygons_) one.number = counts[one.door]++;
}

void Doors::restore(Store& store) {
  free_.find_in(doors_);
  for (std::uint32_t place = 0; place < polygons_.size(); ++place) {
    list(place, Square(store.mesh, polygons_[place].mark.at).key());
  }
  apply(store, nav::Box::everywhere());
}

std::size_t Doors::apply(Store& store, const nav::Box& box) {
  // A mark lies within a step of its polygon.
  const float reach = store.mesh.def().agent_climb + 2 * store.mesh.tolerance();
  const nav::Box around = box.grown({reach, huge, reach});
  std::size_t looks = 0;
  const auto look_at = [&](std::uint32_t place) {
    ++looks;
    const Vec3 mark = polygons_[place].mark.at;
    if (around.overlaps({mark, mark})) find_again(store, place);
  };
  const Square low(store.mesh, around.low);
  const Square high(store.mesh, around.high);
  if (low.x > high.x) return looks;
  if ((1.0 + high.x - low.x) * (1.0 + high.z - low.z) > count_of(polygons_)) {
    for (std::uint32_t place = 0; place < polygons_.size(); ++place) look_at(place);
    return looks;
  }
  for (std::int32_t z = low.z; z <= high.z; ++z) {
    for (std::int32_t x = low.x; x <= high.x; ++x) by_square_.each(Square(x, z).key(), look_at);
  }
  return looks;
}

void Doors::find_again(Store& store, std::uint32_t place) {
  DoorPolygon& one = polygons_[place];
  const nav::PolyIndex before = std::exchange(one.poly, resolve(store.shared, one));
  if (doors_[one.door].open != 0) return;
  list_if_closed(place);
  if (before != one.poly && store.shared.exists(before)) {
    store.cut_mesh.set_door_shut(before, is_shut(before));
  }
  if (one.poly != none) store.cut_mesh.set_door_shut(one.poly, true);
}

DoorId Doors::closed_on(nav::PolyIndex poly) const {
  std::uint32_t first = none;
  closed_by_poly_.each(
      {poly}, [&](std::uint32_t place) { first = std::min(first, polygons_[place].door); });
  return first != none ? DoorId{first, doors_[first].generation} : DoorId{};
}

}  // namespace throng::sim
