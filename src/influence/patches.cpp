#include "influence/patches.hpp"

#include "base/parallel.hpp"

namespace throng::influence {

namespace {

constexpr std::size_t margin = page_side;
/// With two buckets for each patch, most look-ups read only the patch that they want.
constexpr std::uint32_t buckets_for_a_patch = 2;
/// `trim` looks at this many bytes for each that is made, so garbage is a fraction of the cache.
constexpr std::int64_t trim_pace = 4;
/// Unused patches on the routes of sources may take this many bytes more than the used ones: a
/// stamp of the usual size at every cell of a level.
constexpr std::size_t route_bytes = std::size_t{64} << 20;
/// Others stay while the unused take less than this many times the bytes of the used. That serves a
/// host which removes its sources and adds them again, or whose stamps take turns.
constexpr std::size_t unused_for_each_used = 4;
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
    : buckets_(memory), patches_(memory), values_(memory), pending_(memory), floods_(memory) {}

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

std::uint32_t Patches::find_current(const Patch::Key& key, const ColumnSummary& found) {
  const std::uint32_t patch = find(key);
  if (patch == none || patches_[patch].renewal >= found.renewal) return patch;
  // The sources that reach a changed column lose their marks before it is rasterised again.
  drop(patch);
  return none;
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
  last_template_ = find(key);
  if (last_template_ != none) return last_template_;
  last_template_ = add(key, brush.reach(form), 1);
  Patch& patch = patches_[last_template_];
  patch.used_sheets = 1;
  std::int16_t* next = patch.values;
  Window::around({}, patch.reach).each([&](Coord offset) {
    *next++ = brush.value(form, offset, 0);
  });
  return last_template_;
}

std::uint32_t Patches::add(const Patch::Key& key, std::int32_t reach, std::uint32_t sheets) {
  if (first_free_ == none) {
    first_free_ = patches_.append();
    while (buckets_.size() < std::size_t{patches_.size()} * buckets_for_a_patch) add_bucket();
  }
  const std::uint32_t index = std::exchange(first_free_, patches_[first_free_].next);
  Patch& patch = patches_[index];
  patch = {.reach = reach, .sheets = sheets, .key = key};
  patch.run = values_.take(patch.size() + 2 * margin);
  patch.values = &values_[patch.run + margin];
  link(index);
  bytes_ += bytes_of(patch);
  trim_credit_ += trim_pace * static_cast<std::int64_t>(bytes_of(patch));
  return index;
}

void Patches::drop(std::uint32_t index) {
  Patch& patch = patches_[index];
  THRONG_ASSERT(patch.values != nullptr && patch.users == 0);
  std::uint32_t* from = &bucket_of(patch.key);
  while (*from != index) from = &patches_[*from].next;
  *from = patch.next;
  values_.give_back(patch.run, patch.size() + 2 * margin);
  bytes_ -= bytes_of(patch);
  patch = {.next = std::exchange(first_free_, index)};
  if (last_template_ == index) last_template_ = none;
}

std::uint32_t& Patches::bucket_of(const Patch::Key& key) {
  const std::size_t span = std::bit_ceil(buckets_.size());
  const auto bucket = static_cast<std::size_t>(key.hash() & (span - 1));
  return buckets_[bucket < buckets_.size() ? bucket : bucket - span / 2];
}

std::uint32_t Patches::find(const Patch::Key& key) {
  std::uint32_t index = buckets_.empty() ? none : bucket_of(key);
  while (index != none && patches_[index].key != key) index = patches_[index].next;
  return index;
}

void Patches::link(std::uint32_t index) {
  patches_[index].next = std::exchange(bucket_of(patches_[index].key), index);
}

void Patches::add_bucket() {
  const std::size_t split = buckets_.size() - std::bit_floor(buckets_.size());
  buckets_.push_back(none);
  for (std::uint32_t index = std::exchange(buckets_[split], none); index != none;) {
    link(std::exchange(index, patches_[index].next));
  }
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
      patch.used_sheets =
          floods_[job].run(ground, pending_[index].job, {patch.values, patch.size()});
    }
  });
  pending_.clear();
}

std::int32_t Patches::value(Mark mark, Cell cell) const {
  if (!mark) return 0;
  const Patch& patch = patches_[mark.patch];
  const Window window = Window::around(mark.at, patch.reach);
  if (!window.holds(cell.at) || cell.sheet >= patch.sheets) return 0;
  return patch.values[std::size_t{cell.sheet} * window.area() + window.index_of(cell.at)];
}

bool Patches::is_worth_keeping(const Patch& patch, const Brushes& brushes) const {
  if (patch.users > 0) return true;
  const std::size_t unused = bytes_ - used_bytes_;
  return (patch.is_on_route || unused < unused_for_each_used * used_bytes_) &&
         unused < used_bytes_ + route_bytes && brushes.is_in_use(patch.key.brush);
}

void Patches::trim(const Brushes& brushes) {
  THRONG_ASSERT(pending_.empty());
  for (std::uint32_t left = patches_.size(); left > 0 && trim_credit_ > 0; --left) {
    if (++trim_cursor_ >= patches_.size()) trim_cursor_ = 0;
    const Patch& patch = patches_[trim_cursor_];
    trim_credit_ -= static_cast<std::int64_t>(bytes_of(patch));
    if (patch.values != nullptr && !is_worth_keeping(patch, brushes)) drop(trim_cursor_);
  }
  trim_credit_ = std::min<std::int64_t>(trim_credit_, 0);
}

void Patches::drop_those_by_sight() {
  for (std::uint32_t index = 0; index < patches_.size(); ++index) {
    if (patches_[index].by_sight) drop(index);
  }
}

}  // namespace throng::influence
