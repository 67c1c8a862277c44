#include "influence/canvas.hpp"

#include "base/parallel.hpp"

namespace throng::influence {

namespace {

/// Blits are applied in batches that stay in the processor's cache.
constexpr std::size_t blits_in_a_batch = 8192;
/// A job gets at least this many blits, some 20 microseconds, to be worth waking a thread.
constexpr std::uint32_t blits_in_a_job = 2048;

}  // namespace

void Canvas::open() {
  if (planes_.empty()) planes_.resize(slice_count);
}

void Canvas::wipe() { std::fill(planes_.begin(), planes_.end(), Plane{}); }

void Canvas::discard(std::span<Layer> layers) {
  planes_.resize(std::min<std::size_t>(planes_.size(), slice_count));
  for (Layer& layer : layers) layer.pages.clear();
}

void Canvas::paint(std::span<const Stroke> strokes, std::span<Layer> layers, const Ground& ground,
                   const Patches& patches, const Tasks& tasks) {
  for (Layer& layer : layers) {
    if (layer.live != 0) layer.pages.resize(ground.page_count());
  }
  for (const Stroke& stroke : strokes) {
    add_blits(stroke, layers[stroke.layer], ground, patches);
    if (blits_.size() >= blits_in_a_batch) flush(tasks);
  }
  flush(tasks);
}

void Canvas::flush(const Tasks& tasks) {
  const std::uint32_t wanted =
      tasks.parallel_for != nullptr ? count_of(blits_) / blits_in_a_job : 1;
  const std::uint32_t shares = std::bit_floor(std::max(wanted, 1U));
  run_jobs(tasks, shares,
           [&](std::uint32_t share) { apply_blits(blits_, planes_.data(), share, shares); });
  blits_.clear();
}

inline std::uint32_t Canvas::plane_for(Layer& layer, std::uint32_t page, std::uint32_t slice) {
  const bool standing = slice == Stroke::standing;
  std::uint32_t& first = standing ? layer.pages[page].standing : layer.pages[page].first_slice;
  if (first == 0) {
    first = count_of(planes_);
    planes_.resize(planes_.size() + (standing ? 1 : layer.slices()));
  }
  return standing ? first : first + slice;
}

inline void Canvas::add_blits(const Stroke& stroke, Layer& layer, const Ground& ground,
                              const Patches& patches) {
  const Patch& patch = patches[stroke.mark.patch];
  const Window window = Window::around(stroke.mark.at, patch.reach);
  const auto side = static_cast<std::ptrdiff_t>(patch.side());
  const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
  window.columns().each([&](Coord at) {
    const Column& column = *ground.find(at);
    const Coord corner = corner_of(at);
    const Window part = window.within(Window::of_column(at));
    const std::int16_t* values = patches.values() + patch.first_value +
                                 (part.low.z - window.low.z) * side + (corner.x - window.low.x);
    for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
      if ((patch.used_sheets >> sheet & 1) == 0) continue;
      const std::uint32_t plane = plane_for(layer, column.first_page + sheet, stroke.slice);
      Blit& blit = blits_.emplace_back();
      blit.values = values + sheet * side * side;
      blit.plane = plane;
      blit.stride = static_cast<std::uint16_t>(side);
      blit.first_row = byte(part.low.z - corner.z);
      blit.rows = byte(part.depth());
      blit.first_column = byte(part.low.x - corner.x);
      blit.end_column = byte(part.high.x - corner.x + 1);
      blit.erases = stroke.erases;
    }
  });
}

}  // namespace throng::influence
