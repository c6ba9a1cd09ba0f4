//! HUD hooks, and the switches of the built-in HUD.

use std::hash::BuildHasher;
use std::rc::Rc;

use engine_core::render::{Overlay, Size};
use strum::{EnumCount, IntoStaticStr, VariantNames};

use super::drawing::paint;
use super::player::CameraOf;
use super::players::LOCAL;
use super::prelude::*;
use crate::definitions::HudItem;
use crate::drawing::{Canvas, HudArt, HudSettings, Status, TitleCard};
use crate::game::{Drawing, DrawnScreen};
use crate::script::calls;
use crate::script::hooks::fire_hud;

/// What HUD hooks can draw over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantNames)]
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
    /// A character on the screen that offers a continue.
    Continue(HudCharacter),
    /// The character in the menu that chooses a skin and a colour.
    PlayerSetup(HudCharacter),
}

/// A character that a screen is about to draw, and that a hook may draw in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HudCharacter {
    /// Whose it is.
    pub player: PlayerId,
    /// Where it stands, on the screen of 320 by 200.
    pub place: FixedVec2,
    /// The scale to draw at.
    pub scale: Fixed,
    /// Its skin's number.
    pub skin: u8,
    /// The `SPR2_` number of its animation.
    pub animation: u8,
    /// The frame of that.
    pub frame: u8,
    /// The side that it is seen from, from 1 to 8.
    pub rotation: u8,
    /// The skin colour to draw in.
    pub colour: u16,
    /// The tics that are left of the countdown or the frame, or those since a continue was taken.
    pub tics: i32,
    /// Whether the continue has been taken, or the menu's animation is paused.
    pub is_active: bool,
}

/// The parts of SRB2's HUD that can be switched off.
const SWITCH_NAMES: &str = "coopemeralds crosshair input intermissionemeralds intermissionmessages \
    intermissiontally intermissiontitletext lives nightsdrill nightslink nightsrecords nightsrings \
    nightsscore nightstime powerstones powerups rankings rings score stagetitle tabemblems \
    teamscores textspectator time tokens weaponrings";

struct Switch(&'static str);

impl FromScript for Switch {
    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let name: String = read(game, value)?;
        let item = SWITCH_NAMES.split(' ').find(|item| *item == name);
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
        "#" => id;
        "x" = game.definitions.hud_layout.0[id.index()][0];
        "y" = game.definitions.hud_layout.0[id.index()][1];
        "f" = game.definitions.hud_layout.0[id.index()][2];
    },
    ..Class::LASTING
};

pub(super) static ITEMS: Class = Class {
    name: "hudinfo",
    fields: fields! { |game, _unused: u8, index|
        "#" => HudItem::COUNT;
        "[]" => Item(within(game, index, HudItem::COUNT)? as u8);
    },
    is_global: true,
    ..Class::LASTING
};

pub(super) const DECLARING: &[Binding] = functions! { |game| Loads;
    add(callback: Function, screen: Option<String>) => add(game, callback, screen)?;
};

pub(super) const SWITCHES: &[Binding] = functions! { |game| Always;
    disable(item: Switch) => _ = game.scripts.hud.hidden.insert(item.0);
    enable(item: Switch) => _ = game.scripts.hud.hidden.remove(item.0);
    enabled(item: Switch) => !game.scripts.hud.hidden.contains(item.0);
};

pub(super) fn add(game: &mut Game, function: Function, screen: Option<String>) -> Result<()> {
    match screen.as_deref().unwrap_or("game") {
        screen if HudScreen::VARIANTS.contains(&screen) => {
            let callback = calls::keep(game, function.0, "HUD");
            let screens = &mut Rc::make_mut(&mut game.scripts.hooks).screens;
            screens.entry(screen.to_owned()).or_default().push(callback);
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
    let is_on_results = item.starts_with("intermission");
    !game.scripts.hud.hidden.contains(item) && (is_on_results || HudSettings::of(game).is_shown)
}

/// Adds what is drawn over a level on a screen of this size: the parts of the HUD that the files
/// have SRB2's art for, what the hooks draw, and any text prompt. The hooks run at most once a tic.
pub fn draw_hud(game: &mut Game, size: Size, overlay: &mut Overlay) {
    draw_screen(game, HudScreen::Game, size, overlay);
}

/// [`draw_hud`], for any screen. It says whether a hook returned true, by which those of a
/// [`HudCharacter`] say that they have drawn it.
pub fn draw_screen(game: &mut Game, screen: HudScreen, size: Size, overlay: &mut Overlay) -> bool {
    let arguments = foldhash::fast::FixedState::default().hash_one(screen);
    let (name, made_for) = (<&str>::from(screen), (size, game.campaign.tics, arguments));
    let is_fresh = game.scratch.drawn.get(name).is_some_and(|drawn| drawn.made_for == made_for);
    let needs_player =
        matches!(screen, HudScreen::Game | HudScreen::Scores | HudScreen::TitleCard(..));
    if !is_fresh && (!needs_player || game.player_ids().next() == Some(LOCAL)) {
        let card = TitleCard::of(game).filter(|_| needs_player);
        let hud_opacity =
            card.map_or(10, TitleCard::hud_opacity).min(HudSettings::of(game).opacity);
        game.scratch.canvas =
            Some(Drawing { size, overlay: Overlay::default(), hud_opacity, painted: 0 });
        let is_replaced = calls::locally(game, |game| draw(game, screen));
        let overlay = game.scratch.canvas.take().map(|it| it.overlay).unwrap_or_default();
        game.scratch.drawn.insert(name, DrawnScreen { made_for, overlay, is_replaced });
    }
    let drawn = game.scratch.drawn.get(name);
    drawn.inspect(|drawn| overlay.append(&drawn.overlay)).is_some_and(|drawn| drawn.is_replaced)
}

fn draw(game: &mut Game, screen: HudScreen) -> bool {
    let (name, has_failed) = (<&str>::from(screen), game.specials.stage_failed);
    match screen {
        HudScreen::Game if !HudSettings::of(game).is_shown => {
            paint(game, draw_messages);
            false
        }
        HudScreen::TitleCard(..) if !HudSettings::of(game).is_shown => false,
        HudScreen::Game => {
            paint(game, |canvas| Status::new(canvas, LOCAL).draw());
            let result = fire_hud(game, name, (Drawer, LOCAL, CameraOf(LOCAL)));
            paint(game, draw_messages);
            result
        }
        HudScreen::Scores => {
            paint(game, |canvas| Status::new(canvas, LOCAL).scores());
            fire_hud(game, name, Drawer)
        }
        HudScreen::Title => fire_hud(game, name, Drawer),
        HudScreen::TitleCard(tics, end) => {
            if shows_hud_item(game, "stagetitle") && HudArt::TitleCard.is_loaded(game) {
                paint(game, |canvas| canvas.title_card(TitleCard { tics }, LOCAL));
            }
            fire_hud(game, name, (Drawer, LOCAL, tics, end))
        }
        HudScreen::Intermission => fire_hud(game, name, (Drawer, has_failed)),
        HudScreen::Continue(character) | HudScreen::PlayerSetup(character) => {
            let arguments = character.arguments(game);
            fire_hud(game, name, arguments)
        }
    }
}

fn draw_messages(canvas: &mut Canvas) {
    canvas.prompt();
    canvas.centre_text();
}

impl HudCharacter {
    fn arguments(self, game: &mut Game) -> Vec<Value> {
        let Self { player, place, scale, skin, animation, frame, rotation, .. } = self;
        let skin = game.assets().skins().get(usize::from(skin)).map(|skin| skin.name.clone());
        let lists = [
            (Drawer, player, place.x, place.y, scale).into_results(game),
            (skin, animation, frame, rotation).into_results(game),
            (self.colour, self.tics, self.is_active).into_results(game),
        ];
        lists.into_iter().flatten().collect()
    }
}
