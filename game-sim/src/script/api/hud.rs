//! HUD hooks, and the switches of the built-in HUD.

use std::collections::BTreeSet;

use engine_core::render::{Overlay, Size};
use engine_core::world::Random;
use mlua::Function;

use super::drawing::Canvas;
use super::player::CameraOf;
use super::players::LOCAL;
use super::prelude::*;
use crate::Game;
use crate::script::hooks::Hook;
use crate::script::runtime::Runtime;

/// The screens that SRB2 draws hooks on and this engine does not.
const OTHER_SCREENS: [&str; 6] =
    ["scores", "title", "titlecard", "intermission", "continue", "playersetup"];

pub(super) const ITEM_COUNT: usize = 21;

const TOP_LEFT: i32 = 1 << 24 | 1 << 26;
const BOTTOM_LEFT: i32 = 1 << 25 | 1 << 26;
const BOTTOM_RIGHT: i32 = 1 << 25 | 1 << 27;

/// Where SRB2 puts each part of its HUD, by `HUD_` number: x, y and flags. Mods place their own
/// by these.
#[rustfmt::skip]
const LAYOUT: [[i32; 3]; ITEM_COUNT] = [
    [16, 176, BOTTOM_LEFT], [16, 176, BOTTOM_LEFT],
    [16, 42, TOP_LEFT], [96, 42, TOP_LEFT], [120, 42, TOP_LEFT],
    [16, 10, TOP_LEFT], [120, 10, TOP_LEFT],
    [16, 26, TOP_LEFT], [72, 26, TOP_LEFT], [72, 26, TOP_LEFT],
    [96, 26, TOP_LEFT], [96, 26, TOP_LEFT], [120, 26, TOP_LEFT],
    [0, 56, TOP_LEFT], [110, 93, 0], [160, 93, 0], [124, 160, 0], [168, 176, 0], [130, 93, 0],
    [152, 168, 0], [288, 176, BOTTOM_RIGHT],
];

pub(in crate::script) struct Hud {
    pub is_drawing: bool,
    /// The names of the built-in parts that are switched off.
    pub hidden: BTreeSet<String>,
    /// What the hooks drew last.
    pub(super) canvas: Canvas,
    /// The tic that they drew it in.
    drawn_in: Option<u64>,
    /// Separate from the game's, since frames are not drawn in step with it.
    pub(super) random: Random,
    layout: [[i32; 3]; ITEM_COUNT],
}

impl Default for Hud {
    fn default() -> Self {
        Self {
            is_drawing: false,
            hidden: BTreeSet::new(),
            canvas: Canvas::new(Size::new(1, 1)),
            drawn_in: None,
            random: Random::default(),
            layout: LAYOUT,
        }
    }
}

parts! {
    Item(u8) => ITEM;
}

pub(super) static ITEM: Class = Class {
    name: "hudinfo_t",
    access: Access::Always,
    fields: fields! { |cx, id: u8|
        "x" = cx.runtime.hud.borrow_mut().layout[id.index()][0];
        "y" = cx.runtime.hud.borrow_mut().layout[id.index()][1];
        "f" = cx.runtime.hud.borrow_mut().layout[id.index()][2];
    },
    ..Class::LASTING
};

pub(super) const DECLARING: &[Binding] = functions! { |cx| Loads;
    add(callback: Function, screen: Option<String>) => add(cx, &callback, screen)?;
};

pub(super) const SWITCHES: &[Binding] = functions! { |cx| Always;
    disable(item: String) => _ = cx.runtime.hud.borrow_mut().hidden.insert(item);
    enable(item: String) => _ = cx.runtime.hud.borrow_mut().hidden.remove(&item);
    enabled(item: String) => !cx.runtime.hud.borrow().hidden.contains(&item);
};

pub(super) fn add(cx: &mut Context, function: &Function, screen: Option<String>) -> Result<()> {
    match screen.as_deref().unwrap_or("game") {
        "game" => {
            let callback = cx.runtime.keep(function, "HUD")?;
            cx.runtime.hook_table()?.add(Hook::Hud, None, callback);
        }
        screen if OTHER_SCREENS.contains(&screen) => {
            cx.runtime.warn_once(format!("{screen} HUD hooks are not supported, and never run"));
        }
        screen => return fail(format!("there is no HUD called '{screen}'")),
    }
    Ok(())
}

/// The table of drawing functions.
struct Drawer;

impl IntoScript for Drawer {
    fn into_script(self, cx: &Context) -> Result<Value> {
        cx.runtime.machine().bridge.raw_get(super::DRAWER)
    }
}

pub(in crate::script) fn draw(
    runtime: &Runtime,
    game: &mut Game,
    size: Size,
    overlay: &mut Overlay,
) {
    let mut hud = runtime.hud.borrow_mut();
    let now = Some(runtime.tics.get());
    if (hud.drawn_in, hud.canvas.size) != (now, size) && game.player_ids().next().is_some() {
        (hud.canvas, hud.drawn_in, hud.is_drawing) = (Canvas::new(size), now, true);
        drop(hud);
        runtime.watching(|| runtime.fire(game, Hook::Hud, None, (Drawer, LOCAL, CameraOf(LOCAL))));
        super::drawing::prompt(&Context { game, runtime });
        hud = runtime.hud.borrow_mut();
        hud.is_drawing = false;
    }
    for quad in hud.canvas.overlay.quads() {
        overlay.paint(quad.corner, quad.size, quad.ink, quad.blend);
    }
}
