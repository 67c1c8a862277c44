// The best places within a walk or a range.
#include <algorithm>
#include <bit>

#include "base/chains.hpp"
#include "influence/queries.hpp"
#include "influence/query_space.hpp"
#include "nav/walls.hpp"

namespace throng::influence {
namespace {

constexpr std::uint32_t most_watchers = 1024;
/// The cells of a query's window times its floors. It bounds the memory at some 250 MiB.
constexpr std::uint64_t most_cells = std::uint64_t{4} * InfluenceMap::max_search_cells;

Status check_options(const SpotOptions& options, std::uint32_t count, float cell_size) {
  const float farthest = InfluenceMap::max_walk_cells * cell_size;
  Check check;
  check.within("the count of spots", count, 1, InfluenceMap::max_search_cells)
      .within("cast_range", options.cast_range, 0, farthest)
      .not_negative("distance_cost", options.distance_cost)
      .not_negative("spacing", options.spacing)
      .point("the target", options.target)
      .not_negative("min_range", options.min_range)
      .within("max_range", options.max_range, options.max_range == 0 ? 0 : options.min_range,
              max_coordinate)
      .within("the sight rule", static_cast<double>(options.sight), 0,
              static_cast<double>(SightRule::hidden))
      .point("the last choice", options.last.value_or(Vec3{}))
      .not_negative("last_bonus", options.last_bonus)
      .within("the number of watchers", static_cast<double>(options.watchers.size()), 0,
              most_watchers)
      .not_negative("eye_height", options.eye_height)
      .not_negative("the radius", options.radius)
      .not_negative("the height", options.height)
      .not_negative("exposure_cost", options.exposure_cost);
  if (options.cast_range == 0) {
    check.within("walk_distance", options.walk_distance, 0, farthest);
  } else {
    check.within("exposure_cost, with a cast_range,", options.exposure_cost, 0, 0);
  }
  for (const Vec3 watcher : options.watchers) check.point("a watcher", watcher);
  return check.status();
}

/// The spots that have been taken, in buckets so wide that only those in the nine around a place
/// can be too near it.
class Spacing {
 public:
  Spacing(float least, float cell_size)
      : least_(least),
        shift_(32 -
               std::countl_zero(static_cast<std::uint32_t>(floor_to_int(least / cell_size) + 2))) {}

  bool allows(Coord square, Vec3 position, std::span<const Spot> spots) const {
    bool is_clear = true;
    if (least_ == 0 || spots.empty()) return is_clear;
    Window::around(bucket_of(square), 1).each([&](Coord bucket) {
      buckets_.each(bucket, [&](std::uint32_t spot) {
        is_clear = is_clear && length(spots[spot].position - position) >= least_;
      });
    });
    return is_clear;
  }
  void add(Coord square, std::uint32_t spot) {
    if (least_ > 0) buckets_.put(spot, bucket_of(square));
  }

 private:
  Coord bucket_of(Coord square) const { return {square.x >> shift_, square.z >> shift_}; }

  float least_;
  int shift_;
  Chains<Coord> buckets_{Allocator{}};
};

class SpotSearch {
 public:
  SpotSearch(QuerySpace& space, const Reading& reading, const SpotOptions& options)
      : space_(space),
        ground_(space.ground),
        terrain_(ground_.terrain()),
        reading_(reading),
        options_(options),
        cell_size_(terrain_.cell_size()),
        range_((options.cast_range > 0 ? options.cast_range : options.walk_distance) / cell_size_) {
  }

  Status score_cells(Vec3 from, bool has_rules) {
    space_.ranking.start(options_.highest ? -1.0F : 1.0F, options_.distance_cost * cell_size_);
    if (options_.cast_range > 0) return score_in_range(from);
    const Result<Cell> start = space_.place("the start", from);
    if (!start) return start.error();
    if (!has_rules && options_.exposure_cost == 0) return score_plain_walks(*start);
    score_priced_walks(space_.region.node_near(space_.footing(from, *start), *start));
    return {};
  }

  std::vector<Spot> take(std::uint32_t count) {
    if (options_.last) {
      const Cell last = ground_.cell_near({terrain_.from_world(*options_.last)});
      if (last) space_.ranking.prefer(last, options_.last_bonus);
    }
    if (options_.sight != SightRule::any) {
      add_watcher(options_.target);
      for (const Vec3 watcher : options_.watchers) add_watcher(watcher);
    }
    std::vector<Spot> spots;
    Spacing spacing(count > 1 ? options_.spacing : 0, cell_size_);
    while (spots.size() < count) {
      const std::optional<SpotRanking::Entry> best = space_.ranking.take_best();
      if (!best) break;
      const Footing footing = ground_.footing(best->cell);
      const Vec3 position = terrain_.to_world(footing.point);
      if (!spacing.allows(best->cell.at, position, spots) || !has_room(footing) ||
          !meets_sight_rule(footing))
        continue;
      spacing.add(best->cell.at, count_of(spots));
      spots.push_back({position, best->value, best->length * cell_size_,
                       exposures_.empty() ? 0 : exposures_[space_.region.node_of(best->cell)]});
    }
    return spots;
  }

 private:
  /// Returns the most sheets in any of its columns.
  Result<std::uint32_t> check_size(const Window& squares) {
    const std::uint32_t sheets = ground_.summarise(squares.columns()).sheets;
    if (std::uint64_t{squares.area()} * sheets <= most_cells) return sheets;
    return fail(ErrorCode::limit, "%u floors lie within %g of the start, and have over %llu cells",
                sheets, range_ * cell_size_, static_cast<unsigned long long>(most_cells));
  }

  /// Calls `visit(first, rows, floor)` for the rows of each page that hold any of these squares.
  template <class Visit>
  void each_page(const Window& squares, Visit visit) {
    squares.columns().each([&](Coord at) {
      const Column& column = ground_.need(at);
      const Window part = squares.within(Window::of_column(at));
      for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
        visit(Cell{{corner_of(at).x, part.low.z}, sheet}, part.depth(),
              ground_.page(column.first_page + sheet));
      }
    });
  }

  /// The page has its lengths.
  void score(ScoredPage& page, const Page& floor) const {
    reading_.read_rows(reading_.map().ground().page_of(page.first), page.first, page.rows,
                       options_.read.ahead, page.values.data());
    if (options_.min_range > 0 || options_.max_range > 0) {
      const Vec2 target = flat(terrain_.from_world(options_.target));
      const float farthest = options_.max_range > 0 ? options_.max_range : huge;
      for (std::uint32_t slot = 0; slot < page.count(); ++slot) {
        const float range =
            distance(flat(floor.footings[slot_of(page.first.at) + slot].point), target) *
            cell_size_;
        page.lengths[slot] =
            range < options_.min_range || range > farthest ? huge : page.lengths[slot];
      }
    }
    space_.ranking.score(page);
  }

  Status score_in_range(Vec3 from) {
    if (!is_sane(from)) return Check().point("the start", from).status();
    const Vec2 centre = flat(terrain_.from_world(from));
    const Window squares = Window::around(coord_of(centre), floor_to_int(range_) + 1);
    if (const Result<std::uint32_t> sheets = check_size(squares); !sheets) return sheets.error();
    each_page(squares, [&](Cell first, std::size_t rows, const Page& floor) {
      ScoredPage& page = space_.ranking.add_page(first, rows);
      for (std::uint32_t slot = 0; slot < page.count(); ++slot) {
        const std::uint32_t own = slot_of(first.at) + slot;
        const float far = distance(flat(floor.footings[own].point), centre);
        page.lengths[slot] = (floor.flags[own] & Page::present) != 0 && far <= range_ ? far : huge;
      }
      score(page, floor);
    });
    return {};
  }

  Status score_plain_walks(Cell start) {
    const Window squares = Window::around(start.at, floor_to_int(range_));
    const Result<std::uint32_t> sheets = check_size(squares);
    if (!sheets) return sheets.error();
    each_page(squares, [&](Cell first, std::size_t rows, const Page&) {
      reading_.prefetch_rows(first, rows);
    });
    WalkField& walks = space_.walks;
    walks.start(ground_, squares, *sheets, range_);
    walks.seed(start, 0);
    walks.spread();
    each_page(squares, [&](Cell first, std::size_t rows, const Page& floor) {
      const std::uint32_t reached = walks.reached_rows(first, rows);
      if (reached == 0) return;
      first.at.z += std::countr_zero(reached);
      rows = static_cast<std::size_t>(std::bit_width(reached >> std::countr_zero(reached)));
      ScoredPage& page = space_.ranking.add_page(first, rows);
      walks.read(first, rows, page.lengths.data());
      score(page, floor);
    });
    return {};
  }

  /// The region reads the danger, and knows the body.
  void score_priced_walks(Node start) {
    Region& region = space_.region;
    Dijkstra& dijkstra = space_.dijkstra;
    const auto price = [&](Node next, float length) {
      return length <= range_ ? region.price(next) : huge;
    };
    dijkstra.seed(start);
    while (dijkstra.settled_count() < InfluenceMap::max_search_cells) {
      const Node node = dijkstra.settle(price);
      if (node == none) break;
      exposures_.resize(region.node_count());
      const Node parent = dijkstra[node].parent;
      if (parent == none || options_.exposure_cost == 0) continue;
      const float step = (dijkstra[node].length - dijkstra[parent].length) * cell_size_;
      exposures_[node] =
          std::min(exposures_[parent] + std::max(region.value(node), 0.0F) * step, huge);
    }
    for (Node first = 0; first < exposures_.size(); first += page_cells) {
      ScoredPage& page = space_.ranking.add_page(region.cell_of(first), page_side);
      for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
        page.lengths[slot] = dijkstra[first + slot].settled ? dijkstra[first + slot].length : huge;
      }
      score(page, ground_.page(ground_.page_of(page.first)));
      for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
        if (page.lengths[slot] < huge)
          page.scores[slot] += options_.exposure_cost * exposures_[first + slot];
      }
    }
  }

  void add_watcher(Vec3 point) {
    eyes_.push_back(terrain_.eye_at(terrain_.from_world(point), options_.eye_height));
  }

  bool has_room(const Footing& footing) const {
    const nav::Mesh* mesh = terrain_.mesh();
    if (mesh == nullptr) return true;
    const float excess = nav::excess_radius(*mesh, options_.radius);
    nav::Walls walls;
    return excess == 0 || nav::find_walls(*mesh, terrain_.rules(), terrain_.place(footing), excess,
                                          walls) >= excess;
  }

  bool meets_sight_rule(const Footing& footing) const {
    if (options_.sight == SightRule::hidden) {
      return std::ranges::none_of(eyes_, [&](const Eye& eye) {
        return terrain_.sees_body(eye, footing, options_.radius, options_.height);
      });
    }
    return eyes_.empty() || std::ranges::any_of(eyes_, [&](const Eye& eye) {
             return terrain_.sees(eye, terrain_.eye_on(footing, options_.eye_height));
           });
  }

  QuerySpace& space_;
  Ground& ground_;
  const Terrain& terrain_;
  const Reading& reading_;
  const SpotOptions& options_;
  float cell_size_;
  float range_;  ///< In cells.
  std::vector<Eye> eyes_;
  std::vector<float> exposures_;  ///< For each node of the region, if that was searched.
};

}  // namespace

Result<std::vector<Spot>> best_spots(const Reading& reading, Vec3 from, std::uint32_t count,
                                     const SpotOptions& options) {
  const Map& map = reading.map();
  if (const Status checked = check_options(options, count, map.terrain().cell_size()); !checked) {
    return checked.error();
  }
  Terms terms;
  const Result<Reading> danger =
      options.danger ? open_reading(map, *options.danger, options.read, terms) : reading;
  if (!danger) return danger.error();
  const Region::Setting setting{
      .reading = &*danger,
      .ahead = options.read.ahead,
      .weight = weight_of(options.exposure_cost > 0 ? 1 : 0,
                          map.layer(danger->terms().front().layer.index)),
      .rules = rules_for_body(map.terrain(), options.radius, options.height)};
  return in_query_space(setting, [&](QuerySpace& space) -> Result<std::vector<Spot>> {
    SpotSearch search(space, reading, options);
    if (const Status status = search.score_cells(from, setting.rules.filter != nullptr); !status)
      return status.error();
    return search.take(count);
  });
}

}  // namespace throng::influence
