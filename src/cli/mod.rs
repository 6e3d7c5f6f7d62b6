//! The command line: one file for each command.

mod check;
mod launch;
mod play;
mod replay;
mod run;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
pub use launch::GameArgs;
pub use terminal::complain;

use crate::explain::Lang;

/// A 2D game engine for teaching and modding: Lua games that change as you save.
#[derive(Parser)]
#[command(name = "engine", version, after_help = "Try: engine play boules.lua")]
struct Cli {
    /// The language of the games and of the messages [default: the system's, else en]
    #[arg(long, global = true)]
    lang: Option<Lang>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play in a window, and reload the game whenever one of its files is saved
    Play(GameArgs),
    /// Run a script with no window, as fast as it can go
    Run(run::RunArgs),
    /// Find faults without playing: syntax, unknown names, config and levels
    Check(check::CheckArgs),
    /// Play a recording again
    Replay(replay::ReplayArgs),
}

fn system_lang() -> Lang {
    if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("fr")) { Lang::Fr } else { Lang::En }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let lang = cli.lang.unwrap_or_else(system_lang);
    let status = match cli.command {
        Command::Play(args) => play::play(&args, lang),
        Command::Run(args) => run::run(&args, lang),
        Command::Check(args) => check::check(&args, lang),
        Command::Replay(args) => replay::replay(&args, lang),
    };
    status.map_or_else(
        |fault| {
            terminal::complain(&fault.render(lang));
            ExitCode::FAILURE
        },
        ExitCode::from,
    )
}
