// Files, whose names are UTF-8 on every platform.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>

namespace throng {

std::filesystem::path native_path(const std::string& name);
/// Null, with `errno` set, if that fails.
std::FILE* open_to_read(const std::filesystem::path& path);

}  // namespace throng
