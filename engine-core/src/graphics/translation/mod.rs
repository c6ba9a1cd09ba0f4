//! Translations: named changes to a picture's colours, built in or from `TRNSLATE` lumps.

mod step;

use glam::DVec3;

use self::step::{Change, Step};
use super::parser::Parser;
use super::warnings::Warnings;
use super::{AssetError, Colours, IDENTITY, Remap, TranslationId};
use crate::archive::{File, Files, Lump};

/// How many translations there can be, and how many steps each can have.
const MAX_TRANSLATIONS: usize = 4096;
const MAX_STEPS: usize = 1024;

/// Runs of indices from their first, and what the dash mode's glow makes of them.
const DASH_MODE: [(usize, &[u8]); 4] = [
    (32, &[146, 147, 170, 170, 171, 172, 172, 173, 173, 173, 174, 174, 174, 175, 175, 175]),
    (71, &[139]),
    (96, &[48, 48, 49, 51, 52, 54, 54, 34, 37, 39, 41, 43, 44, 45, 46, 47]),
    (170, &[52, 54, 56, 42, 45, 47]),
];

/// A named change to a picture's colours.
#[derive(Clone, Debug)]
pub struct Translation {
    name: String,
    steps: Vec<Step>,
    table: Remap,
}

impl TranslationId {
    /// Makes every colour white.
    pub const ALL_WHITE: Self = Self(2);
    /// The glow of a machine in dash mode.
    pub const DASH_MODE: Self = Self(5);
}

impl Translation {
    fn new(name: &str, mut table: Remap, steps: Vec<Step>, colours: &Colours) -> Self {
        steps.iter().for_each(|step| step.apply(&mut table, colours));
        Self { name: name.to_owned(), steps, table }
    }

    /// What scripts call it. Letter case matters.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it does to a picture that has no skin colour.
    pub fn table(&self) -> &Remap {
        &self.table
    }

    /// What it does to a picture that `first` has recoloured. A plain table replaces that.
    #[doc(alias = "R_GetTranslationRemap")]
    pub fn after(&self, first: Remap, colours: &Colours) -> Remap {
        let mut table = if self.steps.is_empty() { self.table } else { first };
        self.steps.iter().for_each(|step| step.apply(&mut table, colours));
        table
    }
}

/// Every translation, by number. Number 0 has no name and changes nothing.
pub(super) fn load(files: &Files, colours: &Colours, warnings: &Warnings) -> Vec<Translation> {
    let mut all = built_in(colours);
    for lump in files.iter().flat_map(File::lumps).filter(|it| it.is_definition("TRNSLATE")) {
        let mut entries = Vec::new();
        if let Err(error) = parse(lump, &mut entries) {
            warnings.add(format!("{error}; the rest of the lump is skipped"));
        }
        for entry in entries {
            if let Err(fault) = entry.add_to(&mut all, colours) {
                warnings.add(format!("{lump}: {fault}"));
            }
        }
    }
    all
}

fn built_in(colours: &Colours) -> Vec<Translation> {
    let whole = |change| vec![Step { range: [0, 255], change }];
    let mut dash_mode = IDENTITY;
    for (first, run) in DASH_MODE {
        dash_mode[first..][..run.len()].copy_from_slice(run);
    }
    let definitions = [
        ("", IDENTITY, Vec::new()),
        ("Grayscale", IDENTITY, whole(Change::Desaturate([DVec3::ZERO, DVec3::ONE]))),
        ("AllWhite", [0; 256], Vec::new()),
        ("AllBlack", [31; 256], Vec::new()),
        ("Invert", IDENTITY, whole(Change::Invert)),
        ("DashMode", dash_mode, Vec::new()),
    ];
    definitions.map(|(name, table, steps)| Translation::new(name, table, steps, colours)).into()
}

/// `Name : Base = "step", "step"`, where the base may be left out.
#[derive(Default)]
struct Entry {
    name: String,
    base: Option<String>,
    steps: Vec<Step>,
}

impl Entry {
    /// In SRB2 an entry with a base loses its own steps, and takes the base's a second time.
    fn add_to(self, all: &mut Vec<Translation>, colours: &Colours) -> Result<(), String> {
        let Self { name, base, steps } = self;
        let found = base.as_ref().and_then(|base| all.iter().find(|it| it.name == *base));
        let fault = base.filter(|_| found.is_none());
        let (table, steps) = found.map_or((IDENTITY, steps), |it| (it.table, it.steps.clone()));
        let new = Translation::new(&name, table, steps, colours);
        match all.iter().position(|old| old.name == name) {
            Some(number) => all[number] = new,
            None if all.len() < MAX_TRANSLATIONS => all.push(new),
            None => return Err(format!("there can be only {MAX_TRANSLATIONS} translations")),
        }
        fault.map_or(Ok(()), |base| Err(format!("{name} is based on {base}, which is unknown")))
    }
}

/// What comes before a fault is kept. A name that comes twice gains the later steps.
fn parse(lump: Lump, entries: &mut Vec<Entry>) -> Result<(), AssetError> {
    let text = lump.read()?;
    let mut parser = Parser::new(lump, &text);
    while !parser.is_finished() {
        let has_room = entries.len() < MAX_TRANSLATIONS;
        let heading = heading(&mut parser, has_room)?;
        let (name, base) = heading.split_once(':').unzip();
        let name = name.unwrap_or(&heading);
        loop {
            let known = entries.iter().position(|entry| entry.name == name);
            let count = known.map_or(0, |place| entries[place].steps.len());
            let step = parser.expect(STEP, |token| {
                Step::parse(&token.text()).filter(|_| token.quoted && count < MAX_STEPS)
            })?;
            match known {
                Some(place) => entries[place].steps.push(step),
                None => {
                    let (name, base) = (name.to_owned(), base.map(str::to_owned));
                    entries.push(Entry { name, base, steps: vec![step] });
                }
            }
            if !parser.accept(",") {
                break;
            }
        }
    }
    Ok(())
}

const STEP: &str = "one of up to 1024 ranges, such as \"96:111=32:47\"";

/// The words before the first quote, joined.
fn heading(parser: &mut Parser, has_room: bool) -> Result<String, AssetError> {
    let mut heading = String::new();
    while heading.is_empty() || heading.ends_with(':') || parser.next_starts_with(b':') {
        heading += &parser.expect("the name of one of up to 4096 translations", |token| {
            (has_room && !token.quoted).then(|| token.text())
        })?;
    }
    Ok(heading)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::Assets;

    fn assets(lump: &str) -> Assets {
        let mut files = Files::new();
        files.add_folder("mod", [("TRNSLATE", lump.as_bytes())]);
        Assets::new(files).unwrap()
    }

    fn start_of_last(lump: &str) -> [u8; 5] {
        *assets(lump).translations().last().unwrap().table().first_chunk().unwrap()
    }

    #[test]
    fn each_kind_of_range_changes_its_own_indices() {
        assert_eq!(start_of_last(r#"A = "3:1=10:15""#), [0, 15, 13, 10, 4]);
        assert_eq!(start_of_last(r#"A = "1:2=[0,0,0,]:[255,255,255]""#), [0, 31, 0, 3, 4]);
        assert_eq!(start_of_last(r#"A = "0:1=%[1,1,1]:[0,0,0]""#)[0], 31);
        assert_eq!(start_of_last(r#"A = "1:3=#[0,0,0]""#), [0, 31, 31, 3, 4]);
        assert_eq!(start_of_last(r#"A = "1:3=@100[0,0,0]" A = "4:4=9:9""#), [0, 31, 31, 3, 9]);
    }

    #[test]
    fn a_base_takes_the_place_of_an_entrys_own_ranges() {
        assert_eq!(start_of_last(r#"A : AllBlack = "0:1=5:5""#), [31; 5]);
    }

    #[test]
    fn a_fault_names_its_line_and_keeps_what_came_before() {
        let assets = assets("A = \"0:1=5:5\"\nB = \"0:256=1:1\"\nC = \"0:1=5:5\"");
        assert_eq!(assets.translations().last().unwrap().name(), "A");
        assert!(assets.take_warnings()[0].contains("TRNSLATE, line 2"));
    }
}
