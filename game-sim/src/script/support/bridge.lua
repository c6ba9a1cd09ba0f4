-- Where scripts meet the engine: calls, globals and handles.

---@type table, table, table, table
local native, operators, errors, G = ...

local type, xpcall, report, get, set = type, xpcall, errors.report, native.get, native.set

-- `quick.rs` has these.
local runtime = ffi.cast("void *", native.runtime)
local quick_get = ffi.cast("double (*)(void *, uint32_t, uint32_t)", native.quick_get)
local quick_set = ffi.cast("bool (*)(void *, uint32_t, uint32_t, int32_t)", native.quick_set)

local M = {globals = G, to_integer = operators.to_integer}

-- Calls

---@type function[]
local callbacks = {}

---@type fun(callback: function): integer
function M.keep(callback)
  callbacks[#callbacks + 1] = callback
  return #callbacks
end

---@type fun(number: integer): function
function M.kept(number)
  return callbacks[number]
end

--- Calls a kept function or any other. Returns its first result, or nil and an error report.
---@type fun(callback: integer|function, ...: any): any, string?
function M.run(callback, ...)
  local ok, result = xpcall(callbacks[callback] or callback, report, ...)
  if ok then return result end
  return nil, result
end

--- Like `run`, with all the results in a table.
---@type fun(file: function): table?, string?
function M.run_file(file)
  return M.run(function() return (function(...) return {n = select("#", ...), ...} end)(file()) end)
end

--- Turns a translated chunk into the script's function.
---@type fun(chunk: function): function
function M.instantiate(chunk)
  return setfenv(chunk, G)(operators)
end

-- Globals

--- Remembers the constants that have been looked up, so that the engine is asked only once.
local constants = {}
setmetatable(constants, {
  __index = function(_, name)
    if type(name) ~= "string" then return nil end
    local value, is_constant = native.global(native.VARIABLES[name] or name)
    if is_constant then constants[name] = value end
    return value
  end,
})

setmetatable(G, {
  __index = constants,
  __newindex = function(_, name, value) native.set_global(name, value) end,
  __metatable = false,
})

-- Handles

--- The engine's number for each handle that is still valid.
---@type table<userdata, integer>
local slots = {}

--- The same, the other way round.
---@type userdata[]
M.handles = {}

--- The fields that scripts have added to a handle.
---@type table<userdata, table>
local added = {}

---@type userdata[]
local prototypes = {}

---@class Class
---@field name string
---@field fields table<string, integer> The engine's number for each, with `#`, `[]` and `()`.
---@field quick_reads table<string, integer> Those that `quick_get` can read.
---@field quick_writes table<string, integer> Those that `quick_set` can write.
---@field shared table<string, any> Methods, and the first values of the fields that only scripts use.
---@field is_open boolean Whether scripts may add any field.
---@field is_strict boolean Whether reading an unknown field is an error.

---@type fun(class: Class)
local function stale(class)
  error("accessed " .. class.name .. " doesn't exist anymore: check its 'valid' field first")
end

---@type fun(class: Class): function
local function reader(class)
  local fields, shared, element = class.fields, class.shared, class.fields["[]"]
  local quick = class.quick_reads
  return function(handle, key)
    local slot, field = slots[handle], fields[key]
    if key == "valid" then return slot ~= nil end
    if not slot then stale(class) end
    local number = quick[key] and quick_get(runtime, slot, field)
    if number and number == number then return number end
    if field then return (get(slot, field)) end
    local value = added[handle] and added[handle][key]
    if value == nil then value = shared[key] end
    if value ~= nil then return value end
    if element then return (get(slot, element, key)) end
    if class.is_strict then error(class.name .. " has no field named '" .. G.tostring(key) .. "'") end
  end
end

---@type fun(class: Class): function
local function writer(class)
  local fields, shared, element = class.fields, class.shared, class.fields["[]"]
  local quick = class.quick_writes
  return function(handle, key, value)
    local slot, field = slots[handle] or stale(class), fields[key]
    if quick[key] and type(value) == "number" and quick_set(runtime, slot, field, value) then return end
    if field then set(slot, field, value) return end
    local first = shared[key]
    if first == nil and element then set(slot, element, value, key) return end
    if key == "valid" or type(first) == "function" or first == nil and not class.is_open then
      error(class.name .. " has no field named '" .. G.tostring(key) .. "' that can be set")
    end
    if type(first) == "number" then value = operators.to_integer(value) end
    if first ~= nil and type(value) ~= type(first) then
      error(class.name .. "." .. key .. " must be a " .. type(first))
    end
    added[handle] = added[handle] or {}
    added[handle][key] = value
  end
end

---@type fun(class: Class)
function M.add_class(class)
  local prototype = newproxy(true)
  local metatable, length, call = getmetatable(prototype), class.fields["#"], class.shared["()"]
  metatable.name, metatable.__index, metatable.__newindex = class.name, reader(class), writer(class)
  metatable.__len = length and function(handle) return (get(slots[handle] or stale(class), length)) end
  metatable.__call = call
  prototypes[#prototypes + 1] = prototype
end

---@type fun(class: integer, slot: integer): userdata
function M.new_handle(class, slot)
  local handle = newproxy(prototypes[class])
  slots[handle], M.handles[slot] = slot, handle
  return handle
end

--- Makes a handle invalid for ever.
---@type fun(slot: integer)
function M.drop_handle(slot)
  local handle = M.handles[slot]
  slots[handle], added[handle], M.handles[slot] = nil, nil, false
end

---@type fun(value: any): string
function M.class_name(value)
  return type(value) == "userdata" and operators.metamethod(value, "name") or type(value)
end

return M
