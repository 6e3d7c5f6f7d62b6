//! The driver that plays in a browser. It runs in a worker, and answers the requests of `protocol`.
//!
//! Only `host` needs WebAssembly. The rest is compiled everywhere, so that the usual lints and tests see it.

mod bytes;
#[cfg(target_family = "wasm")]
mod host;
mod keys;
mod player;
mod protocol;
#[cfg(test)]
mod typescript;
mod workshop;

use bytes::Bytes;
use player::Player;
use protocol::{Answer, Envelope, Files, Game, Reply, Request};

use crate::explain::{Lang, Result};
use crate::export::supplies;
use crate::project::{Bundle, install};
use crate::text;

/// Answers the requests that only the workshop makes.
type Workshop = fn(&mut Driver, Request, Lang) -> Result<Answer<'static>>;

#[derive(Default)]
pub struct Driver {
    /// The game that is running.
    player: Option<Player>,
    workshop: Option<Workshop>,
    ledgers: workshop::Ledgers,
}

impl Driver {
    /// Nothing else leads to the workshop's code and data, so the linker leaves them out of a game's module.
    pub fn open_workshop(&mut self) {
        self.workshop = Some(Driver::answer_workshop);
    }

    /// `request` is an envelope as JSON, and `buffers` are its bytes. `send` is given the reply as JSON, and must copy
    /// the bytes that it points to before returning.
    pub fn serve(&mut self, request: &[u8], buffers: Vec<Vec<u8>>, send: impl FnOnce(&str)) {
        let reply = match bytes::parse(request, buffers) {
            Ok(Envelope { lang, request }) => match self.answer(request, lang) {
                Ok(answer) => Reply::Answer(answer),
                Err(fault) => Reply::Error(fault.summary(lang)),
            },
            Err(error) => Reply::Error(error.to_string()),
        };
        send(&serde_json::to_string(&reply).expect("every key of a reply is a text"));
    }

    fn answer(&mut self, request: Request, lang: Lang) -> Result<Answer<'_>> {
        Ok(match request {
            Request::Play(start) => {
                self.player = Some(Player::play(start, lang)?);
                Answer::Play(())
            }
            Request::Tick(tick) => {
                let no_game = || text!("Aucun jeu n'est lancé.", "No game is running.");
                let player = self.player.as_mut().ok_or_else(no_game)?;
                Answer::Tick(Box::new(player.tick(tick)))
            }
            Request::Supply { name, packed } => Answer::Supply(supplies::install(&name, &packed.0)?),
            Request::Game { zip } => {
                let Bundle { main, files, .. } = Bundle::unzip("game.js", &zip.0)?;
                Answer::Game(Game { main: main.unwrap_or_default(), files: Files::new(files) })
            }
            other => {
                let only_plays = || text!("Cette page ne fait que jouer.", "This page only plays.");
                self.workshop.ok_or_else(only_plays)?(self, other, lang)?
            }
        })
    }

    fn answer_workshop(&mut self, request: Request, lang: Lang) -> Result<Answer<'static>> {
        Ok(match request {
            Request::Watch { name, replay } => {
                self.player = Some(Player::watch(&name, replay.0, lang)?);
                Answer::Watch(())
            }
            Request::StepThrough { course, files, exercise } => {
                let files = files.into_tree();
                let trace = move || workshop::trace(&course, files.clone(), exercise, lang);
                self.player = Some(Player::of_trace(trace, lang)?);
                Answer::StepThrough(())
            }
            Request::IsVariant { name, file } => Answer::IsVariant(install::is_a_variant(&name, &file.0)),
            Request::Verify { name, replay } => Answer::Verify(player::verify(&name, replay.0, lang)?),
            Request::Unzip { name, zip } => Answer::Unzip(workshop::open(Bundle::unzip(&name, &zip.0)?)),
            Request::Zip { main, is_game, files } => {
                let project = Bundle { main, is_game, files: files.into_tree() };
                Answer::Zip(Bytes(project.zip()?))
            }
            Request::Page { main, files, engine, player } => {
                Answer::Page(workshop::page(main, files.into_tree(), &engine.0, &player, lang)?)
            }
            Request::Catalog {} => Answer::Catalog(workshop::catalog(lang)?),
            Request::Template { name } => Answer::Template(workshop::template(&name, lang)?),
            Request::Lint { files } => Answer::Lint(workshop::lint(&files.into_tree(), lang)?),
            Request::Lesson(study) => {
                Answer::Lesson(Box::new(workshop::lesson(study, &mut self.ledgers, lang)?))
            }
            _ => unreachable!("any page may ask this, so `answer` has taken it"),
        })
    }
}
