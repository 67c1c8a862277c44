#include "influence/canvas.hpp"

#include "base/parallel.hpp"

namespace throng::influence {

namespace {

/// Blits are applied in batches that stay in the processor's cache.
constexpr std::size_t blits_in_a_batch = 8192;
/// A job gets at least this many blits, some 20 microseconds, to be worth waking a thread.
constexpr std::uint32_t blits_in_a_job = 2048;
/// From this many edits on one page, a padded plane is quicker than clipped blits.
constexpr std::uint32_t edits_in_a_bucket = 6;

void list_as_changed(Layer& layer, Planes& planes, Cell page) {
  if (!std::exchange(planes.is_listed, true)) layer.changed_pages.push_back(page);
}

}  // namespace

void Canvas::open() {
  if (planes_.limit() == 0) planes_.take(slice_count);
}

void Canvas::wipe(std::span<Layer> layers) {
  for (Layer& layer : layers) {
    for (Planes& own : layer.pages) {
      if (own.standing == 0 && own.first_slice == 0) continue;
      if (own.standing != 0) planes_[own.standing] = {};
      if (own.first_slice != 0) std::fill_n(&planes_[own.first_slice], layer.slices(), Plane{});
      if (own.decay_page == none) continue;
      list_as_changed(layer, own, layer.decay_pages[own.decay_page].page);
    }
  }
}

void Canvas::release(Layer& layer, std::uint32_t page) {
  if (page >= layer.pages.size()) return;
  const Planes own = std::exchange(layer.pages[page], {});
  if (own.standing != 0) planes_.give_back(own.standing, 1);
  if (own.first_slice != 0) planes_.give_back(own.first_slice, layer.slices());
}

void Canvas::discard(std::span<Layer> layers) {
  planes_.clear();
  if (!layers.empty()) open();
  for (Layer& layer : layers) layer.pages.clear();
}

void Canvas::paint(std::span<const MarkEdit> edits, std::span<Layer> layers, const Ground& ground,
                   const Patches& patches, const Tasks& tasks) {
  const auto blit = [&](const MarkEdit& edit) {
    add_blits(edit, layers[edit.layer], ground, patches);
    if (blits_.size() >= blits_in_a_batch) flush(tasks);
  };
  const bool dense = edits.size() >= std::size_t{plane_count()} * edits_in_a_bucket / 2;
  if (dense && padded_blits_.size() < edits.size()) padded_blits_.resize(edits.size());
  for (std::uint32_t index = 0; index < edits.size(); ++index) {
    const MarkEdit& edit = edits[index];
    if (!dense || !add_to_bucket(index, edit, layers[edit.layer], ground, patches)) blit(edit);
  }
  for (const Bucket& bucket : buckets_) {
    if (bucket.count >= edits_in_a_bucket) {
      paint_bucket(bucket, edits[bucket.first], layers[edits[bucket.first].layer], ground);
      continue;
    }
    for (std::uint32_t index = bucket.first; index != none; index = padded_blits_[index].next)
      blit(edits[index]);
  }
  buckets_.clear();
  flush(tasks);
}

inline bool Canvas::add_to_bucket(std::uint32_t index, const MarkEdit& edit, Layer& layer,
                                  const Ground& ground, const Patches& patches) {
  const Patch& patch = patches[edit.mark.patch];
  if (patch.sheets != 1 || patch.reach > PaddedPlane::longest_reach) return false;
  const Coord column = column_of(edit.mark.at);
  const Column& own = *ground.find(column);
  if (own.sheets == 0) return false;
  const std::uint32_t plane = plane_for(layer, own, 0, edit.slice);
  if (plane >= buckets_.size()) buckets_.resize(planes_.limit());
  const Coord low = edit.mark.at - corner_of(column) +
                    Coord{PaddedPlane::padding - patch.reach, PaddedPlane::padding - patch.reach};
  PaddedBlit& blit = padded_blits_[index];
  blit.values = patch.values;
  blit.next = std::exchange(buckets_[plane].first, index);
  blit.first_sum = static_cast<std::uint16_t>(low.z * std::int32_t{PaddedPlane::stride} + low.x);
  blit.side = static_cast<std::uint8_t>(patch.side());
  blit.erases = edit.erases;
  ++buckets_[plane].count;
  return true;
}

void Canvas::paint_bucket(const Bucket& bucket, const MarkEdit& any, Layer& layer,
                          const Ground& ground) {
  PaddedPlane padded;
  apply_padded_blits(padded_blits_.data(), bucket.first, padded);
  const Window whole = Window::of_column(column_of(any.mark.at)).grown(PaddedPlane::padding);
  whole.columns().each([&](Coord at) {
    const Column* column = ground.find(at);
    if (column == nullptr || column->sheets == 0) return;
    Plane& plane = planes_[plane_for(layer, *column, 0, any.slice)];
    const Window part = whole.within(Window::of_column(at));
    const Coord offset = part.low - whole.low;
    add_padded_part(padded.sums.data() + offset.z * std::ptrdiff_t{PaddedPlane::stride} + offset.x,
                    part.width(), part.depth(), plane.sums.data() + slot_of(part.low));
  });
}

void Canvas::flush(const Tasks& tasks) {
  const std::uint32_t wanted =
      tasks.parallel_for != nullptr ? count_of(blits_) / blits_in_a_job : 1;
  const std::uint32_t shares = std::bit_floor(std::max(wanted, 1U));
  run_jobs(tasks, shares,
           [&](std::uint32_t share) { apply_blits(blits_, planes_, share, shares); });
  blits_.clear();
}

inline std::uint32_t Canvas::plane_for(Layer& layer, const Column& column, std::uint32_t sheet,
                                       std::uint32_t slice) {
  const bool standing = slice == MarkEdit::standing;
  Planes& own = layer.planes_to_change(column.first_page + sheet);
  if (layer.decays() && (standing || slice == 0)) list_as_changed(layer, own, {column.at, sheet});
  std::uint32_t& first = standing ? own.standing : own.first_slice;
  if (first == 0) {
    first = planes_.take(standing ? 1 : layer.slices());
    ++additions_;
  }
  return standing ? first : first + slice;
}

Plane& Canvas::standing_plane(Layer& layer, const Column& column, std::uint32_t sheet) {
  return planes_[plane_for(layer, column, sheet, MarkEdit::standing)];
}

inline void Canvas::add_blits(const MarkEdit& edit, Layer& layer, const Ground& ground,
                              const Patches& patches) {
  const Patch& patch = patches[edit.mark.patch];
  const Window window = Window::around(edit.mark.at, patch.reach);
  const auto side = static_cast<std::ptrdiff_t>(patch.side());
  const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
  window.columns().each([&](Coord at) {
    const Column& column = *ground.find(at);
    const Coord corner = corner_of(at);
    const Window part = window.within(Window::of_column(at));
    const std::int16_t* values =
        patch.values + (part.low.z - window.low.z) * side + (corner.x - window.low.x);
    for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
      if ((patch.used_sheets >> sheet & 1) == 0) continue;
      const std::uint32_t plane = plane_for(layer, column, sheet, edit.slice);
      Blit& blit = blits_.emplace_back();
      blit.values = values + sheet * side * side;
      blit.plane = plane;
      blit.stride = static_cast<std::uint16_t>(side);
      blit.first_row = byte(part.low.z - corner.z);
      blit.rows = byte(part.depth());
      blit.first_column = byte(part.low.x - corner.x);
      blit.end_column = byte(part.high.x - corner.x + 1);
      blit.erases = edit.erases;
    }
  });
}

}  // namespace throng::influence
