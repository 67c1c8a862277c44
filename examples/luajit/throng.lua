-- Binds all of Throng's C API, by giving LuaJIT the declarations in throng.h.
local ffi = require("ffi")

local throng = {}

---@param header string The path of throng.h.
---@return string
function throng.declarations(header)
  local file = assert(io.open(header))
  local text = file:read("*a")
  file:close()
  return assert(text:match("THRONG_DECLARATIONS_BEGIN.-%*/(.*)/%* THRONG_DECLARATIONS_END"))
end

---@param header string The path of throng.h.
---@param library string? The library's path, if it is not where the system looks.
---@return ffi.namespace*
function throng.load(header, library)
  ffi.cdef(throng.declarations(header))
  throng.lib = ffi.load(library or "throng_c")
  return throng.lib
end

--- Raises a failed call's message as an error.
---@param result integer
function throng.check(result)
  if result ~= throng.lib.THRONG_OK then error(ffi.string(throng.lib.throng_last_error()), 2) end
end

--- Makes a struct with its defaults, and then sets the given fields.
---@param type string
---@param fields table<string, any>
---@return ffi.cdata*
function throng.new(type, fields)
  local struct = ffi.new(type)
  throng.check(throng.lib[type .. "_init"](struct, ffi.sizeof(struct)))
  for name, value in pairs(fields) do struct[name] = value end
  return struct
end

return throng
