#include "base/files.hpp"

#if defined(_WIN32)
// With a macro of its own, the file stays out of unity builds, which Windows's macros would break.
#define WIN32_LEAN_AND_MEAN
#include <share.h>
#include <windows.h>
#endif

namespace throng {

#if defined(_WIN32)

// The standard library's conversion throws on bytes that are not UTF-8.
std::filesystem::path native_path(const std::string& name) {
  std::wstring wide(name.size(), L'\0');
  const auto size = static_cast<int>(name.size());
  const int length = MultiByteToWideChar(CP_UTF8, 0, name.data(), size, wide.data(), size);
  wide.resize(static_cast<std::size_t>(length));
  return wide;
}

std::FILE* open_to_read(const std::filesystem::path& path) {
  return _wfsopen(path.c_str(), L"rb", _SH_DENYNO);
}

#else

std::filesystem::path native_path(const std::string& name) { return name; }

std::FILE* open_to_read(const std::filesystem::path& path) {
  return std::fopen(path.c_str(), "rb");
}

#endif

}  // namespace throng
