//! The stepper: where the user is in a trace, and the moves that they make there. `view.rs` draws it.

mod keys;
mod output;
mod source;
mod variables;
mod view;

pub(super) use view::{cut, within_width};

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use crate::explain::{Lang, Text};
use crate::state::Line;
use crate::text;
use crate::trace::{Breakpoints, File, TableId, Time, Trace, syntax};

const ZOOM_STEP: f32 = 1.15;

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Start,
    Back,
    BackOver,
    In,
    Over,
    Out,
    End,
    /// To the next breakpoint, or to the one before.
    GoOn,
    GoBack,
    /// To a share of the trace.
    Slide(f32),
    /// To the line that set a value, if that is in the trace.
    ToSetter(Option<Time>),
    /// To the line that drew what is at this point, given as shares of the picture's sides.
    ToShape([f32; 2]),
    Fold(TableId),
    ShowFile(usize),
    NextFile,
    /// On a line of the file on show, or else on the current line.
    ToggleBreakpoint(Option<usize>),
    EditCondition(Option<usize>),
    Scroll(Pane, isize),
    Zoom(i32),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pane {
    Source,
    Variables,
    Printed,
    Note,
}

/// What a move needs the studio to do, since the stepper only has one trace.
#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    EarlierStep,
    LaterStep,
    /// To let it run to a breakpoint.
    GoOn,
    Close,
}

/// A breakpoint's condition, while it is typed.
struct ConditionDraft {
    file: usize,
    line: usize,
    text: Line,
}

pub struct Stepper {
    trace: Trace,
    lang: Lang,
    /// The files of the trace, then the user's other files, each with its coloured lines.
    files: Vec<(File, Vec<syntax::Line>)>,
    pub breakpoints: Rc<Breakpoints>,
    /// Whether there is a game behind it, which has other steps.
    is_live: bool,
    time: Time,
    /// What was set after this moment is shown as new.
    since: Time,
    file: usize,
    /// The tables that the user has opened or closed.
    toggled: BTreeSet<TableId>,
    draft: Option<ConditionDraft>,
    /// What the last move has to say.
    message: Option<Text>,
    pub zoom: i32,
    is_sliding: bool,
    /// For each pane, the rows out of sight. Drawing keeps them within bounds.
    scrolls: [Cell<usize>; 4],
    /// Whether the source must be scrolled to the current line.
    follows_line: Cell<bool>,
    /// The size of the window, when it was last drawn.
    size: Cell<(u32, u32)>,
}

impl Stepper {
    /// The trace must not be empty.
    pub fn new(
        trace: Trace,
        others: Vec<File>,
        breakpoints: Rc<Breakpoints>,
        is_live: bool,
        lang: Lang,
    ) -> Stepper {
        let is_other = |file: &File| trace.files.iter().all(|traced| traced.name != file.name);
        let files = trace.files.iter().cloned().chain(others.into_iter().filter(is_other));
        let files = files.map(|file| (file.clone(), syntax::coloured(&file.source))).collect();
        let mut stepper = Stepper {
            trace,
            lang,
            files,
            breakpoints,
            is_live,
            time: 0,
            since: 0,
            file: 0,
            toggled: BTreeSet::new(),
            draft: None,
            message: None,
            zoom: 0,
            is_sliding: false,
            scrolls: Default::default(),
            follows_line: Cell::new(true),
            size: Cell::default(),
        };
        stepper.go_to(0);
        stepper
    }

    pub fn say(&mut self, message: Text) {
        self.message = Some(message);
    }

    fn go_to(&mut self, time: Time) {
        self.time = time.min(self.trace.last());
        self.since = self.time.saturating_sub(1);
        self.file = self.trace.call_at(self.time).file;
        self.follows_line.set(true);
        self.scrolls[Pane::Printed as usize].set(0);
    }

    /// Like `go_to`, but all that the skipped lines have changed shows as new.
    fn skip_to(&mut self, time: Time) {
        let from = self.time;
        self.go_to(time);
        self.since = self.since.min(from);
    }

    /// Goes to the line that ran after `lines_before` others.
    pub fn go_to_line(&mut self, lines_before: u64) {
        let rank = lines_before.saturating_sub(self.trace.skipped) as usize;
        let time = self.trace.lines().nth(rank);
        self.go_to(time.unwrap_or(0));
    }

    /// `point` is in the game's coordinates, on the frame as it is now.
    pub fn go_to_shape(&mut self, point: [f32; 2]) {
        let shape = self.trace.picture_at(self.time).and_then(|picture| picture.shape_at(self.time, point));
        match shape.map(|shape| shape.by) {
            Some(Some(time)) => {
                self.go_to(time);
                self.say(text!(
                    "Cette ligne va dessiner la forme cliquée.",
                    "This line is about to draw the shape that was clicked."
                ));
            }
            Some(None) => self.say(text!(
                "Aucune ligne de cette trace n'a dessiné cette forme.",
                "No line of this trace drew that shape."
            )),
            None => self.say(text!("Il n'y a pas de forme à cet endroit.", "There is no shape there.")),
        }
    }

    fn go_to_setter(&mut self, setter: Option<Time>) {
        let Some(time) = setter else {
            return self.say(text!(
                "Aucune ligne de cette trace n'a donné cette valeur.",
                "No line of this trace set that value."
            ));
        };
        self.go_to(time);
        self.say(text!("Cette ligne donne la valeur cliquée.", "This line sets the value that was clicked."));
    }

    /// The first of these moments at which a breakpoint stops.
    fn find_breakpoint(&self, mut times: impl Iterator<Item = Time>) -> Option<Time> {
        times.find(|time| self.breakpoints.stops(&self.trace, *time))
    }

    /// Goes to an end of the trace, where a search for a breakpoint has run out.
    fn end_search_at(&mut self, time: Time) {
        self.go_to(time);
        if !self.breakpoints.is_empty() {
            self.say(text!("Aucun point d'arrêt n'a été atteint.", "No breakpoint was reached."));
        }
    }

    /// The file and the line that a move means.
    fn place(&self, line: Option<usize>) -> (usize, usize) {
        let current = (self.trace.call_at(self.time).file, self.trace.moments[self.time].line);
        line.map_or(current, |line| (self.file, line))
    }

    fn edit_condition(&mut self, (file, line): (usize, usize)) {
        let source = &self.files[file].0;
        if self.breakpoints.at(source, line).is_none() {
            Rc::make_mut(&mut self.breakpoints).toggle(source, line);
        }
        let condition =
            self.breakpoints.at(source, line).and_then(|breakpoint| breakpoint.condition.as_ref());
        let before = condition.map_or(String::new(), |condition| condition.source.clone());
        self.draft = Some(ConditionDraft { file, line, text: Line::of(before) });
    }

    /// Sets the condition that was being typed. If it is refused, it stays in its field.
    fn keep_condition(&mut self, source: String) {
        let Some(draft) = self.draft.take() else { return };
        let breakpoints = Rc::make_mut(&mut self.breakpoints);
        let refusal = breakpoints.set_condition(&self.files[draft.file].0, draft.line, &source).err();
        self.message = refusal.map(|fault| fault.cause.clone());
        if self.message.is_some() {
            self.draft = Some(ConditionDraft { text: Line::of(source), ..draft });
        } else if let Some(name) =
            self.breakpoints.unknown_name(&self.trace, &self.files[draft.file].0, draft.line)
        {
            self.say(text!(
                "Attention : aucune variable ne s'appelle {name} à cette ligne.",
                "Careful: no variable is named {name} on that line."
            ));
        }
    }

    /// Whether it shows the same code, with the same outcome.
    pub fn shows(&self, trace: &Trace) -> bool {
        self.trace.files == trace.files && self.trace.note == trace.note
    }

    fn show_file(&mut self, file: usize) {
        self.file = file % self.files.len();
        self.scrolls[Pane::Source as usize].set(0);
        self.follows_line.set(true);
    }

    pub fn apply(&mut self, wanted: Move) -> Option<Request> {
        let time = self.time;
        let last = self.trace.last();
        if !matches!(wanted, Move::Scroll(..) | Move::Zoom(_)) {
            self.message = None;
            self.draft = None;
        }
        match wanted {
            Move::Close => return Some(Request::Close),
            Move::Back | Move::BackOver if time == 0 && self.is_live => return Some(Request::EarlierStep),
            Move::In | Move::Over | Move::Out if time == last && self.is_live => {
                return Some(Request::LaterStep);
            }
            Move::Start => self.go_to(0),
            Move::Back => self.go_to(time.saturating_sub(1)),
            Move::BackOver => self.go_to(self.trace.back_over(time)),
            Move::In => self.go_to(time + 1),
            Move::Over => self.skip_to(self.trace.over(time)),
            Move::Out => self.skip_to(self.trace.out(time)),
            Move::End => self.go_to(last),
            Move::GoOn => match self.find_breakpoint(time + 1..last) {
                Some(found) => self.skip_to(found),
                None if self.is_live => return Some(Request::GoOn),
                None => self.end_search_at(last),
            },
            Move::GoBack => match self.find_breakpoint((0..time).rev()) {
                Some(found) => self.skip_to(found),
                None => self.end_search_at(0),
            },
            Move::Slide(share) => {
                self.is_sliding = true;
                self.go_to((share.clamp(0.0, 1.0) * last as f32).round() as Time);
            }
            Move::ToSetter(setter) => self.go_to_setter(setter),
            Move::ToShape([across, down]) => {
                let (width, height) = self.trace.picture_at(time)?.size;
                self.go_to_shape([across * width as f32, down * height as f32]);
            }
            Move::Fold(table) if self.toggled.contains(&table) => _ = self.toggled.remove(&table),
            Move::Fold(table) => _ = self.toggled.insert(table),
            Move::ShowFile(file) => self.show_file(file),
            Move::NextFile => self.show_file(self.file + 1),
            Move::ToggleBreakpoint(line) => {
                let (file, line) = self.place(line);
                Rc::make_mut(&mut self.breakpoints).toggle(&self.files[file].0, line);
            }
            Move::EditCondition(line) => self.edit_condition(self.place(line)),
            Move::Scroll(pane, rows) => {
                // Printed text is read from its end.
                let rows = if pane == Pane::Printed { -rows } else { rows };
                self.scrolls[pane as usize].update(|scroll| scroll.saturating_add_signed(rows));
            }
            Move::Zoom(steps) => {
                self.zoom = (self.zoom + steps).clamp(-3, 4);
                self.follows_line.set(true);
            }
        }
        None
    }
}
