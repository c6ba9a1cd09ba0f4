-- Times what SRB2 does between two copies of this script: loading files, `MapLoad`, and tics.
-- The first copy starts the clock and the second stops it. `TICS` is put in front of both.

---@type {started: integer, total: integer}?
local watch = rawget(_G, "stopwatch")
local is_second = watch != nil
if not watch then
	watch = {started = 0, total = 0}
	rawset(_G, "stopwatch", watch)
end

local function start()
	watch.started = getTimeMicros()
end

local function stop()
	watch.total = $ + getTimeMicros() - watch.started
end

local function finish_if_done()
	if leveltime == TICS then
		print("@TIME " .. watch.total)
		COM_BufInsertText(server, "quit")
	end
end

if is_second then
	stop()
	addHook("MapLoad", do stop() finish_if_done() end)
	addHook("PostThinkFrame", do if leveltime then stop() finish_if_done() end end)
else
	addHook("MapLoad", start)
	addHook("PreThinkFrame", start)
	start()
end
