use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

thread_local!(static STOCK: Definitions = Definitions::stock());

fn read(text: &str) -> (Definitions, Vec<(usize, String)>) {
    let mut definitions = STOCK.with(Clone::clone);
    let mut faults = Vec::new();
    apply(&mut definitions, text, &mut |line, fault| faults.push((line, fault)));
    (definitions, faults)
}

#[test]
fn a_new_type_takes_names_and_expressions() {
    let text = "Freeslot\r\nmt_lamp\r\nS_LAMP\r\n\r\nObject LAMP\r\nSpawnState = S_LAMP\r\n\
        Radius = 2*FU+1 # wide\r\nFlags = MF_SOLID|mf_special\r\nDeathSound = sfx_pop";
    let (all, faults) = read(text);
    let lamp = &all.types[all.types.find("LAMP").unwrap()];
    assert_eq!(faults, []);
    assert_eq!((lamp.radius.raw(), lamp.flags.bits()), (131_073, 3));
    assert_eq!(
        (all.states.name(lamp.spawn_state), all.sounds.name(lamp.death_sound)),
        ("LAMP", "pop")
    );
}

#[test]
fn a_sprite_takes_its_light_from_a_block_before_or_after_it() {
    let (all, faults) = read(
        "Sprite RING\nLightType = 2\n\nSprite SPRK\nLightType = 3\n\n\
        Light 2\nType = 2\nDynamicColor = 0x00FF8001\nDynamicRadius = 96.5\nCoronaRadius = 8",
    );
    let ring = &all.types[all.types.find("RING").unwrap()];
    let glow = all.glow_of(ring, all.states[ring.spawn_state].sprite).unwrap();
    assert_eq!((glow.colour, glow.radius, glow.corona_radius), ([1, 128, 255], 96.5, 0.0));
    assert_eq!(Vec::from_iter(faults.iter().map(|fault| fault.0)), [5]);
}

#[test]
fn each_fault_is_a_warning_with_its_line() {
    let (all, faults) =
        read("Object MT_RING\nMass = LOTS\nColour = 1\nSpeed=2\n\nUnlockable 1\nType = 1");
    assert_eq!(Vec::from_iter(faults.iter().map(|fault| fault.0)), [2, 3, 4, 6]);
    assert_eq!(
        faults[3].1,
        "the UNLOCKABLE block is part of SRB2, but is not supported by this engine"
    );
    assert_eq!(all.types[all.types.find("RING").unwrap()].mass, 0);
}

#[test]
fn a_block_that_is_skipped_gives_one_warning_and_hides_no_other_block() {
    let text = "Widget 1\nSize = 2\nWeight = 3\n\n\
        Cutscene 1\nScene 1\nSceneText = One\n\nObject lesson.\n#\n\nScene 2\nPic1Name = A\n\n\n\
        Character\nPlayerText = Fast.\n\nState of the art.#\nPicName = B\n\n\
        Objct MT_RING\nMass = 1\nObject MT_RING\nSpeed = 7\n";
    let (all, faults) = read(text);
    assert_eq!(Vec::from_iter(faults.iter().map(|fault| fault.0)), [1, 5, 16, 22]);
    assert_eq!(faults[3].1, "'Objct' starts no known block");
    assert_eq!(all.types[all.types.find("RING").unwrap()].speed, 7);
}

const PIECES: [&str; 32] = [
    "\nFreeslot\n",
    "\nObject ",
    "\nState ",
    "\nSound ",
    "\nLevel ",
    "\n",
    "\n",
    "\r",
    " ",
    "=",
    "#",
    "MT_RING",
    "S_",
    "sfx_",
    "TOL_A",
    "SPR2_",
    "99999",
    "1",
    "-",
    "(",
    "/0",
    "<<",
    "^",
    "é",
    "\nNext = ",
    "\nVar1 = ",
    "\nAction = ",
    "A_Look",
    "\nMapThingNum = ",
    "\nSpriteName ",
    "\nFlags = ",
    "\nSeeSound ",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_at_worst_warnings_on_its_own_lines(
        pieces in prop::collection::vec(select(&PIECES[..]), 0..200),
        noise in ".*",
    ) {
        let text = pieces.concat() + &noise;
        let (_, faults) = read(&text);
        prop_assert!(faults.iter().all(|(line, _)| (1..=text.lines().count()).contains(line)));
    }
}
