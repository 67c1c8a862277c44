#include "replay_output.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>

namespace throng::cli {
namespace {

/// The agents of this name: one that has it, or else all of a group that has.
std::vector<std::uint32_t> agents_named(const io::Scene& scene, const std::string& name) {
  std::vector<std::uint32_t> members;
  for (std::uint32_t index = 0; index < scene.agents.size() && !name.empty(); ++index) {
    const io::SceneAgent& agent = scene.agents[index];
    if (agent.name == name) return {index};
    if (agent.group && scene.group_names.at(*agent.group) == name) members.push_back(index);
  }
  return members;
}

Result<std::vector<std::uint32_t>> find_watched(const io::Scene& scene,
                                                const std::vector<std::string>& words) {
  std::set<std::uint32_t> watched;
  for (const std::string& word : words) {
    const std::vector<std::uint32_t> named = agents_named(scene, word);
    watched.insert(named.begin(), named.end());
    if (!named.empty()) continue;
    std::uint32_t index = 0;
    const char* end = word.data() + word.size();
    const auto [rest, failure] = std::from_chars(word.data(), end, index);
    if (failure != std::errc{} || rest != end || index >= scene.agents.size()) {
      return Error{
          ErrorCode::not_found,
          fmt::format("--watch: \"{}\" is no agent's or group's name, nor an index below {}", word,
                      scene.agents.size())};
    }
    watched.insert(index);
  }
  return std::vector(watched.begin(), watched.end());
}

}  // namespace

void ReplayArguments::declare(Arguments& arguments) {
  arguments.file("--html", path, "Write a page that replays the run");
  arguments.texts("--watch", watch, "AGENTS",
                  "Keep these agents' scored velocities too: indices, names or groups");
  arguments.needs("--watch", "--html");
}

Result<ReplayOutput> ReplayOutput::open(const ReplayArguments& arguments, const io::Scene& scene,
                                        io::ReplayOptions options) {
  ReplayOutput output;
  if (arguments.path.empty()) return output;
  Result<std::vector<std::uint32_t>> watched = find_watched(scene, arguments.watch);
  if (!watched) return watched.error();
  options.watch = std::move(*watched);
  Result<io::Replay> replay = io::Replay::create(scene, options);
  if (!replay) return replay.error();
  output.path_ = arguments.path;
  output.replay_ = std::move(*replay);
  return output;
}

Status ReplayOutput::write(Outputs& outputs, const io::ReplayTotals& totals) const {
  if (!replay_) return {};
  const Result<std::string> html = replay_->html(totals);
  return html ? outputs[path_].write(*html) : html.error();
}

}  // namespace throng::cli
