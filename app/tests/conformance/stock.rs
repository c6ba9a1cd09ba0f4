//! The built-in object types and states, against the values that SRB2 reports.

use std::collections::HashMap;

use anyhow::Context;
use engine_core::world::{StateId, TypeId};
use game_sim::definitions::Definitions;

use crate::suite::{self, same};

type Row = HashMap<String, String>;

fn type_fields(stock: &Definitions, id: TypeId) -> [(&'static str, i64); 24] {
    let kind = &stock.types[id];
    [
        ("doomednum", kind.thing.map_or(-1, i64::from)),
        ("radius", kind.radius.raw().into()),
        ("height", kind.height.raw().into()),
        ("flags", kind.flags.bits().into()),
        ("spawnhealth", kind.health.into()),
        ("reactiontime", kind.reaction_time.into()),
        ("painchance", kind.pain_chance.into()),
        ("speed", kind.speed.into()),
        ("mass", kind.mass.into()),
        ("damage", kind.damage.into()),
        ("dispoffset", kind.draw_priority.into()),
        ("spawnstate", kind.spawn_state.0.into()),
        ("seestate", kind.see_state.0.into()),
        ("painstate", kind.pain_state.0.into()),
        ("meleestate", kind.melee_state.0.into()),
        ("missilestate", kind.missile_state.0.into()),
        ("deathstate", kind.death_state.0.into()),
        ("xdeathstate", kind.expiry_state.0.into()),
        ("raisestate", kind.raise_state.0.into()),
        ("seesound", kind.see_sound.0.into()),
        ("attacksound", kind.attack_sound.0.into()),
        ("painsound", kind.pain_sound.0.into()),
        ("deathsound", kind.death_sound.0.into()),
        ("activesound", kind.active_sound.0.into()),
    ]
}

fn state_fields(stock: &Definitions, id: StateId) -> [(&'static str, i64); 6] {
    let state = &stock.states[id];
    [
        ("sprite", state.sprite.0.into()),
        ("frame", (state.frame.bits() as i32).into()),
        ("tics", state.tics.into()),
        ("var1", state.args[0].into()),
        ("var2", state.args[1].into()),
        ("nextstate", state.next.0.into()),
    ]
}

#[test]
fn definitions_have_the_reference_values() {
    suite::run("stock", |shared, suite| {
        let stock = Definitions::stock();
        let constants: HashMap<String, i64> =
            shared.rows("spec/constants.csv").into_iter().collect();
        let value = |text: &str| constants.get(text).copied().or_else(|| text.parse().ok());
        let compare = |row: &Row, fields: &[(&str, i64)]| {
            fields.iter().try_for_each(|&(key, found)| {
                same((&row["id"], key), Some(found), value(&row[key]))
            })
        };

        suite.case("objects", || {
            shared.rows::<Row>("spec/stock/objects.csv").iter().try_for_each(|row| {
                let id = stock.types.find(&row["id"]["MT_".len()..]).context("no such type")?;
                same(&row["id"], Some(id.0.into()), value(&row["id"]))?;
                compare(row, &type_fields(&stock, id))
            })
        });
        suite.case("states", || {
            shared.rows::<Row>("spec/stock/states.csv").iter().try_for_each(|row| {
                let id = stock.states.find(&row["id"]["S_".len()..]).context("no such state")?;
                let action = stock.states[id].action.map(|action| stock.actions.name(action));
                same(&row["id"], Some(id.0.into()), value(&row["id"]))?;
                same(&row["id"], action, row["action"].strip_prefix("A_"))?;
                compare(row, &state_fields(&stock, id))
            })
        });
    });
}
