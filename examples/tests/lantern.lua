addHook("PostThinkFrame", do
	if leveltime != TICRATE then return end
	local mo, lantern = players[0].mo, players[0].lantern
	local distance = R_PointToDist2(mo.x, mo.y, lantern.x, lantern.y)
	assert(abs(distance - 48*FU) < FU, "the lantern keeps its distance")
	print("passed")
end)
