//! What scripts do is part of the game's state.

use super::*;

/// The fields of a class that scripts can write.
fn writable(class: api::ClassId) -> impl Iterator<Item = &'static str> {
    let fields = class.class().fields.iter().filter(|field| field.set.is_some());
    fields.flat_map(|field| field.names.split(' '))
}

#[test]
fn every_number_of_an_object_or_a_player_reads_back_and_changes_the_hash() {
    let mut modded = Modded::new(
        "local ring
        addHook('MapLoad', do ring = P_SpawnMobj(0, 0, 0, MT_THOK) ring.tics = -1 end)
        COM_AddCommand('write', function(player, owner, field)
            local handle = owner == 'mobj' and ring or player
            -- An animation gives way to one that the object's skin has.
            if type(handle[field]) != 'number' or field == 'sprite2' return end
            local value = (field == 'scale' or field == 'destscale') and 2*FU or handle[field] == 1 and 2 or 1
            handle[field] = value
            print(handle[field] == value)
        end)",
    );
    let start = modded.game.snapshot();
    let mut written = 0;
    for (owner, class) in [("mobj", api::ClassId::Mobj), ("player", api::ClassId::Player)] {
        for field in writable(class) {
            modded.game.restore(&start);
            let before = modded.game.hash_of_play();
            run_command(&mut modded.game, &format!("write {owner} {field}")).unwrap();
            if let Some(has_kept) = modded.said.borrow_mut().printed.pop() {
                assert_eq!(has_kept, "true", "{owner}.{field}");
                assert_ne!(modded.game.hash_of_play(), before, "{owner}.{field}");
                written += 1;
            }
        }
    }
    assert!(written > 160, "{written}");
}

#[test]
fn the_hash_sees_a_scripts_own_variables() {
    let hash = |step| {
        Modded::new(&format!("local n = 0 addHook('ThinkFrame', do n = $ + {step} end)"))
            .run(2)
            .game
            .hash()
    };
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}

/// It has state in every place that a script can keep some.
const BUSY: &str = "local pace = CV_RegisterVar{'pace', '1', 0, CV_Natural}
    local weak, seen = setmetatable({}, {__mode = 'v'}), {}
    local count = coroutine.wrap(do for i = 1, INT32_MAX coroutine.yield(i) end end)
    addHook('ThinkFrame', do
        local mo, sum = P_SpawnMobj(0, 0, P_RandomByte()*FU, MT_THOK), 0
        mo.note, seen[{}], weak[leveltime] = count(), leveltime, {}
        states[S_THOK].action = function(mo) mo.momx = leveltime end
        mobjinfo[MT_THOK].radius, sectors[0].floorheight = $ + 1, $ + FU/4
        sectors[0].floorpic = 'NEW' .. leveltime
        COM_BufAddText(nil, 'pace ' .. pace.value + 1)
        for _, value in pairs(seen) sum = $*31 + value end
        for key in pairs(weak) sum = $*31 + key end
        for other in mobjs.iterate() sum = $ + (other.note or 0) + other.momx end
        print(sum + pace.value + mo.radius + mo.floorz)
    end)
    hud.add(do local garbage = {} for i = 1, 999 garbage[i] = {'x' .. i} end end)";

#[test]
fn a_restored_game_does_the_same_again_whether_or_not_it_is_drawn() {
    let mut modded = Modded::new(BUSY).run(20);
    let snapshot = modded.game.snapshot();
    let mut play = |is_drawn| {
        modded.game.restore(&snapshot);
        modded.said.take();
        for _ in 0..80 {
            modded.game.tick(&[]);
            if is_drawn {
                draw_hud(&mut modded.game, Size::new(320, 200), &mut Overlay::default());
            }
        }
        assert_eq!(modded.faults(), "");
        ((modded.printed(), modded.game.hash_of_play()), modded.game.hash())
    };
    let first = play(false);
    assert_eq!(play(true).0, first.0);
    assert_eq!(play(false), first);
}

#[test]
fn players_join_and_leave_by_slot() {
    let mut modded = Modded::new(
        "local second
        addHook('PlayerJoin', function(slot) print('join ' .. slot) end)
        addHook('PlayerSpawn', function(player) if #player == 1 second = $ or player end end)
        addHook('PlayerQuit', function(player) print('quit ' .. #player) end)
        COM_AddCommand('list', do print(second.valid) for player in players.iterate print(#player) end end)",
    );
    let [second, _] = [(); 2].map(|()| modded.game.join(&Options::default()).unwrap().unwrap());
    modded.game.leave(second);
    let mut modded = modded.run(5);
    run_command(&mut modded.game, "list").unwrap();
    assert_eq!(
        (modded.printed(), modded.faults()),
        ("join 0 join 1 join 2 quit 1 false 0 2".into(), String::new())
    );
    assert_eq!(modded.game.join(&Options::default()).unwrap(), Some(second));
}

#[test]
fn stand_ins_that_a_rewound_past_has_made_leave_no_trace() {
    let play = |detour: &[&str]| {
        let mut modded =
            Modded::new("COM_AddCommand('flat', function(_, name) sectors[0].floorpic = name end)");
        let start = modded.game.snapshot();
        for name in detour.iter().chain(&["KEPT"]) {
            modded.game.restore(&start);
            run_command(&mut modded.game, &format!("flat {name}")).unwrap();
        }
        modded.game.hash()
    };
    assert_eq!(play(&["DROPPED"]), play(&[]));
}
