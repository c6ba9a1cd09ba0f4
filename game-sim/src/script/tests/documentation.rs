//! Keeps the manual true.

use std::{env, fs};

use super::*;

const MANUAL: &str = include_str!("../../../../docs/scripting.md");

/// The first block of code in the manual that is marked with this language.
fn block(language: &str) -> &'static str {
    let (_, rest) = MANUAL.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

/// One tic is set up to reach every hook in the diagram, and they must come in its order.
#[test]
fn the_diagram_has_the_hooks_in_the_order_of_a_tic() {
    let words = block("text").split(|letter: char| !letter.is_alphanumeric());
    let drawn = Vec::from_iter(words.filter(|word| word.parse::<Hook>().is_ok()));
    let script = format!(
        "local busy, seen = nil, {{}}
        mobjinfo[freeslot('MT_BUSY')] = {{spawnstate = S_INVISIBLE, radius = 16*FU, height = FU, flags = MF_BOSS}}
        addHook('MapLoad', do
            local wall = lines[0].v1.x
            busy = P_SpawnMobj(wall + 20*FU, 0, 99*FU, MT_BUSY)
            busy.fuse, busy.momx = 1, -10*FU
            P_SpawnMobj(wall + 20*FU, 0, 0, MT_GARGOYLE).flags = MF_SOLID|MF_NOTHINK
            players[0].followitem, players[0].pflags = MT_THOK, PF_JUMPED|PF_SPINDOWN
            P_SetOrigin(players[0].mo, 0, 0, 99*FU)
        end)
        for name in ('{}'):gmatch('%S+')
            addHook(name, function(a, b)
                local is_ours = not name:find('^Mobj') or a == busy or b == busy
                if busy and is_ours and leveltime < 2 and not seen[name]
                    seen[name] = true
                    print(name)
                end
                if name == 'MobjFuse' return true end
            end)
        end",
        drawn.join(" ")
    );
    let mut modded = Modded::new(&script);
    let buttons = crate::Buttons::JUMP | crate::Buttons::SPIN;
    modded.game.tick(&[crate::Input { buttons, ..Default::default() }]);
    assert_eq!((modded.printed(), modded.faults()), (drawn.join(" "), String::new()));
}

#[test]
fn the_first_mod_gives_a_ring_a_second() {
    assert!(block("lua").lines().count() <= 10);
    let modded = Modded::new(block("lua")).run(71);
    assert_eq!((modded.game.players()[0].rings, modded.faults()), (2, String::new()));
}

/// `UPDATE_DOCS=1 cargo test -p game-sim` writes the page again.
#[test]
fn the_api_page_is_made_from_the_bindings() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/scripting-api.md");
    let page = fs::read_to_string(path).unwrap();
    let current = page.split("## ").next().unwrap().to_owned() + &reference();
    if env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, current).unwrap();
    }
    assert!(page.replace('\r', "") == current, "run the tests with UPDATE_DOCS=1");
}
