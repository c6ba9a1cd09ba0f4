-- The finale of act 3. The dynamo on the roof calls down lightning until its coils are broken;
-- then the storm clears and the game is won.
--
-- All that changes is kept in the dynamo's own fields. A level that starts again has a new dynamo,
-- so nothing needs resetting, and the other acts pay nothing for this script.

freeslot(
	"MT_DYNAMO", "S_DYNAMO", "S_DYNAMO_DEAD", "SPR_DYNA",
	"MT_COIL", "S_COIL", "S_COIL_BROKEN", "SPR_COIL",
	"MT_LIGHTNING", "S_LIGHTNING_MARK", "S_LIGHTNING", "SPR_ZAPP"
)

local DAWN_EXECUTOR = 2 -- The map's executor that puts out the dynamo's lamp and brings up the light.
local DAWN_SKY = 4
local ROOF_RADIUS = 1100*FU

-- Tics after the last coil breaks.
local DAYBREAK = 2*TICRATE
local THE_END = 6*TICRATE

-- Objects can be defined in Lua as well as in SOC: compare SOC/scenery.soc. A state is a sprite,
-- a frame, its tics, an action, two values for the action or for FF_ANIMATE, and the next state.

mobjinfo[MT_DYNAMO] = {
	doomednum = 3011,
	spawnstate = S_DYNAMO,
	radius = 64*FU,
	height = 160*FU,
	flags = MF_NOGRAVITY|MF_SOLID,
}
states[S_DYNAMO] = {SPR_DYNA, A|FF_FULLBRIGHT|FF_ANIMATE, -1, nil, 5, 3}
states[S_DYNAMO_DEAD] = {SPR_DYNA, G, -1}

-- A coil is an enemy that stands still: a jump or a roll breaks it, and a touch hurts.
mobjinfo[MT_COIL] = {
	doomednum = 3010,
	spawnstate = S_COIL,
	deathstate = S_COIL_BROKEN,
	deathsound = sfx_pop,
	spawnhealth = 1,
	radius = 32*FU,
	height = 80*FU,
	flags = MF_ENEMY|MF_SPECIAL|MF_SHOOTABLE,
}
states[S_COIL] = {SPR_COIL, A|FF_FULLBRIGHT|FF_ANIMATE, -1, nil, 2, 2}
states[S_COIL_BROKEN] = {SPR_COIL, D, -1, A_Scream}

-- Lightning marks the floor for a second, and only then strikes.
function A_Strike(bolt)
	bolt.flags = $|MF_PAIN
	S_StartSound(bolt, sfx_litng1)
	P_StartQuake(3*FU, 5)
end

mobjinfo[MT_LIGHTNING] = {
	spawnstate = S_LIGHTNING_MARK,
	radius = 32*FU,
	height = 640*FU,
	flags = MF_NOGRAVITY|MF_NOCLIPHEIGHT,
}
states[S_LIGHTNING_MARK] = {SPR_ZAPP, A|FF_FULLBRIGHT|FF_FLOORSPRITE, TICRATE, nil, 0, 0, S_LIGHTNING}
states[S_LIGHTNING] = {SPR_ZAPP, B|FF_FULLBRIGHT|FF_ANIMATE, 10, A_Strike, 1, 2, S_NULL}

local function count_coils()
	local count = 0
	for thing in mapthings.iterate do
		if thing.type == mobjinfo[MT_COIL].doomednum and thing.mobj and thing.mobj.health > 0 then
			count = $ + 1
		end
	end
	return count
end

local function is_on_roof(mo, dynamo)
	return mo.floorz > dynamo.floorz - 64*FU
		and R_PointToDist2(mo.x, mo.y, dynamo.x, dynamo.y) < ROOF_RADIUS
end

--- Aims at where the player stands, the more often the fewer coils are left.
local function fight(dynamo, player)
	local coils = count_coils()
	if coils == 0 then
		dynamo.beaten_at = leveltime
	elseif leveltime % (TICRATE + 12*coils) == 0 then
		P_SpawnMobj(player.mo.x, player.mo.y, player.mo.floorz + FU, MT_LIGHTNING)
	end
	player.mo.caption = coils > 0 and "Jump on the coils: " .. coils .. " left" or nil
end

--- Cuts away to a camera that circles the dynamo, and backs off from it.
local function circle(dynamo, player, tic)
	dynamo.camera = $ or P_SpawnMobjFromMobj(dynamo, 0, 0, 0, MT_ALTVIEWMAN)
	local angle, distance = ANGLE_45 + tic*(ANG1/2), 560 + 5*tic
	P_MoveOrigin(dynamo.camera,
		dynamo.x - distance*cos(angle),
		dynamo.y - distance*sin(angle),
		dynamo.z + 2*tic*FU)
	dynamo.camera.angle = angle
	player.awayviewmobj, player.awayviewtics = dynamo.camera, 2
end

local function celebrate(dynamo, player, tic)
	circle(dynamo, player, tic)
	player.powers[pw_nocontrol] = 2
	player.powers[pw_flashing] = 2 -- A last bolt must not spoil it.

	if tic < DAYBREAK and tic % 5 == 0 then
		local function near() return P_RandomRange(-90, 90)*FU end
		local blast = P_SpawnMobjFromMobj(dynamo, near(), near(), 80*FU + near(), MT_EXPLODE)
		blast.scale = 2*FU
		S_StartSound(blast, sfx_pop)
		P_StartQuake(6*FU, 5)
	elseif tic == DAYBREAK then
		dynamo.state = S_DYNAMO_DEAD
		dynamo.flags = $ & ~MF_NOGRAVITY
		P_FlashPal(player, PAL_WHITE, 4)
		P_SwitchWeather(PRECIP_NONE)
		P_SetupLevelSky(DAWN_SKY)
		P_LinedefExecute(DAWN_EXECUTOR, player.mo)
		player.mo.caption = "The storm is over"
	elseif tic == THE_END then
		P_DoPlayerExit(player)
	end
end

addHook("MobjThinker", function(dynamo)
	for player in players.iterate do
		if dynamo.beaten_at then
			celebrate(dynamo, player, leveltime - dynamo.beaten_at)
		elseif is_on_roof(player.mo, dynamo) then
			fight(dynamo, player)
		else
			player.mo.caption = nil
		end
	end
end, MT_DYNAMO)

hud.add(function(v, player)
	if player.mo and player.mo.caption then
		-- Not snapped to the top, so that it is below the counters in a window of any size.
		v.drawString(160, 58, player.mo.caption, V_YELLOWMAP, "center")
	end
end)
