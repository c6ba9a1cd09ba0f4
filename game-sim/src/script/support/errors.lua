-- Makes errors speak of the script, and not of the engine's code that it called.

---@type {message: fun(failure: userdata): string?}
local native = ...

local getinfo, match = debug.getinfo, string.match

local M = {}

--- How far down the stack to look for a script.
local MAX_FRAMES = 24

--- Goes through the scripts' frames, innermost first. Only their chunks have names with `@`.
---@return fun(): string?, string?
local function script_frames()
  local level = 1
  return function()
    while level < MAX_FRAMES do
      level = level + 1
      local info = getinfo(level, "Sln")
      if not info then return nil end
      local file = match(info.source, "^@(.*)")
      if file then return file .. ":" .. info.currentline, info.name end
    end
  end
end

--- An error as a script should see it: the engine's become strings that start `file:line:`.
---@type fun(failure: any): any
function M.explain(failure)
  local message = type(failure) == "userdata" and native.message(failure)
    or type(failure) == "string" and match(failure, "^%(engine%):%d+: (.*)")
  if not message then return failure end
  local place = script_frames()()
  return place and place .. ": " .. message or message
end

--- An error and its traceback.
---@type fun(failure: any): string
function M.report(failure)
  failure = M.explain(failure)
  local is_text = type(failure) == "string" or type(failure) == "number"
  local lines = {is_text and failure or "an error that is a " .. type(failure) .. " value"}
  for place, name in script_frames() do
    lines[#lines + 1] = "  at " .. place .. (name and " in " .. name or "")
  end
  return table.concat(lines, "\n")
end

return M
