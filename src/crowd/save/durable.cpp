#include "crowd/save/durable.hpp"

#include "base/envelope.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/save/saved_agent.hpp"
#include "influence/durable.hpp"

namespace throng::sim {

namespace {

/// Writes what reads back as an `Array` of the records.
template <class Items, class RecordOf>
void write_each(Writer& writer, const Items& items, RecordOf record_of) {
  writer.value(count_of(items));
  for (const auto& item : items) writer.value(record_of(item));
}

void write_barriers(Writer& writer, const Space& space) {
  write_each(writer, space.obstacles.all(), [](const Obstacle& one) {
    return ObstacleRecord{one.generation, one.present, one.volume};
  });
  write_each(writer, space.doors.all(), [](const Door& one) {
    return DoorRecord{one.generation, one.present, one.open};
  });
  write_each(writer, space.doors.polygons_in_order(), [&](const DoorPolygon& one) {
    return DoorPolygonRecord{one.door, stored_polygon(space.mesh, one.mark)};
  });
}

void write_agents(Writer& writer, const World& world) {
  const Store& store = world.store;
  write_each(writer, store.cold, [](const ColdAgent& cold) { return cold.generation; });
  writer.value(store.agent_count);
  for (std::uint32_t handle = 0; handle < store.cold.size(); ++handle) {
    // The hot data lies in another order, so the processor cannot see what is coming.
    constexpr std::uint32_t lead = 8;
    if (handle + lead < store.cold.size() && store.is_used(handle + lead)) {
      prefetch_whole(store.agent(handle + lead));
      prefetch_whole(world.orders.queues.current(handle + lead));
    }
    if (store.is_used(handle)) write_agent(writer, world, store.agent(handle));
  }
  const Danger& danger = world.danger;
  writer.value(count_of(danger.emitters));
  for (std::size_t index = 0; index < danger.emitters.size(); ++index) {
    writer.value(EmitterRecord{danger.emitters[index], danger.emitted[index]});
  }
}

template <class Barrier>
Status check_barriers(const Array<Barrier>& barriers) {
  Check check;
  check.within("the number of obstacles or doors", count_of(barriers), 0, most_barriers);
  for (const Barrier& one : barriers) check.within("a generation", one.generation, 1, none);
  return check.status();
}

class Builder {
 public:
  Builder(Reader& reader, World& world) : reader_(reader), world_(world), store_(world.store) {}

  Status build() {
    for (const auto stage :
         {&Builder::read_settings, &Builder::read_presets, &Builder::read_obstacles,
          &Builder::read_doors, &Builder::read_map, &Builder::read_agents, &Builder::read_emitters,
          &Builder::read_events}) {
      if (Status status = (this->*stage)(); !status) return status;
    }
    // Only now does every target exist.
    for (HotAgent& agent : store_.hot) resume_agent(world_, agent);
    return {};
  }

 private:
  template <class Record>
  Array<Record> read_list() {
    Array<Record> records(store_.memory);
    reader_(records);
    return records;
  }

  Status read_settings() {
    const auto record = reader_.value<SettingsRecord>();
    world_.orders.last_id = record.last_order;
    store_.settings = record.settings;
    if (record.last_order > highest_order)
      return fail(ErrorCode::bad_data, "it has too many orders");
    return check_settings(record.settings);
  }

  Status read_presets() {
    Space& space = world_.space;
    const auto filters = read_list<FilterRecord>();
    for (std::uint32_t index = 0; index < filters.size(); ++index) {
      if (index > 0 && !space.add_filter({})) return fail(ErrorCode::limit, "too many filters");
      if (Status status = space.set_filter({index}, filters[index].filter); !status) return status;
      space.filters_on_loan.set(index, filters[index].on_loan != 0);
    }
    space.mark_seen();
    Motion& motion = world_.motion;
    const auto presets = read_list<AvoidanceRecord>();
    for (std::uint32_t index = 0; index < presets.size(); ++index) {
      if (index > 0 && !motion.add_avoidance({})) return fail(ErrorCode::limit, "too many presets");
      if (Status status = motion.set_avoidance({index}, presets[index].def); !status) return status;
      motion.samplers_on_loan.set(index, presets[index].on_loan != 0);
    }
    return {};
  }

  Status read_obstacles() {
    Array<Obstacle> obstacles(store_.memory);
    for (const ObstacleRecord& one : read_list<ObstacleRecord>()) {
      if (Status status = check_volume(one.volume); !status) return status;
      obstacles.push_back({one.generation,
                           one.present != 0 ? 1U : 0U,
                           one.volume,
                           {},
                           Obstacle::stands,
                           one.volume});
    }
    if (Status status = check_barriers(obstacles); !status) return status;
    world_.space.obstacles.assign(std::move(obstacles));
    return {};
  }

  Status read_doors() {
    Array<Door> doors(store_.memory);
    for (const DoorRecord& one : read_list<DoorRecord>()) {
      doors.push_back({one.generation, one.present != 0 ? 1U : 0U, one.open != 0 ? 1U : 0U});
    }
    if (Status status = check_barriers(doors); !status) return status;
    Array<DoorPolygon> polygons(store_.memory);
    for (const auto& [door, polygon] : read_list<DoorPolygonRecord>()) {
      if (door >= doors.size() || doors[door].present == 0 || !is_sane(polygon.at) ||
          !is_sane(polygon.end)) {
        return fail(ErrorCode::bad_data, "a door's polygon has no door or no place");
      }
      polygons.push_back({ref_of(store_.shared, polygon), mark_of(store_.shared, polygon), door});
    }
    world_.space.doors.assign(std::move(doors), std::move(polygons));
    world_.space.restore_floor({});
    world_.space.mark_seen();
    return {};
  }

  Status read_map() { return influence::read_durable(reader_, world_.danger.map); }

  Status read_agents() {
    const auto generations = read_list<std::uint32_t>();
    const auto count = reader_.value<std::uint32_t>();
    // One place stays empty, since `add` refuses a crowd that has had them all.
    if (generations.size() >= Crowd::max_agents) return fail(ErrorCode::limit, "too many agents");
    store_.cold.resize(generations.size());
    // From the back, so that each layer's array grows only once.
    for (std::uint32_t handle = count_of(generations); handle-- > 0;) {
      store_.cold[handle].generation = generations[handle];
      reset_agent(world_, handle);
    }
    store_.hot.reserve(std::min<std::size_t>(count, generations.size()));
    SavedAgent saved(store_.memory);
    for (std::uint32_t left = count; left > 0; --left) {
      reader_(saved);
      if (Status status = reader_.ok() ? read_agent(saved) : check_end(reader_); !status) {
        return status;
      }
    }
    store_.collect_free_handles();
    std::ranges::stable_sort(world_.orders.tactics, {}, &Tactic::order);
    return {};
  }

  Status check_ids(const SavedAgent& saved) const {
    const AgentId id = saved.record.id;
    if (!id || id.index >= store_.cold.size() || store_.is_used(id.index) ||
        store_.cold[id.index].generation != id.generation) {
      return fail(ErrorCode::bad_data, "an agent's handle is not its own");
    }
    for (const Order& order : saved.orders) {
      const Pursuit* pursuit = order.as<Pursuit>();
      if (order.id > world_.orders.last_id || (pursuit != nullptr && pursuit->target == id)) {
        return fail(ErrorCode::bad_data, "an agent has an order that cannot have been given");
      }
    }
    return {};
  }

  Status read_agent(const SavedAgent& saved) {
    Status status = check_ids(saved);
    if (status) status = check_saved_agent(saved);
    if (status) status = check_new_agent(world_, saved.record.position, saved.settings.def);
    if (!status) return status;
    lodge_orders(world_.orders, add_saved_agent(world_, saved.record.id.index, saved),
                 saved.orders);
    return {};
  }

  Status read_emitters() {
    Danger& danger = world_.danger;
    for (const auto& [agent, source] : read_list<EmitterRecord>()) {
      if (!danger.map.contains(source)) continue;
      const bool in_sequence =
          danger.emitters.empty() || agent.index >= danger.emitters.back().index;
      if (!in_sequence || !danger.attach(agent, source)) {
        return fail(ErrorCode::bad_data, "the agents' sources are out of sequence");
      }
    }
    return {};
  }

  Status read_events() {
    Array<PendingEvent> earlier(store_.memory);
    Check check;
    for (auto [event, link] : read_list<EventRecord>()) {
      check.point("an event's position", event.position);
      if (Status status = check_event(event); !status) return status;
      event.link = ref_of(store_.shared, link);
      earlier.push_back({event});
    }
    store_.pending_events.insert(store_.pending_events.begin(), earlier.begin(), earlier.end());
    return check.status();
  }

  Reader& reader_;
  World& world_;
  Store& store_;
};

}  // namespace

void write_durable(Writer& writer, const World& world) {
  const Store& store = world.store;
  SettingsRecord settings{world.orders.last_id, store.settings};
  settings.settings.placement_reach = tame(store.settings.placement_reach);
  writer(settings);
  std::uint32_t index = 0;
  write_each(writer, world.space.filters, [&](const Filter& one) {
    return FilterRecord{one, world.space.filters_on_loan.has(index++) ? 1U : 0U};
  });
  index = 0;
  write_each(writer, world.motion.samplers, [&](const Sampler& one) {
    return AvoidanceRecord{one.def(), world.motion.samplers_on_loan.has(index++) ? 1U : 0U};
  });
  write_barriers(writer, world.space);
  influence::write_durable(writer, world.danger.map);
  write_agents(writer, world);
  write_each(writer, store.pending_events, [&](Event event) {
    event.position = tame(event.position);
    return EventRecord{event, stored_polygon(store.shared, event.link)};
  });
}

Status read_durable(Reader& reader, World& fresh) { return Builder(reader, fresh).build(); }

}  // namespace throng::sim
