-- The string library. Its work counts towards the limit on steps, and `format` knows the dialect's
-- numbers.

---@type {search: fun(text: string, pattern: string, from: integer): integer?, integer?, ...}, table, table
local native, operators, G = ...

local search, to_integer, truthy = native.search, operators.to_integer, operators.truthy
local format, gsub, match, sub = string.format, string.gsub, string.match, string.sub
local weigh = operators.weigh

G.string.byte, G.string.char, G.string.len = string.byte, string.char, string.len

-- Each is called by its name, which an error about its arguments then gives.
function G.string.lower(...) return weigh(string.lower(...)) end
function G.string.rep(...) return weigh(string.rep(...)) end
function G.string.reverse(...) return weigh(string.reverse(...)) end
function G.string.sub(...) return weigh(string.sub(...)) end
function G.string.upper(...) return weigh(string.upper(...)) end

---@type fun(value: any): string
local function text_of(value)
  if type(value) == "string" or type(value) == "number" then return tostring(value) end
  error("bad argument (string expected, got " .. type(value) .. ")")
end

---@type fun(value: any): integer
local function integer(value)
  return to_integer(value) or error("bad argument (number expected, got " .. type(value) .. ")")
end

--- A negative start counts from the end, and one outside the text is moved to its edge.
---@type fun(text: string, pattern: string, from: integer?): integer?, integer?, ...
local function search_from(text, pattern, from)
  text, from = text_of(text), from == nil and 1 or integer(from)
  if from < 0 then from = from + #text + 1 end
  return search(text, text_of(pattern), math.min(math.max(from, 1), #text + 1))
end

--- The captures of a match, or the whole of it if it has none.
local function captures(text, first, last, ...)
  if not first then return nil end
  if select("#", ...) == 0 then return weigh(sub(text, first, last)) end
  return ...
end

---@type fun(text: string, pattern: string, from: integer?, is_plain: any): integer?, integer?, ...
function G.string.find(text, pattern, from, is_plain)
  if truthy(is_plain) then pattern = gsub(weigh(text_of(pattern)), "%p", "%%%0") end
  return search_from(text, pattern, from)
end

---@type fun(text: string, pattern: string, from: integer?): ...
function G.string.match(text, pattern, from)
  return captures(text, search_from(text, pattern, from))
end

--- A `^` is no anchor here.
---@type fun(text: string, pattern: string): function
function G.string.gmatch(text, pattern)
  text, pattern = text_of(text), gsub(text_of(pattern), "^%^", "%%^")
  local from = 1
  local function step(first, last, ...)
    if not first then return end
    from = math.max(last, first) + 1
    return captures(text, first, last, ...)
  end
  return function() return step(search(text, pattern, from)) end
end

--- Makes any kind of replacement a function of the whole match and the captures.
---@type fun(replacement: any): fun(whole: string, ...: any): any
local function replacer(replacement)
  if type(replacement) == "function" then return function(_, ...) return (replacement(...)) end end
  if type(replacement) == "table" then return function(_, key) return replacement[key] end end
  local template = text_of(replacement)
  return function(...)
    local parts = {...}
    operators.charge(#template)
    return (gsub(template, "%%(.)", function(code)
      if not match(code, "%d") then return code end
      return parts[tonumber(code) + 1] or error("invalid capture index")
    end))
  end
end

--- A replacement of 0 is false, and so keeps what was matched.
---@type fun(text: string, pattern: string, replacement: any, limit: integer?): string, integer
function G.string.gsub(text, pattern, replacement, limit)
  text, pattern, limit = text_of(text), text_of(pattern), limit == nil and math.huge or integer(limit)
  if sub(pattern, 1, 1) == "^" then limit = math.min(limit, 1) end
  local replace, pieces, count, copied, from = replacer(replacement), {}, 0, 0, 1
  local function step(first, last, ...)
    if not first then return false end
    local whole = sub(text, first, last)
    local new = truthy(replace(whole, captures(text, first, last, ...))) or whole
    if type(new) ~= "string" and type(new) ~= "number" then
      error("invalid replacement value (a " .. type(new) .. ")")
    end
    pieces[#pieces + 1] = sub(text, copied + 1, first - 1) .. new
    copied, from = last, math.max(last, first) + 1
    return true
  end
  while count < limit and step(search(text, pattern, from)) do count = count + 1 end
  return weigh(table.concat(pieces) .. sub(text, copied + 1)), count
end

--- `%f`, `%e` and `%g` show a fixed-point number.
---@type fun(pattern: string, ...: any): string
function G.string.format(pattern, ...)
  local values, index = {...}, 0
  for conversion in string.gmatch(pattern, "%%[-+ #%d.]*(.?)") do
    if conversion ~= "%" then
      index = index + 1
      local value = values[index]
      if conversion ~= "s" and conversion ~= "q" then value = to_integer(value) end
      if type(value) ~= "string" and type(value) ~= "number" or not match(conversion, "[cdiouxXeEfgGqs]") then
        error(format("bad argument #%d to 'format' (%%%s cannot show a %s value)",
          index + 1, conversion, type(values[index])), 2)
      end
      if match(conversion, "[eEfgG]") then value = value / 65536 end
      if match(conversion, "[ouxX]") then value = value % 2 ^ 32 end
      values[index] = value
    end
  end
  return weigh(format(pattern, unpack(values, 1, index)))
end

debug.setmetatable("", {
  __index = G.string,
  __add = function(a, b) return weigh(G.tostring(a) .. G.tostring(b)) end,
})
