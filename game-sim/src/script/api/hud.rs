//! HUD hooks, and the switches of the built-in HUD.

use std::collections::{BTreeSet, HashMap};

use engine_core::render::{Overlay, Size};
use engine_core::world::Random;
use mlua::Function;
use strum::{IntoStaticStr, VariantNames};

use super::drawing::Canvas;
use super::player::CameraOf;
use super::players::LOCAL;
use super::prelude::*;
use crate::Game;
use crate::script::runtime::Runtime;

/// What HUD hooks can draw over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum HudScreen {
    /// A level.
    Game,
    /// What a player calls up in a level, to see how things stand.
    Scores,
    /// The title screen.
    Title,
    /// A level's name: for how many tics it has shown, and at how many it goes.
    TitleCard(u32, u32),
    /// A level's results.
    Intermission,
}

/// The screens that SRB2 draws hooks on and this engine does not have.
const OTHER_SCREENS: [&str; 2] = ["continue", "playersetup"];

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
    /// What the hooks are drawing on.
    pub(super) canvas: Canvas,
    /// What they drew last on each screen, and in which tic.
    drawn: HashMap<&'static str, (Canvas, u64)>,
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
            drawn: HashMap::new(),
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
        screen if HudScreen::VARIANTS.contains(&screen) => {
            let callback = cx.runtime.keep(function, "HUD")?;
            cx.runtime.hook_table()?.screens.entry(screen.to_owned()).or_default().push(callback);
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
    screen: HudScreen,
    size: Size,
    overlay: &mut Overlay,
) {
    let mut hud = runtime.hud.borrow_mut();
    let (name, now) = (<&str>::from(screen), runtime.tics.get());
    let is_fresh = hud.drawn.get(name).is_some_and(|(old, tic)| (old.size, *tic) == (size, now));
    if !is_fresh && game.player_ids().next().is_some() {
        (hud.canvas, hud.is_drawing) = (Canvas::new(size), true);
        drop(hud);
        runtime.watching(|| call_hooks(runtime, game, screen));
        hud = runtime.hud.borrow_mut();
        hud.is_drawing = false;
        let canvas = std::mem::replace(&mut hud.canvas, Canvas::new(size));
        hud.drawn.insert(name, (canvas, now));
    }
    for quad in hud.drawn.get(name).into_iter().flat_map(|(canvas, _)| canvas.overlay.quads()) {
        overlay.paint(quad.corner, quad.size, quad.ink, quad.blend);
    }
}

fn call_hooks(runtime: &Runtime, game: &mut Game, screen: HudScreen) {
    let (name, has_failed) = (<&str>::from(screen), game.specials.stage_failed);
    match screen {
        HudScreen::Game => {
            runtime.fire_hud(game, name, (Drawer, LOCAL, CameraOf(LOCAL)));
            super::drawing::prompt(&Context { game, runtime });
        }
        HudScreen::Scores | HudScreen::Title => runtime.fire_hud(game, name, Drawer),
        HudScreen::TitleCard(tic, end) => runtime.fire_hud(game, name, (Drawer, LOCAL, tic, end)),
        HudScreen::Intermission => runtime.fire_hud(game, name, (Drawer, has_failed)),
    }
}
