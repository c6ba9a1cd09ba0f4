//! Runs a script in a room, and checks that a rewind makes no difference to it.

#![no_main]

use engine_core::archive::MapName;
use engine_core::graphics::Assets;
use engine_core::load::MapBuilder;
use engine_core::render::{Overlay, Size};
use fuzz::play;
use game_sim::script::{self, ScriptOptions};
use game_sim::{Game, Options};

const EVERY_CONSTRUCT: [&str; 6] = [
    "local w, c = setmetatable({}, {__mode = 'kv'}), coroutine.wrap(do while 1 coroutine.yield({}) end end)
        addHook('ThinkFrame', do w[c()] = c() for k in pairs(w) w[k] = nil end collectgarbage() end)",
    "local t = {3, 1, 2} table.sort(t, function(a, b) return a > b end) table.insert(t, 2, ('%5d%s'):format(1, 'x'))
        print(pcall(string.gsub, table.concat(t, ','), '(%d)[^,]-()', {['1'] = 'a'}), unpack(t, -1, 4))",
    r#"local a, b = 0x1F, 1.5e2 a, b = $ + 1, $1 ^^ $2 << 2 >> 1 | ~a & -b % 3 ^ 2 / #"x" * 4"#,
    r#"for i = 1, 9, 2 do while !i or i != 2 and not i do if i then continue elseif i ~= 1 break 2
        else return end end end repeat local z = 1 if z continue end until z /* c */ // d"#,
    r#"function t.a:b(x, ...) return (f{1, [2] = 3; k = ...})"s":m(...), do return $ end end"#,
    "for k, v in pairs(t) t[k].x = $ .. [==[\n]==] .. '\\x41\\u0041\\65\\n\\a' end --[[ c ]] -- d",
];

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = fuzz::own_files(&["examples", "app/game"], "lua");
    seeds.extend(EVERY_CONSTRUCT.map(Vec::from));
    seeds
}

fn run(input: &[u8]) {
    let mut files = play::ready_made();
    files.add_bytes("room.wad", MapBuilder::room(512).wad()).unwrap();
    let Ok(()) = files.add_bytes("a.lua", input) else { return };
    let mut game = Game::new(Assets::new(files).unwrap(), &Options::default()).unwrap();
    let mut options = ScriptOptions::new(|_| {});
    (options.step_limit, options.memory_limit) = (50_000, 4 << 20);
    game.load_scripts(options);
    game.start_map(MapName::from_number(1).unwrap()).unwrap();
    let start = game.snapshot();
    let mut play = || {
        game.restore(&start);
        (0..3).for_each(|_| game.tick(&[]));
        game.hash()
    };
    assert_eq!(play(), play());
    script::draw_hud(&mut game, Size::new(320, 200), &mut Overlay::default());
}

fuzz::target!(seeds, run);
