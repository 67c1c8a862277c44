// Prints what stock DetourCrowd does with the random calls of one seed.
#include <iostream>

#include "detour_crowd/transcript/random_calls.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto seed = static_cast<std::uint32_t>(std::stoul(argv[1]));
  for (const auto& [name, value] : throng::test::RandomCalls(seed).seen) {
    std::cout << name << ' ' << value << '\n';
  }
  return 0;
}
