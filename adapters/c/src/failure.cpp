#include "failure.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>

namespace throng::c {

namespace {

// Of a fixed size, so that a lack of memory can be reported.
thread_local std::array<char, 1024> last_error;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

}  // namespace

throng_result fail(throng_result code, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(last_error.data(), last_error.size(), format, arguments);
  va_end(arguments);
  return code;
}

throng_result fail(const Error& error) {
  copy_text(last_error, error.message);
  return static_cast<throng_result>(error.code);
}

void copy_text(std::span<char> to, std::string_view from) {
  std::size_t length = std::min(from.size(), to.size() - 1);
  while (length > 0 && length < from.size() && continues_character(from[length])) --length;
  to[from.copy(to.data(), length)] = '\0';
}

}  // namespace throng::c

const char* throng_last_error() { return throng::c::last_error.data(); }
