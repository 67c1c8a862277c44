// The functions of the C API whose parameters follow no convention.
#include <algorithm>

#include "calls.hpp"

namespace throng::python {
namespace {

void check_one_each(const Items& items, const char* name, const Items& others, const char* of) {
  if (items.count == others.count) return;
  PyErr_Format(PyExc_ValueError, "there are %u %s for %u %s", items.count, name, others.count, of);
  throw nb::python_error();
}

Handle crowd_influence(nb::handle self) {
  const Handle& crowd = handle_of(self);
  throng_influence* map = nullptr;
  run(&crowd, Access::read,
      [&, object = crowd.as<throng_crowd>()] { return throng_crowd_influence(object, &map); });
  return {{crowd.object, map}, &typeid(throng_influence*), crowd.own, crowd.floor};
}

/// `defs` and `rows`, which are dicts of keywords, have the same length: 1, or that of `positions`.
nb::object crowd_add_many(nb::handle self, nb::handle positions, nb::handle defs, nb::handle rows) {
  const Handle& crowd = handle_of(self);
  Arguments arguments;
  const Items points = arguments.items(type_named("vec3"), positions, "positions");
  const Type& def_type = type_named("agent_def");
  std::vector<throng_agent_def> each(nb::len(defs));
  for (std::size_t k = 0; k < each.size(); ++k) {
    Arguments row(rows[k]);
    each[k] = *row.record<throng_agent_def>(def_type, defs[k], "def_");
    row.check_keywords();
  }
  std::vector<throng_agent_id> agents(points.count);
  run(&crowd, Access::change, [&, object = crowd.as<throng_crowd>()] {
    return throng_crowd_add_many(object, points.as<throng_vec3>(), 0, points.count, each.data(),
                                 static_cast<std::uint32_t>(each.size()), agents.data());
  });
  return list_to_python(type_named("uint64_t"), agents.data(), agents.size());
}

nb::object crowd_move_many(nb::handle self, nb::handle agents, nb::handle goals, nb::handle options,
                           nb::handle keywords) {
  const Handle& crowd = handle_of(self);
  Arguments arguments(keywords);
  const Items ids = arguments.items(type_named("uint64_t"), agents, "agents");
  const Items points = arguments.items(type_named("vec3"), goals, "goals");
  check_one_each(points, "goals", ids, "agents");
  const auto* how =
      arguments.record<throng_move_options>(type_named("move_options"), options, "options");
  arguments.check_keywords();
  std::vector<throng_order_id> orders(ids.count);
  run(&crowd, Access::change, [&, object = crowd.as<throng_crowd>()] {
    return throng_crowd_move_many(object, ids.as<throng_agent_id>(), ids.count,
                                  points.as<throng_vec3>(), 0, how, orders.data());
  });
  return list_to_python(type_named("uint64_t"), orders.data(), orders.size());
}

/// A new array for each member of `throng_agent_arrays`.
struct Columns {
  explicit Columns(std::size_t count) {
    static_assert(sizeof spans == 8 + 7 * sizeof(throng_strided_span), "Add the new array here");
    const auto add = [&](throng_strided_span& span, const char* name, const char* type) {
      const nb::object array = new_array(type_named(type), count);
      span.first = Buffer(array).data();
      arrays[name] = array;
    };
    add(spans.ids, "ids", "uint64_t");
    add(spans.positions, "positions", "vec3");
    add(spans.velocities, "velocities", "vec3");
    add(spans.facings, "facings", "vec3");
    add(spans.states, "states", "uint32_t");
    add(spans.orders, "orders", "uint64_t");
    add(spans.user_data, "user_data", "uint64_t");
  }

  throng_agent_arrays spans{.size = sizeof spans};
  nb::dict arrays;
};

nb::object crowd_read_all(nb::handle self) {
  const Handle& crowd = handle_of(self);
  // The first round only counts. Another thread may change the count between any two.
  for (std::uint32_t count = 0;;) {
    const std::uint32_t capacity = count;
    const Columns columns(capacity);
    run(&crowd, Access::read, [&, object = crowd.as<throng_crowd>()] {
      const throng_result result = throng_crowd_agent_count(object, &count);
      if (result != THRONG_OK || count != capacity) return result;
      return throng_crowd_read_all(object, &columns.spans, capacity, &count);
    });
    if (count == capacity) return columns.arrays;
  }
}

nb::object crowd_read_many(nb::handle self, nb::handle agents) {
  const Handle& crowd = handle_of(self);
  Arguments arguments;
  const Items ids = arguments.items(type_named("uint64_t"), agents, "agents");
  const Columns columns(ids.count);
  run(&crowd, Access::read, [&, object = crowd.as<throng_crowd>()] {
    return throng_crowd_read_many(object, ids.as<throng_agent_id>(), ids.count, &columns.spans);
  });
  return columns.arrays;
}

nb::object crowd_import_agent(nb::handle self, nb::handle data, nb::handle options,
                              nb::handle keywords) {
  const Handle& crowd = handle_of(self);
  Arguments arguments(keywords);
  const std::span<const std::byte> bytes = arguments.bytes(data, "data");
  auto* how =
      arguments.record<throng_import_options>(type_named("import_options"), options, "options");
  arguments.check_keywords();
  // The call cannot be repeated. Each order and each source takes more than 8 of the bytes.
  const auto most = static_cast<std::uint32_t>(bytes.size() / 8);
  std::vector<throng_order_id> orders(most);
  std::vector<throng_source_id> sources(most);
  how->orders = orders.data();
  how->sources = sources.data();
  how->order_capacity = how->source_capacity = most;
  throng_import_info info{};
  run(&crowd, Access::change, [&, object = crowd.as<throng_crowd>()] {
    return throng_crowd_import_agent(object, bytes.data(), bytes.size(), how, &info, sizeof info);
  });
  const Type& id = type_named("uint64_t");
  return nb::make_tuple(info.agent,
                        list_to_python(id, orders.data(), std::min(info.order_count, most)),
                        list_to_python(id, sources.data(), std::min(info.source_count, most)));
}

void influence_paint(nb::handle self, nb::handle layer, nb::handle points, nb::handle values) {
  const Handle& map = handle_of(self);
  Arguments arguments;
  const auto id = arguments.value<throng_layer_id>(type_named("uint64_t"), layer, "layer");
  const Items places = arguments.items(type_named("vec3"), points, "points");
  const Items numbers = arguments.items(type_named("float"), values, "values");
  check_one_each(numbers, "values", places, "points");
  run(&map, Access::change, [&, object = map.as<throng_influence>()] {
    return throng_influence_paint(object, id, places.as<throng_vec3>(), numbers.as<float>(),
                                  places.count);
  });
}

throng_bool call_sight_test(void* context, const throng_vec3* from, const throng_vec3* to) {
  const nb::gil_scoped_acquire gil;
  const InSightTest mark;
  Subject& subject = *static_cast<Subject*>(context);
  if (subject.sight_failure) return 0;
  try {
    const Type& point = type_named("vec3");
    return nb::cast<bool>(subject.sight_test(to_python(point, from), to_python(point, to))) ? 1 : 0;
  } catch (...) {
    if (!subject.sight_failure) subject.sight_failure = std::current_exception();
    return 0;
  }
}

/// Only the first function is kept. It is a `SightHolder`'s, which calls the user's latest.
void influence_set_sight_test(nb::handle self, nb::handle test) {
  const Handle& map = handle_of(self);
  const throng_sight_test sees = test.is_none() ? nullptr : call_sight_test;
  if (sees != nullptr && !map.own->sight_test) map.own->sight_test = nb::borrow(test);
  run(&map, Access::change, [&, object = map.as<throng_influence>()] {
    return throng_influence_set_sight_test(object, sees, map.own.get());
  });
}

nb::object navmesh_file_occluders(nb::handle self) {
  const Handle& file = handle_of(self);
  const throng_vec3* corners = nullptr;
  std::uint32_t triangle_count = 0;
  run(&file, Access::read, [&, object = file.as<throng_navmesh_file>()] {
    return throng_navmesh_file_occluders(object, &corners, &triangle_count);
  });
  return list_to_python(type_named("vec3"), corners, std::size_t{3} * triangle_count);
}

/// A shape with copies of what it points to.
struct KeptShape {
  throng_debug_shape shape;
  std::vector<throng_vec3> points;
  throng_volume volume;
};

struct Drawing {
  std::vector<KeptShape> shapes;
  bool is_whole = true;
};

void keep_shape(void* context, const throng_debug_shape* shape) {
  Drawing& drawing = *static_cast<Drawing*>(context);
  try {
    drawing.shapes.push_back({*shape,
                              {shape->points, shape->points + shape->point_count},
                              shape->volume != nullptr ? *shape->volume : throng_volume{}});
  } catch (const std::bad_alloc&) {
    drawing.is_whole = false;
  }
}

template <class C, auto draw>
nb::object debug_draw(nb::handle self, nb::handle options) {
  const Handle& handle = handle_of(self);
  Arguments arguments;
  const auto* what = arguments.record<throng_debug_draw_options>(type_named("debug_draw_options"),
                                                                 options, "options");
  Drawing drawing;
  run(&handle, Access::read,
      [&, object = handle.as<C>()] { return draw(object, keep_shape, &drawing, what); });
  if (!drawing.is_whole) throw std::bad_alloc();
  const Type& type = type_named("debug_shape");
  nb::list shapes;
  for (auto& [shape, points, volume] : drawing.shapes) {
    shape.points = points.data();
    if (shape.volume != nullptr) shape.volume = &volume;
    shapes.append(to_python(type, &shape));
  }
  return shapes;
}

}  // namespace

void define_irregular(nb::module_& module) {
  define(module, "crowd_influence", crowd_influence);
  define(module, "crowd_add_many", crowd_add_many);
  define(module, "crowd_move_many", crowd_move_many);
  define(module, "crowd_read_all", crowd_read_all);
  define(module, "crowd_read_many", crowd_read_many);
  define(module, "crowd_import_agent", crowd_import_agent);
  define(module, "influence_paint", influence_paint);
  define(module, "influence_set_sight_test", influence_set_sight_test);
  define(module, "navmesh_file_occluders", navmesh_file_occluders);
  define(module, "navmesh_debug_draw", debug_draw<throng_navmesh, throng_navmesh_debug_draw>);
  define(module, "influence_debug_draw", debug_draw<throng_influence, throng_influence_debug_draw>);
  define(module, "crowd_debug_draw", debug_draw<throng_crowd, throng_crowd_debug_draw>);
}

}  // namespace throng::python
