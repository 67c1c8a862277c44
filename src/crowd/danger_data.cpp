#include "crowd/danger_data.hpp"

namespace throng::sim {

void DangerDeleter::operator()(Danger* danger) const { destroy(danger->memory, danger); }

OwnedDanger create_danger(const NavMesh& mesh, const CrowdDef& def) {
  return OwnedDanger(create<Danger>(def.allocator, mesh, def));
}

Wary& Danger::make_wary(AgentId agent) {
  if (agent.index >= wary_of.size()) wary_of.resize(agent.index + 1, none);
  std::uint32_t& index = wary_of[agent.index];
  if (index == none) {
    index = count_of(wary);
    wary.emplace_back();
  }
  if (wary[index].agent != agent) wary[index] = {.agent = agent};
  return wary[index];
}

void Danger::add_tactic(const Tactic& tactic) {
  make_wary(tactic.agent);
  tactics.push_back(tactic);
}

Fears::Fears(const Danger& danger, const Wary& wary, LayerId fled) : map_(&danger.map) {
  const auto add = [&](LayerId layer, float caution) {
    if (!map_->contains(layer)) return;
    terms_.push_back({layer, caution * seconds_at_cap / map_->layer(layer.index).cap});
  };
  float fled_caution = 1;
  for (const Avoided& one : std::span(wary.avoided).first(wary.avoided_count)) {
    if (one.layer == fled) {
      fled_caution = std::max(one.caution, fled_caution);
    } else {
      add(one.layer, one.caution);
    }
  }
  add(fled, fled_caution);
  // Most sources of its own are in layers that it does not mind, and then reading is quicker.
  const std::span<const SourceId> own = danger.sources_of(wary.agent.index);
  for (const SourceId source : own) {
    for (const Blend::Term& term : terms_) {
      if (term.layer.index == map_->state().sources[source.index].layer) own_ = own;
    }
  }
}

bool Fears::any_lasting() const {
  return std::ranges::any_of(terms_, [&](const Blend::Term& term) {
    const influence::Layer& layer = map_->layer(term.layer.index);
    return layer.standing_count > 0 || !layer.decay_pages.empty();
  });
}

std::uint32_t Fears::revision() const {
  std::uint32_t sum = 0;
  for (const Blend::Term& term : terms_) sum += map_->layer(term.layer.index).standing_revision;
  return sum;
}

bool Fears::same_as(const Fears& other) const {
  const auto same = [](const Blend::Term& a, const Blend::Term& b) {
    return a.layer == b.layer && a.weight == b.weight;
  };
  return own_.empty() && other.own_.empty() && std::ranges::equal(terms_, other.terms_, same);
}

}  // namespace throng::sim
