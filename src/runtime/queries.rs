//! What a driver can ask of a runtime, without advancing the game.

use std::cell::Ref;
use std::rc::Rc;

use super::machine::{Question, Row};
use super::{Runtime, Status};
use crate::explain::{Fault, Lang, Result, Spot};
use crate::project::{Files, template, yaml};
use crate::render::Frame;
use crate::state::{Console, Context, Input, Journal, Needs, Pads, Reason, Viewport};

impl Runtime {
    pub fn status(&self) -> &Status {
        &self.progress.status
    }

    pub(crate) fn is_broken(&self) -> bool {
        matches!(self.status(), Status::Broken(_))
    }

    /// The fault on show, whether or not it stops the game.
    pub fn fault(&self) -> Option<&Fault> {
        if let Status::Broken(fault) = self.status() { Some(fault) } else { self.progress.banner.as_ref() }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub(crate) fn shared_frame(&self) -> Rc<Frame> {
        self.frame.clone()
    }

    /// What Lua holds, in bytes.
    pub fn memory(&self) -> usize {
        self.machine.memory()
    }

    /// For tests. Drivers use the methods of this file.
    pub fn context(&self) -> Rc<Context> {
        self.context.clone()
    }

    pub(crate) fn lang(&self) -> Lang {
        self.context.lang()
    }

    /// Whether more steps could change anything without input.
    pub fn is_busy(&self) -> bool {
        self.machine.is(Question::Busy)
    }

    /// Whether it goes on after its main file, so that a save is merged into it. Any other program is run again.
    pub fn is_game(&self) -> bool {
        self.machine.is(Question::CanMerge)
    }

    /// Whether the main file and `init` have run to their end.
    pub(crate) fn has_started(&self) -> bool {
        self.machine.is(Question::Started)
    }

    pub(crate) fn is_fullscreen(&self) -> bool {
        self.context.is_fullscreen()
    }

    /// The tree of the game's variables, with the rows at these paths opened or closed.
    pub(crate) fn variables(&self, toggled: &[String]) -> Vec<Row> {
        self.machine.variables(toggled)
    }

    /// What has been printed since the last start.
    pub(crate) fn console(&self) -> Rc<Console> {
        self.context.console().clone()
    }

    pub(crate) fn journal(&self) -> Rc<Journal> {
        self.context.journal.borrow().clone()
    }

    /// What the last [`Event::Run`] returned, packed as by `table.pack`.
    pub(crate) fn take_results(&self) -> yaml::Value {
        self.context.journal_mut().take_results()
    }

    /// The inputs that would let go of all that is held.
    pub(crate) fn releases(&self) -> Vec<Input> {
        self.context.input.borrow().releases()
    }

    /// The pads as the game knows them.
    pub(crate) fn pads(&self) -> Pads {
        self.context.input.borrow().pads.pads().clone()
    }

    /// The screen as the game knows it.
    pub(crate) fn viewport(&self) -> Option<Viewport> {
        self.context.input.borrow().screen
    }

    pub(crate) fn needs(&self) -> Ref<'_, Needs> {
        self.context.needs.borrow()
    }

    /// The last text that was copied from a field or from the console.
    pub(crate) fn last_copied(&self) -> Option<Rc<str>> {
        self.context.input.borrow().copied.clone()
    }

    pub(crate) fn hides_cursor(&self) -> bool {
        self.context.input.borrow().hides_cursor
    }

    /// The name of the game that the script has declared.
    pub fn game(&self) -> Option<String> {
        self.context.game()
    }

    /// The title of its config, or else that of the game that it declares, or else the name of its script.
    pub(crate) fn title_for_players(&self) -> String {
        self.context.title_for_players()
    }

    /// The title that its config gives the window.
    pub fn title(&self) -> Option<String> {
        self.context.title()
    }

    /// The JSON schema of its config.
    pub fn config_schema(&self) -> serde_json::Value {
        self.context.config_schema()
    }

    /// The source of a new variant of that game.
    pub(crate) fn variant_template(&self, game: &str) -> Result<String> {
        template::variant(&self.context.sources, game, &self.context.hooks(), self.lang())
    }

    /// The first line of the user's scripts whose result depends on when garbage is collected.
    pub(crate) fn line_that_sees_the_collector(&self) -> Option<Spot> {
        self.context.scripts().find_in_user_code(r"\b__mode\b|\bcollectgarbage\b\W*(?:count|step|isrunning)")
    }

    pub(crate) fn is_unseen(&self) -> bool {
        self.context.effects.is(Reason::Unseen)
    }

    /// Whether any script that is loaded is not built in.
    pub(crate) fn has_user_scripts(&self) -> bool {
        self.context.scripts().of_user().next().is_some()
    }

    /// Whether these files hold all that the game has read. Asking is no part of the run, and is not recorded.
    pub(crate) fn has_read_the_same_as(&self, files: &dyn Files) -> bool {
        self.context.sources.read_so_far().matches(files)
    }
}
