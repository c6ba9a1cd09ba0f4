//! Changes as UDMF fields. They go at the end of their blocks, where they overrule earlier ones.

use engine_core::load::MapBuilder;

use super::change::{Change, Subject};
use crate::bundle::Lump;

// A key is followed by the kind of its value: nothing for a number, `.` for a fraction, `?` for a
// switch and `$` for text.
const LINE_KEYS: &str =
    "id v1 v2 sidefront sideback executordelay executordelay alpha. renderstyle$
    stringarg0$ stringarg1$ moreids$ arg0 arg1 arg2 blocking? twosided? dontpegtop? dontpegbottom?
    skewtd? noclimb? noskew? midpeg? midsolid? wrapmidtex? netonly? bouncy? transfer?";
const SIDE_KEYS: &str = "sector texturetop$ texturemiddle$ texturemiddle$ texturebottom$ offsetx
    offsety repeatcnt light lightabsolute? offsetx_top offsety_mid offsety_bottom scalex_top.
    scaley_top. scalex_mid. scaley_mid. scaley_bottom.";
const SECTOR_KEYS: &str =
    "id moreids$ heightfloor heightfloor heightceiling heightceiling lightlevel
    lightfloor lightceiling lightfloorabsolute? texturefloor$ textureceiling$ xpanningfloor.
    ypanningceiling. xscalefloor. yscaleceiling. rotationfloor. floorplane_ ceilingplane_
    triggertag triggerer$ damagetype$ friction. gravity. colormap$ lightcolor lightalpha fadecolor
    fadestart fadeend colormapfog? flipspecial_ceiling? triggerspecial_touch? triggerline_plane?
    triggerline_mobj? gravityflip? heatwave? outerspace? doublestepup? speedpad? starpostactivator?
    exit? fan? forcespin? zoomtubestart? zoomtubeend? ropehang? jumpflip? gravityoverride?";
const VERTEX_KEYS: &str = "x y x. y. zfloor zceiling";
const THING_KEYS: &str = "id x y height angle pitch roll mobjscale. scale. scalex. flip? absolutez?
    stringarg0$ stringarg1$";
const TEXTS: &str = "WALL F_SKY1 - ABSENT COLORMAP add fog modulate Mobj AllPlayers Lava Spike
    DeathPitTilt Instakill MT_RING MT_PLAYER MT_BLUECRAWLA MT_NULL S_PLAY_ROLL S_NULL sfx_jump
    PW_FLASHING 1 2 3 99999";

pub fn write(map: &MapBuilder, changes: &[Change]) -> Vec<Lump> {
    // The builder writes a block to a line.
    let mut blocks = Vec::from_iter(map.text().lines().map(String::from));
    for &change in changes {
        let (kind, fields) = match change.subject() {
            Subject::Special => {
                ("linedef", format!("special={};{}", change.special(), args(change)))
            }
            Subject::NewThing => {
                blocks.push(thing(change));
                continue;
            }
            Subject::Line => ("linedef", field(change, LINE_KEYS)),
            Subject::Side => ("sidedef", field(change, SIDE_KEYS)),
            Subject::Sector => ("sector", field(change, SECTOR_KEYS)),
            Subject::Vertex => ("vertex", field(change, VERTEX_KEYS)),
            Subject::Thing => ("thing", field(change, THING_KEYS)),
            Subject::Nothing => continue,
        };
        let mut alike = Vec::from_iter(blocks.iter_mut().filter(|block| block.starts_with(kind)));
        let block = alike.swap_remove(change.target(alike.len()));
        block.insert_str(block.len() - 1, &fields);
    }
    vec![("TEXTMAP".into(), blocks.join("\n").into())]
}

fn args(change: Change) -> String {
    (0..).zip(change.values()).map(|(index, value)| format!("arg{index}={value};")).collect()
}

/// A thing near the player.
fn thing(change: Change) -> String {
    let [x, y] = [change.0[1] % 16, change.0[1] / 16].map(|step| 16 * (i32::from(step) - 8));
    let [.., tag, angle] = change.values();
    format!(
        "thing {{ type={};x={x};y={y};id={tag};angle={angle};{} }}",
        change.thing(),
        args(change)
    )
}

fn field(change: Change, keys: &str) -> String {
    let (key, [number, divisor, third, fourth, ..]) =
        (change.choose(keys.split_whitespace()), change.values());
    match key.split_at(key.len() - 1) {
        (key, ".") => format!("{key}={};", f64::from(number) / (f64::from(divisor) + 0.5)),
        (key, "?") => format!("{key}={};", number != 0),
        (key, "$") => {
            let text = TEXTS.split_whitespace().cycle().nth(change.0[4].into()).unwrap();
            format!("{key}=\"{text}\";")
        }
        (_, "_") => format!("{key}a={number};{key}b={divisor};{key}c={third};{key}d={fourth};"),
        _ => format!("{key}={number};"),
    }
}
