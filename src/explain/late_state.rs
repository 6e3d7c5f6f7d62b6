//! Explains a field of a variant's state that is nil because its line was added to `started` during a match.

use std::ops::Range;

use super::{CallSite, Text, pattern};
use crate::text;

/// The body of a variant's `started`, up to the next function that is declared at the start of a line.
fn started_in(bare: &str) -> Option<Range<usize>> {
    let start = pattern(r"function\s+[^\s(]+[:.]started\s*\(").find(bare)?.end();
    let next_function = pattern(r"\n(local\s+)?function\b").find_at(bare, start);
    Some(start..next_function.map_or(bare.len(), |next| next.start()))
}

impl CallSite<'_> {
    /// A nil of this line that `started` gives a value to, such as `self.state.burns`, unless the line is in `started`.
    fn nil_set_in_started(&self) -> Option<&str> {
        let started = started_in(&self.code.bare)?;
        if (self.code.line_at(started.start)..=self.code.line_at(started.end)).contains(&self.line) {
            return None;
        }
        let assignment = pattern(r"(self\.state\.[^\s=.,\[]+)\s*=[^=]");
        let variables = self.variables();
        let is_nil =
            |field: &&str| variables.iter().any(|(name, value)| name == field && value.kind == "nil");
        let assignments = assignment.captures_iter(&self.code.bare[started]);
        assignments.filter_map(|found| Some(found.get(1)?.as_str())).find(is_nil)
    }

    /// For a game that has been reloaded. It is to replace a guess at a misspelling, which would be wrong.
    pub fn hint_at_late_state(&self) -> Option<Text> {
        let field = self.nil_set_in_started()?;
        Some(text!(
            "started lui donne une valeur, mais ne s'exécute qu'au début d'une partie. F5 relance le jeu. Pour continuer, \
             donne-lui une valeur par défaut, comme ({field} or 0).",
            "started gives it a value, but only runs when a match starts. F5 restarts the game. To go on, give it a \
             default, as in ({field} or 0)."
        ))
    }
}
