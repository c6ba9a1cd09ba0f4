local dropped = 0

addHook("PreThinkFrame", do players[0].cmd.forwardmove = 50 end)
addHook("MobjSpawn", do if leveltime then dropped = $ + 1 end end, MT_RING)

addHook("PostThinkFrame", do
	if leveltime != 3*TICRATE then return end
	assert(dropped > 0, "a running player drops rings")
	print("passed")
end)
