-- The dialect's operators, as the translator calls them. Every number is a double that holds a
-- signed 32-bit integer. Each helper keeps its common case short, for the JIT compiler to inline.

---@type {power: fun(a: integer, b: integer): integer, spend: fun(steps: integer): integer}
local native = ...

local type, error, rawget, tonumber = type, error, rawget, tonumber
local metatable_of, match, floor = debug.getmetatable, string.match, math.floor
local tobit, band, bor, bxor, bnot = bit.tobit, bit.band, bit.bor, bit.bxor, bit.bnot
local lshift, rshift, arshift = bit.lshift, bit.rshift, bit.arshift

local M = {fuel = 0}

--- Counts the work of making or reading a string, at a step for every 32 bytes, and returns it.
---@type fun(value: any): any
function M.weigh(value)
  if type(value) == "string" then M.charge(rshift(#value, 5)) end
  return value
end

--- A number, or a string that spells a whole one.
---@param value any
---@return integer?
local function to_integer(value)
  if type(value) == "number" then return value end
  if type(value) ~= "string" then return nil end
  local sign, digits = match(M.weigh(value), "^%s*([-+]?)(%w+)%s*$")
  if not digits then return nil end
  local hex = match(digits, "^0[xX]%x-(%x?%x?%x?%x?%x?%x?%x?%x)$")
  local number = hex and tonumber(hex, 16) or match(digits, "^%d+$") and tonumber(digits) % 2 ^ 32
  return number and tobit(sign == "-" and -number or number) or nil
end
M.to_integer = to_integer

---@param value any
---@param event string
---@return function?
local function metamethod(value, event)
  local metatable = metatable_of(value)
  return metatable and rawget(metatable, event)
end
M.metamethod = metamethod

--- Makes what an operator does when an operand is not a number. Operators tail-call it, so that
--- level 2 of an error is the script.
---@param name string
---@param event string
---@return fun(a: any, b: any, names: string): any
local function fallback(name, event)
  return function(a, b, names)
    local x, y = to_integer(a), to_integer(b)
    if x and y then return M[name](x, y) end
    local handler = metamethod(a, event) or metamethod(b, event)
    if handler then return (handler(a, b)) end
    local culprit = match(names, x and " (.*)" or "^%S*")
    local kind = x and type(b) or type(a)
    if culprit == "" then error("attempt to perform arithmetic on a " .. kind .. " value", 2) end
    error("attempt to perform arithmetic on '" .. culprit .. "' (a " .. kind .. " value)", 2)
  end
end

local add, sub, mul = fallback("add", "__add"), fallback("sub", "__sub"), fallback("mul", "__mul")
local div, mod, pow = fallback("div", "__div"), fallback("mod", "__mod"), fallback("pow", "__pow")
local both, either = fallback("band", "__and"), fallback("bor", "__or")
local differ = fallback("bxor", "__xor")
local shl, shr = fallback("shl", "__shl"), fallback("shr", "__shr")
local neg, invert = fallback("neg", "__unm"), fallback("bnot", "__not")

---@alias Operator fun(a: any, b: any, names: string): any

---@type Operator
function M.add(a, b, names)
  if type(a) == "number" and type(b) == "number" then return tobit(a + b) end
  return add(a, b, names)
end

---@type Operator
function M.sub(a, b, names)
  if type(a) == "number" and type(b) == "number" then return tobit(a - b) end
  return sub(a, b, names)
end

--- A double cannot hold every product, so `b` goes in by halves.
---@type Operator
function M.mul(a, b, names)
  if type(a) ~= "number" or type(b) ~= "number" then return mul(a, b, names) end
  return tobit(a * band(b, 0xFFFF) + lshift(a * arshift(b, 16), 16))
end

---@type Operator
function M.div(a, b, names)
  if type(a) ~= "number" or type(b) ~= "number" then return div(a, b, names) end
  if b == 0 then error("attempt to divide by zero", 2) end
  local quotient = a / b
  return tobit(quotient < 0 and -floor(-quotient) or floor(quotient))
end

---@type Operator
function M.mod(a, b, names)
  if type(a) ~= "number" or type(b) ~= "number" then return mod(a, b, names) end
  if b == 0 then error("attempt to take a remainder by zero", 2) end
  if b < 0 then b = -b end
  return tobit(a < 0 and -(-a % b) or a % b)
end

---@type Operator
function M.pow(a, b, names)
  if type(a) == "number" and type(b) == "number" then return native.power(a, b) end
  return pow(a, b, names)
end

---@type Operator
function M.band(a, b, names)
  if type(a) == "number" and type(b) == "number" then return band(a, b) end
  return both(a, b, names)
end

---@type Operator
function M.bor(a, b, names)
  if type(a) == "number" and type(b) == "number" then return bor(a, b) end
  return either(a, b, names)
end

---@type Operator
function M.bxor(a, b, names)
  if type(a) == "number" and type(b) == "number" then return bxor(a, b) end
  return differ(a, b, names)
end

---@type Operator
function M.shl(a, b, names)
  if type(a) == "number" and type(b) == "number" then return lshift(a, b) end
  return shl(a, b, names)
end

---@type Operator
function M.shr(a, b, names)
  if type(a) == "number" and type(b) == "number" then return tobit(rshift(a, b)) end
  return shr(a, b, names)
end

---@type fun(a: any, name: string): any
function M.neg(a, name)
  if type(a) == "number" then return tobit(-a) end
  return neg(a, a, name)
end

---@type fun(a: any, name: string): any
function M.bnot(a, name)
  if type(a) == "number" then return bnot(a) end
  return invert(a, a, name)
end

---@type fun(a: any, name: string): any
function M.len(a, name)
  local handler = metamethod(a, "__len")
  if handler then return (handler(a)) end
  if type(a) == "table" or type(a) == "string" then return #a end
  error("attempt to get length of '" .. name .. "' (a " .. type(a) .. " value)", 2)
end

--- The start, limit or step of a counting loop.
---@type fun(value: any): integer
function M.bound(value)
  return to_integer(value) or error("'for' needs numbers, not a " .. type(value) .. " value", 2)
end

---@type fun(value: any): any
function M.truthy(value)
  return value ~= 0 and value
end

local NIL, FALSE = {}, {}

--- Wraps a false value in a true one, so that it can pass through plain Lua's `or`.
---@type fun(value: any): any
function M.box(value)
  return value == nil and NIL or value == false and FALSE or value == 0 and 0
end

---@type fun(value: any): any
function M.unbox(value)
  if value == NIL then return nil end
  return value ~= FALSE and value
end

function M.pass(...)
  return ...
end

--- Assigns to a field, or calls `__usedindex` if the field has a value.
---@type fun(object: any, key: any, value: any)
function M.store(object, key, value)
  local kind = type(object)
  if kind ~= "table" and kind ~= "userdata" then error("attempt to index a " .. kind .. " value", 2) end
  local handler = kind == "table" and rawget(object, key) ~= nil and metamethod(object, "__usedindex")
  if handler then handler(object, key, value) else object[key] = value end
end

local granted = 0

--- Reports the steps made since the last time. The engine raises an error if they are too many.
function M.refuel()
  local steps = granted - M.fuel
  granted, M.fuel = 0, 0
  granted = native.spend(steps)
  M.fuel = granted
end

--- Counts work that takes this many steps.
---@type fun(steps: integer)
function M.charge(steps)
  M.fuel = M.fuel - steps
  if M.fuel < 0 then M.refuel() end
end

return M
