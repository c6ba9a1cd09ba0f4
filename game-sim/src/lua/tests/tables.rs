//! Tables, held against a map and against SRB2's order.

use std::collections::BTreeMap;

use super::*;

fn keys_of(table: &str) -> String {
    output_of(&format!("local t = {table} for key in pairs(t) print(key) end"))
}

/// The orders are those that SRB2 prints.
#[test]
fn pairs_goes_in_srb2s_order() {
    for (table, order) in [
        ("{x = 1, y = 1, z = 1, angle = 1, speed = 1}", "y x z speed angle"),
        ("{1, 1, [10] = 1, [-1] = 1, [65536] = 1, name = 1}", "1 2 -1 10 name 65536"),
        ("{} for i = 9, 1, -2 t[i] = 1 end", "1 3 7 5 9"),
        ("{a = 1, b = 1, c = 1} t.b = nil t.d = 1 t.e = 1 t.b = 1", "a c b e d"),
    ] {
        assert_eq!(keys_of(table), order, "{table}");
    }
}

#[test]
fn emptying_a_table_with_next_takes_steps_in_proportion_to_its_size() {
    let mut host = Printer::default();
    host.run("t = {} for i = 1, 10000 t['k' .. i] = i end");
    host.lua.heap.steps = 0;
    assert_eq!(host.run("while next(t) do t[next(t)] = nil end print(next(t))"), "nil");
    assert!(host.lua.heap.steps < 50_000, "{}", host.lua.heap.steps);
}

#[test]
fn searching_keys_that_share_a_home_counts_as_work() {
    let steps_with = |gap: i32, search: &str| {
        let mut host = Printer::default();
        host.run(&format!("t = {{}} for i = 1, 1000 t[-i * {gap}] = i end"));
        host.lua.heap.steps = 0;
        host.run(&format!("for i = 1, 1000 local key = -i * {gap} {search} end"));
        host.lua.heap.steps
    };
    for search in ["local v = t[key]", "t[key] = 1", "rawget(t, key)", "next(t, key)"] {
        // A table of 1,024 nodes finds a number's home by dividing by 1,023.
        assert!(steps_with(1023, search) > 20 * steps_with(1, search), "{search}");
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_table_holds_what_a_map_does(
        stores in prop::collection::vec((any::<bool>(), -3..40, prop::option::of(0..9)), 0..200),
    ) {
        let (mut heap, mut map) = (Lua::default().heap, BTreeMap::new());
        let table = heap.new_table();
        let key = |heap: &mut Heap, (is_text, n): (bool, i32)| {
            if is_text { heap.string(n.to_string()) } else { Value::from(n) }
        };
        for (is_text, number, value) in stores {
            let stored = key(&mut heap, (is_text, number));
            heap.set(table, stored, value.into());
            map.insert((is_text, number), value);
        }
        prop_assert_eq!(heap[table].entries().count(), map.values().flatten().count());
        for (name, value) in map {
            let stored = key(&mut heap, name);
            prop_assert_eq!(heap[table].get(stored), Value::from(value));
        }
        let length = heap[table].length();
        prop_assert!(length == 0 || !heap[table].get(length.into()).is_nil());
        prop_assert!(heap[table].get((length + 1).into()).is_nil());
    }

    #[test]
    fn sort_sorts(mut numbers in prop::collection::vec(-50..50, 1..60)) {
        let list = |numbers: &[i32], gap| Vec::from_iter(numbers.iter().map(i32::to_string)).join(gap);
        let printed = output_of(&format!("local t = {{{}}} table.sort(t) print(unpack(t))", list(&numbers, ",")));
        numbers.sort_unstable();
        prop_assert_eq!(printed, list(&numbers, " "));
    }
}
