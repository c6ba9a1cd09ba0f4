-- Draws each of PLAN.views in turn, and prints "@VIEW number microseconds size" for each frame.
-- A frame runs from the end of a tic to the HUD, which is drawn straight after the view.

-- SRB2 puts a cut-away eye this far above its object.
local EYE_HEIGHT = 20 * FRACUNIT
-- The wipe and the title card are over by then.
local FIRST_TIC = TICRATE

local eye, number, started
local frames = 0

for _, item in ipairs({"stagetitle", "score", "time", "rings", "lives", "powerups", "crosshair"}) do
	hud.disable(item)
end

local function clear_level(player)
	local things = {}
	for thing in mobjs.iterate() do
		if not thing.player and thing.type ~= MT_SKYBOX then
			table.insert(things, thing)
		end
	end
	for _, thing in ipairs(things) do
		if thing.valid then
			P_RemoveMobj(thing)
		end
	end
	player.mo.flags = MF_NOSECTOR | MF_NOBLOCKMAP | MF_NOCLIP | MF_NOCLIPHEIGHT | MF_NOGRAVITY
end

local function look(player, view)
	P_SetOrigin(eye, view.x, view.y, view.z - EYE_HEIGHT)
	eye.angle = FixedAngle(view.angle)
	player.awayviewmobj = eye
	player.awayviewaiming = FixedAngle(view.pitch)
	player.awayviewtics = TICRATE
end

addHook("PostThinkFrame", function()
	local player = players[0]
	if not eye then
		clear_level(player)
		eye = P_SpawnMobj(0, 0, 0, MT_ALTVIEWMAN)
		eye.flags = $ | MF_NOTHINK | MF_NOCLIP | MF_NOCLIPHEIGHT
	end
	if frames == PLAN.runs * PLAN.frames * #PLAN.views then
		COM_BufInsertText(player, "quit")
	elseif leveltime >= FIRST_TIC then
		number = frames / PLAN.frames % #PLAN.views
		look(player, PLAN.views[number + 1])
		started = getTimeMicros()
	end
end)

hud.add(function(video)
	if started then
		local time = getTimeMicros() - started
		print(string.format("@VIEW %d %d %dx%d", number, time, video.width(), video.height()))
		started, frames = nil, frames + 1
	end
end, "game")
