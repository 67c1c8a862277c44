// Checks what a replay is given, and puts the recording into the viewer's page.
#include "throng/io/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "replay/page.hpp"
#include "replay/side.hpp"

namespace throng::io {
namespace {

constexpr std::string_view magic = "THRONG-REPLAY";
/// Rises with any change to the format. tools/viewer/src/recording.js has the same number.
constexpr std::uint32_t format_version = 1;
/// For each name of a side or a layer and what goes with it, which no track counts.
constexpr std::size_t bytes_for_a_label = 256;

template <class... Values>
Error invalid(fmt::format_string<Values...> pattern, Values&&... values) {
  return {ErrorCode::invalid_argument, fmt::format(pattern, std::forward<Values>(values)...)};
}

Status check(const Scene& scene, const ReplayOptions& options) {
  if (options.sides.empty() || options.sides.size() > ReplayOptions::max_sides) {
    return invalid("a replay has from 1 to {} sides, not {}", ReplayOptions::max_sides,
                   options.sides.size());
  }
  if (options.max_bytes < ReplayOptions::smallest_page ||
      options.max_bytes > ReplayOptions::largest_page) {
    return invalid("a replay's max_bytes is from {} to {}, not {}", ReplayOptions::smallest_page,
                   ReplayOptions::largest_page, options.max_bytes);
  }
  if (options.watch.size() > ReplayOptions::max_watched) {
    return Error{ErrorCode::limit, fmt::format("at most {} agents can be watched, not {}",
                                               ReplayOptions::max_watched, options.watch.size())};
  }
  for (const std::uint32_t agent : options.watch) {
    if (agent < scene.agents.size()) continue;
    return invalid("there is no agent {} to watch: the scene has {}, counted from 0", agent,
                   scene.agents.size());
  }
  return {};
}

/// The bytes of recording that fit in the page once they are in Base64.
std::size_t room_in(const ReplayOptions& options) {
  return (options.max_bytes - replay::viewer_page().size()) / 4 * 3;
}

void append_base64(std::string& text, std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i) {
      group |= std::uint32_t{static_cast<unsigned char>(bytes[first + i])} << (16 - 8 * i);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text.push_back(i <= count ? digits[(group >> (18 - 6 * i)) & 63] : '=');
    }
  }
}

}  // namespace

struct Replay::Impl {
  Impl(const Scene& scene, const ReplayOptions& options)
      : names(options.sides),
        recorded(scene, options.watch, replay::Side::most_agents(room_in(options) / names.size())),
        sides(names.size()) {
    heading.blob(magic);
    heading.number(format_version);
    const std::string file = std::filesystem::path(scene.path).filename().string();
    replay::write_name(heading, options.title.empty() ? file : options.title);
    heading.real(scene.tick_rate);
    heading.real(scene.mesh.info().def.agent_height);
    heading.number(options.max_bytes);
    recorded.write(heading);
    heading.number(names.size());

    const std::size_t share = (room_in(options) - heading.size()) / names.size();
    labels = bytes_for_a_label * (scene.layers.size() + 2);
    fits = labels < share / 2;
    side = {share - labels, options.last_tick.value_or(scene.tick_count)};
    plan =
        replay::FloorPlan::read(scene.mesh, recorded, replay::Side::most_corners(side.max_bytes));
  }

  /// The side that this tick belongs to, which its first tick creates.
  Result<replay::Side*> open(std::uint32_t index, std::uint32_t tick, std::size_t agents,
                             const Player* player) {
    if (index >= sides.size()) {
      return invalid("there is no side {}: the replay has {}", index, sides.size());
    }
    if (agents != recorded.scene.agents.size()) {
      return invalid("the tick has {} agents, but the replay's scene has {}", agents,
                     recorded.scene.agents.size());
    }
    std::optional<replay::Side>& chosen = sides[index];
    if (!chosen) return &chosen.emplace(recorded, side, plan, player);
    if (chosen->has_crowd() != (player != nullptr)) {
      return invalid("side {} was given both a player and plain ticks", index);
    }
    if (tick != chosen->latest_tick() + 1) {
      return invalid("tick {} does not follow tick {}", tick, chosen->latest_tick());
    }
    return &*chosen;
  }

  std::vector<std::string> names;
  replay::RecordedAgents recorded;
  replay::BitWriter heading;
  std::size_t labels = 0;
  bool fits = true;
  replay::SideDef side;
  replay::FloorPlan plan;
  std::vector<std::optional<replay::Side>> sides;
};

Replay::Replay(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Replay::~Replay() = default;
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;

Result<Replay> Replay::create(const Scene& scene, const ReplayOptions& options) {
  if (Status status = check(scene, options); !status) return status.error();
  auto impl = std::make_unique<Impl>(scene, options);
  if (impl->fits) return Replay(std::move(impl));
  return Error{ErrorCode::limit, fmt::format("{} layers need a larger max_bytes than {}",
                                             scene.layers.size(), options.max_bytes)};
}

Status Replay::record(const Player& player, std::uint32_t side) {
  const auto opened = impl_->open(side, player.tick(), player.agents().size(), &player);
  if (!opened) return opened.error();
  (*opened)->record(player);
  return {};
}

Status Replay::record(const Frame& frame, std::uint32_t side) {
  const auto opened = impl_->open(side, frame.tick, frame.positions.size(), nullptr);
  if (!opened) return opened.error();
  (*opened)->record(frame);
  return {};
}

Result<std::string> Replay::html() const {
  replay::BitWriter out = impl_->heading;
  for (std::size_t i = 0; i < impl_->sides.size(); ++i) {
    if (!impl_->sides[i]) return invalid("side {} of the replay has no tick", i);
    replay::write_name(out, impl_->names[i]);
    impl_->sides[i]->write(out);
  }
  constexpr std::string_view marker = "@RECORDING@";
  const std::string_view page = replay::viewer_page();
  const std::size_t place = page.find(marker);
  std::string html(page.substr(0, place));
  html.reserve(page.size() + out.size() / 3 * 4);
  append_base64(html, out.bytes());
  html += page.substr(place + marker.size());
  return html;
}

}  // namespace throng::io
