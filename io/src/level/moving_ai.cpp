// The grids of the Moving AI benchmarks (.map), and their lists of trips (.scen).
#include <fmt/core.h>

#include <algorithm>

#include "level/readers.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

/// Most of the public maps are within 1,024.
constexpr std::uint32_t max_grid_side = 8192;
constexpr std::size_t max_trips = 1U << 22;
constexpr std::string_view floor_letters = ".GS";
constexpr std::string_view blocked_letters = "@OTW";

Status read_side(const Words& words, std::uint32_t& side) {
  std::uint64_t number = 0;
  if (!parse_number(words[1], number) || number == 0) {
    return bad_word(words[1], "is not a number of cells");
  }
  side = static_cast<std::uint32_t>(number);
  return check_count(number, max_grid_side, "cells along a side");
}

Status read_header(Lines& lines, Grid& grid) {
  Words words;
  while (lines.take_statement(words) && !(words.size() == 1 && lower_case(words[0]) == "map")) {
    const std::string key = lower_case(words[0]);
    const bool is_side = key == "width" || key == "height";
    if (words.size() != 2 || !(is_side || key == "type")) {
      return bad_word(lines.text(), "is not \"type octile\", \"height N\", \"width N\" or \"map\"");
    }
    if (!is_side) continue;
    Status status = read_side(words, key == "width" ? grid.width : grid.height);
    if (!status) return status;
  }
  if (grid.width > 0 && grid.height > 0) return {};
  return bad_data("the grid needs a height and a width before its cells");
}

Status read_row(std::string_view row, Grid& grid) {
  if (grid.cells.size() == std::size_t{grid.width} * grid.height) {
    return bad_data(fmt::format("the grid has more rows than its height of {}", grid.height));
  }
  for (std::size_t i = 0; i < row.size() && i < grid.width; ++i) {
    const bool is_floor = floor_letters.find(row[i]) != std::string_view::npos;
    if (!is_floor && blocked_letters.find(row[i]) == std::string_view::npos) {
      return bad_word(row.substr(i, 1),
                      fmt::format("in column {} is no cell: floor is one of {} and walls of {}",
                                  i + 1, floor_letters, blocked_letters));
    }
    grid.cells.push_back(is_floor ? 1 : 0);
  }
  if (row.size() == grid.width) return {};
  return bad_data(fmt::format("the row has {} cells, but the width is {}", row.size(), grid.width));
}

/// A table of data writes 3 as 3.0.
std::string_view without_point(std::string_view word) {
  return word.ends_with(".0") ? word.substr(0, word.size() - 2) : word;
}

/// A line is: bucket, map, width, height, start x and y, goal x and y, and length.
class TripReader {
 public:
  explicit TripReader(NamedFiles& files) : files_(files) {}

  Status add(std::string_view line, std::size_t number) {
    constexpr std::size_t fields_after_name = 7;
    Words words;
    append_words(line, words);
    if (words.size() < fields_after_name + 2) {
      return bad_data(
          fmt::format("a trip needs 9 fields between tabs (bucket, map, width, height, "
                      "start x and y, goal x and y, length), but has {}",
                      words.size()));
    }
    // The map's name may have spaces.
    const std::size_t first = words.size() - fields_after_name;
    const std::string_view name(words[1].data(), words[first - 1].data() + words[first - 1].size());
    std::array<std::uint32_t, 6> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const std::string_view word = words[first + i];
      if (!parse_number(without_point(word), numbers[i]))
        return bad_word(word, "is not a number of cells");
    }
    const auto [width, height, start_x, start_y, goal_x, goal_y] = numbers;
    Status status = check_count(level_.trips.size() + 1, max_trips, "trips");
    if (status) status = use_map(name, width, height);
    if (status) status = check_cell("start", start_x, start_y);
    if (status) status = check_cell("goal", goal_x, goal_y);
    if (!status) return status;
    if (is_floor(start_x, start_y) && is_floor(goal_x, goal_y)) {
      level_.trips.push_back({centre(start_x, start_y), centre(goal_x, goal_y)});
    } else if (blocked_count_++ == 0) {
      first_blocked_line_ = number;
    }
    return {};
  }

  Result<Level> finish() && {
    if (map_name_.empty()) return bad_data("the file has no trips, and so names no map");
    if (level_.trips.empty()) return bad_data("every trip starts or ends in a blocked cell");
    if (blocked_count_ > 0) {
      level_.warnings.push_back(
          fmt::format("trips that start or end in a blocked cell are left out: {}, from line {} on",
                      blocked_count_, first_blocked_line_));
    }
    return std::move(level_);
  }

 private:
  static Vec3 centre(std::uint32_t x, std::uint32_t y) {
    return {static_cast<float>(x) + 0.5F, 0, static_cast<float>(y) + 0.5F};
  }

  Status use_map(std::string_view name, std::uint32_t width, std::uint32_t height) {
    if (map_name_.empty()) {
      Result<Level> map = read_named_level(name, {LevelFormat::grid}, files_);
      if (!map) return map.error();
      level_ = std::move(*map);
      map_name_ = name;
    }
    if (name != map_name_) return bad_word(name, "is a second map, but all trips must be on one");
    const Grid& grid = level_.grid;
    if (width == grid.width && height == grid.height) return {};
    return bad_data(fmt::format("the trip is for a map {} wide and {} high, but {} is {} by {}",
                                width, height, name, grid.width, grid.height));
  }

  Status check_cell(const char* role, std::uint32_t x, std::uint32_t y) const {
    if (x < level_.grid.width && y < level_.grid.height) return {};
    return bad_data(fmt::format("the {} ({}, {}) is outside the map", role, x, y));
  }

  bool is_floor(std::uint32_t x, std::uint32_t y) const {
    return level_.grid.cells[std::size_t{y} * level_.grid.width + x] != 0;
  }

  NamedFiles& files_;
  std::string_view map_name_;
  Level level_;
  std::size_t blocked_count_ = 0;
  std::size_t first_blocked_line_ = 0;
};

}  // namespace

Result<Level> read_grid(std::string_view text) {
  Level level;
  Grid& grid = level.grid;
  Lines lines(text);
  Status status = read_header(lines, grid);
  while (status && !lines.at_end()) {
    if (const std::string_view row = lines.take(); !row.empty()) status = read_row(row, grid);
  }
  if (status && grid.cells.size() < std::size_t{grid.width} * grid.height) {
    status = bad_data(fmt::format("the file ends after {} of the grid's {} rows",
                                  grid.cells.size() / grid.width, grid.height));
  }
  if (!status) return lines.here(status.error());
  return level;
}

Result<Level> read_grid_trips(std::string_view text, NamedFiles& files) {
  std::string unquoted(text);
  std::replace(unquoted.begin(), unquoted.end(), '"', ' ');
  Lines lines(unquoted);
  Words words;
  if (!lines.take_statement(words) || words.size() != 2 || lower_case(words[0]) != "version" ||
      without_point(words[1]) != "1") {
    return lines.here(bad_word(lines.text(), "is not \"version 1\", which a .scen starts with"));
  }
  TripReader trips(files);
  while (!lines.at_end()) {
    const std::string_view line = lines.take();
    if (line.empty() || line.starts_with('#')) continue;
    if (Status status = trips.add(line, lines.number()); !status) return lines.here(status.error());
  }
  return std::move(trips).finish();
}

}  // namespace throng::io
