// Checks what a replay is given, and puts the recording into the viewer's page.
#include "throng/io/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "files/base64.hpp"
#include "replay/page.hpp"
#include "replay/side.hpp"

namespace throng::io {
namespace {

constexpr std::string_view magic = "THRONG-REPLAY";
/// Rises with any change to the format. The viewer's recording.js has the same number.
constexpr std::uint32_t format_version = 2;
/// For each name of a side or a layer and what goes with it, which no track counts.
constexpr std::size_t bytes_for_a_label = 256;
/// The names of doors and obstacles may take one part in this many of the page.
constexpr std::size_t names_fraction = 16;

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
  return (options.max_bytes - replay::viewer_page().size()) / 4 * 3 - ReplayTotals::max_bytes;
}

void write_texts(replay::BitWriter& out, const std::vector<std::string>& texts) {
  out.number(texts.size());
  for (const std::string& text : texts) out.blob(text);
}

Status write_totals(replay::BitWriter& out, const ReplayTotals& totals, std::size_t sides) {
  const std::size_t start = out.size();
  out.number(totals.rows.size());
  for (const auto& [name, cells] : totals.rows) {
    if (cells.size() != sides) {
      return invalid("the total \"{}\" has {} cells, but the replay has {} sides", name,
                     cells.size(), sides);
    }
    out.blob(name);
    write_texts(out, cells);
  }
  write_texts(out, totals.notes);
  if (out.size() - start <= ReplayTotals::max_bytes) return {};
  return Error{ErrorCode::limit, fmt::format("the totals take {} bytes, but the limit is {}",
                                             out.size() - start, ReplayTotals::max_bytes)};
}

}  // namespace

struct Replay::Impl {
  Impl(const Scene& scene, const ReplayOptions& options)
      : names(options.sides),
        recorded(scene, options.watch, replay::Side::most_agents(room_in(options) / names.size())),
        barrier_names(scene, room_in(options) / names_fraction),
        sides(names.size()) {
    heading.blob(magic);
    heading.number(format_version);
    const std::string file = std::filesystem::path(scene.path).filename().string();
    replay::write_name(heading, options.title.empty() ? file : options.title);
    heading.real(scene.tick_rate);
    heading.real(scene.mesh.info().def.agent_height);
    heading.number(options.max_bytes);
    recorded.write(heading);
    barrier_names.write(heading);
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
    if (!chosen) return &chosen.emplace(recorded, barrier_names, side, plan, player);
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
  replay::BarrierNames barrier_names;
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

Result<std::string> Replay::html(const ReplayTotals& totals) const {
  replay::BitWriter out = impl_->heading;
  for (std::size_t i = 0; i < impl_->sides.size(); ++i) {
    if (!impl_->sides[i]) return invalid("side {} of the replay has no tick", i);
    replay::write_name(out, impl_->names[i]);
    impl_->sides[i]->write(out);
  }
  if (Status status = write_totals(out, totals, impl_->sides.size()); !status)
    return status.error();
  constexpr std::string_view marker = "@RECORDING@";
  const std::string_view page = replay::viewer_page();
  const std::size_t place = page.find(marker);
  return fmt::format("{}{}{}", page.substr(0, place), to_base64(out.bytes()),
                     page.substr(place + marker.size()));
}

}  // namespace throng::io
