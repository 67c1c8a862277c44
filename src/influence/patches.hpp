// The values that a brush leaves around one cell, kept for reuse. It is a pure cache.
//
// In the open, all sources with one brush share a template. Near walls each cell has its own flood.
#pragma once

#include "base/assert.hpp"
#include "influence/flood.hpp"

namespace throng::influence {

struct Patch {
  struct Key {
    std::uint64_t brush = 0;
    Cell source;  ///< Empty for a template.
    Form form;
    nav::PolyIndex perch = none;  ///< For a source that has no cell.

    friend bool operator==(const Key&, const Key&) = default;
    std::uint64_t hash() const {
      const std::uint64_t small =
          std::uint64_t{source.sheet} << 32 | std::uint64_t{form.rise} << 24 |
          std::uint64_t{form.facing} << 16 | std::uint64_t{form.heading} << 8 | form.stretch;
      return scramble((brush + source.at.hash()) ^ small);
    }
  };

  std::size_t first_value = 0;    ///< A square of values for each sheet.
  std::uint64_t used_sheets = 0;  ///< The sheets that have any value, one bit each.
  std::int32_t reach = 0;         ///< In cells, from the centre along either axis.
  std::uint32_t sheets = 0;
  Key key;
  std::uint32_t renewal = 0;  ///< The latest of the columns that it was made from.
  bool by_sight = false;

  std::uint32_t side() const { return static_cast<std::uint32_t>(2 * reach + 1); }
  std::size_t size() const { return std::size_t{side()} * side() * sheets; }
};

/// A patch at a place.
struct Mark {
  Coord at;
  std::uint32_t patch = none;

  explicit operator bool() const { return patch != none; }
  friend bool operator==(const Mark&, const Mark&) = default;
};

class Patches {
 public:
  explicit Patches(const Allocator& memory);

  const Patch& operator[](std::uint32_t index) const {
    THRONG_ASSERT(index < count());
    return patches_[index];
  }
  std::uint32_t count() const { return count_of(patches_); }
  std::size_t bytes() const { return values_.size() * sizeof values_[0] + count() * sizeof(Patch); }
  /// A page's width of values may be read before and after any patch.
  const std::int16_t* values() const { return values_.data(); }

  /// Rasterises the ground that the patch covers. A new flood has its values only after `finish`,
  /// and the brush must stay in place until then.
  Mark mark(Ground& ground, const Brush& brush, Form form, Cell source) {
    if (is_last_template(brush, form) && patches_[last_template_].reach < page_side) {
      const Neighbourhood needed =
          brush.spread == Spread::straight ? Neighbourhood::one_storey : Neighbourhood::open;
      if (ground.need_with_neighbourhood(column_of(source.at)).neighbourhood >= needed)
        return {source.at, last_template_};
    }
    return look_up(ground, brush, form, source);
  }
  /// For a source with no cell, as in a tower. It spreads from all the floor around that.
  Mark mark_from_perch(Ground& ground, const Brush& brush, Form form, Coord at,
                       nav::PolyIndex perch);
  void finish(const Ground& ground, const Tasks& tasks);

  std::int32_t value(Mark mark, Cell cell) const;

  /// Drops the patches for which `wanted(index)` is false. The rest get new indices.
  template <class Wanted>
  void keep_if(Wanted wanted) {
    std::uint32_t kept = 0;
    for (std::uint32_t index = 0; index < count(); ++index) {
      if (wanted(index)) patches_[kept++] = patches_[index];
    }
    patches_.resize(kept);
    close_gaps();
  }

 private:
  struct Pending {
    Flood::Job job;
    std::uint32_t patch = none;
  };

  bool is_last_template(const Brush& brush, Form form) const {
    return last_template_ != none && patches_[last_template_].key.brush == brush.key &&
           patches_[last_template_].key.form == form;
  }
  Mark look_up(Ground& ground, const Brush& brush, Form form, Cell source);
  std::uint32_t find_current(const Patch::Key& key, const ColumnSummary& found) const;
  Mark add_flood(const Flood::Job& job, const ColumnSummary& found);
  std::uint32_t template_for(const Brush& brush, Form form);
  std::uint32_t add(const Patch::Key& key, std::int32_t reach, std::uint32_t sheets);
  void close_gaps();

  Table<Patch::Key> index_;
  Array<Patch> patches_;
  Array<std::int16_t> values_;
  Array<Pending> pending_;
  Array<Flood> floods_;
  std::uint32_t last_template_ = none;  ///< Most sources in a row have the same one.
};

}  // namespace throng::influence
