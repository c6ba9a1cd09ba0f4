//! Calls, coroutines, metatables, errors and the string library.

use super::*;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(output_of(source), *expected, "{source}");
    }
}

#[test]
fn closures_share_variables_and_each_pass_of_a_loop_has_its_own() {
    check(&[
        (
            "local n = 0 local up, get = do n = $ + 1 end, do return n end up() up() print(get())",
            "2",
        ),
        (
            "local t = {} for i = 1, 3 t[i] = do i = $ * 2 return i end end t[1]() print(t[1](), t[3]())",
            "4 6",
        ),
        (
            "local function f(n) if n == 0 return 'end' end return f(n - 1) end print(f(100000))",
            "end",
        ),
        (
            "local function f(a, ...) return select('#', ...), ... end print(f(1, nil, 3), f())",
            "2 0",
        ),
        (
            "local a, b = 1, 2 a, b = b, a local t = {a, b} t[1], t[2] = $2, $1 print(unpack(t))",
            "1 2",
        ),
    ]);
}

#[test]
fn coroutines_pass_values_both_ways() {
    check(&[
        (
            "local c = coroutine.create(function(a) print(coroutine.yield(a + 1)) return 'done' end)
            print(coroutine.resume(c, 1)) print(coroutine.resume(c, 5, 6))
            print(coroutine.status(c), coroutine.resume(c))",
            "true 2 5 6 true done dead false cannot resume dead coroutine",
        ),
        ("for n in coroutine.wrap(do for i = 1, 3 coroutine.yield(i) end end) print(n) end", "1 2 3"),
        ("print(coroutine.resume(coroutine.create(do error('x') end)))", "false a.lua:1: x"),
        ("print((coroutine.resume(coroutine.create(do table.sort({1, 2}, coroutine.yield) end))))", "false"),
    ]);
}

#[test]
fn metamethods_are_asked_last() {
    check(&[
        ("local t = setmetatable({a = 1}, {__index = function(_, k) return k .. '?' end}) print(t.a, t.b)", "1 b?"),
        (
            "local t = setmetatable({a = 1}, {__usedindex = do print('used') end, __newindex = do print('new') end})
            t.a = 2 t.b = 2 print(t.a, t.b)",
            "used new 1 nil",
        ),
        (
            "local m = {__add = do return 1 end, __concat = do return 2 end, __len = do return 3 end,
                __call = function(_, n) return n end, __eq = do return true end, __lt = do return 0 end}
            local a, b = setmetatable({}, m), setmetatable({}, m)
            print(a + 1, 'x' .. a, #a, a(4), a == b, a < b, a <= b)",
            "1 2 3 4 true false true",
        ),
    ]);
}

#[test]
fn an_error_names_its_culprit() {
    check(&[
        ("local t = {}\nreturn t.a.b", "a.lua:2: attempt to index field 'a' (a nil value)"),
        ("missing()", "a.lua:1: attempt to call global 'missing' (a nil value)"),
        ("local n return 'a' .. n", "a.lua:1: attempt to concatenate local 'n' (a nil value)"),
        ("print(select(2, pcall(error, {7}))[1])", "7"),
        ("print(xpcall(do error('x', 0) end, function(e) return e .. '!' end))", "false x!"),
    ]);
}

#[test]
fn patterns_have_classes_captures_and_anchors() {
    check(&[
        ("print(('a1 b22'):match('(%a)(%d%d)'))", "b 22"),
        ("print(('f(a(b))c'):find('%b()'))", "2 7"),
        ("print(('ab'):match('()b()'))", "2 3"),
        ("print(('THE (quick) fox'):gsub('%f[%a]%a', '<%0>'))", "<T>HE (<q>uick) <f>ox 3"),
        ("print(('abc'):gsub('', '-'))", "-a-b-c- 4"),
        (
            "print(('a]-'):match('[]%-]+'), ('aab'):match('^a-b$'), ('xyxy'):match('(..)%1'))",
            "]- aab xy",
        ),
        ("print(('a.b'):find('.', 1, true), ('$a $b'):gsub('%$(%a)', {a = 1}))", "2 1 $b 2"),
        ("for k, v in ('a=1,b=2'):gmatch('(%w)=(%w)') print(k .. v) end", "a1 b2"),
        ("print((pcall(string.find, 'a', '[a')), (pcall(string.find, 'a', '(a')))", "false false"),
    ]);
}
