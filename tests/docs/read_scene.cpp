// Reads the scene that the argument names, for scenes.cmake.
#include <cstdio>
#include <throng/io/scene.hpp>

int main(int count, char** arguments) {
  constexpr int file_is_missing = 3;
  if (count != 2) return 2;
  const auto scene = throng::io::load_scene(arguments[1]);
  if (scene) return 0;
  std::fprintf(stderr, "%s\n", scene.error().message.c_str());
  return scene.error().code == throng::ErrorCode::file ? file_is_missing : 1;
}
