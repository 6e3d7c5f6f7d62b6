//! What the API's functions act on during one run of a game, apart from Lua's own state.
//!
//! Each file is one subsystem: a struct with private fields, and the methods of [`Context`] that work on it.

mod chance;
mod clock;
mod config;
mod console;
mod diagnostics;
mod drafts;
mod drawing;
mod effects;
mod event;
mod fingers;
mod first_load;
mod input;
mod journal;
pub mod keys;
mod keys_named;
mod launch;
mod line;
mod maps;
mod media;
mod needs;
mod pad_input;
mod pads;
mod paintings;
mod sound;
mod sound_files;
mod storage;
mod viewport;

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use chance::Chance;
use clock::Clock;
pub use clock::STEP;
use config::Configuration;
pub(crate) use console::Console;
use diagnostics::Diagnostics;
use drawing::{Drawing, SavedDrawing};
pub use effects::Effect;
use effects::Reasons;
pub(crate) use effects::{Act, Output, Reason};
pub use event::{Button, Command, Edit, Event, Input, InputKind, Key, Queue, Step};
use first_load::FirstLoad;
pub(crate) use first_load::Rehearsed;
pub(crate) use input::Callback;
use input::Controls;
pub use journal::Journal;
pub(crate) use launch::Host;
pub use launch::{CommandLine, Launch, Limits, Requests, Sink};
pub(crate) use line::Line;
use maps::Maps;
use media::{Decoded, Media};
pub(crate) use needs::{Needs, StepNeeds, WidgetKind};
pub(crate) use pads::{MOST_PADS, Pad, Pads};
pub use pads::{PadButton, PadChange, Side};
use paintings::Paintings;
pub(crate) use sound::{PlayParams, Tune};
use sound::{Sound, Speakers};
use storage::Storage;
pub use viewport::Viewport;

use crate::explain::Lang;
use crate::physics;
use crate::project::{ReadSoFar, Sources};
use crate::render::Frame;
use crate::vm::{BirthRecords, Births};

/// The address and the size of a block of memory that a checkpoint holds. Several may hold the same block.
pub(crate) type Block = (usize, usize);

/// The subsystems behind an `Rc` seldom change. Checkpoints share them, and a change then works on a copy.
pub struct Context {
    pub(crate) launch: Launch,
    pub(crate) host: Host,
    pub(crate) sources: Sources,
    pub(crate) effects: Reasons,
    pub(crate) births: Rc<Births>,
    pub(crate) clock: RefCell<Clock>,
    pub(crate) input: RefCell<Controls>,
    pub journal: RefCell<Rc<Journal>>,
    chance: RefCell<Chance>,
    drawing: RefCell<Drawing>,
    sound: RefCell<Sound>,
    storage: RefCell<Storage>,
    config: RefCell<Rc<Configuration>>,
    console: RefCell<Rc<Console>>,
    diagnostics: RefCell<Rc<Diagnostics>>,
    media: RefCell<Rc<Media>>,
    first_load: RefCell<Rc<FirstLoad>>,
    /// Only caches, which no checkpoint holds.
    decoded: RefCell<Decoded>,
    paintings: RefCell<Paintings>,
    speakers: RefCell<Speakers>,
    simulations: RefCell<physics::Cache>,
    maps: RefCell<Maps>,
    pub(crate) needs: RefCell<Needs>,
}

/// A context as it was between two steps.
pub(crate) struct SavedContext {
    sources: Rc<ReadSoFar>,
    effects: Reasons,
    clock: Clock,
    input: Controls,
    journal: Rc<Journal>,
    chance: Chance,
    drawing: SavedDrawing,
    sound: Sound,
    storage: Storage,
    config: Rc<Configuration>,
    console: Rc<Console>,
    diagnostics: Rc<Diagnostics>,
    media: Rc<Media>,
    births: BirthRecords,
    first_load: Rc<FirstLoad>,
}

impl Context {
    pub(crate) fn new(launch: Launch, host: Host) -> Context {
        let context = Context {
            sources: Sources::new(host.files.clone(), launch.named()),
            effects: Reasons::default(),
            clock: RefCell::default(),
            input: RefCell::default(),
            journal: RefCell::default(),
            chance: RefCell::new(Chance::new(launch.seed)),
            drawing: RefCell::new(Drawing::new(launch.limits, false)),
            sound: RefCell::default(),
            storage: RefCell::default(),
            config: RefCell::default(),
            console: RefCell::default(),
            diagnostics: RefCell::default(),
            media: RefCell::default(),
            births: Rc::default(),
            first_load: RefCell::default(),
            decoded: RefCell::default(),
            paintings: RefCell::default(),
            speakers: RefCell::default(),
            simulations: RefCell::default(),
            maps: RefCell::default(),
            needs: RefCell::default(),
            launch,
            host,
        };
        context.guess_size();
        context
    }

    pub(crate) fn lang(&self) -> Lang {
        self.launch.lang
    }

    /// Forgets the game. The input, the journal, the full screen and the variants left out are the user's, and stay.
    pub(crate) fn restart(&self, seed: u64) {
        self.effects.set(Reason::Preview, false);
        self.clock.take();
        self.input.borrow_mut().restart();
        self.chance.replace(Chance::new(seed));
        self.drawing.replace(Drawing::new(self.launch.limits, self.is_fullscreen()));
        self.restart_sound();
        self.restart_storage();
        self.needs.take();
        self.restart_config();
        self.console.take();
        self.diagnostics.take();
        self.media.take();
        self.births.replace(BirthRecords::default());
        self.first_load.take();
        self.guess_size();
    }

    pub(crate) fn simulations(&self) -> RefMut<'_, physics::Cache> {
        self.simulations.borrow_mut()
    }

    /// `shown` is the last complete frame, which is most often the one on the canvas too.
    pub(crate) fn save(&self, shown: &Rc<Frame>) -> SavedContext {
        // Taken apart in full, so that a new subsystem cannot be left out of checkpoints by mistake.
        let Context {
            launch: _,
            host: _,
            decoded: _,
            paintings: _,
            speakers: _,
            simulations: _,
            maps: _,
            needs: _,
            sources,
            effects,
            clock,
            input,
            journal,
            chance,
            drawing,
            sound,
            storage,
            config,
            console,
            diagnostics,
            media,
            births,
            first_load,
        } = self;
        SavedContext {
            sources: sources.read_so_far(),
            effects: effects.clone(),
            clock: clock.borrow().clone(),
            input: input.borrow().clone(),
            journal: journal.borrow().clone(),
            chance: chance.borrow().clone(),
            drawing: drawing.borrow_mut().save(shown),
            sound: sound.borrow().clone(),
            storage: storage.borrow().clone(),
            config: config.borrow().clone(),
            console: console.borrow().clone(),
            diagnostics: diagnostics.borrow().clone(),
            media: media.borrow().clone(),
            births: births.records(),
            first_load: first_load.borrow().clone(),
        }
    }

    pub(crate) fn restore(&self, saved: &SavedContext) {
        self.sources.restore(saved.sources.clone());
        self.effects.restore(&saved.effects);
        self.clock.replace(saved.clock.clone());
        self.input.replace(saved.input.clone());
        self.journal.replace(saved.journal.clone());
        self.chance.replace(saved.chance.clone());
        self.drawing.replace(saved.drawing.restore());
        self.sound.replace(saved.sound.clone());
        self.storage.replace(saved.storage.clone());
        self.config.replace(saved.config.clone());
        self.console.replace(saved.console.clone());
        self.diagnostics.replace(saved.diagnostics.clone());
        self.media.replace(saved.media.clone());
        self.births.replace(saved.births.clone());
        self.first_load.replace(saved.first_load.clone());
        self.note_pictures_on_canvas();
    }
}

impl SavedContext {
    /// The parts that may be large.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block> {
        [
            (Rc::as_ptr(&self.sources).addr(), self.sources.overhead()),
            (Rc::as_ptr(&self.journal).addr(), self.journal.bytes()),
            (Rc::as_ptr(&self.console).addr(), self.console.printed().len()),
            (Rc::as_ptr(&self.media).addr(), self.media.bytes()),
            (std::ptr::from_ref(self).addr(), size_of::<SavedContext>() + self.storage.bytes()),
        ]
        .into_iter()
        .chain(self.diagnostics.blocks())
        .chain(self.births.blocks())
        .chain(self.drawing.blocks())
        .chain(self.sound.blocks())
    }
}
