#include "influence/decay.hpp"

#include "base/check.hpp"
#include "base/envelope.hpp"

namespace throng::influence {

namespace {

/// 2 to the power of `-halvings`, by a Taylor series. The C library's result differs between
/// platforms.
float fade_factor(double halvings) {
  constexpr double all_gone = 64;
  constexpr float log_of_two = 0.69314718F;
  if (halvings >= all_gone) return 0;
  const auto whole = static_cast<std::uint32_t>(halvings);
  const float x = static_cast<float>(halvings - whole) * log_of_two;
  const float part = 1 - x * (1 - x / 2 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5 * (1 - x / 6)))));
  return part / static_cast<float>(std::uint64_t{1} << whole);
}

/// `none` if the ground has no such page at present.
std::uint32_t page_of(const Ground& ground, Cell page) {
  return ground.page_of({corner_of(page.at), page.sheet});
}

void point_at(Layer& layer, const Ground& ground, Cell place, std::uint32_t decay_page) {
  const std::uint32_t page = page_of(ground, place);
  if (page != none) layer.planes_to_change(page).decay_page = decay_page;
}

/// Changes nothing if the sums are as before, so it does not matter which other pages were listed.
void take_in(Layer& layer, Cell place, const Ground& ground, const Canvas& canvas) {
  using Sums = std::array<std::int16_t, page_cells>;
  constexpr std::int32_t beyond_cap = 1 << cap_bits;
  const std::uint32_t ground_page = page_of(ground, place);
  if (ground_page != none) layer.planes_to_change(ground_page).is_listed = false;
  const Planes planes = layer.planes_of(ground_page);
  const Plane& standing = canvas.plane(planes.standing);
  const Plane& passing = canvas.plane(planes.first_slice);
  Sums sums;
  for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
    const auto sum = static_cast<std::int32_t>(standing.sums[slot] + passing.sums[slot]);
    sums[slot] = static_cast<std::int16_t>(std::min(std::max(sum, -beyond_cap), beyond_cap));
  }
  std::uint32_t index = layer.decay_pages.find(place);
  if (index == none) {
    if (sums == Sums{}) return;
    index = layer.decay_pages.add(place);
    point_at(layer, ground, place, index);
  }
  DecayPage& page = layer.decay_pages[index];
  if (sums == page.present) return;
  const Remembered before(layer, page);
  for (std::uint32_t slot = 0; slot < page_cells; ++slot) page.past[slot] = before[slot];
  page.written_at = layer.decayed_at;
  page.present = sums;
}

bool has_faded_away(const Layer& layer, const DecayPage& page) {
  const Remembered values(layer, page);
  for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
    if (page.present[slot] != 0 || values[slot] != 0) return false;
  }
  return true;
}

/// Checks every page once in a half-life. A page lasts up to ten, so few of them are dead.
void drop_faded_pages(Layer& layer, double elapsed, const Ground& ground) {
  PageSet<DecayPage>& pages = layer.decay_pages;
  const double share = std::min(elapsed / layer.half_life, 1.0);
  for (auto left = static_cast<std::uint32_t>(std::ceil(share * pages.size())); left > 0; --left) {
    // Backward, so that the page which fills a gap is one that has had its turn.
    if (layer.decay_cursor == 0 || layer.decay_cursor > pages.size()) {
      layer.decay_cursor = pages.size();
    }
    const std::uint32_t index = --layer.decay_cursor;
    if (!has_faded_away(layer, pages[index])) continue;
    point_at(layer, ground, pages[index].page, none);
    pages.remove(index);
    if (index < pages.size()) point_at(layer, ground, pages[index].page, index);
  }
}

void link_decay_page(Layer& layer, const Ground& ground, std::uint32_t index) {
  point_at(layer, ground, layer.decay_pages[index].page, index);
  layer.changed_pages.push_back(layer.decay_pages[index].page);
}

}  // namespace

Remembered::Remembered(const Layer& layer, const DecayPage& page)
    : page_(page),
      cap_(layer.cap / layer.unit),
      factor_(fade_factor((layer.decayed_at - page.written_at) / layer.half_life)) {}

void update_decay(Layer& layer, double now, const Ground& ground, const Canvas& canvas) {
  // The order in which new pages are added is state, but that of the list is not.
  std::ranges::sort(layer.changed_pages, {}, rank_of);
  for (const Cell place : layer.changed_pages) take_in(layer, place, ground, canvas);
  layer.changed_pages.clear();
  const double elapsed = now - std::exchange(layer.decayed_at, now);
  drop_faded_pages(layer, elapsed, ground);
}

void link_decay_pages(Layer& layer, const Ground& ground, Coord column) {
  for (std::uint32_t index = layer.decay_pages.first_in(column); index != none;
       index = layer.decay_pages.after(index)) {
    link_decay_page(layer, ground, index);
  }
}

void link_decay_pages(Layer& layer, Ground& ground) {
  for (std::uint32_t index = 0; index < layer.decay_pages.size(); ++index) {
    Window::around(layer.decay_pages[index].page.at, 1).each([&](Coord at) { ground.need(at); });
    link_decay_page(layer, ground, index);
  }
}

void list_decay_values(const Layer& layer, const Ground& ground, Array<DecayValue>& decay_values) {
  // A cell's footing may lie on its very border, where rounding would lead to its neighbour.
  constexpr float toward_centre = 0.05F;
  decay_values.clear();
  for (const std::uint32_t number : layer.decay_pages.by_place()) {
    const DecayPage& decay_page = layer.decay_pages[number];
    const Remembered values(layer, decay_page);
    const std::uint32_t index = page_of(ground, decay_page.page);
    if (index == none) continue;
    const Page& page = ground.page(index);
    for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
      if (values[slot] == 0 || (page.flags[slot] & Page::present) == 0) continue;
      const Vec3 footing = page.footings[slot].point;
      const Vec3 centre = lift(centre_of(coord_in(decay_page.page.at, slot)), footing.y);
      decay_values.push_back(
          {tame(ground.terrain().to_world(footing + (centre - footing) * toward_centre)),
           std::clamp(values[slot] * layer.unit, -layer.cap, layer.cap)});
    }
  }
}

void set_decay_values(Layer& layer, Ground& ground, std::span<const DecayValue> decay_values) {
  for (const DecayValue& decayed : decay_values) {
    const Footing where{ground.terrain().from_world(decayed.position)};
    const Coord at = coord_of(flat(where.point));
    const Cell page{column_of(at), ground.sheet_at(ground.need(column_of(at)), at, where)};
    if (!page) continue;
    std::uint32_t index = layer.decay_pages.find(page);
    if (index == none) index = layer.decay_pages.add(page);
    layer.decay_pages[index].written_at = layer.decayed_at;
    layer.decay_pages[index].past[slot_of(at)] = decayed.value / layer.unit;
  }
}

}  // namespace throng::influence
