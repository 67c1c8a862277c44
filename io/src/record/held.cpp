#include "record/held.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace throng::io {
namespace {

const char* reason_without_cause(AgentState state) {
  if (state == AgentState::paused) return "paused";
  if (state == AgentState::off_mesh) return "off_mesh";
  return state == AgentState::idle ? "no_order" : "under_way";
}

const char* reason_of(const AgentInfo& agent) {
  switch (agent.cause.reason) {
    case Reason::none:
      break;
    case Reason::door:
      return "door";
    case Reason::obstacle:
      return "obstacle";
    case Reason::agent:
      return "agent";
    case Reason::crowd:
      return "crowd";
    case Reason::turn:
      return "turn";
    case Reason::too_wide:
      return "too_wide";
    case Reason::no_way:
      return "no_way";
    case Reason::too_far:
      return "too_far";
    case Reason::leash:
      return "leash";
    case Reason::danger:
      return "danger";
    case Reason::too_tall:
      return "too_tall";
    case Reason::formation:
      return "formation";
  }
  return reason_without_cause(agent.state);
}

}  // namespace

std::vector<HeldAgent> find_held(const Player& player, std::span<const std::uint32_t> absent) {
  std::vector<HeldAgent> held;
  for (std::uint32_t index = 0; index < player.agents().size(); ++index) {
    const Result<AgentInfo> agent = player.crowd().agent(player.agents()[index]);
    if (!agent || agent->state == AgentState::arrived) continue;
    const Cause& cause = agent->cause;
    if (cause.reason == Reason::none && !std::ranges::binary_search(absent, index)) continue;
    // The one in front of it in a crowd is held up as much as it is.
    const bool is_anybodys_fault = cause.reason != Reason::crowd;
    held.push_back(
        {index, reason_of(*agent), is_anybodys_fault ? player.culprit(cause) : std::nullopt});
  }
  return held;
}

std::string held_as_json(std::span<const HeldAgent> held) {
  using Json = nlohmann::json;
  const auto text_of = [](const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  std::string list;
  for (const auto& [agent, reason, by] : held) {
    list += list.empty() ? "\n    " : ",\n    ";
    list += R"({"agent": )" + std::to_string(agent) + R"(, "reason": )" + text_of(reason);
    if (by) list += R"(, "by": )" + text_of(by->name.empty() ? Json(by->index) : Json(by->name));
    list += '}';
  }
  return '[' + list + (list.empty() ? "]" : "\n  ]");
}

}  // namespace throng::io
