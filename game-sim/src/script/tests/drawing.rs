//! The drawing API, the HUD and recolouring. The expected numbers are SRB2's.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::render::{Ink, Quad, View};
use engine_core::world::PlayerId;
use proptest::prelude::*;

use super::*;
use crate::drawing::{Canvas, Font, Style};

const SMALL: [u32; 2] = [320, 200];
/// Three pixels to the unit, with 320 by 120 pixels to spare.
const WIDE: [u32; 2] = [1280, 720];

/// A solid picture.
fn patch(width: u8, height: u8, [left, top]: [i16; 2]) -> Vec<u8> {
    let header = [width.into(), height.into(), left, top].map(i16::to_le_bytes).concat();
    let offsets = (8 + 4 * u32::from(width)).to_le_bytes().repeat(width.into());
    [header, offsets, vec![0, height, 0], vec![5; height.into()], vec![0, 255]].concat()
}

/// A mod with a font of two letters, a box of 10 by 6, a sprite, and these files.
fn mod_with(more: &[(&str, &[u8])]) -> Modded {
    let [wide, narrow, block] = [patch(7, 7, [0; 2]), patch(3, 7, [0; 2]), patch(10, 6, [2, 1])];
    let art: [(&str, &[u8]); 4] = [
        ("Graphics/STCFN065", &wide),
        ("Graphics/STCFN073", &narrow),
        ("Graphics/LongNamedBox", &block),
        ("Sprites/THOKA0", &block),
    ];
    Modded::playing(&MapBuilder::room(1024), &[&art, more].concat())
}

fn quads(modded: &mut Modded, [width, height]: [u32; 2]) -> Vec<Quad> {
    let mut overlay = Overlay::default();
    draw_hud(&mut modded.game, Size::new(width, height), &mut overlay);
    overlay.quads().to_vec()
}

fn hook(statements: &str) -> String {
    format!("hud.add(function(v) local box = v.cachePatch('longnamedbox') {statements} end)")
}

/// The corner and the size of each quad that a hook draws.
#[track_caller]
fn drawn(statements: &str, size: [u32; 2]) -> Vec<[i32; 4]> {
    let mut modded = mod_with(&[("Lua/a.lua", hook(statements).as_bytes())]);
    let quads = quads(&mut modded, size);
    assert_eq!(modded.faults(), "");
    Vec::from_iter(
        quads.iter().map(|it| [it.corner.x, it.corner.y, it.size.x as _, it.size.y as _]),
    )
}

/// What a hook prints, and then its faults.
fn told(statements: &str, more: &[(&str, &[u8])]) -> String {
    let script = hook(statements);
    let mut modded = mod_with(&[more, &[("Lua/z.lua", script.as_bytes())]].concat());
    quads(&mut modded, SMALL);
    modded.printed() + &modded.faults()
}

#[test]
fn the_small_screen_is_centred_unless_a_flag_says_otherwise() {
    let corner = |flags| drawn(&format!("v.draw(12, 11, box, {flags})"), WIDE)[0][..2].to_vec();
    assert_eq!(corner("0"), [190, 90]);
    assert_eq!(corner("V_SNAPTOLEFT|V_SNAPTOBOTTOM"), [30, 150]);
    assert_eq!(corner("V_NOSCALESTART"), [10, 10]);
    assert_eq!(corner("V_SMALLSCALEPATCH"), [20, 20]);
}

#[test]
fn a_mirrored_recoloured_or_cropped_patch_is_one_quad() {
    let flipped = "v.draw(20, 11, box, V_FLIP, v.getColormap(0, SKINCOLOR_RED))";
    assert_eq!(drawn(flipped, SMALL), [[12, 10, 10, 6]]);
    let cropped = "v.drawCropped(2*FU, FU, FU, 2*FU, box, 0, nil, 7*FU, FU, 9*FU, 2*FU)";
    assert_eq!(drawn(cropped, SMALL), [[0, -1, 3, 4]]);
}

#[test]
fn a_fill_of_the_whole_small_screen_covers_the_real_one() {
    assert_eq!(drawn("v.drawFill()", WIDE), [[0, 0, 1280, 720]]);
    assert_eq!(drawn("v.drawFill(0, 0, 320, 199)", WIDE), [[160, 60, 960, 597]]);
}

#[test]
fn text_has_the_widths_of_the_loaded_font() {
    let lefts = |call| Vec::from_iter(drawn(call, SMALL).iter().map(|quad| quad[0]));
    assert_eq!(lefts("v.drawString(100, 0, 'A I\\130A', 0, 'right')"), [79, 90, 93]);
    assert_eq!(lefts("v.drawString(0, 0, 'ii', V_MONOSPACE)"), [2, 10]);
    let widths =
        "print(v.stringWidth('Ai'), v.stringWidth('Ai', 0), v.stringWidth('AIA', 0, 'small'))";
    assert_eq!(told(widths, &[]), "11 10 8");
}

#[test]
fn a_font_that_no_file_has_is_built_in() {
    assert_eq!(drawn("v.drawString(0, 0, 'Hi !', 0, 'thin')", SMALL).len(), 3);
    assert_eq!(drawn("v.drawNum(99, 0, -12) v.drawNameTag(0, 0, 'ab')", SMALL).len(), 3 + 4);
}

#[test]
fn a_rolled_patch_has_room_round_its_pivot() {
    let describe = "local p, flip, rolled = v.getSpritePatch('THOK', A, 0, ANGLE_90)
        print(p.width, p.height, p.leftoffset, p.topoffset, flip, rolled)";
    assert_eq!(told(describe, &[]), "20 22 10 9 false true");
    let script = b"spriteinfo[SPR_THOK].pivot.A = {x = 5, y = 3}";
    let soc = b"SpriteInfo THOK\n\tFrame A\n\t\tXPivot = 5\n\t\tYPivot = 3\n";
    for file in [("Lua/a.lua", &script[..]), ("SOC/a.soc", soc)] {
        assert_eq!(told(describe, &[file]), "10 11 2 3 false true");
    }
}

#[test]
fn a_translation_follows_the_skin_colour() {
    let lump = b"Swap = \"0:3=13:10\", \"96:96=@0[0,0,0]\"";
    let script = "local map = v.getColormap(TC_DEFAULT, SKINCOLOR_RED, 'Swap')
        print(map[1], map[97] == skincolors[SKINCOLOR_RED].ramp[1], v.getStringColormap(V_REDMAP)[15])";
    assert_eq!(told(script, &[("TRNSLATE", lump)]), "12 true 39");
    assert!(told("v.getColormap(0, 0, 'swap')", &[("TRNSLATE", lump)]).contains("no translation"));
}

#[test]
fn a_state_can_set_a_translation_that_its_object_is_then_drawn_in() {
    let soc = b"State S_GARGOYLE\nAction = A_SetTranslation\nVar1 = TRANSLATION_DIM\n";
    let script = in_level(
        "local statue = P_SpawnMobj(99*FU, 0, 0, MT_GARGOYLE) statue.state = S_GARGOYLE
        print(statue.translation)",
    );
    let modded = mod_with(&[
        ("TRNSLATE", b"Dim = \"0:255=20:20\""),
        ("SOC/a.soc", soc),
        ("Lua/a.lua", script.as_bytes()),
    ]);
    let (mut stage, eye) = (crate::Stage::default(), View::new(Default::default(), 0.0));
    let sprite = stage.present(&modded.game, crate::Viewpoint::Eye(eye), 1.0).0.sprites[0];
    assert_eq!(modded.printed(), "Dim");
    assert_eq!(modded.game.assets().remap(sprite.recolour.unwrap()), &[20; 256]);
}

#[test]
fn the_hud_uses_srb2s_art_and_can_be_moved_and_switched_off() {
    let (word, digit) = (patch(40, 11, [0; 2]), patch(8, 11, [0; 2]));
    let mut modded = mod_with(&[
        ("STTSCORE", &word),
        ("STTTIME", &word),
        ("STTRINGS", &word),
        ("STTNUM0", &digit),
        ("STTNUM1", &digit),
        ("SOC/a.soc", b"HudItem SCORE\nX = 200\n"),
        ("Lua/a.lua", b"hud.disable('time') hud.disable('lives') hudinfo[HUD_RINGSNUM].y = 7"),
    ]);
    let corners = Vec::from_iter(quads(&mut modded, SMALL).iter().map(|it| it.corner.to_array()));
    assert_eq!(corners, [[200, 10], [112, 10], [16, 42], [88, 7]]);
}

#[test]
fn a_hook_can_draw_a_screens_character_in_its_place() {
    let mut modded = Modded::new(
        "hud.add(function(v, player, x, y, scale, skin, sprite2, frame, rotation, color, tics, on)
            print(#player, x/FU, y/FU, scale/FU, sprite2, frame, rotation, color, tics, on)
            return true
        end, 'continue')",
    );
    let character = HudCharacter {
        player: PlayerId(0),
        place: FixedVec2::from_int(1, 2),
        scale: Fixed::from_int(3),
        skin: 0,
        animation: 4,
        frame: 5,
        rotation: 6,
        colour: 7,
        tics: 8,
        is_active: false,
    };
    let replaced = [HudScreen::Continue(character), HudScreen::PlayerSetup(character)]
        .map(|it| draw_screen(&mut modded.game, it, Size::new(320, 200), &mut Overlay::default()));
    assert_eq!((replaced, modded.printed()), ([true, false], "0 1 2 3 4 5 6 7 8 false".into()));
}

#[test]
fn a_hook_that_paints_without_end_is_cut_short() {
    let mut modded = Modded::new("hud.add(function(v) for i = 1, 9999 do v.drawFill() end end)");
    assert_eq!(quads(&mut modded, SMALL).len(), 400);
    assert!(modded.faults().contains("draws too much"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(32)
    })]

    #[test]
    fn any_numbers_draw_only_what_reaches_the_screen(
        numbers in prop::array::uniform6(prop_oneof![any::<i32>(), -9..1 << 18, Just(i32::MAX)]),
    ) {
        let [a, b, c, d, e, f] = numbers.map(|it| format!("({:#x})", it as u32));
        let script = hook(&format!(
            "pcall(v.drawCropped, {a}, {b}, {c}, {d}, box, {e}, nil, {f}, {a}, {b}, {c})
            pcall(v.drawStretched, {a}, {b}, {c}, {d}, box, {e})
            pcall(v.drawScaledNameTag, {a}, {b}, 'a b\\nc', {e}, {c}, {d}, {f})
            v.drawString({a}, {b}, 'A\\nI', {e}, 'small-fixed-center') v.drawFill({a}, {b}, {c}, {d}, {e})
            v.drawPaddedNum({a}, {b}, {c}, {d}, {e}) v.drawNum({a}, {b}, {c}, {e})"
        ));
        let mut modded = mod_with(&[("Lua/a.lua", script.as_bytes())]);
        for quad in quads(&mut modded, WIDE) {
            let end = quad.corner.as_i64vec2() + quad.size.as_i64vec2();
            prop_assert!(quad.corner.x < 1280 && quad.corner.y < 720 && end.min_element() > 0);
            prop_assert!(matches!(quad.ink, Ink::Stamp(_) | Ink::Colour(_)));
        }
        prop_assert_eq!(modded.faults(), "");
    }

    #[test]
    fn wrapped_lines_fit_unless_they_are_one_word(text in "[AI ]{0,60}", width in 0..80) {
        let (modded, mut overlay) = (mod_with(&[]), Overlay::default());
        let canvas = Canvas::new(&modded.game, Size::new(320, 200), &mut overlay);
        let style = Style::new(Font::Normal);
        for line in canvas.wrap(text.as_bytes(), width, style).split(|&byte| byte == b'\n') {
            prop_assert!(canvas.text_width(line, style) <= width || !line.contains(&b' '));
        }
    }
}

#[test]
fn centred_text_has_a_line_for_each_backslash_and_goes_in_time() {
    let script = in_level("COM_BufInsertText(server, 'cechoduration 1; cecho a\\\\i')");
    let mut modded = mod_with(&[("Lua/a.lua", script.as_bytes())]);
    let corners = Vec::from_iter(quads(&mut modded, SMALL).iter().map(|it| it.corner.to_array()));
    assert_eq!(corners, [[156, 90], [158, 102]]);
    assert_eq!(quads(&mut modded.run(35), SMALL).len(), 0);
}

#[test]
fn the_emblem_radar_needs_its_unlockable_and_grows_nearer_the_emblem() {
    let lit_bars = |unlocked, distance: i32| {
        let soc = "MainCfg\nGameData = a.dat\n\nUnlockable 1\nType = ItemFinder\n\n\
            Emblem 1\nType = Global\nMapNum = 1\n";
        let script = in_level(&format!(
            "P_SpawnMobjFromMobj(me, {distance} * FU, 0, 0, MT_EMBLEM).health = 1
            COM_BufInsertText(server, 'itemfinder 1')"
        ));
        let mut modded =
            mod_with(&[("SOC/a.soc", soc.as_bytes()), ("Lua/a.lua", script.as_bytes())]);
        set_variable(&mut modded.game, "unlocked", unlocked).unwrap();
        quads(&mut modded, SMALL).iter().filter(|it| it.ink == Ink::Colour(73)).count()
    };
    assert_eq!([lit_bars("2", 100), lit_bars("1", 100), lit_bars("1", 200)], [0, 5, 4]);
}
