//! Translates a script, and has LuaJIT compile the result.

#![no_main]

use engine_core::archive::Files;

const EVERY_CONSTRUCT: [&str; 4] = [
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
    let mut files = Files::new();
    if files.add_bytes("a.lua", input).is_ok() {
        game_sim::script::check_syntax(&files);
    }
}

fuzz::target!(seeds, run);
