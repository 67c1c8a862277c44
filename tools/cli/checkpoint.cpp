#include "checkpoint.hpp"

#include <fmt/core.h>

#include "terminal.hpp"

namespace throng::cli {

void Checkpoint::declare(Arguments& arguments) {
  arguments.number("--stop-at", &stop_at_, "End after this many ticks of the scene", 0,
                   io::Scene::max_ticks);
  arguments.file("--save", save_, "Save the run where it ends");
  arguments.file("--resume", resume_, "Go on from a saved run of this scene");
}

Result<io::Player> Checkpoint::start(io::Scene scene) const {
  if (stop_at_ > scene.tick_count) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("--stop-at is {}, but the scene ends at tick {}", stop_at_.value_or(0),
                             scene.tick_count)};
  }
  scene.tick_count = stop_at_.value_or(scene.tick_count);
  if (resume_.empty()) return io::Player::create(std::move(scene));
  Result<io::Player> player = io::Player::load(std::move(scene), resume_);
  if (!player) return player;
  if (const std::optional<RestoreInfo>& info = player->restored(); info && !info->exact) {
    complain(fmt::format("{}: the agents plan afresh, because {}", resume_, info->note));
  }
  return player;
}

Status Checkpoint::save(const io::Player& player, Outputs& outputs) const {
  if (save_.empty()) return {};
  const std::vector<std::byte> bytes = player.save();
  return outputs[save_].write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace throng::cli
