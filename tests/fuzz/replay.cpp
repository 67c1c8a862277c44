// Stands in for libFuzzer: gives a fuzzer each file in a folder, once.
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  int replayed = 0;
  std::error_code missing;
  for (const auto& seed : std::filesystem::directory_iterator(argc == 2 ? argv[1] : "", missing)) {
    std::fprintf(stderr, "%s\n", seed.path().string().c_str());
    std::ifstream file(seed.path(), std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    ++replayed;
  }
  if (replayed == 0) std::fputs("Name one folder, with at least one seed in it.\n", stderr);
  return replayed > 0 ? 0 : 1;
}
