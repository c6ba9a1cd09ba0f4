-- The arithmetic that scripts do most. It is here, and not in Rust, so that the JIT compiler can
-- inline it. A test holds it to the engine's.

---@type {SINES: integer[]}, table, table
local native, operators, G = ...

local type, to_integer, SINES = type, operators.to_integer, native.SINES
local tobit, band, rshift, arshift = bit.tobit, bit.band, bit.rshift, bit.arshift
local floor = math.floor

---@type fun(value: any): integer
local function integer(value)
  if type(value) == "number" then return value end
  return to_integer(value) or error("bad argument (number expected, got " .. type(value) .. ")")
end

---@type fun(a: integer): integer
function G.abs(a)
  a = integer(a)
  return a < 0 and tobit(-a) or a
end

---@type fun(a: integer, b: integer): integer
function G.min(a, b)
  return (math.min(integer(a), integer(b)))
end

---@type fun(a: integer, b: integer): integer
function G.max(a, b)
  return (math.max(integer(a), integer(b)))
end

---@type fun(a: integer, b: integer): integer
function G.FixedMul(a, b)
  a, b = integer(a), integer(b)
  return tobit(a * arshift(b, 16) + floor(a * band(b, 0xFFFF) / 0x10000))
end
G.fixmul = G.FixedMul

---@type fun(angle: integer): integer
function G.sin(angle)
  return SINES[rshift(integer(angle), 19) + 1]
end

---@type fun(angle: integer): integer
function G.cos(angle)
  return SINES[rshift(integer(angle) + 0x40000000, 19) + 1]
end
