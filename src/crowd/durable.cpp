#include "crowd/durable.hpp"

#include "base/check.hpp"
#include "base/envelope.hpp"
#include "crowd/danger_data.hpp"
#include "crowd/doors.hpp"
#include "crowd/orders.hpp"
#include "crowd/solids.hpp"
#include "influence/durable.hpp"

namespace throng::sim {

namespace {

/// Leaves room for more orders than any crowd will ever give.
constexpr OrderId highest_order = OrderId{1} << 62;

PolygonRecord record_of_mark(const nav::Mesh& mesh, const nav::PolygonMark& mark) {
  const nav::PolygonMark placed = mark.moved(mesh.origin());
  return {tame(placed.at), tame(placed.end),
          mark.is_link != 0 ? PolygonRecord::link : PolygonRecord::floor};
}

nav::PolygonMark mark_from(const nav::Mesh& mesh, const PolygonRecord& record) {
  return {mesh.to_local(record.at), mesh.to_local(record.end),
          record.kind == PolygonRecord::link ? 1U : 0U};
}

/// Writes what reads back as an `Array` of the records.
template <class Items, class RecordOf>
void write_each(Writer& writer, const Items& items, RecordOf record_of) {
  writer.value(count_of(items));
  for (const auto& item : items) writer.value(record_of(item));
}

void write_barriers(Writer& writer, const World& world) {
  write_each(writer, world.obstacles, [](const Obstacle& one) {
    const Volume& volume = one.volume;
    return ObstacleRecord{one.generation, one.present,   volume.base,   volume.height,
                          volume.radius,  volume.half_x, volume.half_z, volume.yaw};
  });
  write_each(writer, world.doors, [](const Door& one) {
    return DoorRecord{one.generation, one.present, one.open};
  });
  write_each(writer, world.door_polygons, [&](const DoorPolygon& one) {
    return DoorPolygonRecord{one.door, record_of_mark(world.mesh, one.mark)};
  });
}

void write_agents(Writer& writer, const Crowd& crowd, const World& world) {
  write_each(writer, world.minds, [](const Mind& mind) { return mind.generation; });
  writer.value(world.agent_count);
  SavedAgent saved(world.memory);
  for (std::uint32_t slot = 0; slot < world.minds.size(); ++slot) {
    if (world.minds[slot].body == none) continue;
    describe_agent(crowd, world, world.id_of(slot), saved);
    writer(saved);
  }
  const Danger& danger = *world.danger;
  writer.value(count_of(danger.emitters));
  for (std::size_t index = 0; index < danger.emitters.size(); ++index) {
    writer.value(EmitterRecord{danger.emitters[index], danger.emitted[index]});
  }
}

/// Builds a crowd from its records, through the same checks as the host's own calls.
class Builder {
 public:
  Builder(Reader& reader, Crowd& crowd, World& world)
      : reader_(reader), crowd_(crowd), world_(world) {}

  Status build() {
    for (const auto stage :
         {&Builder::read_settings, &Builder::read_presets, &Builder::read_obstacles,
          &Builder::read_doors, &Builder::read_map, &Builder::read_agents, &Builder::read_emitters,
          &Builder::read_events}) {
      if (Status status = (this->*stage)(); !status) return status;
    }
    // Only now does every quarry exist.
    for (const Body& body : world_.bodies) {
      if (world_.minds[body.slot].order.id != 0) resume_agent(world_, body.slot);
    }
    return {};
  }

 private:
  template <class Record>
  Array<Record> read_list() {
    Array<Record> records(world_.memory);
    reader_(records);
    return records;
  }

  Status read_settings() {
    const auto record = reader_.value<SettingsRecord>();
    world_.last_order = record.last_order;
    world_.settings = {record.placement_reach, record.path_budget, record.longest_step};
    if (record.last_order > highest_order)
      return fail(ErrorCode::bad_data, "it has too many orders");
    return check_settings(world_.settings);
  }

  Status read_presets() {
    const auto filters = read_list<FilterRecord>();
    for (std::uint32_t index = 0; index < filters.size(); ++index) {
      if (index > 0 && !crowd_.add_filter({})) return fail(ErrorCode::limit, "too many filters");
      if (Status status = crowd_.set_filter({index}, filters[index].filter()); !status)
        return status;
    }
    const auto presets = read_list<AvoidanceRecord>();
    for (std::uint32_t index = 0; index < presets.size(); ++index) {
      if (index > 0 && !crowd_.add_avoidance({})) return fail(ErrorCode::limit, "too many presets");
      if (Status status = crowd_.set_avoidance({index}, presets[index].def()); !status)
        return status;
    }
    world_.rules_changed = 0;
    return {};
  }

  Status read_obstacles() {
    for (const ObstacleRecord& one : read_list<ObstacleRecord>()) {
      const Volume volume{one.base, one.height, one.radius, one.half_x, one.half_z, one.yaw};
      if (Status status = check_volume(volume); !status) return status;
      world_.obstacles.push_back({one.generation, one.present != 0 ? 1U : 0U, volume,
                                  obstacle_solid(world_.mesh, volume)});
    }
    if (Status status = check_barriers(world_.obstacles); !status) return status;
    index_obstacles(world_);
    return {};
  }

  Status read_doors() {
    for (const DoorRecord& one : read_list<DoorRecord>()) {
      world_.doors.push_back({one.generation, one.present != 0 ? 1U : 0U, one.open != 0 ? 1U : 0U});
    }
    if (Status status = check_barriers(world_.doors); !status) return status;
    for (const auto& [door, polygon] : read_list<DoorPolygonRecord>()) {
      if (door >= world_.doors.size() || world_.doors[door].present == 0 || !is_sane(polygon.at) ||
          !is_sane(polygon.end)) {
        return fail(ErrorCode::bad_data, "a door's polygon has no door or no place");
      }
      world_.door_polygons.push_back(
          {ref_of(world_.mesh, polygon), mark_from(world_.mesh, polygon), door});
    }
    update_doors(world_);
    return {};
  }

  template <class Barrier>
  static Status check_barriers(const Array<Barrier>& barriers) {
    Check check;
    check.within("the number of obstacles or doors", count_of(barriers), 0, most_barriers);
    for (const Barrier& one : barriers) check.within("a generation", one.generation, 1, none);
    return check.status();
  }

  Status read_map() { return influence::read_durable(reader_, world_.danger->map); }

  Status read_agents() {
    const auto generations = read_list<std::uint32_t>();
    const auto count = reader_.value<std::uint32_t>();
    // One place stays empty, since `add` refuses a crowd that has had them all.
    if (generations.size() >= Crowd::max_agents) return fail(ErrorCode::limit, "too many agents");
    world_.minds.resize(generations.size());
    for (std::size_t slot = 0; slot < generations.size(); ++slot) {
      world_.minds[slot].generation = generations[slot];
    }
    world_.bodies.reserve(std::min<std::size_t>(count, generations.size()));
    SavedAgent saved(world_.memory);
    for (std::uint32_t left = count; left > 0; --left) {
      reader_(saved);
      if (Status status = reader_.ok() ? read_agent(saved) : check_end(reader_); !status) {
        return status;
      }
    }
    for (std::uint32_t slot = count_of(world_.minds); slot-- > 0;) {
      const Mind& mind = world_.minds[slot];
      if (mind.body == none && mind.generation != none) world_.free_slots.push_back(slot);
    }
    std::ranges::stable_sort(world_.danger->tactics, {}, &Tactic::order);
    return {};
  }

  Status check_ids(const SavedAgent& saved) const {
    const AgentId id = saved.record.id;
    if (!id || id.index >= world_.minds.size() || world_.minds[id.index].body != none ||
        world_.minds[id.index].generation != id.generation) {
      return fail(ErrorCode::bad_data, "an agent's handle is not its own");
    }
    for (const OrderRecord& order : saved.orders) {
      if (order.id > world_.last_order || order.quarry == id) {
        return fail(ErrorCode::bad_data, "an agent has an order that cannot have been given");
      }
    }
    return {};
  }

  Status read_agent(const SavedAgent& saved) {
    if (Status status = check_ids(saved); !status) return status;
    if (Status status = check_agent(saved); !status) return status;
    // `add` takes the last free slot, and its next generation.
    world_.free_slots.push_back(saved.record.id.index);
    --world_.minds[saved.record.id.index].generation;
    const Result<AgentId> agent = add_agent(crowd_, world_, saved);
    if (!agent) return agent.error();
    lodge_orders(world_, *agent, saved.orders);
    return {};
  }

  Status read_emitters() {
    Danger& danger = *world_.danger;
    for (const auto& [agent, source] : read_list<EmitterRecord>()) {
      if (!danger.map.contains(source)) continue;
      if (!danger.map.attach_to_agent(source.index) ||
          (!danger.emitters.empty() && agent.index < danger.emitters.back().index)) {
        return fail(ErrorCode::bad_data, "the agents' sources are out of sequence");
      }
      danger.emitters.push_back(agent);
      danger.emitted.push_back(source);
    }
    return {};
  }

  Status read_events() {
    Array<Happening> earlier(world_.memory);
    Check check;
    for (const EventRecord& one : read_list<EventRecord>()) {
      check.point("an event's position", one.position)
          .within("an event's type", static_cast<double>(one.type), 0,
                  static_cast<double>(EventType::hit_wall));
      earlier.push_back({one.order, one.user_data, ref_of(world_.mesh, one.link), one.agent,
                         one.position, one.type});
    }
    world_.happenings.insert(world_.happenings.begin(), earlier.begin(), earlier.end());
    return check.status();
  }

  Reader& reader_;
  Crowd& crowd_;
  World& world_;
};

}  // namespace

PolygonRecord record_of_polygon(const nav::Mesh& mesh, PolygonRef ref) {
  const nav::PolyIndex index = mesh.find(ref);
  return index != none ? record_of_mark(mesh, nav::mark_of(mesh, index)) : PolygonRecord{};
}

PolygonRef ref_of(const nav::Mesh& mesh, const PolygonRecord& record) {
  if (record.kind == PolygonRecord::nothing || !is_sane(record.at)) return 0;
  const nav::PolyIndex index = nav::find_marked(mesh, mark_from(mesh, record));
  return index != none ? mesh.detail(index).ref : 0;
}

void write_durable(Writer& writer, const Crowd& crowd, const World& world) {
  const Settings& settings = world.settings;
  writer.value(SettingsRecord{world.last_order, tame(settings.placement_reach),
                              settings.path_budget, settings.longest_step});
  write_each(writer, world.filters, FilterRecord::of);
  write_each(writer, world.samplers,
             [](const Sampler& sampler) { return AvoidanceRecord::of(sampler.def()); });
  write_barriers(writer, world);
  influence::write_durable(writer, world.danger->map);
  write_agents(writer, crowd, world);
  write_each(writer, world.happenings, [&](const Happening& one) {
    return EventRecord{one.order,          one.user_data, one.agent,
                       tame(one.position), one.type,      record_of_polygon(world.mesh, one.link)};
  });
}

Status read_durable(Reader& reader, Crowd& crowd, World& world) {
  return Builder(reader, crowd, world).build();
}

}  // namespace throng::sim
