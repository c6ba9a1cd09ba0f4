-- A speed bar in the bottom right corner, and a command that resets its record.

local CORNER = V_SNAPTOBOTTOM|V_SNAPTORIGHT
local BAR_WIDTH, BLACK, YELLOW = 72, 31, 73

addHook("PlayerThink", function(player)
	player.top_speed = max($ or 0, player.speed)
end)

COM_AddCommand("reset_speed", function(player)
	player.top_speed = 0
end)

hud.add(function(v, player)
	local share = min(FixedDiv(player.speed, player.normalspeed), FU)
	v.drawFill(239, 167, BAR_WIDTH + 2, 6, BLACK|CORNER)
	v.drawFill(240, 168, BAR_WIDTH*share/FU, 4, YELLOW|CORNER)
	local text = ("%d \x82top %d"):format(player.speed/FU, (player.top_speed or 0)/FU)
	v.drawString(312, 156, text, CORNER, "right")
end)
