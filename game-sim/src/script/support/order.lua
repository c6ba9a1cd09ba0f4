-- `pairs` and `next` in an order that is the same on every run. LuaJIT's own depends on addresses
-- and on a random seed. Ours is: numbers, then strings, both ascending; then everything else, by
-- when it was first used as a key.

---@type table
local operators = ...

local type, error, next, rawget, sort = type, error, next, rawget, table.sort

local M = {}

---@type table<any, integer>
local ranks = setmetatable({[false] = 1, [true] = 2}, {__mode = "k"})
local ranked = 2

--- A number that stands for a table, function, coroutine or handle, in place of its address.
---@type fun(value: any): integer
function M.rank(value)
  if not ranks[value] then
    ranked = ranked + 1
    ranks[value] = ranked
  end
  return ranks[value]
end

---@type fun(key: any): any
function operators.key(key)
  local kind = type(key)
  if kind ~= "number" and kind ~= "string" and key ~= nil then M.rank(key) end
  return key
end

---@type fun(a: any, b: any): boolean
local function by_rank(a, b)
  return M.rank(a) < M.rank(b)
end

---@type fun(keys: any[], more: any[]?, before: function?)
local function append_sorted(keys, more, before)
  if not more then return end
  sort(more, before)
  for index = 1, #more do keys[#keys + 1] = more[index] end
end

---@type fun(t: table): any[]
local function sorted_keys(t)
  local keys, is_sorted, strings, others = {}, true, nil, nil
  for key in next, t do
    if type(key) == "number" then
      is_sorted = is_sorted and (not keys[1] or keys[#keys] < key)
      keys[#keys + 1] = key
    elseif type(key) == "string" then
      strings = strings or {}
      strings[#strings + 1] = key
    else
      others = others or {}
      others[#others + 1] = key
    end
  end
  if not is_sorted then sort(keys) end
  append_sorted(keys, strings)
  append_sorted(keys, others, by_rank)
  operators.charge(#keys)
  return keys
end

--- The first of `keys` after `index` that still has a value.
---@type fun(t: table, keys: any[], index: integer): any, any, integer?
local function after(t, keys, index)
  for place = index + 1, #keys do
    local value = rawget(t, keys[place])
    if value ~= nil then return keys[place], value, place end
  end
end

---@type fun(t: any, caller: string)
local function check_table(t, caller)
  if type(t) == "table" then return end
  error("bad argument #1 to '" .. caller .. "' (table expected, got " .. type(t) .. ")", 3)
end

--- For each table that `next` is going through: its keys, and the place of each.
---@type table<table, {keys: any[], places: table<any, integer>}>
local walks = setmetatable({}, {__mode = "k"})

---@type fun(t: table, previous: any): any, any
function M.next(t, previous)
  check_table(t, "next")
  local walk = walks[t]
  if previous == nil or not (walk and walk.places[previous]) then
    walk = {keys = sorted_keys(t), places = {}}
    for place = 1, #walk.keys do walk.places[walk.keys[place]] = place end
    walks[t] = walk
  end
  local index = previous == nil and 0 or walk.places[previous] or error("invalid key to 'next'", 2)
  local key, value = after(t, walk.keys, index)
  if key ~= nil then return key, value end
  walks[t] = nil
  return nil
end

---@type fun(t: table): function, table, nil
function M.pairs(t)
  check_table(t, "pairs")
  local keys, index = sorted_keys(t), 0
  return function()
    local key, value, place = after(t, keys, index)
    index = place or #keys
    return key, value
  end, t, nil
end

return M
