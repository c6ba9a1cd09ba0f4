//! Easing, colours, tags, metatables and the definitions for editors. The values are SRB2's.

use super::*;

#[test]
fn curves_round_as_in_srb2() {
    let script = "print(ease.outcubic(10113), ease.inoutquint(35231, 77*FU), ease.inexpo(8502, -5*FU, 900*FU))
        print(ease.outback(33712, 5, 90000, 3*FU), ease.inoutback(50382))";
    assert_eq!(output_of(script), "25906 3339336 -185595 112441 68039");
}

#[test]
fn colours_convert_and_have_their_names() {
    let script = "print(color.rgbToHsl(212, 201, 91)) print(color.hslToRgb(212, 201, 91))
        print(color.rgbToHex(color.hexToRgb('#fa0')), color.packRgb(1, 2, 3))
        local gold = skincolors[R_GetSuperColorByName('gold')]
        print(gold.name, gold.accessible, skincolors[SKINCOLOR_JET].chatcolor == V_GRAYMAP)
        M_MoveColorAfter(SKINCOLOR_WHITE, SKINCOLOR_JET) print(M_GetColorBefore(SKINCOLOR_WHITE) == SKINCOLOR_JET)";
    assert_eq!(
        output_of(script),
        "39 150 152 162 20 163 #FFAA00 66051 Super Gold 1 false true true"
    );
}

#[test]
fn a_sectors_tags_can_be_changed_and_searched() {
    let script = "sectors[0].taglist:add(7):add(9)
        for tag in sectors[0].taglist:iterate() if tag print(tag) end end
        for sector in sectors.tagged(9) print(#sector) end
        taglist.remove(sectors[0].taglist, 9)
        print(#sectors.tagged(9), sectors.tagged(7)[1] == sectors[0])";
    assert_eq!(output_of(script), "7 9 0 0 true");
}

#[test]
fn a_script_can_come_between_a_handle_and_its_fields() {
    let script = "local meta = userdataMetatable('mobj_t')
        local get, set = meta.__index, meta.__newindex
        meta.__index = function(mo, key) return key == 'twice' and get(mo, 'fuse') * 2 or get(mo, key) end
        meta.__newindex = function(mo, key, value) set(mo, key, value + 1) end
        me.fuse = 3 print(me.twice, getmetatable(me) == meta)";
    assert_eq!(output_of(script), "8 true");
}

#[test]
fn a_constant_that_has_been_used_is_in_the_globals_and_loading_draws_no_numbers_from_the_game() {
    let script =
        "print(rawget(_G, 'MT_RING')) print(MT_RING == rawget(_G, 'MT_RING')) P_RandomByte()
        addHook('MapChange', do P_RandomByte() end)";
    let modded = Modded::new(script);
    assert_eq!(modded.printed(), "nil true");
    assert_eq!(modded.game.world.random, Modded::new("").game.world.random);
}

#[test]
fn the_definitions_are_lua_and_name_only_types_that_they_declare() {
    let mut modded = Modded::new("freeslot('MT_LAMP')");
    let text = annotations(&modded.game);
    let thrust = "---@param mobj mobj_t\n---@param angle angle_t\n---@param speed fixed_t\nfunction P_Thrust(mobj, angle, speed) end";
    assert!(
        text.contains(thrust)
            && text.contains("\nMT_LAMP = ")
            && text.contains("---@field momx fixed_t\n")
    );
    modded.game.scripts.lua.load("definitions", text.as_bytes()).unwrap();

    let words = |line: &'_ str, tag| {
        line.strip_prefix(tag).map(|rest: &str| Vec::from_iter(rest.split(' ').map(String::from)))
    };
    let declared =
        text.lines().filter_map(|line| words(line, "---@class ").or(words(line, "---@alias ")));
    let built_in = ["any", "boolean", "function", "integer", "string", "table"].map(String::from);
    let known = Vec::from_iter(declared.map(|words| words[0].clone()).chain(built_in));
    for words in
        text.lines().filter_map(|line| words(line, "---@param ").or(words(line, "---@field ")))
    {
        let mut names = words[1].trim_end_matches('?').split('|');
        assert!(
            words[1].starts_with("fun(") || names.all(|name| known.iter().any(|it| it == name)),
            "{words:?}"
        );
    }
}
