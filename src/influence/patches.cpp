#include "influence/patches.hpp"

#include "base/parallel.hpp"

namespace throng::influence {

namespace {

constexpr std::size_t padding = page_side;
/// A job gets at least this many floods, each of some microseconds, to be worth waking a thread.
constexpr std::uint32_t floods_in_a_job = 8;
/// Each job keeps working memory of its own.
constexpr std::uint32_t most_flood_jobs = 16;

/// Whether every move is free in these squares, whose columns have at most one sheet.
bool is_open(const Ground& ground, const Window& window) {
  bool open = true;
  window.columns().each([&](Coord at) {
    const Column& column = *ground.find(at);
    open = open && column.sheets == 1;
    if (!open || column.open) return;
    const Page& page = ground.page(column.first_page);
    window.within(Window::of_column(at)).each([&](Coord square) {
      open &= page.moves[slot_of(square)] == all_moves;
    });
  });
  return open;
}

}  // namespace

Patches::Patches(const Allocator& memory)
    : index_(memory), patches_(memory), values_(memory), pending_(memory), floods_(memory) {}

Mark Patches::look_up(Ground& ground, const Brush& brush, Form form, Cell source) {
  const std::int32_t reach = brush.reach(form);
  const Window window = Window::around(source.at, reach);
  // With a border of one square rasterised too, no read next to a value depends on what else is in
  // the cache.
  const ColumnSummary found = ground.summarise(window.grown().columns());
  // A ray can meet a wall too small to separate any cells, so sight is always worked out.
  const bool plain = brush.spread != Spread::sight && found.sheets == 1;
  if (plain && (found.open || (brush.spread == Spread::straight && found.one_storey))) {
    return {source.at, template_for(brush, form)};
  }
  const std::uint32_t patch = find_current({brush.key, source, form}, found);
  if (patch != none) return {source.at, patch};
  if (plain && is_open(ground, window)) return {source.at, template_for(brush, form)};
  return add_flood({&brush, form, source, window, found.sheets}, found);
}

Mark Patches::mark_from_perch(Ground& ground, const Brush& brush, Form form, Coord at,
                              nav::PolyIndex perch) {
  const Window window = Window::around(at, brush.reach(form));
  const ColumnSummary found = ground.summarise(window.grown().columns());
  if (found.sheets == 0) return {};
  const std::uint32_t patch = find_current({brush.key, {at, 0}, form, perch}, found);
  if (patch != none) return {at, patch};
  return add_flood({&brush, form, {at, 0}, window, found.sheets, perch}, found);
}

std::uint32_t Patches::find_current(const Patch::Key& key, const ColumnSummary& found) const {
  const std::uint32_t patch = index_.find(key);
  return patch != none && patches_[patch].renewal >= found.renewal ? patch : none;
}

Mark Patches::add_flood(const Flood::Job& job, const ColumnSummary& found) {
  const std::uint32_t patch = add({job.brush->key, job.source, job.form, job.perch},
                                  job.brush->reach(job.form), job.sheets);
  patches_[patch].renewal = found.renewal;
  patches_[patch].by_sight = job.brush->spread == Spread::sight;
  pending_.push_back({job, patch});
  return {job.source.at, patch};
}

std::uint32_t Patches::template_for(const Brush& brush, Form form) {
  if (is_last_template(brush, form)) return last_template_;
  const Patch::Key key{brush.key, {}, form};
  last_template_ = index_.find(key);
  if (last_template_ != none) return last_template_;
  last_template_ = add(key, brush.reach(form), 1);
  Patch& patch = patches_[last_template_];
  patch.used_sheets = 1;
  std::size_t at = patch.first_value;
  Window::around({}, patch.reach).each([&](Coord offset) {
    values_[at++] = brush.value(form, offset, 0);
  });
  return last_template_;
}

std::uint32_t Patches::add(const Patch::Key& key, std::int32_t reach, std::uint32_t sheets) {
  const std::size_t first = values_.empty() ? padding : values_.size() - padding;
  patches_.push_back({.first_value = first, .reach = reach, .sheets = sheets, .key = key});
  values_.resize(first + patches_.back().size() + padding);
  index_.insert_or_assign(key, count() - 1);
  return count() - 1;
}

void Patches::finish(const Ground& ground, const Tasks& tasks) {
  if (pending_.empty()) return;
  const std::uint32_t wanted =
      tasks.parallel_for != nullptr ? count_of(pending_) / floods_in_a_job : 1;
  const std::uint32_t jobs = std::clamp(wanted, 1U, most_flood_jobs);
  while (floods_.size() < jobs) floods_.emplace_back(floods_.get_allocator().hook());
  for (std::uint32_t index = 0; index < pending_.size(); ++index) {
    floods_[index % jobs].prepare(pending_[index].job);
  }
  run_jobs(tasks, jobs, [&](std::uint32_t job) {
    for (std::uint32_t index = job; index < pending_.size(); index += jobs) {
      Patch& patch = patches_[pending_[index].patch];
      patch.used_sheets = floods_[job].run(
          ground, pending_[index].job, std::span(values_).subspan(patch.first_value, patch.size()));
    }
  });
  pending_.clear();
}

std::int32_t Patches::value(Mark mark, Cell cell) const {
  if (!mark) return 0;
  const Patch& patch = patches_[mark.patch];
  const Window window = Window::around(mark.at, patch.reach);
  if (!window.holds(cell.at) || cell.sheet >= patch.sheets) return 0;
  return values_[patch.first_value + std::size_t{cell.sheet} * window.area() +
                 window.index_of(cell.at)];
}

void Patches::close_gaps() {
  index_.clear();
  last_template_ = none;
  std::size_t end = padding;
  for (std::uint32_t index = 0; index < count(); ++index) {
    Patch& patch = patches_[index];
    if (patch.first_value != end) {
      std::copy_n(values_.data() + patch.first_value, patch.size(), values_.data() + end);
    }
    patch.first_value = end;
    end += patch.size();
    index_.insert_or_assign(patch.key, index);
  }
  // A new patch starts in the padding, and a flood writes only the values that are not zero.
  values_.resize(end);
  values_.resize(end + padding);
}

}  // namespace throng::influence
