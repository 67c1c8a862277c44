// Bytes that releases wrote. A file is never written again: a later format adds its own beside it.
// Those of format 1 are from release 0.1.0.
#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <span>
#include <vector>

namespace throng::test {

inline std::vector<std::byte> pinned(const std::string& name, std::uint32_t format) {
  std::ifstream file(THRONG_PINNED_DIR "/" + name + "-" + std::to_string(format), std::ios::binary);
  EXPECT_TRUE(file) << name << " is not pinned in format " << format;
  const std::string text(std::istreambuf_iterator<char>(file), {});
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

}  // namespace throng::test
