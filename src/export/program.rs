//! A game as one executable.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::output::in_the_way;
use crate::explain::{Result, Text};
use crate::project::tree::has_ending;
use crate::project::write::{self, Access};
use crate::project::{Pack, pack};
use crate::text;

/// Marks a Windows program as one that needs no console, so that a double click opens only the game.
fn without_console(program: &mut [u8]) -> Option<()> {
    let header = u32::from_le_bytes(program.strip_prefix(b"MZ")?.get(58..62)?.try_into().ok()?) as usize;
    *program.get_mut(header + 92)? = 2;
    Some(())
}

/// Returns the file written.
pub fn export(game: &Pack, out: &Path, runtime: Option<PathBuf>) -> Result<PathBuf> {
    let runtime = runtime.or_else(|| std::env::current_exe().ok()).unwrap_or_default();
    let mut program = std::fs::read(&runtime)
        .ok()
        .filter(|bytes| bytes.windows(6).any(|word| word == b"Lua 5."))
        .ok_or_else(|| {
            let name = runtime.display();
            text!(
                "{name} est introuvable, ou n'est pas le moteur.",
                "{name} was not found, or is not the engine."
            )
        })?;
    program
        .truncate(pack::start_in(&mut Cursor::new(&program)).map_or(program.len(), |start| start as usize));
    let is_windows = without_console(&mut program).is_some();
    let out = if is_windows && !has_ending(out, &["exe"]) {
        out.with_added_extension("exe")
    } else {
        out.to_owned()
    };
    if out.exists() && std::fs::File::open(&out).ok().and_then(|mut file| pack::start_in(&mut file)).is_none()
    {
        return Err(in_the_way(&out));
    }
    program.extend(game.bytes().map_err(|error| Text::same(error.to_string()))?);
    write::all(&[(out.clone(), program)], Access::Executable)?;
    Ok(out)
}
