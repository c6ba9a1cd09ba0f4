//! What an output may replace, where it may lead, and what an interrupted run leaves.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{FileTypeExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use engine_core::render::Size;

use super::packing::tree;
use super::{Desk, room, texts};

/// Each way to write a file, up to its name, and the extension that goes with it.
const WRITERS: [(&str, &str); 9] = [
    ("shot room.wad --size 32x20 -o", "png"),
    ("compare room.wad --size 32x20 -o", "png"),
    ("map room.wad --size 32x20 -o", "png"),
    ("lit2 baked.lit2 --atlas", "png"),
    ("bench room.wad --size 32x20 --frames 2 --trace", "json"),
    ("bake room.wad -lmscale 16 -o", "lit2"),
    ("run room.wad --tics 2 --trace", "csv"),
    ("run room.wad --tics 2 --record", "replay"),
    ("room.wad --size 32x20 --record", "replay"),
];

fn desk() -> Desk {
    let desk = Desk::new().with("room.wad", room("MAP01", "BRICK"));
    desk.run("bake room.wad -lmscale 16 -o baked.lit2", 0);
    desk
}

impl Desk {
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    #[track_caller]
    fn keeps(&self, line: &str, name: &str, cause: &str) {
        let before = fs::read(self.path(name)).unwrap();
        let (_, errors) = self.run(line, 1);
        assert!(errors.contains("cannot write") && errors.contains(cause), "{line}: {errors}");
        assert!(fs::read(self.path(name)).unwrap() == before, "{line}");
    }
}

#[test]
fn no_output_replaces_a_file_of_another_kind_whatever_its_name() {
    let desk = desk().with("a.lua", "print(1)\n");
    symlink("room.wad", desk.path("link")).unwrap();
    for (writer, extension) in WRITERS {
        let disguised = format!("map.{extension}");
        fs::write(desk.path(&disguised), room("MAP01", "ICE")).unwrap();
        desk.keeps(&format!("{writer} {disguised}"), &disguised, "would replace a WAD");
        desk.keeps(&format!("{writer} a.lua"), "a.lua", "would replace another file");
        desk.keeps(&format!("{writer} link"), "room.wad", "link");
    }
    let desk = desk.with("keys.csv", "tic,forward,side,angle,buttons\n").with("a.json", "{}");
    desk.keeps("run --tics 1 --trace keys.csv", "keys.csv", "would replace a table");
    let desk = desk.with("notes.csv", "names\nof friends\n");
    desk.keeps("run --tics 1 --trace notes.csv", "notes.csv", "other text");
    desk.keeps("bench --trace a.json", "a.json", "JSON");
    desk.with("b.lights", "{ \"classname\" \"light\" }").keeps(
        "bake room.wad -o b.lit2",
        "b.lights",
        ".ent",
    );
}

#[test]
fn an_output_replaces_an_earlier_one_of_its_kind_even_if_that_is_damaged() {
    let desk = desk();
    for (number, (writer, extension)) in WRITERS.iter().enumerate() {
        fs::write(desk.path(&format!("{number}.{extension}")), [0; 99]).unwrap();
        for name in
            [format!("{number}.{extension}"), format!("plain{number}"), format!("plain{number}")]
        {
            desk.run(&format!("{writer} {name}"), 0);
        }
    }
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let mut art = Vec::new();
    png::Encoder::new(&mut art, 1, 1).write_header().unwrap().write_image_data(&[9]).unwrap();
    let files = tree([("Textures/BRICK.png", art.clone()), ("HUD/ICON.png", art)]);
    let desk = desk().with_folder("mod", &files);
    let input = "it is one of this command's inputs";
    for name in ["mod/Textures/BRICK.png", "mod/HUD/ICON.png"] {
        desk.keeps(&format!("shot room.wad mod -o {name}"), name, input);
    }
    desk.run("run room.wad --tics 9 --record a.replay", 0);
    desk.keeps("run room.wad --replay a.replay --tics 1 --record ./a.replay", "a.replay", input);
    desk.keeps("bake room.wad --lights baked.lights -o baked.lit2", "baked.lights", input);
    assert!(desk.run("run --tics 1 --trace x --record x", 1).1.contains("another output"));

    // Outputs that lie in a loaded folder are not its content.
    for _ in 0..2 {
        desk.run("shot room.wad mod --size 32x20 -o mod/view.png", 0);
        desk.run("run room.wad mod --tics 1 --record mod/a.replay", 0);
    }
}

#[test]
fn output_goes_through_a_link_a_pipe_or_a_device() {
    let desk = desk();
    assert!(Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
    for (number, (writer, extension)) in WRITERS.iter().enumerate() {
        let (link, real) = (format!("link{number}.{extension}"), format!("{number}.{extension}"));
        symlink(&real, desk.path(&link)).unwrap();
        desk.run(&format!("{writer} {link}"), 0);
        assert!(desk.path(&link).is_symlink() && desk.path(&real).metadata().unwrap().len() > 0);

        let pipe = desk.path("pipe");
        let reader = thread::spawn(|| fs::read(pipe).unwrap());
        desk.run(&format!("{writer} pipe"), 0);
        assert_eq!(reader.join().unwrap()[..4], fs::read(desk.path(&real)).unwrap()[..4]);
        assert!(desk.path("pipe").metadata().unwrap().file_type().is_fifo());
    }
    assert_eq!(desk.picture("0.png").size(), Size::new(32, 20));
    assert!(!desk.path("pipe.lights").exists());

    let log = File::create(desk.path("out.lit2")).unwrap();
    symlink("/dev/stdout", desk.path("out")).unwrap();
    let output = desk.command("bake room.wad -lmscale 16 -o out").stdout(log).output().unwrap();
    assert!(texts(output, 0).1.contains("wrote out"));
    assert!(fs::read(desk.path("out.lit2")).unwrap() == fs::read(desk.path("baked.lit2")).unwrap());
    assert!(desk.run("run --tics 1 --record new/", 1).1.contains("directory"));
}

#[test]
fn a_run_that_is_ended_from_outside_leaves_a_sound_replay_and_its_old_trace() {
    let script = "addHook('ThinkFrame', do if leveltime == 5 then print('going') end end)";
    let desk = desk().with("a.lua", script).with("a.csv", "old");
    let line = "run room.wad a.lua --tics 1200000 --record a.replay --trace a.csv";
    for (name, number) in [("-INT", 2), ("-TERM", 15), ("-KILL", 9)] {
        let mut child = desk.command(line).stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        while !desk.path("a.replay").exists() {
            thread::sleep(Duration::from_millis(5));
        }
        Command::new("kill").args([name, &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(number));

        let (played, warnings) = desk.run("run room.wad a.lua --replay a.replay", 0);
        // Only a kill can lose a tic.
        assert!(warnings.is_empty() && (played == "going\n" || number == 9));
        assert_eq!(fs::read(desk.path("a.csv")).unwrap(), b"old");
        fs::remove_file(desk.path("a.replay")).unwrap();
    }
}
