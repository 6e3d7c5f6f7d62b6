//! A studio in a page: input in; pixels, sound and changed files out.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::bytes::{Borrowed, Bytes};
use super::keys::Keyboard;
use super::needs::Needs;
use super::protocol::{Changes, Files, Glance, Input, Mark, Severity, Start, Tick, Ticked};
use crate::explain::{Lang, Result, Text};
use crate::project::{Files as _, Shelf};
use crate::render::Painter;
use crate::runtime::{Edit, Effect, Event, Launch, Limits, Viewport};
use crate::session::{Replay, Setup};
use crate::sound::Mixer;
use crate::state::CommandLine;
use crate::studio::{Action, Readout, Shown, Studio};
use crate::text;
use crate::trace::Trace;

/// In bytes, for one tick. The oldest is dropped.
const MOST_PRINTED: usize = 64 << 10;

/// What has come out since the last tick.
#[derive(Default)]
struct Heard {
    mixer: Mixer,
    printed: Vec<u8>,
    warnings: Vec<Mark>,
    edit: Option<String>,
}

thread_local! {
    static DOWNLOADS: RefCell<Vec<(String, Vec<u8>)>> = RefCell::default();
}

pub struct Player {
    studio: Studio,
    shelf: Rc<Shelf>,
    heard: Rc<RefCell<Heard>>,
    lang: Lang,
    shown: Shown,
    keyboard: Keyboard,
    painter: Painter,
    /// The size of the last picture.
    painted: (u16, u16),
    /// How many bytes the console had taken at the last tick.
    bytes_printed: usize,
}

impl Player {
    fn new(
        shelf: Shelf,
        lang: Lang,
        start: impl FnOnce(Rc<Shelf>, &Setup) -> Result<Studio>,
    ) -> Result<Player> {
        let (shelf, heard) = (Rc::new(shelf), Rc::new(RefCell::new(Heard::default())));
        let (files, ears) = (shelf.clone(), heard.clone());
        let sink = move |effect| match (effect, &mut *ears.borrow_mut()) {
            (Effect::Sound(cue), heard) => heard.mixer.take(cue),
            (Effect::Print(bytes), Heard { printed, .. }) => {
                printed.extend(bytes);
                if printed.len() > MOST_PRINTED {
                    printed.drain(..printed.len() - MOST_PRINTED / 2);
                }
            }
            (Effect::Warning(fault), heard) => {
                heard.warnings.push(Mark::new(&fault, Severity::Warning, lang))
            }
            (Effect::Edit(place), heard) => heard.edit = Some(files.show(&place)),
            // The one on show is in every reply.
            (Effect::Fault(_), _) => {}
        };
        let download =
            |name: &str, bytes: &[u8]| DOWNLOADS.with_borrow_mut(|all| all.push((name.into(), bytes.into())));
        let studio = start(shelf.clone(), &Setup { download: Some(download), ..Setup::new(Rc::new(sink)) })?;
        Ok(Player {
            shown: Shown::new(&studio, studio.runtime().frame().window_size()),
            studio,
            shelf,
            heard,
            lang,
            keyboard: Keyboard::default(),
            painter: Painter::default(),
            painted: (0, 0),
            bytes_printed: 0,
        })
    }

    pub fn play(
        Start {
            main,
            files,
            seed,
            fixed_seed,
            started,
            utc_offset,
            plays_only,
            locked,
            console,
            command_line,
        }: Start,
        lang: Lang,
    ) -> Result<Player> {
        Player::new(Shelf::new(&main, files.into_tree(), Shelf::DATA), lang, |shelf, setup| {
            let (script, seed, limits) = (shelf.script.clone(), seed as u64, Limits::USUAL);
            let mut launch =
                Launch { script, seed, fixed_seed, lang, started, utc_offset, limits, ..Launch::default() };
            if let Some(json) = command_line {
                let options = serde_json::from_slice::<CommandLine>(json.as_bytes());
                launch = options.map_err(|error| Text::same(error.to_string()))?.over(launch);
            }
            let setup = Setup { is_locked: locked, ..setup.clone() };
            Studio::play(
                Launch { keeps_ticks: true, keeps_play: true, plays_only, console, ..launch },
                shelf,
                &setup,
            )
        })
    }

    pub fn watch(name: &str, replay: Vec<u8>, lang: Lang) -> Result<Player> {
        let replay = Replay::read(name, replay)?;
        Player::new(Shelf::new("", BTreeMap::new(), Shelf::DATA), lang, |_, setup| {
            let mut studio = Studio::watch(&replay, Limits::REPLAY, setup)?;
            studio.open_panel_outside(false);
            Ok(studio)
        })
    }

    pub fn of_trace(source: impl Fn() -> Result<Trace> + 'static, lang: Lang) -> Result<Player> {
        Player::new(Shelf::new("", BTreeMap::new(), Shelf::DATA), lang, |_, _| Studio::of_trace(source, lang))
    }

    pub fn glance(&mut self, Glance { open, controls, toggled }: Glance) -> Option<Readout> {
        self.studio.open_panel_outside(open);
        controls.into_iter().for_each(|control| self.studio.control(control));
        open.then(|| self.studio.readout(&toggled))
    }

    fn take(&mut self, input: Input, pixels: (f32, f32), density: f32) {
        let studio = &mut self.studio;
        match input {
            Input::Point(pixel) => self.shown.point_at(studio, pixel, pixels, density),
            Input::Press(button) => self.shown.press(studio, button.into()),
            Input::Release(button) => studio.queue.push(Event::MouseUp(button.into())),
            Input::Wheel(dx, dy) => self.shown.wheel(studio, dx, dy),
            Input::KeyDown { key, code } => self.keyboard.press(&key, &code, &mut studio.queue),
            Input::KeyUp(code) => self.keyboard.release(code.as_deref(), &mut studio.queue),
            Input::Text(text) => {
                text.chars().for_each(|character| studio.queue.push(Event::Text(character.into())))
            }
            Input::Paste(text) => studio.queue.push(Event::Edit(Edit::Paste(text))),
            Input::Touch(finger, pixel) => self.shown.touch(studio, finger, pixel, pixels),
            Input::Pad(index, state) => studio.read_pad(index, state.map(Into::into)),
            Input::Files(Changes(changes)) => {
                for (path, bytes) in changes {
                    self.shelf.put(path, bytes.as_ref().map(|bytes| &bytes.0[..]));
                }
                studio.queue.push(Event::Refresh);
            }
            Input::OpenStepper => studio.act(Action::Trace),
            Input::Install { name, file } => studio.install(&name, &file.0),
        }
    }

    pub fn tick(&mut self, Tick { inputs, steps, pixels, density, touch, frames }: Tick) -> Ticked<'_> {
        inputs.into_iter().for_each(|input| self.take(input, (pixels.0.into(), pixels.1.into()), density));
        let points = |pixels: u16| (f32::from(pixels) / density).round().max(1.0) as u16;
        let screen = Viewport { width: points(pixels.0), height: points(pixels.1), touch };
        self.studio.queue.push(Event::Screen(screen));
        (0..if self.studio.is_hurrying() { 1 } else { steps }).for_each(|_| self.studio.tick());
        let size = (screen.width.into(), screen.height.into());
        let is_new = self.shown.follow(&self.studio, size);
        let needs = Needs::of(&self.studio, self.shown.layers()[0], size);
        let is_resized = std::mem::replace(&mut self.painted, pixels) != pixels;
        let mut picture = None;
        if is_new || is_resized {
            let painted = self.painter.paint(&self.shown.layers(), pixels.0.into(), pixels.1.into());
            picture = Some(Borrowed(bytemuck::cast_slice(painted)));
        }

        let mut heard = self.heard.borrow_mut();
        let mut sound = vec![0.0; 2 * frames];
        heard.mixer.fill(&mut sound);
        let is_audible = sound.iter().any(|sample| *sample != 0.0);

        let copied = self.studio.take_copied();
        let runtime = self.studio.runtime();
        let console = runtime.console();
        let has_only_grown = console.bytes_printed() == self.bytes_printed + heard.printed.len();
        self.bytes_printed = console.bytes_printed();
        Ticked {
            picture,
            sound: is_audible.then(|| Bytes(bytemuck::cast_slice(&sound).to_vec())),
            printed: String::from_utf8_lossy(&std::mem::take(&mut heard.printed)).into_owned(),
            console: (!has_only_grown).then(|| console.printed().to_owned()),
            warnings: std::mem::take(&mut heard.warnings),
            fault: runtime.fault().map(|fault| Mark::new(fault, Severity::Error, self.lang)),
            edit: heard.edit.take(),
            changes: Changes::take_from(&self.shelf),
            downloads: Files::new(DOWNLOADS.take()),
            over: self.studio.exit_status().is_some(),
            catching_up: self.studio.is_hurrying(),
            fullscreen: runtime.is_fullscreen(),
            cursor: self.studio.shows_cursor(),
            copied,
            stepping: self.studio.is_stepping(),
            is_console: runtime.frame().commands.is_empty() && !runtime.is_game(),
            needs,
        }
    }
}

/// Plays a replay to its end, and says how that went.
pub fn verify(name: &str, replay: Vec<u8>, lang: Lang) -> Result<String> {
    let (mut playback, mut session) =
        Replay::read(name, replay)?.play(Limits::REPLAY, &Setup::new(Rc::new(drop)))?;
    while playback.advance(&mut session) {}
    let steps = playback.done;
    let same = text!(
        "{name} : les {steps} pas sont ceux de l'enregistrement.",
        "{name}: all {steps} steps are as recorded."
    );
    playback.difference().map_or(Ok(same.get(lang).to_owned()), |(fault, _)| Err(fault))
}
