-- Calls every function of the header with nulls and zeros: first for all its arguments, and then
-- with a live object for the first. Arguments: the Lua example's folder, and the header.
package.path = arg[1] .. "/?.lua"
local ffi = require("ffi")
local throng = require("throng")
local lib = throng.load(arg[2])

local function made(type, create, ...)
  local place = ffi.new(type .. "*[1]")
  local arguments = { ... }
  arguments[select("#", ...) + 1] = place
  throng.check(create(unpack(arguments, 1, select("#", ...) + 1)))
  return place[0]
end

local live = {}
live.throng_navmesh = made("throng_navmesh", lib.throng_navmesh_create, nil, nil, 0)
live.throng_crowd = made("throng_crowd", lib.throng_crowd_create, live.throng_navmesh, nil)
live.throng_mesh_query =
  made("throng_mesh_query", lib.throng_mesh_query_create, live.throng_navmesh, nil)
live.throng_influence =
  made("throng_influence", lib.throng_influence_create, live.throng_navmesh, nil)
live.throng_path = made("throng_path", lib.throng_path_create)
live.throng_pool = made("throng_pool", lib.throng_pool_create, 1)

local function zeros(parameters)
  local values, count = {}, 0
  for parameter in parameters:gmatch("[^,]+") do
    count = count + 1
    local is_callback = parameter:find("_sight_test") or parameter:find("_drawer")
    if not is_callback and not parameter:find("%*") then
      values[count] = parameter:find("throng_vec3") and {} or 0
    end
  end
  return values, count
end

-- With a live object, nulls and zeros are fair arguments for these alone.
local accepts = {}
for name in ([[navmesh_change_tiles navmesh_set_occluders crowd_add crowd_add_avoidance crowd_step
    crowd_add_many crowd_move_many influence_add_layer influence_refresh influence_set_sight_test
    influence_step]]):gmatch("%S+") do
  accepts["throng_" .. name] = true
end

local called = 0
local declarations = throng.declarations(arg[2])
for name, parameters in declarations:gmatch("throng_result%s+(throng_[%w_]+)(%b())") do
  local values, count = zeros(parameters)
  local result = lib[name](unpack(values, 1, count))
  local message = ffi.string(lib.throng_last_error())
  assert(result == lib.THRONG_INVALID_ARGUMENT and message:find("null"), name .. ": " .. message)

  values[1] = live[parameters:match("^[^,]-(throng_[%w_]+)%* ")]
  if values[1] then
    result = lib[name](unpack(values, 1, count))
    assert((result == lib.THRONG_OK) == (accepts[name] == true), name .. " returned " .. result)
  end
  called = called + 1
end
assert(called > 150, "only " .. called .. " functions were found")

for type, object in pairs(live) do
  lib[type .. "_destroy"](nil)
  lib[type .. "_destroy"](object)
end
