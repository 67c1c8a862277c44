#include "crowd/save/hand_over.hpp"

#include "base/envelope.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/presets.hpp"
#include "crowd/save/saved_agent.hpp"
#include "influence/durable.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

/// No map has this layer, so an order to flee it ends as `target_lost`.
constexpr LayerId lost_layer{none, 1};

struct NamedLayer {
  explicit NamedLayer(const Allocator& memory) : name(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(id, name);
  }

  LayerId id;
  Array<char> name;
};

struct SavedEmission {
  explicit SavedEmission(const Allocator& memory) : stamp(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(layer, stamp);
  }

  LayerId layer;
  influence::SavedStamp stamp;
};

/// An agent with all that it refers to in its crowd. This is a stored format too.
struct ExportedAgent {
  explicit ExportedAgent(const Allocator& memory)
      : agent(memory), emissions(memory), layers(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(agent, filter, avoidance, emissions, layers);
  }

  template <class Visit>
  void each_layer(Visit visit) {
    for (AvoidedRecord& one : agent.avoided) visit(one.layer);
    for (SavedEmission& one : emissions) visit(one.layer);
    for (Order& order : agent.orders) {
      if (LayerId* layer = order.layer()) visit(*layer);
    }
  }

  SavedAgent agent;
  FilterRecord filter;
  AvoidanceRecord avoidance;
  Array<SavedEmission> emissions;
  Array<NamedLayer> layers;  ///< Sorted by index.
};

void pack_danger(const Danger& danger, AgentId agent, ExportedAgent& exported) {
  const influence::Map& map = danger.map;
  for (const SourceId& id : danger.sources_of(agent.index)) {
    const auto place = static_cast<std::size_t>(&id - danger.emitted.data());
    if (danger.emitters[place] != agent || !map.contains(id)) continue;
    const influence::Source& source = map.state().sources[id.index];
    SavedEmission& emission = exported.emissions.emplace_back(danger.store.memory);
    emission.layer = {source.layer, map.layer(source.layer).generation};
    emission.stamp.take_from(map, source);
  }
  for (std::uint32_t index = 0; index < map.state().layers.size(); ++index) {
    const LayerId layer{index, map.layer(index).generation};
    bool used = false;
    exported.each_layer([&](LayerId one) { used = used || one == layer; });
    if (!used || !map.contains(layer)) continue;
    exported.layers.emplace_back(danger.store.memory).id = layer;
    exported.layers.back().name = map.layer(layer.index).name;
  }
}

/// A layer with no name is taken to be the one with the same handle.
Result<LayerId> find_namesake(const Danger& danger, const NamedLayer& layer) {
  if (const std::string name(layer.name.begin(), layer.name.end()); !name.empty()) {
    if (const LayerId found = danger.map.find_layer(name)) return found;
    return fail(ErrorCode::not_found, "there is no layer named \"%s\"", name.c_str());
  }
  if (danger.map.contains(layer.id) && danger.map.layer(layer.id.index).name.empty()) {
    return layer.id;
  }
  return fail(ErrorCode::not_found, "layer %u has no name, and no such layer has its handle here",
              layer.id.index);
}

/// Has the agent refer to this crowd's layers, and checks that they take its stamps.
Status translate_layers(const Danger& danger, ExportedAgent& exported) {
  Status status;
  exported.each_layer([&](LayerId& id) {
    const auto named = std::ranges::lower_bound(
        exported.layers, id.index, {}, [](const NamedLayer& layer) { return layer.id.index; });
    const bool existed = named != exported.layers.end() && named->id == id;
    const Result<LayerId> own = existed ? find_namesake(danger, *named) : lost_layer;
    if (!own) status = own.error();
    id = own ? *own : lost_layer;
  });
  for (const SavedEmission& one : exported.emissions) {
    if (status) status = danger.map.check(one.layer);
    if (!status) break;
    status = influence::check_stamp(one.stamp.stamp(), danger.map.layer(one.layer.index).cap,
                                    danger.terrain().cell_size());
  }
  const influence::MapState& state = danger.map.state();
  if (status && state.sources.size() - state.free_sources.size() + exported.emissions.size() >
                    InfluenceMap::max_sources) {
    return fail(ErrorCode::limit, "a map holds at most %u sources", InfluenceMap::max_sources);
  }
  return status;
}

bool same_preset(AvoidanceRecord a, AvoidanceRecord b) {
  std::array<std::array<std::byte, RecordPacker::capacity>, 2> rooms;
  RecordPacker first(rooms[0].data());
  RecordPacker second(rooms[1].data());
  a.fields(first);
  b.fields(second);
  return std::ranges::equal(first.bytes(), second.bytes());
}

/// Has the agent use this crowd's equal presets, which are added if there are none.
Status translate_presets(World& world, ExportedAgent& exported) {
  AgentDef& def = exported.agent.settings.def;
  const auto find = [](const auto& presets, auto is_equal) {
    return static_cast<std::uint32_t>(std::ranges::find_if(presets, is_equal) - presets.begin());
  };
  const Filter& filter = exported.filter.filter;
  def.filter.index =
      find(world.space.filters, [&](const Filter& one) { return same_filter(one, filter); });
  def.avoidance.index = find(world.motion.samplers, [&](const Sampler& one) {
    return same_preset({one.def()}, {exported.avoidance.def});
  });
  const bool needs_avoidance = !world.motion.check(def.avoidance);
  if (needs_avoidance) {
    if (Status status = check_new_avoidance(world, exported.avoidance.def); !status) return status;
  }
  if (!world.space.check(def.filter)) {
    const Result<FilterId> added = add_filter(world, filter, Owner::imported_agent);
    if (!added) return added.error();
    def.filter = *added;
  }
  if (needs_avoidance) {
    def.avoidance = *add_avoidance(world, exported.avoidance.def, Owner::imported_agent);
  }
  return {};
}

/// The host's target stands for one agent, and the others that the orders name are not here.
void translate_targets(std::span<Order> orders, AgentId target) {
  AgentId first;
  for (Order& order : orders) {
    Pursuit* pursuit = order.as<Pursuit>();
    if (pursuit == nullptr) continue;
    if (!first) first = pursuit->target;
    pursuit->target = pursuit->target && pursuit->target == first ? target : AgentId{};
  }
}

/// Each leash's post keeps its offset from the agent, or is put under it if that has no floor.
void move_with_posts(const Store& store, SavedAgent& agent, Vec3 to) {
  const Vec3 from = std::exchange(agent.record.position, to);
  for (Order& order : agent.orders) {
    Attack* attack = order.as<Attack>();
    if (attack == nullptr || attack->leash.length == 0) continue;
    const Vec3 post = to + (attack->leash.post - from);
    const bool has_floor = is_sane(post) && nav::locate_any(store.mesh, store.mesh.to_local(post),
                                                            store.settings.placement_reach);
    attack->leash.post = has_floor ? post : to;
  }
}

/// Another mesh may lack its link, so it has crossed.
void arrive(const Store& store, SavedAgent& agent, const ImportOptions& options) {
  if (!agent.crossing.empty()) agent.record.position = agent.crossing[0].exit;
  agent.crossing.clear();
  // The other crowd's handles mean nothing here.
  Cause& cause = agent.record.cause;
  cause = {.reason = cause.reason, .seconds = cause.seconds};
  for (Watcher& watcher : agent.watch) watcher.noticed.clear();
  for (Order& order : agent.orders) {
    if (Attack* attack = order.as<Attack>()) attack->told_in_reach = false;
  }
  // As for any agent that is added, the host hears if there is no floor.
  if (agent.record.state == AgentState::off_mesh || options.position) {
    agent.record.state = AgentState::idle;
    agent.home.clear();
    cause = {};
  }
  if (options.position) move_with_posts(store, agent, *options.position);
  translate_targets(agent.orders, options.quarry);
}

std::vector<OrderId> renumber(std::span<Order> orders, OrderId& last_id) {
  std::vector<OrderId> ids;
  OrderId before = 0;
  for (Order& order : orders) {
    if (std::exchange(before, order.id) != order.id) ids.push_back(++last_id);
    order.id = ids.back();
  }
  return ids;
}

Status unpack(std::span<const std::byte> bytes, ExportedAgent& exported) {
  Result<Envelope> envelope = Envelope::open(bytes, Subject::agent);
  if (!envelope) return envelope.error();
  envelope->durable(exported);
  if (Status status = check_end(envelope->durable); !status) return status;
  const Status status = check_saved_agent(exported.agent);
  return status ? status : corrupt(status.error());
}

/// Adds the presets that the agent needs, unless it is refused.
Status admit(World& world, ExportedAgent& exported) {
  AgentDef def = exported.agent.settings.def;
  def.filter = {};
  def.avoidance = {};
  const Status status = check_new_agent(world, exported.agent.record.position, def);
  return status ? translate_presets(world, exported) : status;
}

}  // namespace

std::vector<std::byte> export_agent(const World& world, const HotAgent& agent) {
  ExportedAgent exported(world.store.memory);
  describe_agent(world, agent, exported.agent);
  const AgentDef& def = exported.agent.settings.def;
  exported.filter = {world.space.filters[def.filter.index]};
  exported.avoidance = {world.motion.samplers[def.avoidance.index].def()};
  pack_danger(world.danger, world.store.id_of(agent), exported);
  return wrap(
      Subject::agent, [&](Writer& writer) { writer(exported); }, [](Writer& /*writer*/) {});
}

Result<ImportInfo> import_agent(World& world, std::span<const std::byte> bytes,
                                const ImportOptions& options) {
  ExportedAgent exported(world.store.memory);
  SavedAgent& saved = exported.agent;
  Status status = unpack(bytes, exported);
  if (status) status = translate_layers(world.danger, exported);
  if (!status) return status.error();
  arrive(world.store, saved, options);
  status = admit(world, exported);
  if (!status) return status.error();

  HotAgent& agent = add_saved_agent(world, world.store.take_handle(), saved);
  ImportInfo info{world.store.id_of(agent), renumber(saved.orders, world.orders.last_id), {}};
  for (const SavedEmission& one : exported.emissions) {
    // `translate_layers` has checked all that this could refuse.
    info.sources.push_back(*world.danger.emit(agent, one.layer, one.stamp.stamp()));
  }
  lodge_orders(world.orders, agent, saved.orders);
  resume_agent(world, agent);
  return info;
}

}  // namespace throng::sim
