//! The `engine` command.

fn main() -> std::process::ExitCode {
    engine::cli::main()
}
