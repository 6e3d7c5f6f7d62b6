//! The web pages that hold a game or the workshop.
//!
//! The engine and the game are scripts that hold base64. So a page works from a disk as well as from a server, and nothing
//! that a game contains is ever read as HTML or as JavaScript.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;

use super::{Game, Icon, licences, supplies};
use crate::explain::Result;
use crate::project::belonging::MARK;
use crate::project::spelling::{self, Kind};
use crate::project::{Tree, builtin};

const PAGE: &str = include_str!("../../web/page.html");
/// In pixels.
const ICON_SIDE: u32 = 64;
/// A workshop always has this script, so that an export leaves no course of an earlier one behind.
const COURSES: &str = "courses.js";

/// A script's file name, and its source.
pub type Script = (&'static str, String);

/// A text, made safe to put in HTML.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// The game's icon or else the engine's, as a PNG file in base64.
fn icon(files: &Tree) -> String {
    let own = Icon::find(|path| files.get(&spelling::among(files, path, Kind::File)));
    let png = own.or_else(|| Icon::find(builtin::read)).and_then(|icon| icon.png(ICON_SIDE));
    BASE64_STANDARD.encode(png.unwrap_or_default())
}

/// A script that sets `self.parts[name]` to these bytes, in base64.
fn part_script(name: &str, bytes: &[u8]) -> String {
    format!("self.parts.{name} = \"{}\";", BASE64_STANDARD.encode(bytes))
}

/// A script that sets the supplies that a game needs. With no game, it sets all of them.
fn supplies_script(game: Option<&Tree>) -> String {
    let supplies = supplies::packed(game).into_iter();
    supplies.map(|(name, packed)| part_script(&format!("supplies.{name}"), &packed)).collect()
}

fn courses_script(zips: &[Vec<u8>]) -> String {
    let texts: Vec<_> = zips.iter().map(|zip| format!("\"{}\"", BASE64_STANDARD.encode(zip))).collect();
    format!("self.parts.courses = [{}];", texts.join(", "))
}

/// A page and its scripts, which can be written as one file or as several.
pub struct Site {
    title: String,
    icon: String,
    licences: String,
    scripts: Vec<Script>,
}

impl Site {
    /// `engine` is the WebAssembly module, compressed with xz, and `player` the script that runs it.
    pub fn of_game(game: &Game, engine: &[u8], player: &str) -> Result<Site> {
        let files = &game.bundle.files;
        let lock = format!("self.parts.locked = {};", game.is_locked);
        let scripts = vec![
            ("game.js", part_script("game", &game.bundle.zip()?) + &supplies_script(Some(files)) + &lock),
            ("player.js", player.to_owned()),
            // Last, so that the player gets all else ready while this is downloaded.
            ("engine.js", part_script("engine", engine)),
        ];
        Ok(Site::new(&game.title, files, scripts))
    }

    pub(super) fn with_every_supply(mut self) -> Site {
        // The last script is the engine, and the page waits for nothing after it.
        let before_last = self.scripts.len().saturating_sub(1);
        self.scripts.insert(before_last, ("supplies.js", supplies_script(None)));
        self
    }

    fn new(title: &str, files: &Tree, scripts: Vec<Script>) -> Site {
        let licences = licences::text(files.iter().map(|(path, bytes)| (path, &bytes[..])));
        Site { title: title.to_owned(), icon: icon(files), licences, scripts }
    }

    /// It also holds the module and the script of a game's page, to put in the pages that it exports. They come last,
    /// so that it starts without them.
    pub fn of_workshop(engine: &[u8], workshop: &str, game_engine: &[u8], player: &str) -> Site {
        let scripts = vec![
            ("engine.js", part_script("engine", engine) + &supplies_script(None)),
            (COURSES, courses_script(&[])),
            ("workshop.js", workshop.to_owned()),
            (
                "sending.js",
                part_script("gameEngine", game_engine) + &part_script("player", player.as_bytes()),
            ),
        ];
        Site::new("engine", &Tree::new(), scripts)
    }

    /// A page that the engine serves, and that runs one script. With an `engine`, it can play games and take courses.
    pub(super) fn of_script(script: &str, engine: Option<&[u8]>) -> Site {
        let mut scripts = Vec::new();
        if let Some(engine) = engine {
            scripts.push(("engine.js", part_script("engine", engine) + &supplies_script(None)));
            scripts.push((COURSES, courses_script(&[])));
        }
        scripts.push(("page.js", script.to_owned()));
        Site::new("engine", &Tree::new(), scripts)
    }

    /// Gives a workshop a teacher's courses, each as `Course::for_a_page` makes it. The page opens on them.
    pub fn with_courses(mut self, zips: &[Vec<u8>]) -> Site {
        if let Some((_, source)) = self.scripts.iter_mut().find(|(name, _)| *name == COURSES) {
            *source = courses_script(zips);
        }
        self
    }

    fn page(&self, tag: impl Fn(&Script) -> String) -> String {
        let blanks = [
            ("{icon}", self.icon.clone()),
            ("{title}", escaped(&self.title)),
            ("{licences}", escaped(&self.licences)),
            ("{scripts}", self.scripts.iter().map(tag).collect()),
        ];
        // In the page's own order, so that what fills one blank is never searched for another.
        let mut page = String::new();
        let mut rest = PAGE;
        for (blank, filling) in blanks {
            let (before, after) = rest.split_once(blank).unwrap_or((rest, ""));
            page.extend([before, &filling]);
            rest = after;
        }
        page + rest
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
