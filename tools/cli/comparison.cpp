#include "comparison.hpp"

#include <fmt/format.h>

#include <optional>

namespace throng::cli {
namespace {

constexpr std::uint32_t comparison_version = 1;

/// None for a scene with no ticks.
std::optional<double> speedup(const Comparison& comparison) {
  if (comparison.throng.mean_ms == 0) return {};
  return comparison.detour_crowd.mean_ms / comparison.throng.mean_ms;
}

std::string seconds_or_never(std::optional<double> seconds) {
  return seconds ? fmt::format("{:.1f} s", *seconds) : "never";
}

/// As the value of a key in the outer object.
std::string nested_json(const io::Metrics& metrics) {
  std::string nested;
  for (const char letter : io::to_json(metrics)) {
    nested += letter;
    if (letter == '\n') nested += "  ";
  }
  return nested.substr(0, nested.rfind('\n'));
}

}  // namespace

io::ReplayTotals to_totals(const Comparison& comparison) {
  const io::Metrics& ours = comparison.throng;
  io::ReplayTotals totals{.notes = {"DetourCrowd has the settings of Recast's demo."}};
  totals.notes.insert(totals.notes.end(), comparison.notes.begin(), comparison.notes.end());
  const auto line = [&](const char* name, const std::string& left, const std::string& right) {
    totals.rows.push_back({name, {left, right}});
  };
  const auto row = [&](const char* name, const auto& cell) {
    line(name, cell(ours), cell(comparison.detour_crowd));
  };
  using Side = const io::Metrics&;
  if (ours.travellers > 0) {
    row("arrived",
        [](Side side) { return fmt::format("{} of {}", side.arrived, side.travellers); });
    row("half arrived after",
        [](Side side) { return seconds_or_never(side.half_arrived_seconds); });
    row("all arrived after", [](Side side) { return seconds_or_never(side.all_arrived_seconds); });
  }
  row("agents overlapping",
      [](Side side) { return fmt::format("{:.2f} %", side.overlapping_percent); });
  row("deepest overlap", [](Side side) { return fmt::format("{:.0f} %", side.deepest_percent); });
  row("mean step", [](Side side) { return fmt::format("{:.3f} ms", side.mean_ms); });
  row("slowest step", [](Side side) { return fmt::format("{:.3f} ms", side.max_ms); });
  if (const std::optional<double> ratio = speedup(comparison)) {
    line("speed-up", fmt::format("{:.3g} x", *ratio), "1 x");
  }
  if (comparison.threads > 1) line("threads", std::to_string(comparison.threads), "1");
  return totals;
}

std::string to_table(const Comparison& comparison) {
  const io::Metrics& ours = comparison.throng;
  std::string table =
      fmt::format("{} {} for {:g} s in {} ticks\n\n", ours.agents,
                  ours.agents == 1 ? "agent" : "agents", comparison.seconds, ours.ticks());
  const auto line = [&](const std::string& name, const std::vector<std::string>& cells) {
    table += fmt::format("{:<20}{:>16}{:>16}\n", name, cells[0], cells[1]);
  };
  const io::ReplayTotals totals = to_totals(comparison);
  line("", {"Throng", "DetourCrowd"});
  for (const auto& [name, cells] : totals.rows) line(name, cells);
  return fmt::format("{}\n{}\n", table, fmt::join(totals.notes, "\n- "));
}

std::string to_json(const Comparison& comparison) {
  const std::optional<double> ratio = speedup(comparison);
  // The notes are plain ASCII, for which fmt's quoting is JSON's.
  return fmt::format(R"({{
  "version": {},
  "threads": {},
  "speedup": {},
  "throng": {},
  "detour_crowd": {},
  "notes": [{:?}]
}}
)",
                     comparison_version, comparison.threads,
                     ratio ? fmt::format("{:.6g}", *ratio) : "null", nested_json(comparison.throng),
                     nested_json(comparison.detour_crowd), fmt::join(comparison.notes, ", "));
}

}  // namespace throng::cli
