#include "crowd/space/watchers.hpp"

#include "base/bounded.hpp"
#include "crowd/space/sight.hpp"

namespace throng::sim {

namespace {

// Seconds between an agent's looks. A person takes about as long to react.
constexpr float look_period = 0.2F;
// Without a wider range to lose them in, those at the edge would come and go.
constexpr float default_lose_ratio = 1.2F;
// Room for this many is set aside, so that the usual step allocates nothing.
constexpr std::size_t usual_noticed = 4;

/// One watcher's turn.
class Look {
 public:
  Look(Space& space, const influence::Terrain& terrain, Watcher& watcher)
      : space_(space),
        terrain_(terrain),
        store_(space.store),
        agent_(store_.agent(watcher.handle)),
        options_(watcher.settings.options),
        noticed_(watcher.noticed) {}

  void lose_the_gone() {
    const float range =
        options_.lose_range > 0 ? options_.lose_range : default_lose_ratio * options_.range;
    const float elapsed = std::max(look_period, store_.clock.dt);
    std::size_t kept = 0;
    for (Noticed one : noticed_) {
      const HotAgent* other = store_.contains(one.agent) ? &store_.agent(one.agent.index) : nullptr;
      const bool is_near = other != nullptr && is_sought(*other, range);
      one.unseen_for = is_near && is_in_view(*other) ? 0 : one.unseen_for + elapsed;
      if (is_near && one.unseen_for <= options_.memory) {
        noticed_[kept++] = one;
      } else {
        store_.report_of(agent_, EventType::lost_track, one.agent);
      }
    }
    noticed_.resize(kept);
  }

  void notice_the_new() {
    if (!agent_.on_floor()) return;
    const ProximityGrid& grid = space_.grid;
    const std::size_t known = noticed_.size();
    ProximityGrid::Runs runs;
    grid.find_runs(agent_.place.at, {options_.range, options_.range}, runs);
    for (const auto [begin, end] : std::span(runs.items).first(runs.count)) {
      // Mostly a run holds nobody of interest, which a loop without branches finds fastest.
      std::uint32_t layers = 0;
      for (std::uint32_t entry = begin; entry < end; ++entry) layers |= grid.layers[entry];
      if ((layers & options_.mask) == 0) continue;
      for (std::uint32_t entry = begin; entry < end; ++entry) consider(entry, known);
    }
    if (noticed_.size() == known) return;

    std::ranges::sort(std::span(noticed_).subspan(known), {}, index_of);
    for (const Noticed& one : std::span(noticed_).subspan(known)) {
      store_.report_of(agent_, EventType::noticed, one.agent);
    }
    std::ranges::sort(noticed_, {}, index_of);
  }

 private:
  static std::uint32_t index_of(const Noticed& one) { return one.agent.index; }

  bool is_sought(const HotAgent& other, float range) const {
    return (other.layers & options_.mask) != 0 &&
           length_squared(other.position() - agent_.position()) <= square(range);
  }

  bool is_in_view(const HotAgent& other) const {
    if (!agent_.on_floor()) return false;
    const Vec2 offset = other.place.at - agent_.place.at;
    if (!is_within_arc(unit_or(offset, agent_.facing), agent_.facing, options_.view_angle)) {
      return false;
    }
    return !options_.needs_sight || sees(terrain_, agent_, other);
  }

  void consider(std::uint32_t entry, std::size_t known) {
    const ProximityGrid& grid = space_.grid;
    if ((grid.layers[entry] & options_.mask) == 0) return;
    const HotAgent& other = store_.hot[grid.index[entry]];
    if (&other == &agent_ || !is_sought(other, options_.range)) return;
    if (std::ranges::binary_search(std::span(noticed_).first(known), other.handle, {}, index_of)) {
      return;
    }
    if (is_in_view(other)) noticed_.push_back({store_.id_of(other)});
  }

  const Space& space_;
  const influence::Terrain& terrain_;
  Store& store_;
  const HotAgent& agent_;
  const WatchOptions& options_;
  Array<Noticed>& noticed_;
};

}  // namespace

Status check_watch(const WatchOptions& options) {
  Check check;
  check.positive("range", options.range)
      .within("view_angle", options.view_angle, 0, widest_arc)
      .not_negative("memory", options.memory);
  if (options.lose_range != 0) {
    check.within("lose_range", options.lose_range, options.range, max_coordinate);
  }
  return check.status();
}

Status Watcher::check() const {
  const auto is_out_of_order = [](const Noticed& a, const Noticed& b) {
    return a.agent.index >= b.agent.index;
  };
  if (std::ranges::adjacent_find(noticed, is_out_of_order) != noticed.end()) {
    return fail(ErrorCode::bad_data, "those whom an agent has noticed are out of sequence");
  }
  Check check;
  for (const Noticed& one : noticed) check.not_negative("a time unseen", one.unseen_for);
  return check.failed() ? check.status() : check_watch(settings.options);
}

Watcher& Watchers::watch(const Store& store, const HotAgent& agent, const WatchOptions& options) {
  if (!table_.has(agent.handle)) {
    Watcher fresh(store.memory);
    fresh.handle = agent.handle;
    table_.put(fresh).noticed.reserve(usual_noticed);
  }
  table_[agent.handle].settings = {options};
  return table_[agent.handle];
}

void Watchers::stop(Store& store, const HotAgent& agent) {
  if (!table_.has(agent.handle)) return;
  for (const Noticed& one : table_[agent.handle].noticed) {
    store.report_of(agent, EventType::lost_track, one.agent);
  }
  forget(agent.handle);
}

void Watchers::look(Space& space, const influence::Terrain& terrain) {
  serve_over(look_period, space.store.clock.dt, table_.size(), cursor_, [&](std::uint32_t index) {
    Look look(space, terrain, table_.all()[index]);
    look.lose_the_gone();
    look.notice_the_new();
  });
}

bool Watchers::is_sound(const Store& store) const {
  const auto is_watcher = [&](const Watcher& one) {
    return one.handle < store.cold.size() && store.is_used(one.handle) && one.check();
  };
  return table_.is_consistent() && std::ranges::all_of(table_.all(), is_watcher) && cursor_ >= 0 &&
         are_finite(cursor_);
}

}  // namespace throng::sim
