// One source serves a single cell and rows of them, so that both give the same bits. The compiler
// turns its loops into vector instructions, once for each instruction set.
#include "influence/reading.hpp"

#include <algorithm>

#include "influence/decay.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "influence/reading.cpp"
#include <hwy/foreach_target.h>  // It must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::influence::HWY_NAMESPACE {

/// Reads at most `Most` cells in a row of one page's slots.
template <std::size_t Most>
class Evaluation {
 public:
  Evaluation(const Reading& reading, std::uint32_t page, Cell first, std::size_t rows)
      : reading_(reading), map_(reading.map()), page_(page), first_(first), rows_(rows) {}

  /// Works out terms up to the end of their bracket. Returns the term that ends it.
  std::size_t evaluate(std::size_t index, float ahead, float* HWY_RESTRICT total) const {
    const std::span<const Blend::Term> terms = reading_.terms();
    std::array<float, Most> operand;
    // Most formulas start with a layer as it is.
    if (index < terms.size() && terms[index].layer && terms[index].op == BlendOp::plus &&
        terms[index].weight == 1 && terms[index].offset == 0) {
      read_layer(terms[index++].layer.index, ahead, total);
    } else {
      std::fill_n(total, count(), 0.0F);
    }
    for (; index < terms.size(); ++index) {
      const Blend::Term& term = terms[index];
      if (term.layer) {
        read_layer(term.layer.index, ahead, operand.data());
        combine(term, operand.data(), total);
      } else if (term.op == BlendOp::bracket) {
        index = evaluate(index + 1, ahead, operand.data());
        combine(terms[index], operand.data(), total);
      } else if (takes_operand(term.op)) {
        break;
      } else {
        change(term, total);
      }
    }
    return index;
  }

 private:
  std::size_t count() const { return Most == 1 ? 1 : rows_ * page_side; }

  static float clamp(float value, float low, float high) {
    const float raised = value < low ? low : value;
    return raised > high ? high : raised;
  }

  template <BlendOp Op>
  void combine_by(float weight, float offset, const float* HWY_RESTRICT operand,
                  float* HWY_RESTRICT total) const {
    for (std::size_t k = 0, end = count(); k < end; ++k) {
      const float a = total[k];
      const float b = offset + weight * operand[k];
      // A long product could otherwise overflow.
      if constexpr (Op == BlendOp::plus) total[k] = clamp(a + b, -huge, huge);
      if constexpr (Op == BlendOp::times) total[k] = clamp(a * b, -huge, huge);
      if constexpr (Op == BlendOp::minimum) total[k] = clamp(b < a ? b : a, -huge, huge);
      if constexpr (Op == BlendOp::maximum) total[k] = clamp(b > a ? b : a, -huge, huge);
    }
  }

  void combine(const Blend::Term& term, const float* operand, float* total) const {
    switch (term.op) {
      case BlendOp::times:
        return combine_by<BlendOp::times>(term.weight, term.offset, operand, total);
      case BlendOp::minimum:
        return combine_by<BlendOp::minimum>(term.weight, term.offset, operand, total);
      case BlendOp::maximum:
        return combine_by<BlendOp::maximum>(term.weight, term.offset, operand, total);
      default:
        return combine_by<BlendOp::plus>(term.weight, term.offset, operand, total);
    }
  }

  /// For a term with no operand.
  void change(const Blend::Term term, float* total) const {
    for (float& value : std::span(total, count())) {
      if (term.op == BlendOp::absolute) value = std::fabs(value);
      if (term.op == BlendOp::clamp) value = clamp(value, term.offset, term.weight);
      if (term.op == BlendOp::normalise) value = clamp(value / term.weight, -huge, huge);
    }
  }

  void read_layer(std::uint32_t index, float ahead, float* HWY_RESTRICT values) const {
    const Layer& layer = map_.layer(index);
    const Planes planes = layer.planes_of(page_);
    read_moment(index, planes, ahead == Reading::soon ? 0 : ahead, values);
    if (ahead != Reading::soon || planes.first_slice == 0) return;
    std::array<float, Most> later;
    for (std::uint32_t slice = 1; slice < layer.slices(); ++slice) {
      read_moment(index, planes, static_cast<float>(slice) * layer.slice_period(), later.data());
      for (std::size_t k = 0, end = count(); k < end; ++k)
        values[k] = later[k] > values[k] ? later[k] : values[k];
    }
  }

  void read_moment(std::uint32_t index, const Planes& planes, float ahead,
                   float* HWY_RESTRICT values) const {
    if (planes == Planes{}) return static_cast<void>(std::fill_n(values, count(), 0.0F));
    const Layer& layer = map_.layer(index);
    const std::uint32_t slot = slot_of(first_.at);
    const std::uint32_t slice = ahead > 0 ? layer.slice_at(ahead) : 0;
    const std::uint32_t* standing = &map_.canvas().plane(planes.standing).sums[slot];
    const std::uint32_t* passing =
        &map_.canvas().plane(ahead == Reading::lasting ? 0 : planes.first_slice + slice).sums[slot];
    std::array<std::uint32_t, Most> rest;
    if (!reading_.ignored().empty()) {
      std::copy_n(passing, count(), rest.data());
      take_ignored(index, slice, ahead == Reading::lasting, rest.data());
      passing = rest.data();
    }
    const float unit = layer.unit;
    const float cap = layer.cap;
    for (std::size_t k = 0, end = count(); k < end; ++k) {
      values[k] =
          clamp(static_cast<float>(static_cast<std::int32_t>(standing[k] + passing[k])) * unit,
                -cap, cap);
    }
    if (planes.decay_page == none) return;
    const Remembered remembered(layer, layer.decay_pages[planes.decay_page]);
    for (std::size_t k = 0, end = count(); k < end; ++k) {
      const float decayed = remembered[slot + k] * unit;
      values[k] = std::fabs(decayed) > std::fabs(values[k]) ? decayed : values[k];
    }
  }

  void take_ignored(std::uint32_t layer, std::uint32_t slice, bool only_standing,
                    std::uint32_t* sums) const {
    const Coord last = coord_in(column_of(first_.at),
                                slot_of(first_.at) + static_cast<std::uint32_t>(count()) - 1);
    for (const SourceId source : reading_.ignored()) {
      const SourceMarks& placed = map_.marks_of(source.index);
      const Mark mark = placed.at_slice(slice);
      if (!mark || map_.state().sources[source.index].layer != layer ||
          (only_standing && !placed.standing))
        continue;
      Window{first_.at, last}
          .within(Window::around(mark.at, map_.patches()[mark.patch].reach))
          .each([&](Coord at) {
            sums[slot_of(at) - slot_of(first_.at)] -=
                static_cast<std::uint32_t>(map_.patches().value(mark, {at, first_.sheet}));
          });
    }
  }

  const Reading& reading_;
  const Map& map_;
  std::uint32_t page_;
  Cell first_;
  std::size_t rows_;
};

void evaluate_rows(const Reading& reading, std::uint32_t page, Cell first, std::size_t rows,
                   float ahead, float* values) {
  Evaluation<page_cells>(reading, page, first, rows).evaluate(0, ahead, values);
}

}  // namespace throng::influence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::influence {

HWY_EXPORT(evaluate_rows);

float Reading::at(std::uint32_t page, Cell cell, float ahead) const {
  float value = 0;
  HWY_STATIC_DISPATCH(Evaluation)<1>(*this, page, cell, 1).evaluate(0, ahead, &value);
  return value;
}

void Reading::read_rows(std::uint32_t page, Cell first, std::size_t rows, float ahead,
                        float* values) const {
  THRONG_ASSERT(slot_of(first.at) % page_side == 0 &&
                slot_of(first.at) + rows * page_side <= page_cells);
  HWY_DYNAMIC_DISPATCH(evaluate_rows)(*this, page, first, rows, ahead, values);
}

}  // namespace throng::influence
#endif
