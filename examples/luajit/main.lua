-- A scout crosses a square of floor, and keeps out of the fire in its middle.
--
--   luajit main.lua PREFIX/include/throng/throng.h PREFIX/lib/libthrong_c.so
package.path = (arg[0]:match(".*[/\\]") or "") .. "?.lua;" .. package.path
local ffi = require("ffi")
local throng = require("throng")
local lib = throng.load(assert(arg[1], "give the path of throng.h"), arg[2])
local check, new = throng.check, throng.new

-- A game would call throng_navmesh_load instead. A pointer in a struct does not keep its array from
-- the collector, so the table `floor` is kept until the mesh has its copy.
local floor = {
  vertices = ffi.new("throng_vec3[4]", { { -9, 0, -9 }, { -9, 0, 9 }, { 9, 0, 9 }, { 9, 0, -9 } }),
  vertex_count = 4,
  indices = ffi.new("uint32_t[4]", { 0, 1, 2, 3 }),
  index_count = 4,
  polygons = new("throng_polygon_def", { index_count = 4 }),
  polygon_count = 1,
}
local mesh, made = ffi.new("throng_navmesh*[1]"), ffi.new("throng_crowd*[1]")
check(lib.throng_navmesh_create(nil, new("throng_tile_def", floor), 1, mesh))
check(lib.throng_crowd_create(mesh[0], nil, made))
lib.throng_navmesh_destroy(mesh[0]) -- The crowd keeps it alive.
local crowd = ffi.gc(made[0], lib.throng_crowd_destroy)

local map, danger = ffi.new("throng_influence*[1]"), ffi.new("throng_layer_id[1]")
check(lib.throng_crowd_influence(crowd, map))
check(lib.throng_influence_add_layer(map[0], "danger", nil, danger))
local fire = new("throng_stamp", { radius = 4, strength = 10 })
check(lib.throng_influence_add_source(map[0], danger[0], { 0, 0, 0 }, fire, nil, nil))

local scout = ffi.new("throng_agent_id[1]")
check(lib.throng_crowd_add(crowd, { -7, 0, 0 }, new("throng_agent_def", { radius = 0.4 }), scout))
check(lib.throng_crowd_avoid(crowd, scout[0], danger[0], 1))
check(lib.throng_crowd_move_to(crowd, scout[0], { 7, 0, 0 }, nil, nil))

local capacity = 16
local positions, events = ffi.new("throng_vec3[?]", capacity), ffi.new("throng_event[?]", capacity)
local count = ffi.new("uint32_t[1]")
local nearest, arrival = math.huge, nil
for tick = 1, 300 do
  check(lib.throng_crowd_step(crowd, 1 / 30))
  check(lib.throng_crowd_positions(crowd, positions, capacity, count))
  nearest = math.min(nearest, math.sqrt(positions[0].x ^ 2 + positions[0].z ^ 2))
  check(lib.throng_crowd_events(crowd, events, ffi.sizeof("throng_event"), capacity, count))
  for i = 0, count[0] - 1 do
    if events[i].type == lib.THRONG_EVENT_ARRIVED then arrival = tick end
  end
end

assert(arrival and nearest > 3, "the scout did not get around the fire")
print(("The scout arrived at tick %d, and kept %.1f m from the fire."):format(arrival, nearest))
