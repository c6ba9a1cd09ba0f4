-- A lantern that circles the player. SOC/lantern.soc defines it, and names this action.

--- Moves var1 degrees along a circle of var2 units around the target.
function A_Circle(mo, var1, var2)
	local centre = mo.target
	if not centre then return end

	mo.angle = $ + var1*ANG1
	P_MoveOrigin(mo,
		centre.x + var2*cos(mo.angle),
		centre.y + var2*sin(mo.angle),
		centre.z + centre.height)
end

addHook("PlayerSpawn", function(player)
	player.lantern = P_SpawnMobjFromMobj(player.mo, 0, 0, 0, MT_LANTERN)
	player.lantern.target = player.mo
end)
