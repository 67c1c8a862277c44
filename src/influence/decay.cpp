#include "influence/decay.hpp"

#include <tuple>

#include "base/check.hpp"
#include "base/envelope.hpp"
#include "base/parallel.hpp"

namespace throng::influence {

namespace {

/// In whole units, of which a cap has at least 2,048. Anything fainter is dropped.
constexpr float faintest = 4;
/// Some 20 microseconds of work.
constexpr std::uint32_t pages_in_a_job = 128;

/// 2 to the power of `-halvings`, by a Taylor series. The C library's result differs between
/// platforms.
float fade_factor(float halvings) {
  constexpr float all_gone = 64;
  constexpr float log_of_two = 0.69314718F;
  if (halvings >= all_gone) return 0;
  const std::int32_t whole = floor_to_int(halvings);
  const float x = (halvings - static_cast<float>(whole)) * log_of_two;
  const float part = 1 - x * (1 - x / 2 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5 * (1 - x / 6)))));
  return std::ldexp(part, -whole);
}

bool comes_before(const DecayPage& a, const DecayPage& b) {
  return std::tie(a.page.at.z, a.page.at.x, a.page.sheet) <
         std::tie(b.page.at.z, b.page.at.x, b.page.sheet);
}

bool is_blank(const Canvas& canvas, const Planes& planes) {
  if (planes.standing == 0 && planes.first_slice == 0) return true;
  std::int32_t any = 0;
  for (std::uint32_t slot = 0; slot < page_cells; ++slot) any |= canvas.sum(planes, 0, slot);
  return any == 0;
}

void add_stamped_pages(Layer& layer, const Ground& ground, const Canvas& canvas) {
  for (const Column& column : ground.columns()) {
    for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
      const Planes planes = layer.planes_of(column.first_page + sheet);
      if (planes.decay_page == none && !is_blank(canvas, planes)) {
        layer.decay_pages.push_back({{column.at, sheet}});
      }
    }
  }
  if (!std::ranges::is_sorted(layer.decay_pages, comes_before)) {
    std::ranges::sort(layer.decay_pages, comes_before);
  }
}

std::uint32_t page_of(const Ground& ground, const DecayPage& decay_page) {
  return ground.page_of({corner_of(decay_page.page.at), decay_page.page.sheet});
}

/// Marks the page for removal, by an empty `page`, once all its values have faded away.
void fade(DecayPage& decay_page, float factor, float cap, const Canvas& canvas,
          const Planes& planes) {
  std::uint32_t left = 0;
  for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
    const float now =
        std::min(std::max(static_cast<float>(canvas.sum(planes, 0, slot)), -cap), cap);
    const float faded = decay_page.values[slot] * factor;
    const float kept = std::fabs(faded) > std::fabs(now) ? faded : now;
    const bool stays = std::fabs(kept) >= faintest;
    decay_page.values[slot] = stays ? kept : 0;
    left += stays ? 1 : 0;
  }
  if (left == 0) decay_page.page.sheet = none;
}

void point_pages(Layer& layer, const Ground& ground) {
  layer.pages.resize(ground.page_count());
  for (Planes& planes : layer.pages) planes.decay_page = none;
  for (std::uint32_t index = 0; index < layer.decay_pages.size(); ++index) {
    const std::uint32_t page = page_of(ground, layer.decay_pages[index]);
    if (page != none) layer.pages[page].decay_page = index;
  }
}

}  // namespace

bool apply_decay(Layer& layer, float elapsed, const Ground& ground, const Canvas& canvas,
                 const Tasks& tasks) {
  const bool had_any = !layer.decay_pages.empty();
  add_stamped_pages(layer, ground, canvas);
  const float factor = fade_factor(elapsed / layer.half_life);
  run_ranges(tasks, count_of(layer.decay_pages), pages_in_a_job,
             [&](std::uint32_t begin, std::uint32_t end) {
               for (std::uint32_t index = begin; index < end; ++index) {
                 DecayPage& decay_page = layer.decay_pages[index];
                 fade(decay_page, factor, layer.cap / layer.unit, canvas,
                      layer.planes_of(page_of(ground, decay_page)));
               }
             });
  std::erase_if(layer.decay_pages, [](const DecayPage& one) { return !one.page; });
  point_pages(layer, ground);
  return had_any || !layer.decay_pages.empty();
}

void link_decay_pages(Layer& layer, Ground& ground) {
  if (!layer.decays()) return;
  for (const DecayPage& decay_page : layer.decay_pages) {
    Window::around(decay_page.page.at, 1).each([&](Coord at) { ground.need(at); });
  }
  point_pages(layer, ground);
}

void list_decay_values(const Layer& layer, const Ground& ground, Array<DecayValue>& decay_values) {
  // A cell's footing may lie on its very border, where rounding would lead to its neighbour.
  constexpr float toward_centre = 0.05F;
  decay_values.clear();
  for (const DecayPage& decay_page : layer.decay_pages) {
    const std::uint32_t index = page_of(ground, decay_page);
    if (index == none) continue;
    const Page& page = ground.page(index);
    for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
      if (decay_page.values[slot] == 0 || (page.flags[slot] & Page::present) == 0) continue;
      const Vec3 footing = page.footings[slot].point;
      const Vec3 centre = lift(centre_of(coord_in(decay_page.page.at, slot)), footing.y);
      decay_values.push_back(
          {tame(ground.terrain().to_world(footing + (centre - footing) * toward_centre)),
           std::clamp(decay_page.values[slot] * layer.unit, -layer.cap, layer.cap)});
    }
  }
}

void set_decay_values(Layer& layer, Ground& ground, std::span<const DecayValue> decay_values) {
  Table<Cell> pages(layer.decay_pages.get_allocator().hook());
  for (const DecayValue& decayed : decay_values) {
    const Footing where{ground.terrain().from_world(decayed.position)};
    const Coord at = coord_of(flat(where.point));
    const Cell page{column_of(at), ground.sheet_at(ground.need(column_of(at)), at, where)};
    if (!page) continue;
    if (pages.find(page) == none) {
      pages.insert(page, count_of(layer.decay_pages));
      layer.decay_pages.push_back({page});
    }
    layer.decay_pages[pages.find(page)].values[slot_of(at)] = decayed.value / layer.unit;
  }
  std::ranges::sort(layer.decay_pages, comes_before);
}

}  // namespace throng::influence
