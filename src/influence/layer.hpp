// A layer and its sources, as they are saved.
#pragma once

#include "influence/lattice.hpp"
#include "influence/page_set.hpp"
#include "influence/patches.hpp"

namespace throng::influence {

/// What moves or is timed is stamped on time slices: one for now, and the rest evenly spaced ahead.
inline constexpr std::uint32_t slice_count = 7;
/// In a mask of slices: the source stays as it is, and is stamped once for all of them.
inline constexpr std::uint32_t standing_bit = 1U << slice_count;
inline constexpr double never = 1e300;

/// A cap is from 2,048 to 4,095 whole units, so that eight caps fit in a patch's 16 bits.
inline constexpr int cap_bits = 12;

/// What a layer with a half-life remembers of one page, in whole units. A cell's value is the
/// stronger of the two, and the page is written only when `present` changes (decay.hpp).
struct DecayPage {
  template <class Archive>
  void archive(Archive& archive) {
    archive(page, written_at, past, present);
  }

  Cell page;                                       ///< Its `at` is a column.
  double written_at = 0;                           ///< In seconds of the map's clock.
  std::array<float, page_cells> past{};            ///< As it was then. It has faded since.
  std::array<std::int16_t, page_cells> present{};  ///< The sums at the last update.
};

/// Cells that the host has painted in one column. Each square that is painted on several floors
/// takes a place in as many of these.
struct PaintPage {
  Cell page;  ///< Its `at` is the column, and its `sheet` only tells that column's pages apart.
  std::array<float, page_cells> heights{};
  std::array<std::int16_t, page_cells> units{};  ///< 0 where nothing is painted.
};

/// Where a layer's values for one page of the ground are.
struct Planes {
  std::uint32_t standing = 0;  ///< The first planes are all zero, and stand in for absent ones.
  std::uint32_t first_slice = 0;
  std::uint32_t decay_page = none;
  bool is_listed = false;  ///< In `Layer::changed_pages`.

  friend bool operator==(const Planes&, const Planes&) = default;
};

struct Layer {
  explicit Layer(const Allocator& memory)
      : name(memory),
        decay_pages(memory),
        paint_pages(memory),
        pages(memory),
        changed_pages(memory) {}

  bool decays() const { return half_life > 0; }
  bool has_lasting() const {
    return standing_count > 0 || !decay_pages.empty() || !paint_pages.empty();
  }
  std::uint32_t slices() const { return predict > 0 ? slice_count : 1; }
  float slice_period() const { return predict / (slice_count - 1); }
  /// The slice nearest `ahead` seconds from now.
  std::uint32_t slice_at(float ahead) const {
    if (predict <= 0) return 0;
    return static_cast<std::uint32_t>(
        floor_to_int(std::min(ahead, predict) / slice_period() + 0.5F));
  }
  Planes planes_of(std::uint32_t page) const {
    return page < pages.size() ? pages[page] : Planes{};
  }
  Planes& planes_to_change(std::uint32_t page) {
    if (page >= pages.size()) pages.resize(page + 1);
    return pages[page];
  }

  template <class Archive>
  void archive(Archive& archive) {
    archive(generation, live, name, cap, unit, refresh, half_life, predict, spread, eye_height,
            source_count, standing_count, standing_revision, decayed_at, decay_due, decay_cursor,
            decay_pages, paint_pages);
  }

  std::uint32_t generation = 0;
  std::uint32_t live = 0;
  Array<char> name;
  float cap = 1;
  float unit = 1;       ///< The value of one whole unit. A power of two, so that scaling is exact.
  float refresh = 0;    ///< Seconds between updates of a source.
  float half_life = 0;  ///< In seconds. 0 for no decay.
  float predict = 0;    ///< Seconds from now to the last slice.
  Spread spread = Spread::walking;
  float eye_height = 0;
  std::uint32_t source_count = 0;
  std::uint32_t standing_count = 0;
  std::uint32_t standing_revision = 0;  ///< Rises when standing or decaying values change.
  double decayed_at = 0;           ///< The time of the last update, in seconds of the map's clock.
  double decay_due = 0;            ///< When fading next raises `standing_revision`.
  std::uint32_t decay_cursor = 0;  ///< The decay page that was last checked for having faded away.
  PageSet<DecayPage> decay_pages;
  PageSet<PaintPage> paint_pages;

  // Not state.
  Array<Planes> pages;  ///< By page of the ground. Those beyond its end have nothing.
  /// If it decays: every page whose present sums may differ from those at the last update.
  Array<Cell> changed_pages;
};

struct Pose {
  Vec3 point;
  Vec2 velocity;  ///< Cells a second.
  Vec2 facing{1, 0};

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// A layer's sums follow from the `shown` pose and slices of its sources, and from the floor. Times
/// are in seconds of the map's clock.
struct Source {
  double due = 0;  ///< When it is next updated.
  double starts = 0;
  double ends = never;
  double moved_at = -never;
  std::uint64_t user_data = 0;
  std::uint32_t generation = 0;
  std::uint32_t layer = none;  ///< `none` while the slot is free.
  std::uint32_t brush = none;
  std::uint32_t shown_brush = none;  ///< `none` until its first update.
  std::uint32_t shown_slices = 0;    ///< One bit for each slice, or `standing_bit`.
  std::uint32_t follows_agent = 0;
  Pose pose;
  Pose shown;  ///< The pose at its last update.
};

/// What a source has added to its layer: a mark for each slice, or one if it is standing.
struct SourceMarks {
  std::array<Mark, slice_count> marks;
  bool standing = false;

  Mark at_slice(std::uint32_t slice) const { return marks[standing ? 0 : slice]; }
};

}  // namespace throng::influence
