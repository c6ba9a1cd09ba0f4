//! The `overhang` program.

fn main() -> std::process::ExitCode {
    app::main()
}
