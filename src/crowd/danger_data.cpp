#include "crowd/danger_data.hpp"

#include "base/check.hpp"
#include "influence/snapshot.hpp"

namespace throng::sim {

namespace {

template <class Archive>
void write(Archive& archive, const World& world) {
  archive(static_cast<DangerState&>(*world.danger));
  const float cell_size = world.danger->terrain().cell_size();
  archive.bytes(&cell_size, sizeof cell_size);
  influence::write_map(archive, world.danger->map);
}

}  // namespace

void DangerDeleter::operator()(Danger* danger) const { destroy(danger->memory, danger); }

OwnedDanger create_danger(const NavMesh& mesh, const CrowdDef& def) {
  return OwnedDanger(create<Danger>(def.allocator, mesh, def));
}

void write_danger(Hasher& hasher, const World& world) { write(hasher, world); }

void write_danger(Writer& writer, const World& world) { write(writer, world); }

Status restore_danger(Reader& reader, World& world) {
  Danger& danger = *world.danger;
  DangerState state(danger.memory);
  float cell_size = 0;
  reader(state, cell_size);
  influence::SavedMap map(reader, danger.map);
  if (!reader.ok() || reader.remaining() != 0 || !map.is_consistent()) {
    return fail(ErrorCode::bad_data, "the snapshot is corrupt");
  }
  if (cell_size != danger.terrain().cell_size() && map.has_layers()) {
    return fail(ErrorCode::bad_data, "the snapshot has a cell_size of %g, but this crowd has %g",
                cell_size, danger.terrain().cell_size());
  }
  static_cast<DangerState&>(danger) = std::move(state);
  map.give_to(danger.map);
  return {};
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
    return layer.standing_count > 0 || !layer.recollections.empty();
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
