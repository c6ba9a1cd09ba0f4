-- Plays a level by steering along ROUTE, and prints its input as the rows of a CSV file.
-- replays.py defines ROUTE, a list of {x, y, move, speed, z}. The moves are:
--
--   run     go there
--   jump    jump at once, and go there
--   climb   go there, and jump at whatever is in the way
--   stop    go there, and stand
--   strike  jump on what is there

local number, tic, has_jumped = 1, 0, false
local facing, from_x, from_y

local function clamp(value, limit)
	return max(-limit, min(limit, value))
end

local function has_arrived(mo, step, distance)
	if step.z then return mo.z >= step.z*FU and P_IsObjectOnGround(mo) end
	if step.move == "stop" then return false end
	if step.move == "strike" then return distance < 48*FU end
	local ahead = (step.x - mo.x/FU)*(step.x - from_x) + (step.y - mo.y/FU)*(step.y - from_y)
	return distance < 4*mo.player.speed and step.speed > 24 or distance < 32*FU or ahead < 0
end

local function wants_to_jump(mo, step, distance)
	if not P_IsObjectOnGround(mo) then return mo.momz > 0 and mo.player.pflags & PF_JUMPDOWN ~= 0 end
	if mo.player.pflags & PF_JUMPDOWN then return false end
	return step.move == "jump" and not has_jumped
		or step.move == "climb" and mo.player.speed < 2*FU
		or step.move == "strike" and distance < 160*FU
end

-- A level runs two tics of its own before this, which take no input.
addHook("MapLoad", function()
	local mo = players[0].mo
	facing, from_x, from_y = mo.angle, mo.x/FU, mo.y/FU
end)

addHook("PreThinkFrame", function()
	if facing == nil then return end
	local player = players[0]
	local mo, cmd, step = player.mo, player.cmd, ROUTE[number]
	tic = $ + 1

	local distance = R_PointToDist2(mo.x, mo.y, step.x*FU, step.y*FU)
	local bearing = R_PointToAngle2(mo.x, mo.y, step.x*FU, step.y*FU)
	if distance > 96*FU then facing = $ + clamp((bearing - facing)/5, 6*ANG1) end

	-- Push so as to turn the momentum into the one that is wanted, and to make up for friction.
	local speed = step.speed*FU
	if step.z or step.move == "stop" then speed = min($, distance/8) end
	local keep = P_IsObjectOnGround(mo) and 9*FU/10 or FU
	local push_x = FixedMul(FixedDiv(speed, keep), cos(bearing)) - FixedDiv(mo.momx, keep)
	local push_y = FixedMul(FixedDiv(speed, keep), sin(bearing)) - FixedDiv(mo.momy, keep)
	local strength = min(50, FixedHypot(push_x, push_y)*16/FU)
	local turn = R_PointToAngle2(0, 0, push_x, push_y) - facing
	local jump = wants_to_jump(mo, step, distance)
	has_jumped = $ or jump

	cmd.forwardmove, cmd.sidemove = strength*cos(turn)/FU, -strength*sin(turn)/FU
	cmd.angleturn, cmd.buttons = facing >> 16, jump and BT_JUMP or 0
	print(("%d,%d,%d,%d,%s"):format(
		tic, cmd.forwardmove, cmd.sidemove, facing >> 16, jump and "jump" or ""))

	assert(mo.health > 0 and not P_PlayerInPain(player), "hurt on the way to step " .. number)
	if ROUTE[number + 1] and has_arrived(mo, step, distance) then
		number, has_jumped, from_x, from_y = $ + 1, false, step.x, step.y
	end
end)
