//! Reads a replay, and feeds it to a session.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use flate2::read::MultiGzDecoder;

use super::recording::{ENGINE, Entry, FORMAT, GZIP, Header, MOST_PACKED, MOST_UNPACKED, failure_named};
use super::{Session, Setup};
use crate::explain::{Fault, Result};
use crate::project::{Area, Files, Memory};
use crate::runtime::{Event, Launch, Limits};
use crate::text;

/// In seconds. A step that the watchdog stopped is stopped sooner, in case this machine is much faster.
const LATE_PATIENCE: f64 = 0.3;

fn lines(bytes: Rc<[u8]>) -> impl Iterator<Item = std::io::Result<String>> {
    BufReader::new(MultiGzDecoder::new(Cursor::new(bytes)).take(2 * MOST_UNPACKED as u64)).lines()
}

/// A replay that has been read to its end, and found whole.
#[derive(Clone)]
pub struct Replay {
    bytes: Rc<[u8]>,
    pub launch: Launch,
    pub steps: u64,
    same_engine: bool,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Replay> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let file = std::fs::File::open(path)
            .and_then(|file| file.take(4 * MOST_PACKED as u64).read_to_end(&mut bytes));
        file.map_err(|error| Fault::unreadable(&name, error))?;
        Replay::read(&name, bytes)
    }

    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Replay> {
        if !bytes.starts_with(&GZIP) {
            return Err(Fault::new(text!("{name} n'est pas un replay.", "{name} is not a replay.")).hint(
                text!(
                    "On en fait un avec --record, ou avec F2 dans la fenêtre.",
                    "One is made with --record, or with F2 in the window."
                ),
            ));
        }
        let damaged = || {
            Fault::new(text!(
                "Le replay {name} est abîmé ou incomplet.",
                "The replay {name} is damaged or cut short."
            ))
        };
        let bytes: Rc<[u8]> = bytes.into();
        let mut lines = lines(bytes.clone()).map_while(|line| line.ok());
        let header: serde_json::Value =
            lines.next().and_then(|line| serde_json::from_str(&line).ok()).ok_or_else(damaged)?;
        if let Some(version) = header["version"].as_u64().filter(|version| *version > FORMAT) {
            return Err(Fault::new(text!(
                "Le replay {name} vient d'une version plus récente du moteur (format {version}).",
                "The replay {name} comes from a newer version of the engine (format {version})."
            ))
            .hint(text!("Mets le moteur à jour.", "Update the engine.")));
        }
        let Header { engine, launch, .. } = serde_json::from_value(header).map_err(|_| damaged())?;
        let mut steps = 0;
        loop {
            match lines.next().and_then(|line| serde_json::from_str(&line).ok()).ok_or_else(damaged)? {
                Entry::Step(_) | Entry::Halted(_) => steps += 1,
                Entry::End => return Ok(Replay { bytes, launch, steps, same_engine: engine == ENGINE }),
                _ => {}
            }
        }
    }

    /// All that follows the header.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + use<> {
        lines(self.bytes.clone()).skip(1).map_while(|line| serde_json::from_str(&line.ok()?).ok())
    }

    /// Starts it as it was recorded. `guard` keeps a replay from someone else within bounds.
    pub fn play(&self, guard: Limits, setup: &Setup) -> Result<(Playback, Session)> {
        self.start(Memory::default(), false, guard, setup)
    }

    /// Starts the same moves on the code that `files` holds now. Stored values are as they were.
    pub fn play_on(&self, files: Rc<dyn Files>, setup: &Setup) -> Result<(Playback, Session)> {
        self.start(Memory::over(files), true, self.launch.limits, setup)
    }

    fn start(
        &self,
        files: Memory,
        new_code: bool,
        guard: Limits,
        setup: &Setup,
    ) -> Result<(Playback, Session)> {
        let (replay, files, patience) = (self.clone(), Rc::new(files), guard.seconds);
        let mut playback = Playback {
            replay,
            entries: Box::new(self.entries()),
            files,
            new_code,
            patience,
            next: None,
            checksum: 0,
            done: 0,
            differs_at: None,
        };
        let mut launch = self.launch.clone();
        let limits = [launch.limits.megabytes, guard.megabytes];
        launch.limits.megabytes = limits.into_iter().filter(|limit| *limit > 0).min().unwrap_or(0);
        let session = Session::with_patience(playback.prepare(), launch, playback.files.clone(), setup)?;
        playback.compare(&session);
        Ok((playback, session))
    }
}

pub struct Playback {
    pub replay: Replay,
    entries: Box<dyn Iterator<Item = Entry>>,
    files: Rc<Memory>,
    pub new_code: bool,
    patience: f64,
    /// The entry that begins the next step.
    next: Option<Entry>,
    checksum: u32,
    /// How many steps have been played.
    pub done: u64,
    differs_at: Option<u64>,
}

impl Playback {
    /// Puts in place the files of the step about to run, and returns its time limit.
    fn prepare(&mut self) -> f64 {
        let mut patience = self.patience;
        self.files.refusals.take();
        let wanted = |area| !self.new_code || area == Area::Data;
        for entry in &mut self.entries {
            match entry {
                Entry::File(place, stored) if wanted(place.area) => {
                    drop(self.files.files.borrow_mut().insert(place, stored.contents()))
                }
                Entry::Folder(place, names) if wanted(place.area) => {
                    drop(self.files.folders.borrow_mut().insert(place, names.into_iter().collect()))
                }
                Entry::Root(area, in_full, root) => {
                    drop(self.files.roots.borrow_mut().insert((area, in_full), root))
                }
                Entry::Refused(place, why) => {
                    self.files.refusals.borrow_mut().insert(place, failure_named(&why));
                }
                Entry::Late if !self.new_code => {
                    patience = LATE_PATIENCE.min(self.replay.launch.limits.seconds / 4.0).max(0.01)
                }
                Entry::Sum(checksum) => self.checksum = checksum,
                Entry::Step(_) | Entry::Halted(_) => {
                    self.next = Some(entry);
                    break;
                }
                _ => {}
            }
        }
        patience
    }

    fn compare(&mut self, session: &Session) {
        if session.checksum != self.checksum && !self.new_code {
            self.differs_at.get_or_insert(self.done);
        }
    }

    /// Plays one step, and says whether there was one.
    pub fn advance(&mut self, session: &mut Session) -> bool {
        let (mut events, halted) = match self.next.take() {
            Some(Entry::Step(events)) => (events, false),
            Some(Entry::Halted(events)) => (events, true),
            _ => return false,
        };
        session.watchdog.set_limit(self.prepare());
        self.done += 1;
        if self.new_code {
            // The edits are in the new code already, and what was done on an error screen was not for the game.
            events.retain(|event| match event {
                Event::Refresh | Event::Close => false,
                Event::KeyDown(key) => !halted || key.is("f5"),
                Event::MouseMove(..) | Event::MouseUp(_) | Event::KeyUp(_) => true,
                _ => !halted,
            });
            if halted && !events.iter().any(|event| matches!(event, Event::KeyDown(_))) {
                session.postpone(events);
                return true;
            }
        }
        session.step(&events);
        self.compare(session);
        true
    }

    /// What to say if the run has left the recording, and whether that is only to be expected.
    pub fn difference(&self) -> Option<(Fault, bool)> {
        let step = self.differs_at?;
        let hint = if self.replay.same_engine {
            text!(
                "Le jeu dépend sans doute de l'adresse d'une table (tostring, ou pairs sur des clés qui sont des tables).",
                "The game probably depends on a table's address (tostring, or pairs over keys that are tables)."
            )
        } else {
            text!(
                "Il a été fait avec une autre version du moteur.",
                "It was made with another version of the engine."
            )
        };
        let cause = text!(
            "Le replay s'écarte de l'enregistrement au pas {step}.",
            "The replay leaves the recording at step {step}."
        );
        Some((Fault::new(cause).hint(hint), !self.replay.same_engine))
    }

    /// Lets the session go on with real files, from where it is.
    pub fn hand_over(self, session: &mut Session, files: Rc<dyn Files>, setup: &Setup) -> Result<()> {
        session.tape.outside.replace(files);
        session.watchdog.set_limit(self.replay.launch.limits.seconds);
        let releases = session.runtime.context().input.borrow().releases();
        session.postpone([Event::Refresh].into_iter().chain(releases).collect());
        session.recording.keep_in(setup.record.clone())
    }
}
