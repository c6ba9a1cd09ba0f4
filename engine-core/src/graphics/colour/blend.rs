//! How a pixel combines with what is behind it.

/// The formula that mixes a pixel into its background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendMode {
    /// A weighted mean.
    #[default]
    Translucent,
    /// Brightens the background.
    Add,
    /// The pixel less the background.
    Subtract,
    /// The background less the pixel.
    ReverseSubtract,
    /// The product of the two.
    Modulate,
    /// No texture: the background is lit again with the surface's light and colormap.
    Fog,
}

/// A blend mode and its strength. The default is opaque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Blend {
    /// The formula.
    pub mode: BlendMode,
    /// Tenths of transparency, from 0 to [`Blend::INVISIBLE`].
    pub level: u8,
}

impl BlendMode {
    /// The mode with the number that a sprite's frame or a HUD call gives.
    pub fn from_frame_number(number: u8) -> Self {
        match number {
            1 => Self::Add,
            2 => Self::Subtract,
            3 => Self::ReverseSubtract,
            4 => Self::Modulate,
            _ => Self::Translucent,
        }
    }
}

impl Blend {
    /// Replaces the background.
    pub const OPAQUE: Self = Self { mode: BlendMode::Translucent, level: 0 };

    /// The level at which nothing is drawn.
    pub const INVISIBLE: u8 = 10;

    /// Whether the background plays no part.
    pub fn is_opaque(self) -> bool {
        self == Self::OPAQUE
    }
}
