//! Habits of real mods that SRB2 allows, and what is said about their mistakes.

use super::packing::{Tree, patch, pk3, tree};
use super::{Desk, room};

fn desk(files: Tree) -> Desk {
    Desk::new().with("room.wad", room("MAP01", "BRICK")).with("a.pk3", pk3(&files))
}

/// What a tic with these files prints, and warns of.
fn run(files: Tree) -> (String, String) {
    desk(files).run("run room.wad a.pk3 --tics 3", 0)
}

#[test]
fn dofile_takes_the_first_script_whose_path_begins_with_its_argument() {
    let (printed, _) = run(tree([
        ("init.lua", "dofile('PART') dofile('lib/') loadfile('part.lua')()".into()),
        ("Lua/Part.txt", "print(1)".into()),
        ("Lua/part.lua", "print(3)".into()),
        ("Lua/Lib/z.lua", "print(2)".into()),
    ]));
    assert_eq!(printed, "1\n2\n3\n");
}

#[test]
fn an_addon_loaded_hook_may_do_all_that_a_loading_script_may() {
    let script = "local is_done addHook('AddonLoaded', do
        if is_done then return end is_done = true
        freeslot('MT_LATE') COM_AddCommand('late', do end) hud.add(do end)
        addHook('AddonLoaded', do print('added') end)
        addHook('MapLoad', do print('loaded') end)
    end)";
    assert_eq!(run(tree([("Lua/a.lua", script.into())])), ("added\nloaded\n".into(), "".into()));

    let endless = "local function again() addHook('AddonLoaded', again) end again()";
    let (_, errors) = desk(tree([("Lua/a.lua", endless.into())])).run("check room.wad a.pk3", 1);
    assert!(errors.contains("AddonLoaded hooks add each other without end"), "{errors}");
}

#[test]
fn a_file_in_lower_case_that_only_has_a_definitions_name_changes_nothing() {
    let names = ["colormap", "playpal", "textures", "animdefs", "s_skins", "sprtinfo", "trans50"];
    let mut files = Tree::from(names.map(|name| (format!("Lua/{name}.lua"), vec![b' '; 70_000])));
    for name in ["spr_hat", "s_skin_icon", "textures", "animdefs"] {
        files.push((format!("Graphics/{name}.lmp"), patch(16, 13)));
    }
    files.push(("Docs/playpal.png".into(), [b"\x89PNG", &[0; 999][..]].concat()));
    let desk = desk(files);
    let shot = |files| desk.run(&format!("shot {files} --size 160x100 -o a.png"), 0);
    assert_eq!(
        (shot("room.wad a.pk3"), desk.picture("a.png")),
        (shot("room.wad"), desk.picture("a.png"))
    );

    let desk = self::desk(tree([("Docs/textures.txt", "Drawn by me".into())]));
    let (_, warnings) = desk.run("check room.wad a.pk3", 0);
    assert!(
        warnings.contains("textures.txt, line 1") && warnings.contains("skipped"),
        "{warnings}"
    );
}

#[test]
fn definitions_may_be_as_loose_as_srb2_allows() {
    let textures = "Texture EMPTY, 0, 0 { Patch P, 40000, 0 { Alpha half } }
        Texture BRICK, 16384, 64 { Patch P, 0, 0 }";
    let desk = desk(tree([
        ("TEXTURES", textures.into()),
        ("Patches/P", patch(64, 35)),
        ("ANIMDEFS", "Texture A AllowDecals Range B Tics 0".into()),
        ("SPRTINFO", "Sprite RING { Frame A { XPivot 1.5 YPivot 99999 } Frame ? { } }".into()),
    ]));
    desk.run("check room.wad a.pk3", 0);
    desk.run("compare room.wad a.pk3 --size 160x100 --min-match 99", 0);
}

#[test]
fn a_skin_has_a_mods_own_colour_and_a_misspelt_one_gets_a_warning() {
    let script = "freeslot('SKINCOLOR_MINE') skincolors[SKINCOLOR_MINE].name = 'Lichen'
        addHook('MapLoad', do print(players[0].mo.color == SKINCOLOR_MINE) end)";
    let with = |colour: &str| {
        let skin = format!("name = hero\nprefcolor = {colour}");
        run(tree([("Lua/a.lua", script.into()), ("Skins/S_SKIN", skin.into())]))
    };
    assert_eq!(with("lichen"), ("true\n".into(), "".into()));
    assert_eq!(with("Lichn").1, "warning: skin hero: prefcolor \"Lichn\" is no known colour\n");
}

#[test]
fn a_warning_that_repeats_is_given_once_with_its_count() {
    let wipes = "Wipes\nLevel_ToBlack = -1\n\n".repeat(300);
    let script = "addHook('ThinkFrame', do COM_BufAddText(server, 'nonsense') end)";
    let (_, warnings) = run(tree([
        ("SOC/a.soc", format!("Widget 1\nSize = 1\nWeight = 2\n\n{wipes}").into()),
        ("SOC/b.soc", wipes.into()),
        ("Lua/a.lua", script.into()),
    ]));
    let expected = [
        "warning: a.pk3/SOC/a.soc:1: 'Widget 1' starts no known block",
        "warning: a.pk3/SOC/a.soc:6: the wipe level_toblack cannot be left out \
            (600 times; also a.soc:9, a.soc:12, a.soc:15 and more)",
        "warning: there is no console command or variable called 'nonsense' (4 times)",
    ];
    assert_eq!(Vec::from_iter(warnings.lines()), expected);
}

#[test]
fn run_calls_hud_hooks_only_when_asked() {
    let desk = desk(tree([("Lua/a.lua", "hud.add(function(v) v.draw(0, 0, nil) end)".into())]));
    desk.run("run room.wad a.pk3 --tics 3", 0);
    let (_, errors) = desk.run("run room.wad a.pk3 --tics 3 --hud", 1);
    assert!(errors.contains("a.lua:1: draw: bad argument 'patch'"), "{errors}");
}
