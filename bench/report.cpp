#include "report.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <fstream>

namespace throng::bench {
namespace {

constexpr std::string_view figure_format = "{:<10}{:<54}{:>11}{:>10}  {}\n";

std::string value_text(const Figure& figure) {
  if (figure.target.kind == Target::Kind::yes) return figure.value != 0 ? "yes" : "no";
  if (std::isinf(figure.value)) return "not reached";
  return fmt::format("{:.{}f}", figure.value, figure.value < 100 ? 2 : 0);
}

struct Verdict {
  std::string target;
  std::string_view word;
};

Verdict judge(const Figure& figure) {
  const double bound = figure.target.bound;
  const auto word = [](bool met) { return met ? "met" : "MISSED"; };
  switch (figure.target.kind) {
    case Target::Kind::at_least:
      return {fmt::format(">= {}", bound), word(figure.value >= bound)};
    case Target::Kind::at_most:
      return {fmt::format("<= {}", bound), word(figure.value <= bound)};
    case Target::Kind::under:
      return {fmt::format("< {}", bound), word(figure.value < bound)};
    case Target::Kind::yes:
      return {"yes", word(figure.value != 0)};
    case Target::Kind::none:
      break;
  }
  return {};
}

}  // namespace

void Report::add(const Run& run) {
  if (runs_.empty()) {
    fmt::print("{:<10}{:<22}{:>8}{:>13}{:>10}{:>12}{:>10}{:>8}\n", "benchmark", "engine", "agents",
               "ns an agent", "mean ms", "slowest ms", "gained m", "left m");
  }
  runs_.push_back(run);
  fmt::print("{:<10}{:<22}{:>8}{:>13.0f}{:>10.2f}{:>12.2f}{:>10.1f}{:>8.1f}\n", run.benchmark,
             run.engine, run.agents, run.agent_ns(), run.mean_ms, run.slowest_ms, run.gained,
             run.left);
  std::fflush(stdout);
}

void Report::print_figures() const {
  if (figures_.empty()) return;
  fmt::print("\n");
  fmt::print(figure_format, "benchmark", "figure", "measured", "target", "");
  for (const Figure& figure : figures_) {
    const Verdict verdict = judge(figure);
    fmt::print(figure_format, figure.benchmark, figure.name, value_text(figure), verdict.target,
               verdict.word);
  }
}

Status Report::write_csv(const std::string& path) const {
  std::ofstream file(path);
  file << "benchmark,engine,agents,measure,value,target\n";
  for (const Run& run : runs_) {
    const auto row = [&](std::string_view measure, double value) {
      file << fmt::format("{},{},{},{},{:g},\n", run.benchmark, run.engine, run.agents, measure,
                          value);
    };
    row("agent_ns", run.agent_ns());
    row("mean_ms", run.mean_ms);
    row("slowest_ms", run.slowest_ms);
    row("gained_m", run.gained);
    row("left_m", run.left);
  }
  for (const Figure& figure : figures_) {
    file << fmt::format("{},,,\"{}\",{:g},{}\n", figure.benchmark, figure.name, figure.value,
                        judge(figure).target);
  }
  file.close();
  if (!file) return Error{ErrorCode::file, "cannot write " + path};
  return {};
}

void print_phases(std::span<const PhaseTime> phases, double agent_ticks) {
  if (phases.empty()) return;
  fmt::print("{:<10}  ns an agent:", "");
  for (const PhaseTime& phase : phases) {
    fmt::print(" {} {:.0f}", phase.name, phase.milliseconds * 1e6 / agent_ticks);
  }
  fmt::print("\n");
}

}  // namespace throng::bench
