//! Reads an input as each kind of file that the program parses for itself.

#![no_main]

fn seeds() -> Vec<Vec<u8>> {
    let fixtures = |extension| fuzz::own_files(&["app/tests/fixtures"], extension);
    let inputs = b"tic,forward,side,angle,buttons\n1,50,0,16384,jump+spin\n9,0,-50,0,\n";
    let doom_sound = b"\x03\0\x11\x2b\x04\0\0\0\x00\x80\xc0\xff";
    let wav = b"RIFF(\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\x77\x01\0\x02\0\x10\0\
                data\x04\0\0\0abcd";
    let files = ["replay", "cfg", "ogg", "flac", "mp3"].map(fixtures).concat();
    [files, vec![inputs.into(), doom_sound.into(), wav.into()]].concat()
}

fn run(input: &[u8]) {
    app::readers::read_as_each(input);
}

fuzz::target!(seeds, run);
