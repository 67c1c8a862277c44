#include "summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "terminal.hpp"

namespace throng::cli {
namespace {

/// Said of a traveller that has not arrived.
const char* excuse(AgentState state) {
  switch (state) {
    case AgentState::idle:
      return "idle";
    case AgentState::planning:
      return "planning";
    case AgentState::moving:
      return "still moving";
    case AgentState::waiting:
      return "waiting";
    case AgentState::on_link:
      return "on a link";
    case AgentState::arrived:
      return "settled further out";
    case AgentState::nearest:
      return "stopped short";
    case AgentState::blocked:
      return "blocked";
    case AgentState::off_mesh:
      return "off the mesh";
    case AgentState::paused:
      return "paused";
    case AgentState::knocked_back:
      return "knocked back";
    case AgentState::leash_spent:
      return "at the end of a leash";
  }
  return "in another state";
}

std::string excuses(const io::Metrics& metrics) {
  std::vector<std::string> counts;
  counts.reserve(metrics.not_arrived.size());
  for (const auto& [state, count] : metrics.not_arrived) {
    counts.push_back(fmt::format("{} {}", count, excuse(state)));
  }
  return counts.empty() ? "" : fmt::format("; {}", fmt::join(counts, ", "));
}

/// Like `3 door ("gate")`. The culprit is named if all have the same.
std::string held_for(const std::string& reason, const std::vector<const io::HeldAgent*>& held) {
  const std::optional<io::Culprit>& by = held.front()->by;
  std::string count = fmt::format("{} {}", held.size(), reason);
  const auto blames_same = [&](const io::HeldAgent* one) { return one->by == by; };
  if (!by || !std::ranges::all_of(held, blames_same)) return count;
  if (by->name.empty()) return fmt::format("{} (index {})", count, by->index);
  return fmt::format("{} (\"{}\")", count, printable(by->name));
}

std::string held_line(const io::Metrics& metrics) {
  if (metrics.held.empty()) return {};
  std::map<std::string, std::vector<const io::HeldAgent*>> by_reason;
  for (const io::HeldAgent& held : metrics.held) by_reason[held.reason].push_back(&held);
  std::vector<std::string> counts;
  counts.reserve(by_reason.size());
  for (const auto& [reason, held] : by_reason) counts.push_back(held_for(reason, held));
  return fmt::format("held     {}; {}\n", metrics.held.size(), fmt::join(counts, ", "));
}

}  // namespace

std::string summary(const io::Metrics& metrics, double tick_rate, std::uint32_t threads) {
  std::string text = fmt::format(
      "played   {} {} for {:g} s in {} ticks{}\n", metrics.agents,
      metrics.agents == 1 ? "agent" : "agents", metrics.ticks() / tick_rate, metrics.ticks(),
      metrics.first_tick > 0 ? fmt::format(", from tick {}", metrics.first_tick) : "");
  text +=
      fmt::format("arrived  {} of {}{}\n", metrics.arrived, metrics.travellers, excuses(metrics));
  text += held_line(metrics);
  text += fmt::format("overlap  {:.2f} % of agents; the deepest is {:.0f} % of two radii\n",
                      metrics.overlapping_percent, metrics.deepest_percent);
  text +=
      fmt::format("step     {:.3f} ms on average and {:.3f} at most, on {} {}\n", metrics.mean_ms,
                  metrics.max_ms, threads, threads == 1 ? "thread" : "threads");
  return text;
}

}  // namespace throng::cli
