-- A player at speed leaves ghosts behind, and drops a ring every second.

local pace = CV_RegisterVar{name = "trail_speed", defaultvalue = "10", PossibleValue = CV_Natural}

addHook("PlayerThink", function(player)
	local mo = player.mo
	if not mo or player.speed < pace.value*FU then return end

	if leveltime % 3 == 0 then P_SpawnGhostMobj(mo) end
	if leveltime % TICRATE == 0 then
		P_SpawnMobjFromMobj(mo, -4*mo.momx, -4*mo.momy, 24*FU, MT_RING).is_from_trail = true
	end
end)
