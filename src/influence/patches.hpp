// The values that a brush leaves around one cell, kept for reuse. It is a pure cache.
//
// In the open, all sources with one brush share a template. Near walls each cell has its own flood.
// A patch that no mark uses is kept while it is likely to be used again (`Patches::trim`).
#pragma once

#include "base/assert.hpp"
#include "influence/brushes.hpp"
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

  /// A square for each sheet. A page's width may be read before and after. Null in a free slot.
  std::int16_t* values = nullptr;
  std::uint64_t used_sheets = 0;  ///< The sheets that have any value, one bit each.
  std::int32_t reach = 0;         ///< In cells, from the centre along either axis.
  std::uint32_t sheets = 0;
  Key key;
  std::uint32_t renewal = 0;  ///< The latest of the columns that it was made from.
  std::uint32_t users = 0;    ///< The marks that show it.
  std::uint32_t next = none;  ///< In its bucket, or among the free slots.
  bool by_sight = false;
  bool is_on_route = false;  ///< A source with no end has moved on from it, and may come back.
  std::size_t run = 0;       ///< Where its values lie in their pool, with the margins.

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

  const Patch& operator[](std::uint32_t index) const { return patches_[index]; }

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

  void add_user(Mark mark) {
    Patch& patch = patches_[mark.patch];
    if (patch.users++ == 0) used_bytes_ += bytes_of(patch);
  }
  /// Its values stay until the next `trim`, or until the floor under it changes.
  void remove_user(Mark mark, bool is_on_route) {
    Patch& patch = patches_[mark.patch];
    patch.is_on_route |= is_on_route;
    if (--patch.users == 0) used_bytes_ -= bytes_of(patch);
  }
  /// Drops some unused patches. Its work is in step with the patches made since the last call.
  void trim(const Brushes& brushes);
  /// None of them may have a user.
  void drop_those_by_sight();

 private:
  struct Pending {
    Flood::Job job;
    std::uint32_t patch = none;
  };

  static std::size_t bytes_of(const Patch& patch) {
    return sizeof patch + patch.size() * sizeof *patch.values;
  }
  bool is_last_template(const Brush& brush, Form form) const {
    return last_template_ != none && patches_[last_template_].key.brush == brush.key &&
           patches_[last_template_].key.form == form;
  }
  Mark look_up(Ground& ground, const Brush& brush, Form form, Cell source);
  std::uint32_t find_current(const Patch::Key& key, const ColumnSummary& found);
  Mark add_flood(const Flood::Job& job, const ColumnSummary& found);
  std::uint32_t template_for(const Brush& brush, Form form);
  std::uint32_t add(const Patch::Key& key, std::int32_t reach, std::uint32_t sheets);
  void drop(std::uint32_t index);
  bool is_worth_keeping(const Patch& patch, const Brushes& brushes) const;

  std::uint32_t& bucket_of(const Patch::Key& key);
  std::uint32_t find(const Patch::Key& key);
  void link(std::uint32_t index);
  void add_bucket();

  /// A chained hash table that grows a bucket at a time (Litwin's linear hashing), as rehashing a
  /// large one at once would stall a step.
  Array<std::uint32_t> buckets_;
  StableArray<Patch> patches_;
  RunPool<std::int16_t, std::size_t> values_;
  std::uint32_t first_free_ = none;
  std::size_t bytes_ = 0;
  std::size_t used_bytes_ = 0;
  std::int64_t trim_credit_ = 0;  ///< The bytes of patches that `trim` may look at.
  std::uint32_t trim_cursor_ = 0;
  Array<Pending> pending_;
  Array<Flood> floods_;
  std::uint32_t last_template_ = none;  ///< Most sources in a row have the same one.
};

}  // namespace throng::influence
