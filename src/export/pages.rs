//! A game, or the workshop, as web pages.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::output::in_the_way;
use super::site::{self, Site};
use crate::explain::{Fault, Result};
use crate::project::tree::has_ending;
use crate::project::write::{self, Access};
use crate::project::{Bundle, Pack};
use crate::session::ENGINE;
use crate::text;

/// What `web/build` has made, if it was run before this was compiled.
static BUILT: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/dist");

pub struct Player<'a> {
    engine: &'a [u8],
    player: &'a str,
    workshop: &'a str,
}

impl<'a> Player<'a> {
    pub fn embedded() -> Result<Player<'static>> {
        Player::within(&BUILT)
    }

    fn within(folder: &Dir<'a>) -> Result<Player<'a>> {
        let advice = text!(
            "Dans les sources du moteur, lance web/build, puis cargo install --path . à nouveau. docs/browser.md dit ce qu'il faut pour cela.",
            "In the engine's sources, run web/build, then cargo install --path . again. docs/browser.md says what that needs."
        );
        let script = |name| folder.get_file(name)?.contents_utf8();
        let (Some(engine), Some(player), Some(workshop)) =
            (folder.get_file("engine.wasm.xz"), script("player.js"), script("workshop.js"))
        else {
            let cause = text!(
                "Ce moteur a été compilé sans le lecteur pour navigateur.",
                "This engine was built without the browser player."
            );
            return Err(Fault::new(cause).hint(advice));
        };
        if script("version.txt") != Some(ENGINE) {
            let cause = text!(
                "Le lecteur pour navigateur vient d'une autre version des sources.",
                "The browser player comes from another version of the sources."
            );
            return Err(Fault::new(cause).hint(advice));
        }
        Ok(Player { engine: engine.contents(), player, workshop })
    }

    /// With no game, the workshop. Returns the page written.
    pub fn export(&self, game: Option<&Pack>, out: &Path) -> Result<PathBuf> {
        let site = match game {
            Some(Pack { script, is_flat, files }) => {
                let main = Some(if *is_flat { script.clone() } else { format!("scripts/{script}") });
                let files = files.iter().map(|(path, bytes)| (path.clone(), bytes.to_vec())).collect();
                Site::of_game(&Bundle { main, is_game: true, files }, self.engine, self.player)?
            }
            None => Site::of_workshop(self.engine, self.player, self.workshop),
        };
        let mut files = if has_ending(out, &["html", "htm"]) {
            vec![(out.to_owned(), site.as_one_file())]
        } else {
            site.as_files().into_iter().map(|(name, contents)| (out.join(name), contents)).collect()
        };
        let is_taken =
            |path: &&Path| path.exists() && !std::fs::read(path).is_ok_and(|file| site::is_ours(&file));
        if let Some(path) = files.iter().map(|(path, _)| path.as_path()).find(is_taken) {
            return Err(in_the_way(path));
        }
        write::all(&files, Access::Readable)?;
        // The page comes after its scripts.
        Ok(files.pop().map(|(page, _)| page).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use include_dir::{DirEntry, File};

    use super::*;

    #[test]
    fn a_build_with_no_player_or_a_stale_one_says_how_to_get_it() {
        let stale = ["engine.wasm.xz", "player.js", "workshop.js"]
            .map(|name| DirEntry::File(File::new(name, b"old")));
        for (entries, cause) in [(&[][..], "without the browser player"), (&stale, "another version")] {
            let said = Player::within(&Dir::new("", entries)).err().unwrap().to_string();
            assert!(said.contains(cause) && said.contains("run web/build"), "{said}");
        }
    }
}
