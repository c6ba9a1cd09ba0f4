//! What the console's lines mean.

use anyhow::{Context, anyhow, bail};
use game_sim::Game;
use game_sim::script::{self, Request};

use super::{Shell, UiCommand};
use crate::lighting::Subject;
use crate::play::console::Word;
use crate::play::lamps;
use crate::play::menu::TimeCommand;
use crate::replay::Command;
use crate::variables::Variable;
use crate::{cli, files, spelling};

const COMMANDS: [(&str, &str); 14] = [
    ("help", "help [WORD]: lists what can be typed, or explains all that has WORD in its name"),
    ("map", "map NAME: starts a new game there"),
    ("lamp", lamps::HELP),
    ("warp", "warp X,Y,Z: moves the player"),
    ("seek", "seek TIC, or +TICS or -TICS: goes to another time in this game or replay"),
    ("lua", "lua CODE: runs Lua and shows its result; player and mo are the player and its object"),
    ("quicksave", "Keeps the game as it is, in memory"),
    ("quickload", "Goes back to the quick save"),
    ("restart", "Starts the level again"),
    ("reload", "Loads the files again, and keeps the player in place"),
    ("screenshot", "Saves a picture of the window"),
    ("title", "Goes to the title screen"),
    ("clear", "Empties the console"),
    ("quit", "Ends the program"),
];

impl Shell {
    /// Every command and variable: the program's, the renderer's and the scripts'.
    pub(super) fn vocabulary(&self) -> Vec<Word> {
        let word =
            |name: &str, help: String, arguments| Word { name: name.to_owned(), help, arguments };
        let mut words =
            Vec::from_iter(COMMANDS.map(|(name, help)| word(name, help.to_owned(), vec![])));
        words.extend(Variable::all().map(|it| word(it.name, it.description(), it.choices())));
        let both = || vec!["off".to_owned(), "on".to_owned()];
        words.extend(
            self.switches.iter().map(|it| word(it.name, format!("{} [off]", it.help), both())),
        );
        let commands = script::commands(&self.session.game);
        words.extend(commands.iter().map(|name| word(name, "A script's command".into(), vec![])));
        words.extend(
            script::variables(&self.session.game).into_iter().map(|it| {
                word(&it.name, format!("A script's variable [{}]", it.default), it.words)
            }),
        );
        let commands = script::built_in_commands()
            .map(|name| word(name, "A command of SRB2's".into(), vec![]));
        let variables = script::built_in_variables(&self.session.game).into_iter();
        let variables = variables
            .map(|it| word(&it.name, format!("A variable of SRB2's [{}]", it.default), it.words));
        let is_new = |new: &Word| words.iter().all(|known| known.name != new.name);
        words.extend(Vec::from_iter(commands.chain(variables).filter(is_new)));
        let names = words.iter().map(|word| word.name.clone()).collect();
        let maps = self.session.game.assets().files().maps();
        let maps = maps.iter().map(ToString::to_string).collect();
        let verbs = lamps::VERBS.map(String::from).into();
        for (name, arguments) in [("help", names), ("map", maps), ("lamp", verbs)] {
            if let Some(word) = words.iter_mut().find(|word| word.name == name) {
                word.arguments = arguments;
            }
        }
        words
    }

    pub(super) fn execute(&mut self, line: &str) {
        let (name, rest) = line.split_once([' ', '=']).unwrap_or((line, ""));
        let argument = rest.trim_start_matches([' ', '=']).trim();
        if let Err(error) =
            self.interpret(&name.to_lowercase(), argument).and_then(|()| self.run_script_requests())
        {
            self.console.complain(&format!("{error:#}"));
        }
    }

    fn interpret(&mut self, name: &str, argument: &str) -> anyhow::Result<()> {
        match name {
            "" => {}
            "help" => self.help(argument)?,
            "map" => {
                let map = files::find_map(self.session.game.assets().files(), argument)?;
                self.run_ui_command(UiCommand::NewGame(Some(map)))?;
            }
            "warp" => {
                let numbers = argument.split([',', ' ']).filter(|number| !number.is_empty());
                let place = cli::point(&Vec::from_iter(numbers).join(","))
                    .map_err(|cause| anyhow!(cause))?;
                self.run_ui_command(UiCommand::Warp(place.into()))?;
            }
            "lua" => _ = self.session.perform(Command::Lua(argument.to_owned()))?,
            "lamp" => self.edit_lamp(argument)?,
            "seek" => {
                let seek = match argument.starts_with(['+', '-']) {
                    true => argument.parse().map(TimeCommand::SeekBy),
                    false => argument.parse().map(TimeCommand::SeekTo),
                };
                self.move_in_time(seek.ok().context("write seek 350, seek +35 or seek -35")?)?;
            }
            "quicksave" => self.move_in_time(TimeCommand::QuickSave)?,
            "quickload" => self.move_in_time(TimeCommand::QuickLoad)?,
            "restart" => self.run_ui_command(UiCommand::Restart)?,
            "reload" => self.run_ui_command(UiCommand::Reload)?,
            "screenshot" => self.run_ui_command(UiCommand::Screenshot)?,
            // These are not sent to the game, since that would end a replay that is playing.
            "startmovie" => self.handle_request(Request::StartMovie)?,
            "stopmovie" => self.handle_request(Request::StopMovie)?,
            "restartaudio" => self.handle_request(Request::RestartSound)?,
            "vid_info" => self.handle_request(Request::VideoReport)?,
            "title" => self.run_ui_command(UiCommand::Title)?,
            "clear" => self.console.clear(),
            "quit" | "exit" => self.run_ui_command(UiCommand::Quit)?,
            _ => {
                if let Some(value) = self.access(name, argument)? {
                    self.console.say(&format!("{name} is {value}"));
                }
            }
        }
        Ok(())
    }

    fn edit_lamp(&mut self, line: &str) -> anyhow::Result<()> {
        self.settings.show_lamps = true;
        let (view, game) = (self.session.view(&self.controls), &self.session.game);
        let subject = Subject::of(game, self.session.setup.map);
        let done = self.lamps.dispatch(line, subject, &game.world.level, &view)?;
        self.console.say(&done);
        self.lighting.replaces_stale = true;
        self.relight();
        Ok(())
    }

    /// Sets a variable if there is an argument, and gives its value. A script's command has none.
    fn access(&mut self, name: &str, argument: &str) -> anyhow::Result<Option<String>> {
        let value = Some(argument.trim_matches('"')).filter(|_| !argument.is_empty());
        let refused = |cause| anyhow!("{name}: {cause}");
        if let Some(variable) = Variable::named(name) {
            value.map_or(Ok(()), |value| self.set(variable, value))?;
            return Ok(Some(variable.get(&self.settings)));
        }
        if self.switches.iter().any(|switch| switch.name == name) {
            value.map_or(Ok(()), |value| self.settings.set_switch(name, value)).map_err(refused)?;
            self.has_new_switches = true;
            return Ok(Some(if self.settings.is_switched_on(name) { "on" } else { "off" }.into()));
        }
        let find = |game: &Game| {
            [script::variables(game), script::built_in_variables(game)]
                .into_iter()
                .flatten()
                .find(|it| it.name.eq_ignore_ascii_case(name))
        };
        if script::commands(&self.session.game).iter().any(|command| command == name)
            || script::built_in_commands().any(|command| command == name)
        {
            let command = Command::Console(format!("{name} {argument}"));
            self.session.perform(command).with_context(|| name.to_owned())?;
        } else if find(&self.session.game).is_none() {
            bail!(self.unknown(name));
        } else if let Some(value) = value {
            let command = Command::Set(name.to_owned(), value.to_owned());
            self.session.perform(command).with_context(|| name.to_owned())?;
            for setup in [&mut self.session.setup, &mut self.opening] {
                setup.variables.push((name.to_owned(), value.to_owned()));
            }
        }
        Ok(find(&self.session.game).map(|variable| variable.value))
    }

    fn help(&mut self, topic: &str) -> anyhow::Result<()> {
        let mut words = self.vocabulary();
        if topic.is_empty() {
            let names = Vec::from_iter(words.iter().map(|word| word.name.as_str()));
            let (commands, variables) = names.split_at(COMMANDS.len());
            self.console.say(&format!("{}\n\n{}\n\n", variables.join(" "), commands.join(" ")));
            self.console.say("help WORD explains. NAME shows a variable, and NAME VALUE sets it.");
            return Ok(());
        }
        words.retain(|word| word.name.to_lowercase().contains(&topic.to_lowercase()));
        if words.is_empty() {
            bail!(self.unknown(topic));
        }
        words.iter().for_each(|word| self.console.say(&format!("{}: {}", word.name, word.help)));
        Ok(())
    }

    fn unknown(&self, name: &str) -> String {
        let words = self.vocabulary();
        let nearest =
            spelling::nearest(name, words.iter().map(|word| (word.name.clone(), &word.name)));
        format!("there is no command or variable called {name}{}", spelling::suggest(nearest))
    }
}
