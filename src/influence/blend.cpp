// Checking what the host asks to read.
#include <algorithm>

#include "base/check.hpp"
#include "influence/reading.hpp"

namespace throng::influence {
namespace {

float largest_size(const Reading& reading, float ahead) {
  const Map& map = reading.map();
  float largest = std::fabs(reading.at(Cell{}, ahead));
  PageValues values;
  for (const Column& column : map.ground().columns()) {
    for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
      const std::uint32_t page = column.first_page + sheet;
      const auto is_blank = [&](const Blend::Term& term) {
        return !term.layer || map.layer(term.layer.index).planes_of(page) == Planes{};
      };
      if (std::ranges::all_of(reading.terms(), is_blank)) continue;
      reading.read_rows(page, {corner_of(column.at), sheet}, page_side, ahead, values.data());
      const auto& flags = map.ground().page(page).flags;
      for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
        largest =
            std::max(largest, (flags[slot] & Page::present) != 0 ? std::fabs(values[slot]) : 0);
      }
    }
  }
  return largest;
}

Status check_term(const Map& map, const Blend::Term& term, bool is_in_bracket) {
  if (term.op > BlendOp::bracket) {
    return fail(ErrorCode::invalid_argument, "a term of the blend has the unknown operation %u",
                static_cast<unsigned>(term.op));
  }
  if (takes_operand(term.op) && (term.layer || !is_in_bracket) && !map.contains(term.layer)) {
    return map.check(term.layer);
  }
  if (!is_sane(term.weight) || !is_sane(term.offset)) {
    return fail(ErrorCode::invalid_argument,
                "a term of the blend has weight %g and offset %g, but both must be finite and "
                "within %g",
                term.weight, term.offset, max_coordinate);
  }
  if (term.op != BlendOp::clamp || term.offset <= term.weight) return {};
  return fail(ErrorCode::invalid_argument, "the blend is clamped from %g to %g, which is lower",
              term.offset, term.weight);
}

Status resolve(const Map& map, std::span<const Blend::Term> given, const ReadOptions& options,
               Terms& terms) {
  SmallList<std::uint32_t, Blend::max_terms> starts;  // Of the open brackets.
  for (Blend::Term term : given) {
    if (Status status = check_term(map, term, !starts.empty()); !status) return status;
    if (term.op == BlendOp::bracket) starts.push_back(terms.size() + 1);
    if (takes_operand(term.op) && !term.layer) starts.shrink_to(starts.size() - 1);
    if (!takes_operand(term.op)) term.layer = {};
    if (term.op == BlendOp::normalise) {
      const Reading so_far(map, {terms.begin() + (starts.empty() ? 0 : starts.back()), terms.end()},
                           options.ignore);
      const float largest = largest_size(so_far, options.ahead);
      term.weight = largest > 0 ? largest : 1;
    }
    terms.push_back(term);
  }
  if (starts.empty()) return {};
  return fail(ErrorCode::invalid_argument, "a bracket of the blend is not closed");
}

Status check_ignored(const Map& map, std::span<const SourceId> ignored) {
  // The usual few are compared with each other, which allocates nothing.
  constexpr std::size_t few = 32;
  Table<NumberKey> seen(Allocator{});
  for (std::size_t place = 0; place < ignored.size(); ++place) {
    const SourceId source = ignored[place];
    if (!map.contains(source)) return map.check(source);
    if (std::ranges::count(ignored.first(std::min(place, few)), source) > 0 ||
        seen.find({source.index}) != none) {
      return fail(ErrorCode::invalid_argument, "source %u is listed twice in ignore", source.index);
    }
    if (place >= few) seen.insert({source.index}, 0);
  }
  return {};
}

}  // namespace

Result<Reading> open_reading(const Map& map, const Blend& blend, const ReadOptions& options,
                             Terms& terms) {
  const auto [first, count] = Map::terms_of(blend);
  if (count > Blend::max_terms) {
    return fail(ErrorCode::limit, "the blend has %u terms, but may have %u", count,
                Blend::max_terms);
  }
  if (!options.ignore.empty()) {
    if (const Status status = check_ignored(map, options.ignore); !status) return status.error();
  }
  Check check;
  check.within("the time ahead", options.ahead, 0, InfluenceMap::max_seconds);
  if (check.failed()) return check.error();
  if (const Status status = resolve(map, {first, count}, options, terms); !status)
    return status.error();
  return Reading(map, {terms.begin(), terms.end()}, options.ignore);
}

}  // namespace throng::influence
