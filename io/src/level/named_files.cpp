#include "level/named_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "level/readers.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

constexpr std::size_t max_name_length = 4096;

/// A level that was written on Windows works everywhere.
std::string with_slashes(std::string_view name) {
  std::string text(name);
  std::replace(text.begin(), text.end(), '\\', '/');
  return text;
}

}  // namespace

Result<std::string> NamedFiles::read(std::string_view name) {
  const auto is_control = [](char letter) { return letter >= 0 && letter < ' '; };
  if (name.empty() || name.size() > max_name_length ||
      std::any_of(name.begin(), name.end(), is_control)) {
    return bad_word(name, "is not a file's name");
  }
  if (options_.path.empty() && !options_.read_file) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("the level names the file {}, which needs LevelOptions::path", name)};
  }
  const std::string path =
      (std::filesystem::path(options_.path).parent_path() / with_slashes(name)).generic_string();
  Result<std::string> content =
      options_.read_file ? options_.read_file(path) : read_file(path, max_level_size);
  if (!content) return content;
  total_size_ += content->size();
  if (Status status = check_size(total_size_, max_level_size); !status) {
    return at_place("the set of files that it names", status.error());
  }
  paths_.push_back(path);
  return content;
}

Result<std::string> NamedFiles::search(std::string_view name) {
  const std::string whole = with_slashes(name);
  const std::string last = whole.substr(whole.rfind('/') + 1);
  for (const std::string& attempt : {whole, last, "../" + whole, "../" + last}) {
    Result<std::string> content = read(attempt);
    if (content || content.error().code != ErrorCode::file) return content;
  }
  return Error{
      ErrorCode::file,
      fmt::format("cannot read {}: put {} in this file's folder, or in the one above", name, last)};
}

}  // namespace throng::io
