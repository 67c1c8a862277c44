// Influence maps.
#include "call.hpp"

using namespace throng;
using namespace throng::c;

namespace {

throng_influence* new_map(const auto& floor, std::shared_ptr<Backing> floor_backing,
                          const throng_influence_def* given) {
  auto def = from_c<Hooked<InfluenceMapDef>>(given);
  const std::shared_ptr<Backing> backing = back(def, std::move(floor_backing));
  InfluenceMap map(floor, def);
  insist(map.status());
  return new throng_influence{backing, std::move(map)};
}

bool host_sees(void* context, Vec3 from, Vec3 to) {
  const auto& map = *static_cast<const throng_influence*>(context);
  const throng_vec3 eye{from.x, from.y, from.z};
  const throng_vec3 target{to.x, to.y, to.z};
  return map.sees(map.sight_context, &eye, &target) != 0;
}

}  // namespace

throng_result throng_influence_create(const throng_navmesh* mesh, const throng_influence_def* def,
                                      throng_influence** map) {
  return create(map, [&] {
    const NavMesh& floor = core_of(mesh);
    return new_map(floor, mesh->backing, def);
  });
}

throng_result throng_influence_create_on_grid(const throng_grid_def* grid,
                                              const throng_influence_def* def,
                                              throng_influence** map) {
  return create(map, [&] { return new_map(from_c<GridDef>(Needed(grid)), {}, def); });
}

void throng_influence_destroy(throng_influence* map) {
  if (map != nullptr && map->own) delete map;
}

throng_result throng_influence_cell_size(const throng_influence* map, float* cell_size) {
  return call(map, &InfluenceMap::cell_size, Value(cell_size));
}

throng_result throng_influence_set_blocked(throng_influence* map, uint32_t x, uint32_t z,
                                           uint32_t blocked) {
  return call(map, &InfluenceMap::set_blocked, NoOutput(), x, z, blocked);
}

throng_result throng_influence_set_sight_test(throng_influence* map, throng_sight_test sees,
                                              void* context) {
  return run(map, NoOutput(), [&](InfluenceMap& core) {
    map->sees = sees;
    map->sight_context = context;
    core.set_sight_test(sees != nullptr ? SightTest{host_sees, map} : SightTest{});
    return Status();
  });
}

throng_result throng_influence_add_layer(throng_influence* map, const char* name,
                                         const throng_layer_def* def, throng_layer_id* layer) {
  return run(map, NewId(layer), [&](InfluenceMap& core) {
    auto own = from_c<LayerDef>(def);
    if (name != nullptr) own.name = name;
    return core.add_layer(own);
  });
}

throng_result throng_influence_remove_layer(throng_influence* map, throng_layer_id layer) {
  return call(map, &InfluenceMap::remove_layer, NoOutput(), layer);
}

throng_result throng_influence_find_layer(const throng_influence* map, const char* name,
                                          throng_layer_id* layer) {
  return run(map, Value(layer),
             [&](const InfluenceMap& core) { return core.find_layer(&need(name, "the name")); });
}

throng_result throng_influence_layer(const throng_influence* map, throng_layer_id layer,
                                     throng_layer_def* def, uint32_t size) {
  return call(map, &InfluenceMap::layer, Struct(def, size), layer);
}

throng_result throng_influence_layer_name(const throng_influence* map, throng_layer_id layer,
                                          char* name, uint32_t capacity, uint32_t* count) {
  return run(map, Room(name, capacity, count), [&](const InfluenceMap& core) {
    const Result<LayerDef> def = core.layer(from_c<LayerId>(layer));
    insist(def);
    return def->name + '\0';
  });
}

throng_result throng_influence_layers(const throng_influence* map, throng_layer_id* layers,
                                      uint32_t capacity, uint32_t* count) {
  return call(map, &InfluenceMap::layers, List(layers, capacity, count));
}

throng_result throng_influence_add_source(throng_influence* map, throng_layer_id layer,
                                          throng_vec3 position, const throng_stamp* stamp,
                                          const throng_source_options* options,
                                          throng_source_id* source) {
  return call(map, &InfluenceMap::add_source, NewId(source), layer, position, Needed(stamp),
              options);
}

throng_result throng_influence_move_source(throng_influence* map, throng_source_id source,
                                           throng_vec3 position, const throng_motion* motion) {
  return call(map, &InfluenceMap::move_source, NoOutput(), source, position, motion);
}

throng_result throng_influence_set_stamp(throng_influence* map, throng_source_id source,
                                         const throng_stamp* stamp) {
  return call(map, &InfluenceMap::set_stamp, NoOutput(), source, Needed(stamp));
}

throng_result throng_influence_remove_source(throng_influence* map, throng_source_id source) {
  return call(map, &InfluenceMap::remove_source, NoOutput(), source);
}

throng_result throng_influence_source(const throng_influence* map, throng_source_id source,
                                      throng_source_info* info, uint32_t size) {
  return call(map, &InfluenceMap::source, Struct(info, size), source);
}

throng_result throng_influence_sources(const throng_influence* map, throng_source_id* sources,
                                       uint32_t capacity, uint32_t* count) {
  return call(map, &InfluenceMap::sources, List(sources, capacity, count));
}

throng_result throng_influence_paint(throng_influence* map, throng_layer_id layer,
                                     const throng_vec3* points, const float* values,
                                     uint32_t count) {
  return run(map, NoOutput(), [&](InfluenceMap& core) {
    const auto centres = from_c<std::span<const Vec3>>(Items(points, count, "points"));
    const auto given = from_c<std::span<const float>>(Items(values, count, "values"));
    std::vector<CellValue> cells(count);
    for (std::size_t index = 0; index < count; ++index)
      cells[index] = {centres[index], given[index]};
    return core.paint(from_c<LayerId>(layer), cells);
  });
}

throng_result throng_influence_clear_paint(throng_influence* map, throng_layer_id layer) {
  return call(map, &InfluenceMap::clear_paint, NoOutput(), layer);
}

throng_result throng_influence_step(throng_influence* map, float dt) {
  return call(map, &InfluenceMap::step, NoOutput(), dt);
}

throng_result throng_influence_refresh(throng_influence* map) {
  return run(map, NoOutput(), [](InfluenceMap& core) {
    core.refresh();
    return Status();
  });
}

throng_result throng_influence_state_hash(const throng_influence* map, uint64_t* hash) {
  return call(map, &InfluenceMap::state_hash, Value(hash));
}

throng_result throng_influence_save(const throng_influence* map, const throng_save_options* options,
                                    void* bytes, uint64_t capacity, uint64_t* count) {
  return call(map, &InfluenceMap::save, Room(bytes, capacity, count), options);
}

throng_result throng_influence_restore(throng_influence* map, const void* bytes,
                                       uint64_t byte_count, const throng_restore_options* options,
                                       throng_restore_info* info, uint32_t size) {
  return call(map, &InfluenceMap::restore, MaybeStruct(info, size),
              Items(bytes, byte_count, "bytes"), options);
}

// Queries

namespace {

/// A query's view of the host's `throng_reading`.
class Query {
 public:
  explicit Query(const throng_reading* given) : reading_(from_c<Reading>(Needed(given))) {}

  Blend blend() const { return reading_.blend(); }
  LayerId layer() const {
    if (reading_.weight == 1 && reading_.terms.empty()) return reading_.layer;
    throw Refusal{fail(THRONG_INVALID_ARGUMENT,
                       "this query reads one layer, so the weight must be 1, with no terms")};
  }

  const ReadOptions& read() const { return reading_.read; }

  template <Growing C>
  auto options(const C* given) const {
    auto options = from_c<typename StructMapping<C>::Cpp>(given);
    options.read = reading_.read;
    return options;
  }

 private:
  Reading reading_;
};

throng_result ask(const throng_influence* map, const throng_reading* reading, const auto& output,
                  const auto& query_map) {
  return run(map, output,
             [&](const InfluenceMap& core) { return query_map(core, Query(reading)); });
}

Path to_path(const SafePath& safe) {
  Path path{.start = safe.points.front(), .end = safe.points.back(), .length = safe.length};
  // A link that starts at the very start needs a corner there.
  for (std::size_t index = safe.links.front() != 0 ? 0 : 1; index < safe.points.size(); ++index) {
    path.corners.push_back({safe.points[index], safe.links[index]});
  }
  return path;
}

}  // namespace

throng_result throng_influence_value(const throng_influence* map, const throng_reading* reading,
                                     throng_vec3 point, float* value) {
  return ask(map, reading, Value(value), [&](const InfluenceMap& core, const Query& query) {
    return core.value(query.blend(), from_c<Vec3>(point), query.read());
  });
}

throng_result throng_influence_slope(const throng_influence* map, const throng_reading* reading,
                                     throng_vec3 point, throng_vec3* slope) {
  return ask(map, reading, Value(slope), [&](const InfluenceMap& core, const Query& query) {
    return core.slope(query.blend(), from_c<Vec3>(point), query.read());
  });
}

throng_result throng_influence_contributions(const throng_influence* map,
                                             const throng_reading* reading, throng_vec3 point,
                                             throng_contribution* contributions, uint32_t stride,
                                             uint32_t capacity, uint32_t* count) {
  const List output(contributions, stride, capacity, count);
  return ask(map, reading, output, [&](const InfluenceMap& core, const Query& query) {
    return core.contributions(query.layer(), from_c<Vec3>(point), query.read());
  });
}

throng_result throng_influence_cells(const throng_influence* map, const throng_reading* reading,
                                     throng_cell_value* cells, uint32_t stride, uint32_t capacity,
                                     uint32_t* count) {
  const List output(cells, stride, capacity, count);
  return ask(map, reading, output, [&](const InfluenceMap& core, const Query& query) {
    return core.cells(query.layer(), query.read());
  });
}

throng_result throng_influence_sample(const throng_influence* map, const throng_reading* reading,
                                      const throng_sample_grid* grid, float* values,
                                      uint32_t capacity, uint32_t* count) {
  return ask(map, reading, List(values, capacity, count),
             [&](const InfluenceMap& core, const Query& query) {
               return core.sample(query.blend(), from_c<SampleGrid>(Needed(grid)), query.read());
             });
}

throng_result throng_influence_sees(const throng_influence* map, throng_vec3 from, throng_vec3 to,
                                    const throng_sight_options* options, uint32_t* sees) {
  return call(map, &InfluenceMap::sees, Value(sees), from, to, options);
}

throng_result throng_influence_best_spot(const throng_influence* map, const throng_reading* reading,
                                         throng_vec3 from, const throng_spot_options* options,
                                         throng_spot* spot, uint32_t size) {
  return ask(map, reading, Struct(spot, size), [&](const InfluenceMap& core, const Query& query) {
    return core.best_spot(query.blend(), from_c<Vec3>(from), query.options(options));
  });
}

throng_result throng_influence_best_spots(const throng_influence* map,
                                          const throng_reading* reading, throng_vec3 from,
                                          const throng_spot_options* options, throng_spot* spots,
                                          uint32_t stride, uint32_t most, uint32_t* count) {
  const List output(spots, stride, most, count);
  return ask(map, reading, output, [&](const InfluenceMap& core, const Query& query) {
    return core.best_spots(query.blend(), from_c<Vec3>(from), most, query.options(options));
  });
}

throng_result throng_influence_exposure(const throng_influence* map, const throng_reading* reading,
                                        const throng_vec3* points, uint32_t point_count,
                                        const throng_exposure_options* options, float* exposure) {
  return ask(map, reading, Value(exposure), [&](const InfluenceMap& core, const Query& query) {
    const auto walk = from_c<std::span<const Vec3>>(Items(points, point_count, "points"));
    return core.exposure(query.blend(), walk, query.options(options));
  });
}

throng_result throng_influence_safest_path(const throng_influence* map,
                                           const throng_reading* reading, throng_vec3 from,
                                           throng_vec3 to, const throng_safe_path_options* options,
                                           throng_path* path) {
  return ask(map, reading, PathOutput(path), [&](const InfluenceMap& core, const Query& query) {
    const Result<SafePath> safe = core.safest_path(query.blend(), from_c<Vec3>(from),
                                                   from_c<Vec3>(to), query.options(options));
    return safe ? Result<Path>(to_path(*safe)) : safe.error();
  });
}

throng_result throng_influence_most_open(const throng_influence* map, const throng_reading* reading,
                                         throng_vec3 from, const throng_vec3* candidates,
                                         uint32_t candidate_count,
                                         const throng_openness_options* options,
                                         throng_openness* ranked, uint32_t stride,
                                         uint32_t capacity, uint32_t* count) {
  const List output(ranked, stride, capacity, count);
  return ask(map, reading, output, [&](const InfluenceMap& core, const Query& query) {
    const auto places =
        from_c<std::span<const Vec3>>(Items(candidates, candidate_count, "candidates"));
    return core.most_open(query.blend(), from_c<Vec3>(from), places, query.options(options));
  });
}
