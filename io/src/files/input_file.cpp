#include "files/input_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace throng::io {

Status check_size(std::uintmax_t size, std::uintmax_t limit) {
  if (size <= limit) return {};
  return Error{ErrorCode::limit,
               fmt::format("it has {} bytes, but the limit is {} MiB", size, limit / mebibyte)};
}

Result<std::string> read_file(const std::string& path, std::uintmax_t limit) {
  std::error_code fault;
  const std::uintmax_t size = std::filesystem::file_size(path, fault);
  if (!fault) {
    if (Status status = check_size(size, limit); !status) return at_place(path, status.error());
    std::string content(static_cast<std::size_t>(size), '\0');
    std::ifstream file(path, std::ios::binary);
    if (file.read(content.data(), static_cast<std::streamsize>(size))) return content;
    fault.assign(errno, std::generic_category());
  }
  return Error{ErrorCode::file, fmt::format("{}: cannot read it: {}", path, fault.message())};
}

Result<std::string_view> plain_text(std::string_view content) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    return Error{ErrorCode::bad_data, "the text is UTF-16: save it as UTF-8"};
  }
  return content.starts_with(mark) ? content.substr(mark.size()) : content;
}

}  // namespace throng::io
