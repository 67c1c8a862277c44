#include "influence/reading.hpp"

#include <algorithm>

#include "base/check.hpp"

namespace throng::influence {
namespace {

bool takes_operand(BlendOp op) { return op <= BlendOp::maximum; }

template <std::size_t Count>
void apply(const Blend::Term& term, const std::array<float, Count>& operand,
           std::array<float, Count>& total) {
  const auto each = [&, weight = term.weight, offset = term.offset](auto combine) {
    for (std::size_t k = 0; k < Count; ++k) {
      // A long product could otherwise overflow.
      total[k] = std::min(std::max(combine(total[k], offset + weight * operand[k]), -huge), huge);
    }
  };
  switch (term.op) {
    case BlendOp::times:
      return each([](float a, float b) { return a * b; });
    case BlendOp::minimum:
      return each([](float a, float b) { return b < a ? b : a; });
    case BlendOp::maximum:
      return each([](float a, float b) { return b > a ? b : a; });
    default:
      return each([](float a, float b) { return a + b; });
  }
}

/// For a term with no operand.
template <std::size_t Count>
void apply(const Blend::Term term, std::array<float, Count>& total) {
  for (float& value : total) {
    if (term.op == BlendOp::absolute) value = std::fabs(value);
    if (term.op == BlendOp::clamp) value = std::min(std::max(value, term.offset), term.weight);
    if (term.op == BlendOp::normalise) value /= term.weight;
  }
}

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
      reading.read_page(page, {corner_of(column.at), sheet}, ahead, values);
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

}  // namespace

template <std::size_t Count>
void Reading::read_layer(std::uint32_t index, std::uint32_t page, Cell first, float ahead,
                         Values<Count>& values) const {
  const Layer& layer = map_->layer(index);
  const Planes planes = layer.planes_of(page);
  if (planes == Planes{}) return values.fill(0);
  if (ahead == soon) {
    read_layer(index, page, first, 0, values);
    Values<Count> later;
    for (std::uint32_t slice = 1; planes.first_slice != 0 && slice < layer.slices(); ++slice) {
      read_layer(index, page, first, static_cast<float>(slice) * layer.slice_period(), later);
      for (std::size_t k = 0; k < Count; ++k) values[k] = std::max(values[k], later[k]);
    }
    return;
  }
  const std::uint32_t slot = slot_of(first.at);
  const std::uint32_t slice = ahead > 0 ? layer.slice_at(ahead) : 0;
  const std::uint32_t* standing = &map_->canvas().plane(planes.standing).sums[slot];
  const std::uint32_t* passing =
      &map_->canvas().plane(ahead == lasting ? 0 : planes.first_slice + slice).sums[slot];
  std::array<std::uint32_t, Count> sums;
  for (std::size_t k = 0; k < Count; ++k) sums[k] = standing[k] + passing[k];
  for (const SourceId source : ignored_) {
    const SourceMarks& placed = map_->marks_of(source.index);
    const Mark mark = placed.at_slice(slice);
    if (!mark || map_->state().sources[source.index].layer != index ||
        (ahead == lasting && !placed.standing))
      continue;
    const Window cells =
        Count == 1 ? Window{first.at, first.at} : Window::of_column(column_of(first.at));
    cells.within(Window::around(mark.at, map_->patches()[mark.patch].reach)).each([&](Coord at) {
      sums[slot_of(at) - slot] -=
          static_cast<std::uint32_t>(map_->patches().value(mark, {at, first.sheet}));
    });
  }
  const float unit = layer.unit;
  const float cap = layer.cap;
  for (std::size_t k = 0; k < Count; ++k) {
    values[k] = std::min(
        std::max(static_cast<float>(static_cast<std::int32_t>(sums[k])) * unit, -cap), cap);
  }
  if (planes.decay_page == none) return;
  const float* remembered = &layer.decay_pages[planes.decay_page].values[slot];
  for (std::size_t k = 0; k < Count; ++k) {
    const float decayed = remembered[k] * unit;
    values[k] = std::fabs(decayed) > std::fabs(values[k]) ? decayed : values[k];
  }
}

template <std::size_t Count>
std::size_t Reading::evaluate(std::size_t index, std::uint32_t page, Cell first, float ahead,
                              Values<Count>& total) const {
  total.fill(0);
  Values<Count> operand;
  for (; index < terms_.size(); ++index) {
    const Blend::Term& term = terms_[index];
    if (term.layer) {
      read_layer(term.layer.index, page, first, ahead, operand);
      apply(term, operand, total);
    } else if (term.op == BlendOp::bracket) {
      index = evaluate(index + 1, page, first, ahead, operand);
      apply(terms_[index], operand, total);
    } else if (takes_operand(term.op)) {
      break;
    } else {
      apply(term, total);
    }
  }
  return index;
}

float Reading::at(std::uint32_t page, Cell cell, float ahead) const {
  Values<1> value;
  evaluate(0, page, cell, ahead, value);
  return value[0];
}

void Reading::read_page(std::uint32_t page, Cell corner, float ahead, PageValues& values) const {
  evaluate(0, page, corner, ahead, values);
}

Result<Reading> open_reading(const Map& map, const Blend& blend, const ReadOptions& options,
                             Terms& terms) {
  const auto [first, count] = Map::terms_of(blend);
  if (count > Blend::max_terms) {
    return fail(ErrorCode::limit, "the blend has %u terms, but may have %u", count,
                Blend::max_terms);
  }
  for (auto source = options.ignore.begin(); source != options.ignore.end(); ++source) {
    if (!map.contains(*source)) return map.check(*source).error();
    if (std::find(options.ignore.begin(), source, *source) == source) continue;
    return fail(ErrorCode::invalid_argument, "source %u is listed twice in ignore", source->index);
  }
  Check check;
  check.within("the time ahead", options.ahead, 0, InfluenceMap::max_seconds);
  if (check.failed()) return check.error();
  if (const Status status = resolve(map, {first, count}, options, terms); !status)
    return status.error();
  return Reading(map, {terms.begin(), terms.end()}, options.ignore);
}

}  // namespace throng::influence
