addHook("PreThinkFrame", do
	local player = players[0]
	player.cmd.forwardmove = leveltime < 20 and 50 or 0
	if leveltime == 130 then
		assert(player.top_speed > 5*FU, "running sets a record")
		COM_BufInsertText(player, "reset_speed")
	elseif leveltime == 131 then
		assert(player.top_speed == 0, "the command resets it")
		print("passed")
	end
end)
