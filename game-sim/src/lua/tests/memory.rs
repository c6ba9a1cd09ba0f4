//! The collector, and copies of the heap.

use super::*;

/// It keeps tables as keys, removes and adds string keys, and shows what order has come of that.
const CHURN: &str = "t = t or {}
    for i = 1, 40 t[{}], t['k' .. i % 7], t['k' .. (i + 3) % 7] = i, i, nil end
    local sum = 0
    for key, value in pairs(t) sum = $ * 31 + value if value % 3 == 0 t[key] = nil end end
    print(sum, tostring({}), tostring(do end))";

#[test]
fn no_script_can_tell_when_garbage_is_collected_or_what_local_calls_have_made() {
    let (mut quiet, mut busy) = (Printer::default(), Printer::default());
    for _ in 0..30 {
        assert_eq!(busy.run(CHURN), quiet.run(CHURN));
        busy.lua.heap.is_in_local_call = true;
        busy.run("for i = 1, 99 local t = {do end, 'k' .. i} end");
        busy.lua.heap.is_in_local_call = false;
        collect(&mut busy, WeakEntries::Keep).unwrap();
    }
}

#[test]
fn a_copy_goes_on_as_the_original_does_even_in_the_middle_of_a_coroutine() {
    let mut original = Printer::default();
    original.run("local n = 0 step = coroutine.wrap(do while true n = $ + 1 coroutine.yield(n) end end) step()");
    let mut copy = original.clone();
    for host in [&mut original, &mut copy] {
        assert_eq!(host.run("print(step(), step())"), "2 3");
    }
}

#[test]
fn weak_tables_lose_only_what_nothing_else_holds() {
    let mut host = Printer::default();
    host.run(
        "kept = {} values = setmetatable({kept, {}, 'text', 4}, {__mode = 'v'})
        keys = setmetatable({[kept] = 1, [{}] = 2}, {__mode = 'k'})
        function count(t) local n = 0 for _ in pairs(t) n = $ + 1 end return n end",
    );
    for (weak_entries, counts) in [(WeakEntries::Keep, "4 2"), (WeakEntries::Clear, "3 1")] {
        collect(&mut host, weak_entries).unwrap();
        assert_eq!(host.run("print(count(values), count(keys))"), counts);
    }
}

#[test]
fn garbage_does_not_count_towards_the_limit() {
    let mut host = Printer::default();
    host.lua.heap.limits.bytes = 1 << 20;
    let cycles = "local kept = {} for i = 1, 50000 local t = {'s' .. i} t.me = t kept[i % 50] = t end print(kept[7].me[1])";
    assert_eq!(host.run(cycles), "s49957");
    assert_eq!(host.run("local t while true t = {t} end"), "a.lua:1: not enough memory");
}

#[test]
fn free_slots_count_towards_the_size_of_a_copy() {
    let mut host = Printer::default();
    host.run("local all = {} for i = 1, 50000 all[i] = {} end");
    collect(&mut host, WeakEntries::Keep).unwrap();
    assert!(host.lua.size() > 50_000 * size_of::<table::Table>());
}

#[test]
fn foreach_goes_on_from_a_key_that_has_become_garbage() {
    let script = "local t = {[{}] = 1, [{}] = 1}
        table.foreach(t, function(key, one) t[key] = nil key = nil collectgarbage() print(one) end)";
    assert_eq!(output_of(script), "1 1");
}
