//! What helps a mapper: the overhead map, hints, completions, and staying out of the settings.

use std::fs;

use crate::{Desk, room, texts};

#[test]
fn map_draws_the_floor_inside_the_walls_with_north_up() {
    let desk = Desk::new().with("room.wad", room("MAP01", "BRICK"));
    desk.run("map room.wad --size 100x100 -o plan.png", 0);
    let plan = desk.picture("plan.png");

    // The room is a triangle that points north, and the player is in the middle.
    let [outside, floor, wall] = [(10, 10), (20, 90), (50, 98)].map(|(x, y)| plan.pixel(x, y));
    assert_eq!(
        [plan.pixel(90, 10), plan.pixel(80, 90), plan.pixel(50, 20)],
        [outside, floor, floor]
    );
    assert!(outside != floor && wall == [255; 3]);
    assert_ne!(plan.pixel(50, 47), floor);
}

#[test]
fn a_wrong_map_name_gets_the_likeliest_right_one() {
    let desk =
        (Desk::new().with("a.wad", room("MAP12", "ICE")).with("b.wad", room("MAPG8", "ICE")))
            .with("names.soc", "Level G8\nLevelName = Frozen Hillside\n");
    for (name, status, guess) in
        [("21", 1, "MAP12"), ("G9", 1, "MAPG8"), ("mpa12", 2, "MAP12"), ("frozen", 2, "MAPG8")]
    {
        for command in ["check", "run --tics 1", "map -o x.png", "bake", ""] {
            let (_, errors) =
                desk.run(&format!("{command} a.wad b.wad names.soc --map {name}"), status);
            assert!(errors.ends_with(&format!("did you mean {guess}?\n")), "{errors}");
        }
    }
}

#[test]
fn every_example_in_the_help_is_good_usage() {
    let desk = Desk::new();
    let (help, _) = desk.run("--help", 0);
    let examples = help.lines().filter_map(|line| line.strip_prefix("  overhang "));
    let examples = Vec::from_iter(examples.filter_map(|line| line.split("  ").next()));
    assert!(examples.len() > 5 && help.contains("key_jump"), "{help}");
    for example in examples.into_iter().filter(|example| example.contains(['.', '/'])) {
        let status = desk.command(example).output().unwrap().status;
        assert!(matches!(status.code(), Some(0 | 1)), "{example}");
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (script, _) = Desk::new().run(&format!("completions {shell}"), 0);
        assert!(["bake", "watch", "min-match"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn no_command_reads_the_settings_file() {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("overhang")).unwrap();
    let plain = desk.shot("");
    let desk = desk.with("overhang/settings.cfg", "fov = 130\nnonsense\n");
    let mut command = desk.command("shot --size 160x100 -o shot.png");

    let (_, errors) = texts(command.env("XDG_CONFIG_HOME", desk.0.path()).output().unwrap(), 0);
    assert_eq!((errors.as_str(), desk.picture("shot.png")), ("", plain));
}
