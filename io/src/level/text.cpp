#include "level/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "files/input_file.hpp"

namespace throng::io {
namespace {

constexpr std::size_t max_quote = 40;

/// The last is what DOS ends a file with.
bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\x1A'; }

}  // namespace

std::string_view Lines::take() {
  const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
  const std::string_view line(rest_.begin(), std::find_if(rest_.begin(), rest_.end(), ends_line));
  rest_.remove_prefix(line.size());
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
  ++number_;
  text_ = trimmed(line);
  return text_;
}

bool Lines::take_statement(Words& words) {
  words.clear();
  bool goes_on = true;
  while (goes_on && !at_end()) {
    std::string_view line = take();
    line = trimmed(line.substr(0, line.find('#')));
    // A name may end in a backslash too, as a folder's does on Windows.
    const bool is_continued =
        line.ends_with('\\') &&
        (line.size() == 1 || line.find_last_of("0123456789/ \t") == line.size() - 2);
    append_words(line.substr(0, line.size() - (is_continued ? 1 : 0)), words);
    goes_on = words.empty() || is_continued;
  }
  return !words.empty();
}

Error Lines::here(const Error& error) const {
  return at_place(fmt::format("line {}", number_), error);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

void append_words(std::string_view line, Words& words) {
  auto start = std::find_if_not(line.begin(), line.end(), is_blank);
  while (start != line.end()) {
    const auto end = std::find_if(start, line.end(), is_blank);
    words.emplace_back(start, end);
    start = std::find_if_not(end, line.end(), is_blank);
  }
}

Status parse_floats(std::span<const std::string_view> words, std::span<float> numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    double number = 0;
    if (!parse_number(words[i], number) || !(std::fabs(number) <= max_coordinate)) {
      return bad_word(words[i],
                      fmt::format("is not a number like -1.5, within {:g}", max_coordinate));
    }
    numbers[i] = static_cast<float>(number);
  }
  return {};
}

Error bad_word(std::string_view word, const std::string& cause) {
  std::string quote;
  for (const char letter : word.substr(0, max_quote)) {
    const auto code = static_cast<unsigned char>(letter);
    quote += code >= ' ' && code <= '~' ? std::string(1, letter) : fmt::format("\\x{:02X}", code);
  }
  return bad_data(fmt::format("\"{}\" {}", quote, cause));
}

}  // namespace throng::io
