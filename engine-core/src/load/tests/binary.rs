//! Binary maps.

use super::*;
use crate::level::{Damage, FofFlags, FofId, Game, LineFlags, LineId, SectorId, ThingId};

pub(super) fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn names(names: &[&str]) -> Vec<u8> {
    names.iter().flat_map(|name| name.bytes().chain([0; 8]).take(8)).collect()
}

/// A triangular room with tag 7, and a control sector of one line that has tag 7 too.
pub(super) fn lumps(special: i32, flags: LineFlags, upper: &str) -> Vec<(&'static str, Vec<u8>)> {
    let wall = |start, end| words(&[start, end, 1, 0, 0, 0, -1]);
    let control = words(&[3, 4, flags.bits().into(), special, 7, 1, -1]);
    let side =
        |upper, sector| [words(&[0, 0]), names(&[upper, "-", "WALL"]), words(&[sector])].concat();
    let sector = |heights: [i32; 2], special, tag| {
        [words(&heights), names(&["FLOOR", "CEILING"]), words(&[255, special, tag])].concat()
    };
    vec![
        ("THINGS", words(&[32, 32, 90, 300, 24 << 4 | 8])),
        ("LINEDEFS", [wall(0, 1), wall(1, 2), wall(2, 0), control].concat()),
        ("SIDEDEFS", [side("-", 0), side(upper, 1)].concat()),
        ("VERTEXES", words(&[0, 0, 0, 256, 256, 0, 512, 0, 576, 0])),
        ("SECTORS", [sector([0, 256], 0, 7), sector([32, 64], 3, 0)].concat()),
    ]
}

#[test]
fn a_translucent_fof_spells_its_alpha_in_a_texture_name() {
    let level = load_lumps("MAP01", &lumps(102, LineFlags::empty(), "#063")).unwrap().level;

    assert_eq!(level.lines[LineId(3)].special.number, 100);
    assert_eq!(level.fofs[FofId(0)].alpha, 64);
    assert!(level.fofs[FofId(0)].flags.contains(FofFlags::TRANSLUCENT | FofFlags::SOLID));
}

#[test]
fn fire_is_lava_in_the_control_sector_of_water() {
    let damage = |special| {
        let level = load_lumps("MAP01", &lumps(special, LineFlags::empty(), "-")).unwrap().level;
        level.sectors[SectorId(1)].damage
    };
    assert_eq!([damage(121), damage(100)], [Some(Damage::Lava), Some(Damage::Fire)]);
}

#[test]
fn a_multiplayer_special_is_dropped() {
    let level = load_lumps("MAP01", &lumps(100, LineFlags::NET_ONLY, "-")).unwrap().level;
    assert!(level.fofs.is_empty());
}

#[test]
fn a_things_options_hold_its_height_and_its_argument() {
    let level = load_lumps("MAP01", &lumps(0, LineFlags::empty(), "-")).unwrap().level;
    let ring = &level.things[ThingId(0)];
    assert_eq!((ring.height, ring.args[0]), (24, 0));
}

#[test]
fn a_doom_maps_specials_and_options_are_not_read_as_srb2s() {
    let level = load_lumps("E1M1", &lumps(100, LineFlags::BOUNCY, "-")).unwrap().level;

    assert_eq!(level.game, Game::Doom);
    assert!(level.fofs.is_empty() && level.lines[LineId(3)].flags.is_empty());
    assert_eq!((level.sectors[SectorId(1)].damage, level.things[ThingId(0)].height), (None, 0));
}
