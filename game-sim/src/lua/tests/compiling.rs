//! Any text is refused or runs, and never brings the interpreter down.

use super::*;

/// Pieces of the language, so that random text often gets far into the parser.
const PIECES: &str = "x y f self goto 0 1 0xFF 'a' \"\\$x\\\" [[s]] nil true ... $ $2 ( ) { } [ ] \
    = , ; . : .. + - * / % ^ ^^ & | << >> ~ ! # == != < not and or if then elseif else end do \
    while for in repeat until function local return break continue /* */ -- x=x f() x.y";

fn soup() -> impl Strategy<Value = String> {
    let pieces = Vec::from_iter(PIECES.split_whitespace().chain(["\n"]));
    prop::collection::vec(select(pieces), 0..12).prop_map(|pieces| pieces.join(" "))
}

/// Statements in a loop, with jumps and locals wherever they are allowed.
fn program() -> impl Strategy<Value = String> {
    let simple = select(vec![
        "local x = y or 0",
        "local function y(...) return ... end",
        "x, t.y, t[x] = $2, $ .. 1, not $.z and -$1",
        "f{do end, [x] = 1; y = 2}:g'a'",
        "if x continue end",
        "if x do break end end",
        "if not x return f(x) else break 1 end",
    ]);
    let block = simple.prop_map(str::to_owned).prop_recursive(4, 24, 4, |inner| {
        let wrappers = select(vec![
            ("while x", "end"),
            ("for i = 1, x", "break 2 end"),
            ("for k in x do", "continue end"),
            ("repeat", "until x and y"),
            ("repeat", "return until x"),
            ("if x then", "elseif y else end"),
        ]);
        (wrappers, prop::collection::vec(inner, 0..4))
            .prop_map(|((open, close), body)| format!("{open}\n{}\n{close}", body.join("\n")))
    });
    block.prop_map(|body| format!("repeat\n{body}\nuntil x"))
}

fn compile(source: &[u8]) -> std::result::Result<Value, SyntaxError> {
    Lua::default().load("a.lua", source)
}

/// Runs a script twice, if it compiles. Both runs must leave the same heap.
fn assert_runs_repeatably(source: &[u8]) {
    let run = || {
        let mut host = Printer::default();
        host.run("t = {} f = function(...) return t, ... end t.g = f x, y = 1, t");
        host.lua.heap.limits = Limits { steps: 5000, bytes: 1 << 20 };
        let script = host.lua.load("a.lua", source).ok()?;
        let outcome = call(&mut host, script, &[]).map_err(|error| host.lua.report(&error));
        collect(&mut host, WeakEntries::Clear).unwrap();
        let mut hasher = fnv::FnvHasher::default();
        host.lua.hash(&mut hasher);
        Some((outcome, hasher.finish()))
    };
    assert_eq!(run(), run());
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn any_bytes_are_refused_or_run(source: Vec<u8>) {
        assert_runs_repeatably(&source);
    }

    #[test]
    fn any_run_of_tokens_is_refused_or_runs(start in select(vec!["", "x = "]), rest in soup()) {
        assert_runs_repeatably(format!("{start}{rest}").as_bytes());
    }

    #[test]
    fn jumps_work_out_of_any_nest_of_loops(source in program()) {
        prop_assert!(compile(source.as_bytes()).is_ok());
        assert_runs_repeatably(source.as_bytes());
    }

    #[test]
    fn a_damaged_program_is_refused_or_runs(
        source in program(),
        place: prop::sample::Index,
        damage in soup(),
    ) {
        let (before, after) = source.split_at(place.index(source.len()));
        assert_runs_repeatably(format!("{before} {damage} {after}").as_bytes());
    }
}

#[test]
fn an_error_names_its_line_and_what_was_left_open() {
    let error = compile(b"if x\r\n\r\n/* one\ntwo */ f(").unwrap_err();
    assert_eq!(error.to_string(), "4: expected a name or a value, but found the end of the file");
    let error = compile(b"\nwhile x\n").unwrap_err();
    assert!(error.message.contains("'end' to close what line 2 opens"), "{error}");
}

#[test]
fn endless_nesting_is_refused() {
    for piece in ["(", "{", "- ", "do ", "1+", "y.", "do return ", "y..", "function() x="] {
        let error = compile(format!("x = {}", piece.repeat(50_000)).as_bytes());
        assert!(error.unwrap_err().message.contains("nest"), "{piece}");
    }
}
