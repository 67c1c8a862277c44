// The parts of the scene reader. Each knows the keys of one kind of object.
//
// They check a value's type. Its range is checked by the crowd, when the scene is played.
#pragma once

#include <cstddef>
#include <vector>

#include "scene/document.hpp"
#include "throng/io/scene.hpp"

namespace throng::io {

// read_mesh.cpp

/// Loads the file that "navmesh" names, or bakes the one that "level" does. If the scene has a
/// script, `bytes` gets the MSET file that the mesh was read from.
NavMesh read_mesh(const Value& root, const std::string& scene_path, const Tasks& tasks,
                  std::vector<std::byte>& bytes);

// read_presets.cpp

void read_crowd(const Value& object, CrowdDef& def);
void read_filters(const Value& object, Scene& scene);
void read_avoidance(const Value& object, Scene& scene);

// read_orders.cpp

/// Adds the keys of the order that `object` gives, if any, and of those that follow it.
void add_order_keys(Keys& keys, const Value& object, std::vector<SceneOrder>& orders);

// read_influence.cpp

void read_layers(const Value& object, Scene& scene);
void read_sources(const Value& list, Scene& scene);
/// Adds "emits" and "avoids".
void add_influence_keys(Keys& keys, Scene& scene, SceneAgent& agent);

// read_agents.cpp

/// Adds the keys that an agent and a group have in common.
void add_agent_keys(Keys& keys, const Value& object, Scene& scene, SceneAgent& agent);
void read_agents(const Value& list, Scene& scene);

// read_groups.cpp

/// Places each group's agents clear of those that the scene has so far.
void read_groups(const Value& list, Scene& scene);

// read_world.cpp

void add_volume_keys(Keys& keys, Volume& volume);
/// The polygon of the floor at a point.
PolygonRef read_polygon(const Value& point, const Scene& scene);
void read_obstacles(const Value& object, Scene& scene);
void read_doors(const Value& object, Scene& scene);

// read_script.cpp

void read_script(const Value& list, std::span<const std::byte> mesh_bytes, Scene& scene);

}  // namespace throng::io
