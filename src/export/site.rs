//! The web pages that hold a game or the workshop.
//!
//! The engine and the game are scripts that hold base64. So a page works from a disk as well as from a server, and nothing
//! that a game contains is ever read as HTML or as JavaScript.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;

use crate::explain::Result;
use crate::project::Bundle;

const PAGE: &str = include_str!("../../web/page.html");
/// Near the start of every file that is written here.
const MARK: &str = "Written by engine export";

/// A script's file name, and its source.
pub type Script = (&'static str, String);

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

pub fn is_ours(file: &[u8]) -> bool {
    String::from_utf8_lossy(&file[..file.len().min(200)]).contains(MARK)
}

/// Sets `self.parts[name]`.
fn holding(name: &str, bytes: &[u8]) -> String {
    format!("self.parts.{name} = \"{}\";", BASE64_STANDARD.encode(bytes))
}

pub struct Site {
    title: String,
    scripts: Vec<Script>,
}

impl Site {
    /// `engine` is the WebAssembly module, compressed with xz, and `player` the script that runs it.
    pub fn of_game(game: &Bundle, engine: &[u8], player: &str) -> Result<Site> {
        let script = game.main.as_deref().and_then(|main| main.rsplit('/').next()).unwrap_or_default();
        let scripts = vec![
            ("engine.js", holding("engine", engine)),
            ("game.js", holding("game", &game.zip()?)),
            ("player.js", player.to_owned()),
        ];
        Ok(Site { title: script.trim_end_matches(".lua").to_owned(), scripts })
    }

    /// It holds the player too, to put in the pages that it exports.
    pub fn of_workshop(engine: &[u8], player: &str, workshop: &str) -> Site {
        let parts = holding("engine", engine) + &holding("player", player.as_bytes());
        Site {
            title: "engine".into(),
            scripts: vec![("engine.js", parts), ("workshop.js", workshop.to_owned())],
        }
    }

    fn page(&self, tag: impl Fn(&Script) -> String) -> String {
        let (head, rest) = PAGE.split_once("{title}").unwrap_or_default();
        [
            head,
            &escaped(&self.title),
            &rest.replacen("{scripts}", &self.scripts.iter().map(tag).collect::<String>(), 1),
        ]
        .concat()
    }

    pub fn as_one_file(&self) -> String {
        self.page(|(_, source)| format!("<script>{source}</script>\n"))
    }

    pub fn as_files(&self) -> Vec<Script> {
        // The query makes a browser drop what it has kept of an earlier export.
        let version = |source: &str| {
            let mut sum = flate2::Crc::new();
            sum.update(source.as_bytes());
            sum.sum()
        };
        let page =
            self.page(|(name, source)| format!("<script src=\"{name}?{:x}\"></script>\n", version(source)));
        let scripts = self.scripts.iter().map(|(name, source)| (*name, format!("// {MARK}\n{source}\n")));
        scripts.chain([("index.html", page)]).collect()
    }
}
