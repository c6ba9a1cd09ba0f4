//! The colours. They are those of the built-in palette, and any other gives its nearest.

pub type Rgb = [u8; 3];

/// The face of large letters: a rim of light, and then bands from the top down.
pub type Finish = [Rgb; 7];

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

const fn finish([rim, a, b, c, d, e, f]: [u32; 7]) -> Finish {
    [rgb(rim), rgb(a), rgb(b), rgb(c), rgb(d), rgb(e), rgb(f)]
}

pub const WHITE: Rgb = rgb(0xffffff);
pub const GREY: Rgb = rgb(0xb8b8b8);
pub const YELLOW: Rgb = rgb(0xfefe54);
pub const ORANGE: Rgb = rgb(0xfe7402);
pub const RUST: Rgb = rgb(0xa03802);
pub const RED: Rgb = rgb(0xff8282);
pub const WINE: Rgb = rgb(0x700202);
pub const GREEN: Rgb = rgb(0x60d042);
pub const LEAF: Rgb = rgb(0x347024);
pub const SKY: Rgb = rgb(0x80e8ff);
pub const BLUE: Rgb = rgb(0x4848ff);
pub const PURPLE: Rgb = rgb(0xc040ff);
pub const SCARLET: Rgb = rgb(0xfe2e2e);
pub const TEAL: Rgb = rgb(0x188a8a);
pub const SLATE: Rgb = rgb(0x5656a8);
pub const DUSK: Rgb = rgb(0x20224c);
pub const NIGHT: Rgb = rgb(0x000022);
pub const BLACK: Rgb = rgb(0x000000);

pub const GOLD: Finish =
    finish([0xffffff, 0xffff9a, 0xfefe54, 0xecda58, 0xffa652, 0xff9030, 0xfe7402]);
pub const SILVER: Finish =
    finish([0xffffff, 0xffffff, 0xffffff, 0xffffff, 0xd0faff, 0xd0faff, 0xa8f0ff]);
pub const LILAC: Finish =
    finish([0xe8e8ff, 0xe8e8ff, 0xd0d0ff, 0xd0d0ff, 0xb8b8ff, 0xb8b8ff, 0xa0a0ff]);
pub const EMBER: Finish =
    finish([0xffe4da, 0xfea6a6, 0xff8282, 0xff5858, 0xfe2e2e, 0xfe0404, 0xd00202]);
