-- Loaded before the probe, it leaves that nothing to report, and times each tic by the wall clock.

local say, started, total, tics = print, nil, 0, 0

rawset(_G, "mobjs", {iterate = function() return function() end end})
rawset(_G, "print", function(line)
	if line == "@END" then say("@TIME " .. total .. " " .. tics) end
end)

local is_playing = false
addHook("MapLoad", do is_playing = true end)
addHook("PreThinkFrame", do started = is_playing and getTimeMicros() end)
addHook("PostThinkFrame", do
	if started then total, tics = $1 + getTimeMicros() - started, $2 + 1 end
end)
