//! The games that a test plays, and the requests that `engine/driver.lua` makes of them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::transcript::Transcript;
use super::{Pictures, misfits_of, shapes, sounds};
use crate::api::{bytes_of, literal};
use crate::explain::{Fault, Lang, Result, Text};
use crate::project::config::Override;
use crate::project::yaml::{Mapping, Value, key_name};
use crate::project::{Area, Files, Memory, Place, tidy};
use crate::render::{self, Color, Frame};
use crate::runtime::{Event, Launch, Limits, Status, keys};
use crate::session::{Setup, Trial};
use crate::state::MOST_PADS;
use crate::text;
use crate::trace::Tracer;

/// Each has a thread, so older ones are closed.
const MOST_GAMES: usize = 32;
const EMPTY: &str = "engine/empty.lua";
/// How much of a console a failure shows.
const LINES_SHOWN: usize = 12;
/// The game's side of a call.
const REMOTE: &str = "engine/remote.lua";

pub struct Bench {
    /// What the games see.
    files: Rc<dyn Files>,
    pub lang: Lang,
    /// A game's limit, for a frame or a call.
    pub seconds: f64,
    pub pictures: RefCell<Option<Pictures>>,
    games: RefCell<BTreeMap<u64, Trial>>,
    /// The modules that never finish loading, which it would be slow to try again.
    endless: RefCell<BTreeMap<String, Fault>>,
    /// Whether a game was stopped for taking too long.
    pub was_late: Cell<bool>,
    pub transcript: RefCell<Transcript>,
    /// Whether a failure at a question shows the end of the console.
    pub quotes_console: bool,
    /// Of the last game closed that had drawn.
    pub screen: RefCell<Option<[Frame; 2]>>,
    /// Whether the games are traced, each call apart.
    pub traces: bool,
    /// The last that has seen a line of the user's.
    pub tracer: RefCell<Option<Tracer>>,
    /// Whether its game was left waiting for an answer.
    pub was_left_asking: Cell<bool>,
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_sequence().into_iter().flatten()
}

fn entries(group: &Value) -> impl Iterator<Item = (String, &Value)> {
    group.as_mapping().into_iter().flatten().map(|(key, value)| (key_name(key), value))
}

fn event(event: &Value) -> Result<Event> {
    let mut json = serde_json::to_value(event).unwrap_or_default();
    // A list in Lua holds no nil, so the place of a lifted finger is false.
    if let Some(place) = json.pointer_mut("/touch/1").filter(|place| **place == false) {
        place.take();
    }
    let read = serde_json::from_value(json).ok();
    match read {
        Some(Event::KeyDown(key)) if !keys::exists(&key.name) => {
            let name = &key.name;
            Err(Fault::new(text!("La touche {name} n'existe pas.", "The key {name} does not exist."))
                .hint(keys::meant(name).as_deref().map(crate::explain::did_you_mean)))
        }
        Some(Event::Pad(number, _)) if !(1..=MOST_PADS).contains(&number) => Err(text!(
            "Les manettes vont de 1 à {MOST_PADS} : il n'y a pas de manette {number}.",
            "Pads go from 1 to {MOST_PADS}: there is no pad {number}."
        )
        .into()),
        _ => read.ok_or_else(|| {
            let event = literal(event);
            text!("Cet événement n'existe pas : {event}.", "There is no such event: {event}.").into()
        }),
    }
}

fn ending(text: &str) -> String {
    let lines: Vec<_> = text.lines().rev().take(LINES_SHOWN).collect();
    lines.iter().rev().map(|line| format!("\n  | {}", line.chars().take(120).collect::<String>())).collect()
}

/// Whether a request only loads a module.
fn is_load(request: &Value) -> bool {
    request["call"].is_mapping() && request["call"]["name"].is_null()
}

/// The Lua that a request to run something stands for.
fn code_of(request: &Value) -> String {
    let call = &request["call"];
    match (request["code"].as_str(), &request["args"]) {
        (Some(code), Value::Null) => code.to_owned(),
        (Some(function), args) => format!("({function})({})", literal(args)),
        _ => {
            // Only code that is run as at the prompt can name a local function of the main file.
            let is_plain = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
            let name = call["name"].as_str().filter(|_| call["module"].is_null()).filter(is_plain);
            format!("require('engine.remote').call({}, {})", literal(call), name.unwrap_or("nil"))
        }
    }
}

/// Starts a call whose questions are answered one by one, or gives it its next line. It may stop at a question.
fn converse(game: &mut Trial, request: &Value) -> Result<Value> {
    if request["call"].is_mapping() {
        game.answers.clear();
        game.session.step(&[Event::Run(code_of(request))]);
    } else if let Some(line) = request["line"].as_str() {
        game.answers.push_back(line.to_owned());
    } else {
        // Other code takes the place of the call that was waiting.
        return game.run("");
    }
    game.settle()?;
    Ok(match game.status() {
        Status::Asking => Value::Mapping(Mapping::from_iter([("is_asking".into(), true.into())])),
        Status::Running => game.session.runtime.take_results(),
        Status::Quit(_) | Status::Broken(_) => Value::Mapping(Mapping::new()),
    })
}

impl Bench {
    pub fn new(files: Rc<dyn Files>, lang: Lang, seconds: f64) -> Bench {
        Bench {
            files,
            lang,
            seconds,
            pictures: RefCell::default(),
            games: RefCell::default(),
            endless: RefCell::default(),
            was_late: Cell::new(false),
            transcript: RefCell::default(),
            quotes_console: true,
            screen: RefCell::default(),
            traces: false,
            tracer: RefCell::default(),
            was_left_asking: Cell::new(false),
        }
    }

    /// Whether a module has been found never to finish loading.
    pub fn knows_endless(&self) -> bool {
        !self.endless.borrow().is_empty()
    }

    /// Closes the games, and returns their warnings.
    pub fn clear(&self) -> Vec<Fault> {
        let games = self.games.take();
        self.transcript.borrow_mut().forget_loading();
        let shown = games.values().rfind(|game| !game.session.runtime.frame().commands.is_empty());
        self.screen.replace_with(|earlier| shown.map(Trial::layers).or(earlier.take()));
        games.values().flat_map(Trial::warnings).collect()
    }

    fn start(&self, request: &Value) -> Result<Trial> {
        let (options, files) = (&request["options"], Memory::over(self.files.clone()));
        for (path, contents) in entries(&options["files"]) {
            files.put_in_project(&tidy(&path)?, bytes_of(contents).as_deref());
        }
        for (path, contents) in entries(&options["data"]) {
            files.put(Place::new(Area::Data, tidy(&path)?), bytes_of(contents).as_deref());
        }
        let set = entries(&options["set"]).map(|(key, value)| Override {
            flag: format!("set {key}"),
            path: key.split('.').map(str::to_owned).collect(),
            value: value.clone(),
        });
        let switches = [("with", true), ("without", false)].into_iter().flat_map(|(key, on)| {
            items(&options[key]).map(move |name| Override::switch(&key_name(name), on))
        });
        let script = request["script"].as_str().unwrap_or(EMPTY).trim_end_matches(".lua");
        let lang = serde_yaml::from_value(options["lang"].clone()).unwrap_or(self.lang);
        let launch = Launch {
            overrides: set.chain(switches).collect(),
            args: items(&options["args"]).map(key_name).collect(),
            seed: options["seed"].as_i64().map_or(1, |seed| seed as u64),
            console: options["console"] == true,
            keeps_play: options["page"] == true,
            started: options["time"].as_i64().unwrap_or(0),
            limits: Limits { seconds: self.seconds, megabytes: 512 },
            ..Trial::launch(&format!("{script}.lua"), lang)
        };
        let tracer = self.traces.then(|| Tracer::recording(0));
        Trial::with(launch, files, |setup| Setup { recorded: false, tracer, ..setup })
    }

    /// What a game has printed since this was last asked.
    fn read_console(&self, number: u64, game: &Trial) -> String {
        let mut transcript = self.transcript.borrow_mut();
        transcript.add(number, &game.printed());
        transcript.read(number)
    }

    fn run(&self, number: u64, game: &mut Trial, request: &Value) -> Result<Value> {
        let code = code_of(request);
        let loads = is_load(request);
        if let Some(fault) = self.endless.borrow().get(&code) {
            return Err(fault.clone());
        }
        if request["call"]["name"].is_string() {
            self.transcript.borrow_mut().take_recent();
            if self.traces {
                game.session.runtime.trace_afresh();
            }
        }
        let is_conversation = request["converses"] == true && game.session.runtime.has_started();
        let result = if is_conversation { converse(game, request) } else { game.run(&code) };
        result.map_err(|mut fault| {
            if fault.spot.take_if(|spot| spot.file.ends_with(REMOTE)).is_some() {
                fault.values.clear();
            }
            fault.stack.retain(|call| !call.contains(REMOTE));
            if *game.status() == Status::Asking && loads {
                fault.hint = Some(text!(
                    "Ce fichier doit seulement définir ses fonctions : n'y lance pas le jeu.",
                    "This file must only define its functions: do not start the game in it."
                ));
            }
            if *game.status() == Status::Asking && self.quotes_console {
                let (cause, console) = (&fault.cause, ending(&self.read_console(number, game)));
                fault.cause = text!("{cause}{console}\n", "{cause}{console}\n", cause);
            }
            if let Some(call) = request["shown"].as_str() {
                let cause = &fault.cause;
                fault.cause = text!("Appel : {call}\n{cause}", "Call: {call}\n{cause}", cause);
            }
            if loads && game.session.was_late {
                self.endless.borrow_mut().insert(code, fault.clone());
            }
            // The next test must find neither this error nor this question.
            game.answers.clear();
            let _ = game.run("");
            fault
        })
    }

    fn ask(&self, id: u64, game: &mut Trial, request: &Value) -> Result<Value> {
        let number = |key: &str| request[key].as_f64().unwrap_or(0.0);
        let paint = || {
            let [frame, over] = game.layers();
            render::paint(&[&frame, &over], frame.size.0, frame.size.1).ok_or_else(|| Text::same("no pixels"))
        };
        Ok(match request["do"].as_str().unwrap_or_default() {
            "step" => {
                game.step(&items(&request["events"]).map(event).collect::<Result<Vec<_>>>()?)?;
                game.wait(number("wait") as u64).map(|()| Value::Null)?
            }
            "answer" => {
                game.answers.extend(items(&request["lines"]).map(key_name));
                game.settle().map(|()| Value::Null)?
            }
            "run" => self.run(id, game, request)?,
            "copied" => game.session.runtime.last_copied().as_deref().map_or(Value::Null, Value::from),
            "misfits" => misfits_of(&game.session.runtime).iter().map(|wrong| wrong.get(self.lang)).collect(),
            "touch_keys" => game.session.runtime.needs().keys().into_iter().collect(),
            "printed" => self.read_console(id, game).into(),
            "sounds" => game.session.runtime.context().take_sounds_started().into_iter().collect(),
            "loops" => sounds::loops(&game.session.runtime.context()),
            "shapes" => Value::Sequence(game.layers().iter().take(1).flat_map(shapes::of).collect()),
            "texts" => Value::Sequence(game.layers().iter().flat_map(shapes::texts).collect()),
            "pixel" => paint()?.pixel(number("x") as u32, number("y") as u32).map_or(Value::Null, |pixel| {
                Color([pixel.red(), pixel.green(), pixel.blue(), 255]).to_string().into()
            }),
            "picture" => {
                let pictures = self.pictures.borrow();
                let pictures = pictures.as_ref().ok_or_else(|| {
                    text!(
                        "expect_picture ne sert qu'avec engine test.",
                        "expect_picture only works under engine test."
                    )
                })?;
                pictures.compare(&key_name(&request["path"]), &paint()?).map(|()| Value::Null)?
            }
            _ => {
                let status = match game.status() {
                    Status::Running | Status::Broken(_) => "running",
                    Status::Asking => "asking",
                    Status::Quit(_) => "quit",
                };
                let unread = std::mem::take(&mut game.answers).len();
                Value::Mapping(Mapping::from_iter([
                    ("status".into(), status.into()),
                    ("unread".into(), unread.into()),
                ]))
            }
        })
    }

    pub fn answer(&self, request: &Value) -> Result<Value> {
        let mut games = self.games.borrow_mut();
        let number =
            request["game"].as_u64().unwrap_or_else(|| games.keys().last().map_or(1, |last| last + 1));
        if request["do"] == "start" {
            games.insert(number, self.start(request)?);
            self.transcript.borrow_mut().forget(number);
            games.retain(|other, _| other + MOST_GAMES as u64 > number);
        }
        let game = games.get_mut(&number).ok_or_else(|| {
            text!(
                "Un test garde {MOST_GAMES} jeux ouverts au plus.",
                "A test keeps {MOST_GAMES} games open at most."
            )
        })?;
        let lines_seen = |game: &Trial| game.session.runtime.tracer().map_or(0, Tracer::lines);
        let is_new_run = request["do"] == "start" || request["call"]["name"].is_string();
        let lines_before = if is_new_run { 0 } else { lines_seen(game) };
        let answer = if request["do"] == "start" {
            game.check().map(|()| number.into())
        } else {
            self.ask(number, game, request)
        };
        if lines_seen(game) > lines_before {
            self.tracer.replace(game.session.runtime.tracer().cloned());
            self.was_left_asking.set(*game.status() == Status::Asking);
        }
        let add = if request["do"] == "start" || is_load(request) {
            Transcript::add_loading
        } else {
            Transcript::add
        };
        add(&mut self.transcript.borrow_mut(), number, &game.printed());
        self.was_late.update(|was_late| was_late | std::mem::take(&mut game.session.was_late));
        // It is in another Lua state, so nothing about the test's own must be added to it.
        answer.map_err(|mut fault| {
            fault.in_data |= fault.spot.is_some();
            fault
        })
    }
}
