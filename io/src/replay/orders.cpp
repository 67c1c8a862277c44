#include "replay/orders.hpp"

#include <algorithm>

namespace throng::io::replay {
namespace {

using Entry = OrderBook::Entry;

void give(Entry& entry, const std::vector<SceneOrder>& orders) {
  for (const SceneOrder& order : orders) {
    const bool queued = std::visit([](const auto& given) { return given.options.queue; }, order);
    if (queued && entry.order != nullptr && !entry.ending) {
      entry.queue.insert(entry.queue.begin(), &order);
    } else {
      entry = {&order};
    }
  }
}

void end_order(Entry& entry, EventType ending) {
  if (entry.queue.empty()) {
    entry.ending = ending;
    return;
  }
  entry.order = entry.queue.back();
  entry.queue.pop_back();
}

}  // namespace

std::optional<std::uint32_t> OrderBook::index_in_scene(AgentId agent) const {
  if (agent.index >= holders_.size() || holders_[agent.index].agent != agent) return std::nullopt;
  return holders_[agent.index].index;
}

Entry* OrderBook::find(std::uint32_t index) {
  const auto found = std::ranges::lower_bound(recorded_.kept, index);
  if (found == recorded_.kept.end() || *found != index) return nullptr;
  // No event tells when the host has carried out an order.
  const SceneAgent& agent = recorded_.scene.agents[index];
  if (agent.def.host_moved) return nullptr;
  // Nor does the script tell of the attacks that a watch begins.
  if (agent.watch && recorded_.scene.watches[*agent.watch].attack.index() != 0) return nullptr;
  return &entries_[static_cast<std::size_t>(found - recorded_.kept.begin())];
}

void OrderBook::start(const Player& player) {
  started_ = true;
  for (std::uint32_t index = 0; index < player.agents().size(); ++index) {
    const AgentId agent = player.agents()[index];
    if (!player.crowd().contains(agent)) continue;
    holders_.resize(std::max<std::size_t>(holders_.size(), agent.index + std::size_t{1}));
    holders_[agent.index] = {agent, index};
  }
  for (const std::uint32_t index : recorded_.kept) {
    if (Entry* entry = find(index)) give(*entry, recorded_.scene.agents[index].orders);
  }
  read_script(player.tick());
  if (player.tick() == 0) return;
  // The events before a resumed run are lost, and with them how far each queue has got.
  for (std::size_t place = 0; place < entries_.size(); ++place) {
    const Result<AgentInfo> agent = player.crowd().agent(player.agents()[recorded_.kept[place]]);
    if (!agent || agent->order == 0 || !entries_[place].queue.empty()) entries_[place] = {};
  }
}

void OrderBook::read_script(std::uint32_t tick) {
  const std::vector<Cue>& script = recorded_.scene.script;
  for (; next_cue_ < script.size() && script[next_cue_].tick < tick; ++next_cue_) {
    const auto* change = std::get_if<AgentChange>(&script[next_cue_].change);
    if (change == nullptr) continue;
    for (const std::uint32_t index : change->agents) {
      Entry* entry = find(index);
      if (entry == nullptr) continue;
      give(*entry, change->orders);
      if (change->kind == AgentChange::Kind::stop) *entry = {nullptr, EventType::replaced};
    }
  }
}

void OrderBook::follow(const Player& player) {
  if (!started_) return start(player);
  read_script(player.tick());
  for (const Event& event : player.crowd().events()) {
    // The script has already told of what was replaced.
    if (!ends_order(event.type) || event.type == EventType::replaced) continue;
    const std::optional<std::uint32_t> index = index_in_scene(event.agent);
    if (Entry* entry = index ? find(*index) : nullptr) end_order(*entry, event.type);
  }
}

}  // namespace throng::io::replay
