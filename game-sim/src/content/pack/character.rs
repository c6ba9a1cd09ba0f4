//! The entries of the character select.

/// One choice of character, or of a character and a sidekick.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
#[doc(alias = "description_t")]
pub struct Character {
    /// Whether it is offered.
    pub is_enabled: bool,
    /// The name of the skin.
    pub skin: String,
    /// That of the sidekick's.
    pub bot_skin: Option<String>,
    /// Its description. The characters from U+0080 to U+008F change the colour.
    pub text: String,
    /// The name to show, in one line or two. If it is empty, the skin's own is used.
    pub display_name: String,
    /// Its picture. If the name is empty, the skin's own is used.
    pub picture: String,
    /// A picture of its name, unless this is empty.
    pub name_tag: String,
    /// The skin colour of the background; 0 is the opposite of the skin's.
    pub background_colour: u16,
    /// That of its name; 0 is the skin's.
    pub name_colour: u16,
    /// That of its name's outline; 0 is the opposite of the skin's.
    pub outline_colour: u16,
}
