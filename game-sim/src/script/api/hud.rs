//! HUD hooks, and the switches of the built-in HUD.

use std::rc::Rc;

use engine_core::render::{Overlay, Size};
use strum::{IntoStaticStr, VariantNames};

use super::player::CameraOf;
use super::players::LOCAL;
use super::prelude::*;
use crate::content::support::{self, Kind, Status};
use crate::game::Canvas;
use crate::script::calls;
use crate::script::hooks::fire_hud;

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

/// The parts of SRB2's HUD that can be switched off.
const ITEMS: &str = "coopemeralds crosshair input intermissionemeralds intermissionmessages \
    intermissiontally intermissiontitletext lives nightsdrill nightslink nightsrecords nightsrings \
    nightsscore nightstime powerstones powerups rankings rings score stagetitle tabemblems \
    teamscores textspectator time tokens weaponrings";

struct HudItem(&'static str);

impl FromScript for HudItem {
    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let name: String = read(game, value)?;
        let item = ITEMS.split(' ').find(|item| *item == name);
        item.map_or_else(|| fail(format!("the HUD has no part called '{name}'")), |it| Ok(Self(it)))
    }
}

parts! {
    Item(u8) => Item;
}

pub(super) static ITEM: Class = Class {
    name: "hudinfo_t",
    access: Access::Always,
    fields: fields! { |game, id: u8|
        "x" = game.scripts.hud.layout[id.index()][0];
        "y" = game.scripts.hud.layout[id.index()][1];
        "f" = game.scripts.hud.layout[id.index()][2];
    },
    ..Class::LASTING
};

pub(super) const DECLARING: &[Binding] = functions! { |game| Loads;
    add(callback: Function, screen: Option<String>) => add(game, callback, screen)?;
};

pub(super) const SWITCHES: &[Binding] = functions! { |game| Always;
    disable(item: HudItem) => _ = game.scripts.hud.hidden.insert(item.0);
    enable(item: HudItem) => _ = game.scripts.hud.hidden.remove(item.0);
    enabled(item: HudItem) => !game.scripts.hud.hidden.contains(item.0);
};

pub(super) fn add(game: &mut Game, function: Function, screen: Option<String>) -> Result<()> {
    match screen.as_deref().unwrap_or("game") {
        screen if HudScreen::VARIANTS.contains(&screen) => {
            let callback = calls::keep(game, function.0, "HUD");
            let screens = &mut Rc::make_mut(&mut game.scripts.hooks).screens;
            screens.entry(screen.to_owned()).or_default().push(callback);
        }
        screen if support::has(Kind::Hook, Status::Missing, &format!("HUD.{screen}")) => {
            game.report_gap(&format!("the HUD hook '{screen}'"));
        }
        screen => return fail(format!("there is no HUD called '{screen}'")),
    }
    Ok(())
}

/// The table of drawing functions.
struct Drawer;

impl IntoScript for Drawer {
    fn into_script(self, game: &mut Game) -> Value {
        game.scripts.tables.drawer.into()
    }
}

/// Whether no script has switched off this part of the built-in HUD, such as `rings`.
pub fn shows_hud_item(game: &Game, item: &str) -> bool {
    !game.scripts.hud.hidden.contains(item)
}

/// Adds what the HUD hooks draw on a screen of this size, and any text prompt. The hooks run at
/// most once a tic.
pub fn draw_hud(game: &mut Game, size: Size, overlay: &mut Overlay) {
    draw_screen(game, HudScreen::Game, size, overlay);
}

/// [`draw_hud`], for the hooks of any screen.
pub fn draw_screen(game: &mut Game, screen: HudScreen, size: Size, overlay: &mut Overlay) {
    let (name, now) = (<&str>::from(screen), game.campaign.tics);
    let drawn = game.scratch.drawn.get(name);
    let is_fresh = drawn.is_some_and(|(old, tic)| (old.size, *tic) == (size, now));
    if !is_fresh && game.player_ids().next() == Some(LOCAL) {
        game.scratch.canvas = Some(Canvas { size, overlay: Overlay::default() });
        calls::locally(game, |game| call_hooks(game, screen));
        let canvas = game.scratch.canvas.take();
        game.scratch.drawn.extend(canvas.map(|canvas| (name, (canvas, now))));
    }
    let drawn = game.scratch.drawn.get(name).into_iter();
    for quad in drawn.flat_map(|(canvas, _)| canvas.overlay.quads()) {
        overlay.paint(quad.corner, quad.size, quad.ink, quad.blend);
    }
}

fn call_hooks(game: &mut Game, screen: HudScreen) {
    let (name, has_failed) = (<&str>::from(screen), game.specials.stage_failed);
    match screen {
        HudScreen::Game => {
            fire_hud(game, name, (Drawer, LOCAL, CameraOf(LOCAL)));
            super::drawing::prompt(game);
        }
        HudScreen::Scores | HudScreen::Title => fire_hud(game, name, Drawer),
        HudScreen::TitleCard(tic, end) => fire_hud(game, name, (Drawer, LOCAL, tic, end)),
        HudScreen::Intermission => fire_hud(game, name, (Drawer, has_failed)),
    }
}
