// The parts of the scene reader. Each knows the keys of one kind of object.
//
// They check a value's type. Its range is checked by the crowd, when the scene is played.
#pragma once

#include <vector>

#include "scene/document.hpp"
#include "scene/roster.hpp"
#include "throng/io/scene.hpp"

namespace throng::io {

// read_mesh.cpp

/// The settings under "bake".
BakeSettings read_bake_settings(const Value& root);
/// Loads or bakes the file that "navmesh" or "level" names.
Floor read_mesh(const Value& root, const std::string& scene_path, const FloorOptions& options);

// read_presets.cpp

void read_crowd(const Value& object, CrowdDef& def);
void read_filters(const Value& object, Scene& scene);
void read_avoidance(const Value& object, Scene& scene);

// read_orders.cpp

/// What reading an order needs from the rest of the scene.
struct OrderContext {
  const Roster& roster;
  float scale = 1;  ///< Of default lengths.
};

/// Adds the keys of the order that `object` gives, if any, and of those that follow it.
void add_order_keys(Keys& keys, const Value& object, const OrderContext& context,
                    std::vector<SceneOrder>& orders);

/// Adds "watches".
void add_watch_key(Keys& keys, const OrderContext& context, Scene& scene, SceneAgent& agent);

// read_influence.cpp

void read_layers(const Value& object, Scene& scene);
void read_sources(const Value& list, Scene& scene);
/// Adds "emits" and "avoids".
void add_influence_keys(Keys& keys, Scene& scene, SceneAgent& agent);

// read_agents.cpp

/// Adds the keys that an agent and a group have in common.
void add_agent_keys(Keys& keys, const Value& object, const OrderContext& context, Scene& scene,
                    SceneAgent& agent);
void read_agents(const Value& list, const OrderContext& context, Scene& scene);

// read_groups.cpp

/// Places each group's agents clear of those that the scene has so far.
void read_groups(const Value& list, const OrderContext& context, Scene& scene);

// read_world.cpp

void add_volume_keys(Keys& keys, Volume& volume);
/// The polygon of the floor at a point.
PolygonRef read_polygon(const Value& point, const Scene& scene);
void read_obstacles(const Value& object, Scene& scene);
void read_doors(const Value& object, Scene& scene);

// read_script.cpp

void read_script(const Value& list, const OrderContext& context, Scene& scene);

}  // namespace throng::io
