//! Scripts that misbehave.

use super::*;

/// Runs a hook that goes wrong beside one that counts tics, and returns what was reported.
#[track_caller]
fn stopped(body: &str) -> String {
    let bad =
        format!("addHook('ThinkFrame', do print('bad') local me = players[0].mo {body}\nend)");
    let good = "addHook('PostThinkFrame', do if leveltime == 3 print('good') end end)";
    let limits = |options: &mut ScriptOptions| {
        (options.step_limit, options.memory_limit) = (3_000_000, 32 << 20)
    };
    let modded = Modded::with(&[&bad, good], limits).run(3);
    assert_eq!(modded.printed(), "bad good", "{body}: {}", modded.faults());
    assert!(modded.faults().ends_with("1.lua has been stopped"), "{body}: {}", modded.faults());
    modded.faults()
}

#[test]
fn a_loop_that_never_ends_stops_its_script_and_no_other() {
    for body in [
        "while true end",
        "repeat continue until false",
        "for i = 2, 1, 0 end",
        "local function f() return f() end f()",
        "while true pcall(do while true end end) end",
        "coroutine.wrap(do while true end end)()",
        "for _ in P_RandomByte do end",
        "local s = ('a'):rep(60) s:find(('a*'):rep(30) .. 'b')",
        "local s = ('a'):rep(60) while true pcall(string.gsub, s, ('.-'):rep(30) .. 'b', '') end",
        "local s = ('a'):rep(99999) s:find(s:sub(50000) .. 'b', 1, true)",
        "table.insert({}, INT32_MIN, 1)",
        "while true string.rep('x', 1<<20) end",
        "local s = ('x'):rep(1<<20) while true local t = s .. 'y' .. s end",
        "local s = ('x'):rep(1<<20) while true local t = s + s end",
        "local s = ('x'):rep(1<<20) while true s:upper():reverse() end",
        "local s = ('x'):rep(1<<20) while true table.concat{s, s} end",
    ] {
        assert!(stopped(body).starts_with("1.lua:1: this does not seem to end"), "{body}");
    }
}

#[test]
fn of_two_scripts_that_call_each_other_the_one_that_loops_is_stopped() {
    let spawner = |count| {
        format!(
            "addHook('MapLoad', do for _ = 1, {count} P_RemoveMobj(P_SpawnMobj(0, 0, 0, MT_THOK)) end end)"
        )
    };
    let watcher = |count| format!("addHook('MobjSpawn', do for _ = 1, {count} end end, MT_THOK)");
    for (spawns, passes, culprit) in [(3, i32::MAX, "2.lua"), (i32::MAX, 1000, "1.lua")] {
        let modded = Modded::with(&[&spawner(spawns), &watcher(passes)], |options| {
            options.step_limit = 100_000
        });
        assert_eq!(modded.said.borrow().faults.len(), 1, "{}", modded.faults());
        assert!(modded.faults().ends_with(&format!("{culprit} has been stopped")));
    }
}

#[test]
fn recursion_without_end_stops_its_script() {
    for body in [
        "local function f() return 1 + f() end f()",
        "local function f() ('a'):gsub('a', f) end f()",
        "local function f() table.sort({1, 2}, f) end f()",
        "local function f() coroutine.wrap(f)() end f()",
        "local function f() searchBlockmap('lines', f, me, -FU<<10, FU<<10, 0, FU) end f()",
    ] {
        assert!(stopped(body).contains("stack overflow"), "{body}");
    }
}

#[test]
fn a_memory_bomb_stops_its_script() {
    for body in [
        "local s = 'x' while true s = $ .. $ end",
        "pcall(string.rep, 'x', 1<<30)",
        "local t while true t = {t} end",
    ] {
        assert!(stopped(body).contains("not enough memory"), "{body}");
    }
}

#[test]
fn hooks_that_set_each_other_off_come_to_an_end() {
    let script =
        "addHook('MobjSpawn', do P_SpawnMobj(0, 0, 0, MT_THOK) P_SpawnMobj(0, 0, 0, MT_THOK) end)";
    assert!(Modded::new(script).run(1).faults().contains("set each other off"));
}

#[test]
fn nothing_leads_out_of_the_sandbox() {
    let script =
        "print(load, loadstring, require, package, debug, jit, ffi, string.dump, os.execute)
        print(getfenv(print) == _G, getfenv(0) == _G, getmetatable(me).__gc, (pcall(setfenv, print, {})))
        print((pcall(io.open, 'x')), (pcall(setmetatable, _G, nil)))";
    assert_eq!(output_of(script), "nil ".repeat(9) + "true true nil false false false");
    assert!(Modded::new("\x1bLJ\x02").faults().starts_with("1.lua:1: unexpected character"));
}

#[test]
fn handles_go_stale_with_their_level() {
    let mut modded = Modded::new(
        "local kept
        addHook('MapLoad', do
            for _, handle in ipairs(kept or {}) print(handle.valid, (pcall(do return handle.flags end))) end
            kept = {players[0].mo, sectors[0], players[0]}
        end)",
    );
    modded.game.start_map("MAP01".parse().unwrap()).unwrap();
    assert_eq!(modded.printed(), "false false false false true true");
}

/// Every function is called, and every field is written, with values of every kind.
#[test]
fn no_argument_makes_a_binding_panic() {
    let functions = api::LIBRARIES.iter().filter(|library| library.table.is_empty());
    let functions = functions.flat_map(|library| library.functions.iter().copied().flatten());
    let functions = Vec::from_iter(functions.map(|binding| binding.name)).join(", ");
    let fields =
        api::CLASSES.iter().flat_map(|class| class.fields).flat_map(|field| field.names.split(' '));
    let fields = String::from_iter(fields.map(|name| format!("'{name}', ")));
    let script = format!(
        "local gone = P_SpawnMobj(0, 0, 0, MT_RING)
        P_RemoveMobj(gone)
        local function pick()
            local ring = P_SpawnMobj(0, 0, 0, MT_RING)
            local all = {{me, ring, ring, gone, players[0], players[0].powers, players[0].cmd, lines[0],
                sectors[0], sides[0], states[S_RING], sfxinfo[1], skincolors[1].ramp, mobjinfo[MT_THOK],
                0, 0, 1, 2, -1, 40*FU, INT32_MIN, INT32_MAX, 'text', true, {{}}}}
            local function one() return all[P_RandomKey(#all + 1)] end
            return ring, one(), one(), one(), one(), one()
        end
        for _, f in ipairs{{{functions}}} for _ = 1, 60
            local ring, a, b, c, d, e = pick()
            pcall(f, a, b, c, d, e) pcall(f, ring, a, b, c) pcall(f, players[0], a, b)
            if ring.valid P_RemoveMobj(ring) end
        end end
        for _, key in ipairs{{{fields} 0, 99}} for _ = 1, 30
            local ring, handle, value = pick()
            pcall(do handle[key] = value or $ end)
            P_RemoveMobj(ring)
        end end
        print('survived')"
    );
    assert!(Modded::new(&in_level(&script)).printed().ends_with("survived"));
}
