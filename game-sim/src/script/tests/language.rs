//! The dialect, held against the engine's own arithmetic.

use engine_core::math::{Angle, Fixed};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;

fn samples<T: std::fmt::Debug>(strategy: impl Strategy<Value = T>, count: usize) -> Vec<T> {
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
    let mut runner = TestRunner::new(config);
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn integer() -> impl Strategy<Value = i32> {
    prop_oneof![any::<i32>(), -40..40, select(vec![i32::MIN, i32::MAX, -1, 0, 1 << 16])]
}

/// Each expression is worked out often enough for the JIT compiler to take over.
#[test]
fn operators_agree_with_32_bit_integers_whether_interpreted_or_compiled() {
    let operators = select(vec!["+", "-", "*", "/", "%", "^", "&", "|", "^^", "<<", ">>"]);
    let leaves = select(vec!["a", "b", "c", "-a", "~b", "3", "0x10001"]).prop_map(str::to_owned);
    let expression = leaves.prop_recursive(3, 8, 2, move |inner| {
        (inner.clone(), operators.clone(), inner, any::<bool>()).prop_map(|(a, op, b, bracket)| {
            if bracket { format!("({a} {op} {b})") } else { format!("{a} {op} {b}") }
        })
    });
    let inputs = samples([integer(), integer(), integer()], 120);
    let rows = inputs.iter().map(|[a, b, c]| format!("{{{a:#x}, {b:#x}, {c:#x}}},"));
    let (mut script, mut expected) =
        (format!("local rows = {{{}}}", String::from_iter(rows)), Vec::new());
    for text in samples(expression, 150) {
        script += &format!(
            "\ndo local function f(a, b, c) return {text} end
            for _, row in ipairs(rows) local ok, n = pcall(f, unpack(row)) print(({{[true] = n, [false] = false}})[ok]) end end"
        );
        expected.extend(inputs.iter().map(|values| {
            let value = crate::dialect::evaluate(&text, &|name| Some(values["abc".find(name)?]));
            (value.map_or("false".to_owned(), |value| value.to_string()), text.clone())
        }));
    }
    let printed = Modded::new(&script).said.take().printed;
    assert_eq!(printed.len(), expected.len());
    for (found, (expected, text)) in printed.iter().zip(&expected) {
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn and_and_or_take_zero_for_false_and_give_an_operand() {
    /// An expression, and its value as `print` shows it.
    type Worked = (String, &'static str);
    let is_true = |value: &str| !["nil", "false", "0"].contains(&value);
    let leaves =
        [("n", "nil"), ("f", "false"), ("z", "0"), ("z==z", "true"), ("i", "7"), ("'s'", "s")];
    let leaves = select(leaves.to_vec()).prop_map(|(text, value)| (text.to_owned(), value));
    let expression = leaves.prop_recursive(4, 12, 2, move |inner| {
        (inner.clone(), 0..3, inner).prop_map(move |((a, x), op, (b, y)): (Worked, _, Worked)| {
            match op {
                0 => (format!("({a} and {b})"), if is_true(x) { y } else { x }),
                1 => (format!("({a} or {b})"), if is_true(x) { x } else { y }),
                _ => (format!("(not ({a}))"), if is_true(x) { "false" } else { "true" }),
            }
        })
    });
    let (texts, values): (Vec<_>, Vec<_>) = samples(expression, 1000).into_iter().unzip();
    let script = format!("local n, f, z, i = nil, false, 0, 7 print({})", texts.join(") print("));
    assert_eq!(output_of(&script), values.join(" "));
}

#[test]
fn the_inlined_arithmetic_is_the_engines() {
    let (mut script, mut expected) = (String::new(), Vec::new());
    for [a, b] in samples([integer(), integer()], 1000) {
        script +=
            &format!("print(FixedMul({a:#x}, {b:#x}), sin({a:#x}), cos({a:#x}), abs({a:#x}))\n");
        let (angle, product) = (Angle::from_raw(a as u32), Fixed::from_raw(a) * Fixed::from_raw(b));
        let results = [product.raw(), angle.sin().raw(), angle.cos().raw(), a.wrapping_abs()];
        expected.extend(results.map(|number| number.to_string()));
    }
    assert_eq!(output_of(&script), expected.join(" "));
}

#[test]
fn until_sees_a_local_that_comes_after_a_continue() {
    let script =
        "local n = 0 repeat n = $ + 1 if n < 3 continue end local done = n > 3 until done print(n)";
    assert_eq!(output_of(script), "4");
}

#[test]
fn pairs_goes_by_numbers_then_strings_then_first_use() {
    let script = "local first, second, t = {}, {}, {z = 'd', [10] = 'b', 'a', y = 'c'}
        t[second], t[me] = 'e', 'f'
        rawset(t, first, 'g')
        for _, value in pairs(t) print(value) end
        for key, value in next, t do t[key] = nil print(value) end";
    assert_eq!(output_of(script), "a b c d e f g a b c d e f g");
}

#[test]
fn an_error_has_its_line_its_culprit_and_a_traceback() {
    let script =
        "local function grow(mo)\n return mo.size*2\nend\naddHook('MapLoad', do\n grow({})\nend)";
    let expected = "1.lua:2: attempt to perform arithmetic on 'mo.size' (a nil value)
  at 1.lua:2 in grow
  at 1.lua:5";
    assert_eq!(Modded::new(script).faults(), expected);
}

#[test]
fn the_engines_errors_are_strings_that_name_the_argument() {
    let message = output_of("print((select(2, pcall(do return P_Thrust(me, 0) end))))");
    assert_eq!(message, "1.lua:1: P_Thrust: bad argument 'speed' (number expected, got nil)");
}

/// LuaJIT's own matcher is the judge.
#[test]
fn patterns_match_as_the_librarys_do() {
    let pieces = "a b . %a %d %S [ab] [^a] []] [a-c%d] [%]-] * + - ? (a*) (%a(.)) ) () ^ $ %b() %f[%w] %1 %. [ %";
    let words = |pieces: &'static str, most| {
        let pieces = select(Vec::from_iter(pieces.split(' ')));
        prop::collection::vec(pieces, 0..most).prop_map(|pieces| pieces.concat())
    };
    let cases = samples((words("a a b 1 ( ) . ] ^", 8), words(pieces, 5)), 2000);
    let cases = cases.iter().map(|(text, pattern)| format!("{{'{text}', '{pattern}'}},"));
    let script = format!(
        "local function show(ok, ...)
            local values = {{...}}
            for i = 1, select('#', ...) do values[i] = tostring(values[i]) end
            print(ok and table.concat(values, ',') or 'error')
        end
        for _, case in ipairs{{{}}} do
            local text, pattern = case[1], case[2]
            show(pcall(string.match, text, pattern))
            show(pcall(string.find, text, pattern .. '.-', -3))
            show(pcall(string.find, text, pattern, 1, true))
            show(pcall(string.gsub, text, pattern, '<%0%1%%>'))
            show(pcall(function()
                local all = ''
                for found in text:gmatch(pattern) do all = all .. found .. '|' end
                return all
            end))
        end",
        String::from_iter(cases)
    );
    let judged = format!(
        "local lines = {{}} local function print(line) lines[#lines + 1] = line end {script} return lines"
    );
    let expected: Vec<String> = mlua::Lua::new().load(judged).eval().unwrap();
    let printed = Modded::new(&script).said.take().printed;
    assert_eq!(printed.len(), expected.len());
    for (place, (found, expected)) in printed.iter().zip(&expected).enumerate() {
        assert_eq!(found, expected, "case {}, call {}", place / 5, place % 5);
    }
}
