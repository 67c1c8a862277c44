// Reads the command line, and runs the benchmarks that it names.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <iterator>
#include <optional>
#include <span>

#include "benchmarks.hpp"

namespace throng::bench {
namespace {

constexpr double longest_run = 3600;  ///< Seconds.

struct Request {
  std::vector<Benchmark> chosen;
  Options options;
  std::string csv_path;
};

bool read_positive(std::string_view text, double most, double& number) {
  const char* const end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end && number > 0 && number <= most;
}

bool choose(std::string_view name, Request& request) {
  const std::span<const Benchmark> all = benchmarks();
  const auto found = std::ranges::find(all, name, &Benchmark::name);
  if (found != all.end()) request.chosen.push_back(*found);
  return found != all.end();
}

std::optional<Request> read_arguments(std::span<char*> arguments) {
  Request request;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view word = arguments[i];
    const bool has_value = i + 1 < arguments.size();
    if (word == "--no-peers") {
      request.options.peers = false;
    } else if (word == "--phases") {
      request.options.phases = true;
    } else if (word == "--seconds" && has_value) {
      if (!read_positive(arguments[++i], longest_run, request.options.seconds)) return std::nullopt;
    } else if (word == "--scale" && has_value) {
      if (!read_positive(arguments[++i], 1, request.options.scale)) return std::nullopt;
    } else if (word == "--csv" && has_value) {
      request.csv_path = arguments[++i];
    } else if (!choose(word, request)) {
      return std::nullopt;
    }
  }
  if (request.chosen.empty()) {
    std::ranges::copy_if(benchmarks(), std::back_inserter(request.chosen),
                         &Benchmark::runs_by_default);
  }
  return request;
}

void print_usage() {
  fmt::print(stderr,
             "usage: throng_bench [OPTIONS] [BENCHMARK...]\n"
             "  --seconds S  simulate this long in each run, up to {}\n"
             "  --scale F    play this share of the agents, above 0 and up to 1\n"
             "  --no-peers   leave DetourCrowd out\n"
             "  --phases     print the time of each phase of Throng's step\n"
             "  --csv FILE   write every run and figure\n"
             "With no benchmark named, it runs all that have no star:\n",
             longest_run);
  for (const Benchmark& benchmark : benchmarks()) {
    fmt::print(stderr, "  {:<13}{}{}\n", benchmark.name, benchmark.summary,
               benchmark.runs_by_default ? "" : " *");
  }
}

Status run(const Request& request) {
  Report report;
  const auto save = [&] {
    return request.csv_path.empty() ? Status{} : report.write_csv(request.csv_path);
  };
  // Saving from the start finds a bad path at once, and an interrupted run keeps what it has.
  if (Status status = save(); !status) return status;
  for (const Benchmark& benchmark : request.chosen) {
    Trial trial(benchmark.name, benchmark.seconds, request.options, report);
    if (const Status status = benchmark.run(trial); !status) {
      return Error{status.error().code,
                   fmt::format("{}: {}", benchmark.name, status.error().message)};
    }
    if (Status status = save(); !status) return status;
  }
  report.print_figures();
  if (request.options.seconds > 0 || request.options.scale < 1) {
    fmt::print("\nThe targets are meant for runs without --seconds and --scale.\n");
  }
  return {};
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
  const auto request = throng::bench::read_arguments({argv + 1, argv + argc});
  if (!request) {
    throng::bench::print_usage();
    return 2;
  }
  const throng::Status status = throng::bench::run(*request);
  if (!status) fmt::print(stderr, "{}\n", status.error().message);
  return status ? 0 : 1;
}
