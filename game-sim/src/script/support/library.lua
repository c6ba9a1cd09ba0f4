-- The standard library that scripts get: Lua 5.1's, with the dialect's numbers and truth, and
-- with nothing that reaches files, processes, bytecode or the engine's own tables.

---@type table, table, table, table
local native, operators, order, errors = ...

local to_integer, metamethod, tobit = operators.to_integer, operators.metamethod, bit.tobit
local format, match, insert, sort = string.format, string.match, table.insert, table.sort

local G = {
  ipairs = ipairs, next = order.next, pairs = order.pairs, rawequal = rawequal, rawget = rawget,
  select = select, type = type, unpack = unpack, string = {}, table = {}, coroutine = {},
}
G._G = G
for name in ("getn maxn remove"):gmatch("%S+") do G.table[name] = table[name] end
for name in ("create running status yield"):gmatch("%S+") do G.coroutine[name] = coroutine[name] end

-- Values

---@type fun(value: any): string
function G.tostring(value)
  local kind = type(value)
  local handler = kind == "table" and metamethod(value, "__tostring")
  if handler then return (handler(value)) end
  if kind == "string" or kind == "number" or kind == "boolean" or kind == "nil" then
    return tostring(value)
  end
  return format("%s: %08x", kind, order.rank(value))
end

---@type fun(value: any, base: integer?): integer?
function G.tonumber(value, base)
  if base == nil or base == 10 then return to_integer(value) end
  local sign, digits = match(operators.weigh(value), "^%s*([-+]?)(%w+)%s*$")
  local number = digits and tonumber(digits, base)
  return number and tobit(sign == "-" and -number or number)
end

function G.print(...)
  if select("#", ...) == 0 then native.print("") end
  for index = 1, select("#", ...) do native.print(G.tostring((select(index, ...)))) end
end

---@type fun(t: table, key: any, value: any): table
function G.rawset(t, key, value)
  return rawset(t, operators.key(key), value)
end

--- Nothing that a script can see may depend on the collector.
function G.collectgarbage()
  return 0
end

-- Metatables and environments

---@type table<function, function>
local strict = setmetatable({}, {__mode = "k"})

--- A comparison that returns 0 says no. Equal handlers must stay equal, for `__eq` to be called.
---@type fun(handler: function): function
local function strict_comparison(handler)
  if not strict[handler] then
    local wrapper = function(a, b) return (handler(a, b) or 0) ~= 0 end
    strict[handler], strict[wrapper] = wrapper, wrapper
  end
  return strict[handler]
end

local COMPARISONS = {"__eq", "__lt", "__le"}

---@type fun(t: table, metatable: table?): table
function G.setmetatable(t, metatable)
  for _, event in ipairs(COMPARISONS) do
    local handler = type(metatable) == "table" and rawget(metatable, event)
    if type(handler) == "function" then rawset(metatable, event, strict_comparison(handler)) end
  end
  return setmetatable(t, metatable)
end

--- A stand-in, so that no script can change how strings add.
local string_metatable = {__index = G.string}

---@type fun(value: any): any
function G.getmetatable(value)
  if type(value) == "string" then return string_metatable end
  if type(value) == "table" then return getmetatable(value) end
end

--- The script function that `getfenv` or `setfenv` was asked about, unless it is the engine's.
---@type fun(which: function|integer): function?
local function script_function(which)
  local info = debug.getinfo(type(which) == "function" and which or which + 2, "fS")
  if not info then error("invalid level", 3) end
  return match(info.source, "^@") and info.func
end

---@type fun(which: function|integer|nil): table
function G.getfenv(which)
  local found = script_function(which or 1)
  return found and getfenv(found) or G
end

---@type fun(which: function|integer, environment: table): function
function G.setfenv(which, environment)
  local found = script_function(which)
  if not found then error("cannot change the environment of an engine function", 2) end
  return setfenv(found, environment)
end

-- Errors

G.error = error

function G.assert(value, ...)
  if (value or 0) == 0 then error((...) or "assertion failed!", 2) end
  return value, ...
end

--- The results of a protected call. A script cannot catch its own running away.
local function caught(ok, ...)
  if ok then return true, ... end
  operators.refuel()
  if ... == "not enough memory" then error(..., 0) end
  return false, errors.explain((...))
end

function G.pcall(f, ...)
  return caught(xpcall(f, errors.explain, ...))
end

---@type fun(f: function, handler: function): boolean, ...
function G.xpcall(f, handler)
  return (function(ok, ...)
    if ok then return true, ... end
    return false, (handler(...))
  end)(G.pcall(f))
end

--- Calls that pass through native code use the machine's stack, which has no guard of its own.
local MAX_NESTING, nesting = 20, 0

local function leave(ok, ...)
  nesting = nesting - 1
  if not ok then error((...), 0) end
  return ...
end

local function nested(f, ...)
  if nesting >= MAX_NESTING then error("stack overflow in nested library calls", 2) end
  nesting = nesting + 1
  return leave(xpcall(f, errors.explain, ...))
end

function G.coroutine.resume(...)
  return caught(nested(coroutine.resume, ...))
end

---@type fun(f: function): function
function G.coroutine.wrap(f)
  local thread = coroutine.create(f)
  local function results(ok, ...)
    if not ok then error((...), 0) end
    return ...
  end
  return function(...) return results(G.coroutine.resume(thread, ...)) end
end

-- Tables

function G.table.concat(...)
  return operators.weigh(table.concat(...))
end

--- Every element after the place moves up, and a place can be far below 1.
---@type fun(list: table, ...: any)
function G.table.insert(list, ...)
  local place = select("#", ...) == 2 and to_integer((...))
  if place and place < 1 then operators.charge(-place) end
  return insert(list, ...)
end

---@type fun(list: table, before: function?)
function G.table.sort(list, before)
  if type(list) == "table" then operators.charge(#list) end
  nested(sort, list, before and function(a, b) return (before(a, b) or 0) ~= 0 end)
end

return G
