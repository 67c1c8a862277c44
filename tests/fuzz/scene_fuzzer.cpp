// Any text as a scene. Its floor is given, so it opens no file and bakes nothing.
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "throng/io/scene.hpp"

namespace {

/// A few letters can rightly ask for millions of agents, which would only starve the fuzzer.
bool asks_for_many(const std::string& text) {
  constexpr double many = 200;
  for (std::size_t at = 0; (at = text.find("count", at)) != std::string::npos; ++at) {
    const std::size_t digit = text.find_first_of("0123456789", at);
    if (digit != std::string::npos && std::strtod(&text[digit], nullptr) > many) return true;
  }
  return false;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const throng::io::Floor yard =
      throng::io::read_floor("v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n").value();
  const std::string text(data, data + size);
  if (asks_for_many(text)) return 0;
  const auto scene = throng::io::read_scene_on(yard, text);
  if (!scene && scene.error().message.empty()) std::abort();
  return 0;
}
