//! The `MUSICDEF` lumps, which give pieces of music their titles and loop points.

use std::time::Duration;

use engine_core::archive::Files;

use super::loop_point::number;

/// These only animate SRB2's sound test, or are ignored by it too.
const IGNORED: [&str; 5] = ["usage", "source", "soundtestcond", "stoppingtime", "bpm"];

/// What is said about one piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MusicDef {
    /// The lump's name without its `O_` or `D_`, in capitals.
    pub name: String,
    /// The title of the song.
    pub title: String,
    /// A second title.
    pub alternative_title: String,
    /// Who made it.
    pub authors: String,
    /// One bit for each page of the sound test that lists it.
    pub pages: u8,
    /// It overrules a loop point in the music's own bytes.
    pub loop_point: Option<Duration>,
}

/// The definitions of all files. A later file changes only the fields that it gives.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MusicDefs {
    /// In the order in which they were first named.
    pub pieces: Vec<MusicDef>,
    /// The lines that could not be read, each with its lump and number.
    pub warnings: Vec<String>,
}

/// How far one lump has been read.
#[derive(Default)]
struct Reader {
    piece: Option<usize>,
    /// After `Version`, a value is the rest of its line. Before, it is one word with `_` for spaces.
    has_long_values: bool,
}

impl MusicDefs {
    /// Reads the first `MUSICDEF` of each file.
    pub fn read(files: &Files) -> Self {
        let mut all = Self::default();
        for lump in files.iter().filter_map(|file| file.named("MUSICDEF").next()) {
            let bytes = lump.read().inspect_err(|error| all.warnings.push(error.to_string()));
            let bytes = bytes.unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
            let mut reader = Reader::default();
            for (index, line) in text.trim_start_matches('\u{feff}').split(['\r', '\n']).enumerate()
            {
                if let Err(fault) = all.read_line(&mut reader, line.trim()) {
                    all.warnings.push(format!("{lump}:{}: {fault}", index + 1));
                }
            }
        }
        all
    }

    /// The definition of a piece, whose name may be in any letter case.
    pub fn find(&self, name: &str) -> Option<&MusicDef> {
        self.pieces.iter().find(|piece| piece.name.eq_ignore_ascii_case(name))
    }

    fn read_line(&mut self, reader: &mut Reader, line: &str) -> Result<(), String> {
        const SEPARATORS: [char; 3] = [' ', '\t', '='];
        if line.is_empty() || line.starts_with('#') || line.starts_with("//") {
            return Ok(());
        }
        let (key, rest) =
            line.split_once(SEPARATORS).ok_or_else(|| format!("'{line}' has no value"))?;
        let rest = rest.trim_start_matches(SEPARATORS);
        let word = rest.split(SEPARATORS).next().unwrap_or_default();
        match key.to_ascii_lowercase().as_str() {
            "version" => reader.has_long_values = word != "2.2.0",
            "lump" => reader.piece = Some(self.find_or_add(word)),
            field => {
                let piece =
                    reader.piece.ok_or_else(|| format!("'{key}' comes before any 'Lump'"))?;
                let value =
                    if reader.has_long_values { rest.into() } else { word.replace('_', " ") };
                return self.pieces[piece].set(field, value);
            }
        }
        Ok(())
    }

    fn find_or_add(&mut self, name: &str) -> usize {
        let name = name.to_ascii_uppercase();
        self.pieces.iter().position(|piece| piece.name == name).unwrap_or_else(|| {
            self.pieces.push(MusicDef { name, ..MusicDef::default() });
            self.pieces.len() - 1
        })
    }
}

impl MusicDef {
    fn set(&mut self, field: &str, value: String) -> Result<(), String> {
        let number = number(value.as_bytes());
        match field {
            "title" => self.title = value,
            "alttitle" => self.alternative_title = value,
            "authors" => self.authors = value,
            "soundtestpage" => self.pages = number as u8,
            "loopms" => self.loop_point = (number > 0).then(|| Duration::from_millis(number)),
            _ if IGNORED.contains(&field) => {}
            _ => return Err(format!("there is no field '{field}'")),
        }
        Ok(())
    }
}

#[test]
fn a_later_file_changes_the_fields_that_it_gives() {
    let old = "Lump HILL\nTitle = Green_Hill ignored\nLoopMS = 5\n\n# Next\nLump CAVE\nLoopMS = 7";
    let new = "VERSION 2.2.9\r\nlump hill\r\nloopms = 1500\r\nAuthors = A_B and C\r\nKey = 1\r\n";
    let mut files = Files::new();
    files.add_folder("a", [("MUSICDEF", old)]);
    files.add_folder("b", [("MUSICDEF.txt", new)]);
    let all = MusicDefs::read(&files);

    let points = ["HILL", "cave", "SEA"].map(|name| all.find(name)?.loop_point);
    assert_eq!(points, [Some(1500), Some(7), None].map(|it| it.map(Duration::from_millis)));
    assert_eq!([&all.pieces[0].title, &all.pieces[0].authors], ["Green Hill", "A_B and C"]);
    assert!(matches!(&all.warnings[..], [only] if only.ends_with(":5: there is no field 'key'")));
}
