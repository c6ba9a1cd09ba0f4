-- Prints the tables that the generated SOC of compare_soc.py can change.

local HEADER = [[lvlttl subttl actnum typeoflevel nextlevel marathonnext keywords musname mustrack
  muspos musinterfadeout musintername muspostbossname muspostbosstrack muspostbosspos
  muspostbossfadein musforcereset forcecharacter weather skynum skybox_scalex skybox_scalez runsoc
  scriptname interscreen precutscenenum cutscenenum countdown palette numlaps unlockrequired
  levelselect bonustype ltzzpatch ltzztext ltactdiamond maxbonuslives levelflags menuflags
  selectheading startrings sstimer ssspheres gravity note b]]
local GLOBALS = [[invulntics sneakertics flashingtics tailsflytics underwatertics spacetimetics
  extralifetics nightslinktics gameovertics ammoremovaltics maxXtraLife use1upSound useContinues
  shareEmblems skincolor_redteam skincolor_bluering spstage_start spmarathon_start sstage_start
  sstage_end smpstage_end tutorialmap GT_ONE GT_TWO GT_TWOWORDS sfx_LONGER]]
local TYPE = "doomednum spawnstate seesound speed radius flags mass xdeathstate dispoffset"
local STATE = "sprite frame tics action var1 var2 nextstate"

local function show(what, entry, names)
  for name in names:gmatch("%S+") do
    local value = entry and entry[name]
    if name == "action" and value then value = getActionName(value):upper() end
    -- SRB2 leaves stray bytes after the mark for a name that is not given.
    local text = tostring(value):gsub("^#.*", "#"):gsub("[^ -~]", string.byte)
    print("@" .. what .. "." .. name .. " " .. text .. "|")
  end
end

for _, map in ipairs({2, 7, 100, 324}) do show("map" .. map, mapheaderinfo[map], HEADER) end
show("global", _G, GLOBALS)
for id = MT_ONE, MT_ONE + 1 do show("type" .. id, mobjinfo[id], TYPE) end
for id = S_ONE, S_ONE + 1 do show("state" .. id, states[id], STATE) end
for id = 736, 737 do show("sound" .. id, sfxinfo[id], "singular priority flags caption") end
for _, id in ipairs({SKINCOLOR_GREEN, SKINCOLOR_ONE, SKINCOLOR_TWO}) do
  show("colour" .. id, skincolors[id], "name invcolor invshade chatcolor accessible")
  for shade = 0, 15 do print("@ramp " .. skincolors[id].ramp[shade]) end
end
print("@animations " .. #spr2names .. " " .. spr2defaults[SPR2_ONE_])
print("@END")
addHook("MapLoad", do COM_BufAddText(server, "quit") end)
