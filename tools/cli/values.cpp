#include "values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace throng::cli {
namespace {

Error bad_value(std::string cause) { return {ErrorCode::invalid_argument, std::move(cause)}; }

}  // namespace

Result<double> read_number(std::string_view typed, double low, double high) {
  const char* const end = typed.data() + typed.size();
  double number = 0;
  const auto [stop, fault] =
      std::from_chars(typed.data() + (typed.starts_with('+') ? 1 : 0), end, number);
  if (fault == std::errc::invalid_argument || stop != end) {
    const bool has_comma = typed.find(',') != std::string_view::npos;
    return bad_value(fmt::format("\"{}\" is not a number{}", typed,
                                 has_comma ? "; write it with no comma, like 1000 or 0.4" : ""));
  }
  if (fault == std::errc{} && number >= low && number <= high) return number;
  return bad_value(fmt::format("{} is not from {:.10g} to {:.10g}", typed, low, high));
}

Result<double> read_whole_number(std::string_view typed, double low, double high) {
  Result<double> number = read_number(typed, low, high);
  if (!number || *number == std::floor(*number)) return number;
  return bad_value(fmt::format("{} is not a whole number", typed));
}

Result<Bounds> read_box(std::string_view typed) {
  std::array<float, 6> numbers{};
  if (std::ranges::count(typed, ',') + 1 != std::ssize(numbers)) {
    return bad_value("it takes six numbers, like -9,0,-9,9,5,9");
  }
  for (float& target : numbers) {
    const std::string_view word = typed.substr(0, typed.find(','));
    const Result<double> number = read_number(word, -max_coordinate, max_coordinate);
    if (!number) return number.error();
    target = static_cast<float>(*number);
    typed.remove_prefix(std::min(typed.find_first_not_of(' ', word.size() + 1), typed.size()));
  }
  const Bounds box{{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
  if (box.low.x < box.high.x && box.low.y <= box.high.y && box.low.z < box.high.z) return box;
  return bad_value("it takes a box's lowest corner and then its highest");
}

std::string fault_of_text(const std::string& typed) {
  return typed.starts_with("--") ? "its value is missing before " + typed : "";
}

std::string fault_of_file_name(const std::string& typed) {
  if (typed.empty()) return "the file's name is empty";
  if (typed == "-") return "\"-\" does not stand for a stream here; give a file's name";
  if (!typed.starts_with('-')) return {};
  return fmt::format("the file's name is missing before {0}; a file of that name is ./{0}", typed);
}

}  // namespace throng::cli
