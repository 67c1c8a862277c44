// Lines, words and numbers, for the level formats that are text.
#pragma once

#include <charconv>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/types.hpp"

namespace throng::io {

using Words = std::vector<std::string_view>;

/// A line ends with LF, CRLF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  bool at_end() const { return rest_.empty(); }
  /// The next line, without the blanks around it.
  std::string_view take();
  /// The words of the next line that has any. A # ends a line, and a final backslash joins the
  /// next to it. False at the end of the text.
  bool take_statement(Words& words);
  /// The last line that was taken, whole.
  std::string_view text() const { return text_; }
  /// Its number, from 1.
  std::size_t number() const { return number_; }
  /// The same error, said of that line.
  Error here(const Error& error) const;

 private:
  std::string_view rest_;
  std::string_view text_;
  std::size_t number_ = 0;
};

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
void append_words(std::string_view line, Words& words);

template <class Number>
bool parse_number(std::string_view word, Number& number) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number);
  return fault == std::errc{} && end == word.data() + word.size();
}

/// Fills `numbers` from as many words. Each must be within `max_coordinate`.
Status parse_floats(std::span<const std::string_view> words, std::span<float> numbers);

inline Error bad_data(std::string message) { return {ErrorCode::bad_data, std::move(message)}; }
/// Quotes the start of a word, in a form that is safe to print.
Error bad_word(std::string_view word, const std::string& cause);

}  // namespace throng::io
