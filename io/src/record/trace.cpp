// The trace. Numbers are written as integers, which is several times as fast as `printf`.
#include <array>
#include <charconv>
#include <cmath>

#include "throng/io/record.hpp"

namespace throng::io {
namespace {

constexpr int decimals = 5;
constexpr std::int64_t units_in_one = 100'000;
/// Room for any 64-bit integer, and for any row.
constexpr std::ptrdiff_t longest_integer = 20;
constexpr std::ptrdiff_t longest_row = 160;

char* put_integer(char* out, std::uint64_t value) {
  return std::to_chars(out, out + longest_integer, value).ptr;
}

char* put_coordinate(char* out, float value) {
  const std::int64_t units = std::llrint(static_cast<double>(value) * units_in_one);
  *out++ = ',';
  if (units < 0) *out++ = '-';
  const auto size = static_cast<std::uint64_t>(std::abs(units));
  out = put_integer(out, size / units_in_one);
  *out = '.';
  std::uint64_t fraction = size % units_in_one;
  for (int place = decimals; place > 0; --place) {
    out[place] = static_cast<char>('0' + fraction % 10);
    fraction /= 10;
  }
  return out + decimals + 1;
}

}  // namespace

Status write_trace(const Player& player, OutputFile& file) {
  const bool has_stepped = player.tick_milliseconds() > 0;
  Status status = file.write(has_stepped ? "" : "tick,agent,x,y,z\n");
  std::array<char, 1 << 15> buffer{};
  char* out = buffer.data();
  const std::span<const AgentId> agents = player.agents();
  for (std::size_t i = 0; status && i < agents.size(); ++i) {
    // The host may have removed an agent, which then has no row.
    if (const Result<AgentInfo> agent = player.crowd().agent(agents[i])) {
      out = put_integer(out, player.tick());
      *out++ = ',';
      out = put_integer(out, i);
      out = put_coordinate(out, agent->position.x);
      out = put_coordinate(out, agent->position.y);
      out = put_coordinate(out, agent->position.z);
      *out++ = '\n';
    }
    if (i + 1 == agents.size() || buffer.data() + buffer.size() - out < longest_row) {
      status = file.write({buffer.data(), out});
      out = buffer.data();
    }
  }
  return status;
}

}  // namespace throng::io
