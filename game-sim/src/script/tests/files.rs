//! The `io` library. The values are SRB2's.

use super::*;

#[test]
fn a_file_is_read_by_lines_numbers_and_counts() {
    let script = "local f = io.openlocal('client/t.txt', 'w+')
        f:write('12 ab\\n', 34, '\\n\\nend') f:seek('set')
        print(f:read('*n', '*l', '*l'))
        print(#f:read(), f:read(2), f:read('*a'), #f:read('*a'), f:read('*l'), f:read(0))
        f:seek('set', 3) for line in f:lines() print(#line) end
        print(f:close(), io.type(f), (pcall(f.read, f)))
        f = io.openlocal('client/t.txt', 'a') f:write('!') print((f:read()))
        print(#io.openlocal('client/t.txt'):read('*a'), io.openlocal('no.txt'))";
    assert_eq!(
        output_of(script),
        "12  ab 34 0 en d 0 nil nil 2 2 0 3 true closed file false nil 14 nil no.txt: No such file or directory 2"
    );
}

#[test]
fn names_that_differ_in_letter_case_are_one_file() {
    let script = "io.openlocal('Save.txt', 'w'):write('a') io.openlocal('SAVE.txt', 'a'):write('b')
        print(io.openlocal('save.txt'):read())";
    assert_eq!(output_of(script), "ab");
}

#[test]
fn a_stored_file_is_asked_for_once_and_a_rewind_takes_a_write_back() {
    let script = "addHook('ThinkFrame', do
        if leveltime == 0 return end
        local f = io.openlocal('log.txt', 'a+') f:write(leveltime) f:seek('set') print(f:read())
    end)";
    let is_asked = std::cell::Cell::new(false);
    let mut modded = Modded::with(&[script], move |options| {
        options.read_file = Box::new(move |name| {
            assert_eq!((name, is_asked.replace(true)), ("log.txt", false));
            StoredFile::Found(b"x".into())
        });
    });
    let start = modded.game.snapshot();
    modded = modded.run(3);
    modded.game.restore(&start);
    modded = modded.run(2);
    assert_eq!(modded.printed(), "x1 x12 x1");
    assert_eq!(take_written_files(&mut modded.game), [("log.txt".into(), Rc::new(b"x1".into()))]);
}

#[test]
fn open_calls_back_in_the_next_tic() {
    let modded = Modded::new(
        "io.openlocal('a.dat', 'w'):write('hi')
        for _, name in ipairs{'a.dat', 'b.dat'}
            io.open(name, 'r', function(f, name) print(name, f and f:read()) end)
        end",
    );
    assert_eq!(modded.printed(), "a.dat hi b.dat nil");
}

#[test]
fn files_have_a_limit_and_those_left_open_do_not_pile_up() {
    let script = "local f = io.tmpfile()
        for i = 1, 2000 io.openlocal('a.txt', 'w') f:flush() end
        f:seek('set', 16 << 20) print(pcall(f.write, f, 'x'))";
    let modded = Modded::new(script);
    assert!(modded.printed().ends_with("can hold 16 MiB in all"), "{}", modded.printed());
    assert!(modded.game.scripts.files.open.len() <= 256);
}
