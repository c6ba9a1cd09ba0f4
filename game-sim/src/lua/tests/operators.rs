//! Expressions, held against the same ones worked out in Rust.

use super::*;

#[test]
fn operators_agree_with_32_bit_integers() {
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
            let value = evaluate(&text, &|name| Some(values["abc".find(name)?]));
            (value.map_or("false".to_owned(), |value| value.to_string()), text.clone())
        }));
    }
    let printed = output_of(&script);
    let printed = Vec::from_iter(printed.split(' '));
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
fn until_sees_a_local_that_comes_after_a_continue() {
    let script =
        "local n = 0 repeat n = $ + 1 if n < 3 continue end local done = n > 3 until done print(n)";
    assert_eq!(output_of(script), "4");
}
