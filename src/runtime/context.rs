//! The state that the API's functions share during one run of a game.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use super::drafts::Drafts;
use super::input::Input;
use super::media::Media;
use super::overlay::Console;
use super::random::Random;
use super::{Effect, Host, Journal, Launch};
use crate::explain::{Fault, Lang, Result, Scripts};
use crate::project::config::{Config, DEFAULT_WINDOW, Schema, window_size};
use crate::project::{Area, Place, Sources, tidy, yaml};
use crate::render::Canvas;
use crate::text;
use crate::vm::Wait;

const MOST_WARNINGS: usize = 100;

/// Whether what the scripts do is for real.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Live,
    /// A reload runs the files in a scratch world: game time 0, no saving, no sound.
    Rehearsal,
    /// A restarted script is given its earlier answers: it has saved already.
    CatchingUp,
}

pub struct Context {
    pub launch: Rc<Launch>,
    pub sources: Rc<Sources>,
    pub host: Rc<Host>,
    pub journal: RefCell<Journal>,
    /// The variants that the user chose to go on without, until their file is saved.
    pub left_out: RefCell<Vec<String>>,
    pub mode: Cell<Mode>,
    pub steps: Cell<u64>,
    pub reloads: Cell<u64>,
    pub unique: Cell<i64>,
    pub canvas: RefCell<Canvas>,
    pub input: RefCell<Input>,
    pub random: RefCell<Random>,
    pub scripts: RefCell<Scripts>,
    pub drafts: RefCell<Drafts>,
    pub console: RefCell<Console>,
    /// Warnings that have not been shown over the game yet.
    pub warnings: RefCell<Vec<Fault>>,
    warned: RefCell<BTreeSet<String>>,
    /// The last fault that a script caught as a string, in case it is raised again.
    caught: RefCell<Option<(String, Fault)>>,
    /// The first game declared. It takes the command line's settings, the window and the data folder.
    game: RefCell<Option<String>>,
    schema: RefCell<Schema>,
    /// Its hooks, each with its kind.
    pub hooks: RefCell<Vec<(String, String)>>,
    /// The size that the config asks for, which `engine.resize` may have overridden.
    pub configured_size: Cell<(u32, u32)>,
    /// Set when the game wrote in its own project, so that the next step reloads.
    pub stale: Cell<bool>,
    pub pixel_art: Cell<bool>,
    pub fullscreen: Cell<bool>,
    /// What the last [`Event::Run`](super::Event::Run) returned, packed as by `table.pack`.
    pub results: RefCell<yaml::Value>,
    pub(super) media: Media,
}

impl Context {
    pub(super) fn new(launch: Rc<Launch>, sources: Rc<Sources>, host: Rc<Host>, seed: u64) -> Context {
        let context = Context {
            launch,
            sources,
            host,
            journal: RefCell::default(),
            left_out: RefCell::default(),
            mode: Cell::new(Mode::Live),
            steps: Cell::default(),
            reloads: Cell::default(),
            unique: Cell::default(),
            canvas: RefCell::new(Canvas::new(DEFAULT_WINDOW)),
            input: RefCell::default(),
            random: RefCell::new(Random::new(seed)),
            scripts: RefCell::default(),
            drafts: RefCell::default(),
            console: RefCell::default(),
            warnings: RefCell::default(),
            warned: RefCell::default(),
            caught: RefCell::default(),
            game: RefCell::default(),
            configured_size: Cell::new(DEFAULT_WINDOW),
            stale: Cell::default(),
            pixel_art: Cell::default(),
            fullscreen: Cell::default(),
            results: RefCell::default(),
            media: Media::default(),
            schema: RefCell::new(Schema::undeclared()),
            hooks: RefCell::default(),
        };
        context.guess_size();
        context
    }

    pub fn lang(&self) -> Lang {
        self.launch.lang
    }

    pub fn is_rehearsal(&self) -> bool {
        self.mode.get() == Mode::Rehearsal
    }

    pub fn may_save(&self) -> bool {
        self.mode.get() == Mode::Live && !self.random.borrow().is_silent()
    }

    pub fn emit(&self, effect: Effect) {
        self.host.watchdog.waiting(Wait::Outside, || (self.host.sink)(effect));
    }

    pub fn print(&self, bytes: &[u8]) {
        if !self.random.borrow().is_silent() {
            self.console.borrow_mut().write(&String::from_utf8_lossy(bytes));
            self.emit(Effect::Print(bytes.to_vec()));
        }
    }

    pub fn warn(&self, fault: Fault) {
        let mut warned = self.warned.borrow_mut();
        if warned.len() < MOST_WARNINGS && warned.insert(fault.to_string()) {
            self.warnings.borrow_mut().push(fault.clone());
            self.emit(Effect::Warning(fault));
        }
    }

    pub fn remember(&self, fault: Fault) -> String {
        let message = fault.one_line(self.lang());
        self.caught.replace(Some((message.clone(), fault)));
        message
    }

    /// The fault behind a message, which `error` may have prefixed with a second place.
    pub fn recall(&self, message: &str) -> Option<Fault> {
        self.caught
            .borrow()
            .as_ref()
            .filter(|(caught, _)| message.ends_with(caught))
            .map(|(_, fault)| fault.clone())
    }

    pub fn summary(&self, message: &str) -> String {
        // The line of a data file is worth keeping: that is the thing to repair.
        if self.recall(message).is_some_and(|fault| fault.in_data) {
            return message.to_owned();
        }
        self.scripts.borrow().split(message).map_or(message, |(_, rest)| rest).to_owned()
    }

    pub fn draw(&self, draw: impl FnOnce(&mut Canvas)) -> Result<()> {
        if self.is_rehearsal() {
            return Ok(());
        }
        let mut canvas = self.canvas.borrow_mut();
        draw(&mut canvas);
        if canvas.is_full() {
            return Err(text!(
                "Cette image contient plus d'un million de formes.",
                "This frame holds over a million shapes."
            )
            .into());
        }
        Ok(())
    }
}

/// The config.
impl Context {
    fn script_name(&self) -> &str {
        self.launch.script.strip_suffix(".lua").unwrap_or(&self.launch.script)
    }

    pub fn name_game(&self, name: &str) {
        if self.game.borrow().is_none() {
            self.game.replace(Some(name.to_owned()));
            self.sources.files().name_game(name);
        }
    }

    pub fn has_game(&self) -> bool {
        self.game.borrow().is_some()
    }

    /// The game's name and its hooks.
    pub fn declared(&self) -> Option<(String, Vec<(String, String)>)> {
        Some((self.game.borrow().clone()?, self.hooks.borrow().clone()))
    }

    pub fn config_schema(&self) -> serde_json::Value {
        self.schema.borrow().to_json()
    }

    pub fn is_main_game(&self, name: &str) -> bool {
        self.game.borrow().as_ref().is_none_or(|game| game == name)
    }

    pub fn config(&self, name: &str) -> Result<Config<'_>> {
        if self.is_main_game(name) {
            Config::find(&self.sources, name, self.launch.config.as_deref(), &self.launch.overrides)
        } else {
            Config::find(&self.sources, name, None, &[])
        }
    }

    pub fn configure(&self, name: &str, schema: &Schema) -> Result<yaml::Value> {
        let config = self.config(name)?.resolve(schema, &self.sources, &self.left_out.borrow())?;
        if let Some(size) = window_size(&config).filter(|_| self.is_main_game(name)) {
            self.want_size(size);
            self.pixel_art.set(config["window"]["pixel_art"] == true);
            self.schema.replace(schema.clone());
        }
        Ok(config)
    }

    /// Checks the config of a script that has declared no game.
    pub(super) fn configure_undeclared(&self) -> Result<()> {
        if self.has_game() {
            Ok(())
        } else {
            self.configure(self.script_name(), &Schema::undeclared()).map(drop)
        }
    }

    /// Lets a script's first lines see its size before it is known whether it declares a game.
    pub(super) fn guess_size(&self) {
        if let Some(size) = self
            .config(self.script_name())
            .ok()
            .and_then(|config| config.window())
            .filter(|_| !self.has_game())
        {
            self.want_size(size);
        }
    }

    fn want_size(&self, size: (u32, u32)) {
        if self.configured_size.replace(size) != size {
            self.canvas.borrow_mut().frame.size = size;
        }
    }
}

/// Files.
impl Context {
    pub fn write_in_project(&self, place: &Place, bytes: &[u8]) -> Result<()> {
        if self.may_save() {
            self.sources.write(place, bytes)?;
            self.stale.set(true);
        }
        Ok(())
    }

    /// `io` reads what it wrote, then the data folder, then the project.
    pub fn read_for_io(&self, path: &str) -> Result<Rc<[u8]>> {
        if let Some(draft) = self.drafts.borrow().get(path) {
            return Ok(draft.into());
        }
        let saved =
            tidy(path).ok().map(|path| self.sources.read_at(&Place::new(Area::Data, path))).transpose()?;
        Ok(saved.flatten().map_or_else(|| self.sources.read(Area::Project, path), Ok)?.bytes)
    }

    pub fn flush_drafts(&self) -> Result<()> {
        if self.random.borrow().is_silent() {
            return Ok(());
        }
        let mut drafts = self.drafts.take();
        if self.may_save() { drafts.flush(&self.sources) } else { Ok(()) }
    }
}
