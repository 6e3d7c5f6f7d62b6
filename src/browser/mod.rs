//! The driver that plays in a browser. It runs in a worker, and answers the requests of `web/src/protocol.ts`.

mod host;
mod keys;
mod player;
mod workshop;

use std::cell::RefCell;
use std::collections::BTreeMap;

use host::Bytes;
use player::{Player, Start, Tick};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::explain::{Fault, Lang, Result, Text};
use crate::export::Site;
use crate::project::{Bundle, Shelf, Tree};

/// By their path in the project.
type Files = BTreeMap<String, Bytes>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Play(Start),
    Watch { name: String, replay: Bytes },
    Tick(Tick),
    Verify { name: String, replay: Bytes },
    Unzip { name: String, zip: Bytes },
    Zip { main: Option<String>, is_game: bool, files: Files },
    Page { main: String, files: Files, engine: Bytes, player: String },
    Catalog {},
    Template { name: String },
    Lint { files: Files },
    Lesson(workshop::Study),
}

#[derive(Deserialize)]
struct Envelope {
    lang: Lang,
    request: Request,
}

thread_local! {
    static PLAYER: RefCell<Option<Player>> = const { RefCell::new(None) };
}

fn tree(files: Files) -> Tree {
    files.into_iter().map(|(path, bytes)| (path, bytes.0)).collect()
}

fn lend_all(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Value {
    files.into_iter().map(|(path, bytes)| (path, host::lend(bytes))).collect()
}

/// The files that the page must now keep, or with `null` forget.
fn changes(shelf: &Shelf) -> Value {
    let lend = |(path, bytes): (String, Option<_>)| (path, bytes.as_deref().map_or(Value::Null, host::lend));
    shelf.take_changes().into_iter().map(lend).collect()
}

fn mark(fault: &Fault, is_warning: bool, lang: Lang) -> Value {
    let spot = fault.spot.as_ref();
    json!({
        "file": spot.map_or("", |spot| &spot.file),
        "line": spot.map_or(0, |spot| spot.line),
        "columns": spot.and_then(|spot| spot.underline.as_ref()).map(|range| [range.start, range.end]),
        "severity": if is_warning { "warning" } else { "error" },
        "message": fault.summary(lang),
    })
}

fn obey(request: Request, lang: Lang) -> Result<Value> {
    let install = |player| PLAYER.set(Some(player));
    Ok(match request {
        Request::Play(start) => Player::play(start, lang).map(install)?.into(),
        Request::Watch { name, replay } => Player::watch(&name, replay.0, lang).map(install)?.into(),
        Request::Tick(tick) => {
            PLAYER.with_borrow_mut(|player| player.as_mut().map(|player| player.tick(tick))).into()
        }
        Request::Verify { name, replay } => player::verify(&name, replay.0, lang)?.into(),
        Request::Unzip { name, zip } => workshop::open(Bundle::unzip(&name, &zip.0)?),
        Request::Zip { main, is_game, files } => {
            host::lend(Bundle { main, is_game, files: tree(files) }.zip()?)
        }
        Request::Page { main, files, engine, player } => host::lend(
            Site::of_game(
                &Bundle { main: Some(main), is_game: true, files: tree(files) },
                &engine.0,
                &player,
            )?
            .as_one_file(),
        ),
        Request::Catalog {} => workshop::catalog(lang)?,
        Request::Template { name } => workshop::template(&name, lang)?,
        Request::Lint { files } => workshop::lint(&tree(files), lang)?,
        Request::Lesson(study) => workshop::lesson(study, lang)?,
    })
}

fn answer(envelope: &[u8]) -> Value {
    let (lang, result) = match serde_json::from_slice(envelope) {
        Ok(Envelope { lang, request }) => (lang, obey(request, lang)),
        Err(error) => (Lang::En, Err(Text::same(error.to_string()).into())),
    };
    result.map_or_else(|fault| json!({ "error": fault.summary(lang) }), |value| json!({ "value": value }))
}
