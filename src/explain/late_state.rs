//! Explains a field of a variant's state that is nil because its line was added to `started` during a match.

use std::ops::Range;

use super::tokens::{expressions, tokens};
use super::{CallSite, Text, pattern};
use crate::text;

/// The body of a variant's `started`, up to the next function that is declared at the start of a line.
fn started_in(bare: &str) -> Option<Range<usize>> {
    let start = pattern(r"function\s+[^\s(]+[:.]started\s*\(").find(bare)?.end();
    let next_function = pattern(r"\n(local\s+)?function\b").find_at(bare, start);
    Some(start..next_function.map_or(bare.len(), |next| next.start()))
}

impl CallSite<'_> {
    /// A nil of this line that `started` gives a value to, such as `self.state.burns`, and the code of that value.
    /// There is none if the line is in `started`.
    fn nil_set_in_started(&self) -> Option<(&str, &str)> {
        let started = started_in(&self.code.bare)?;
        if (self.code.line_at(started.start)..=self.code.line_at(started.end)).contains(&self.line) {
            return None;
        }
        let bare = &self.code.bare[..started.end];
        let variables = self.variables();
        let is_nil = |field: &str| variables.iter().any(|(name, value)| name == field && value.kind == "nil");
        pattern(r"(self\.state\.[^\s=.,\[]+)\s*=[^=]").captures_iter(&bare[started.start..]).find_map(
            |found| {
                let field = Some(found.get(1)?.as_str()).filter(|field| is_nil(field))?;
                let field_end = started.start + found.get(1)?.end();
                let after_sign = field_end + bare[field_end..].find('=')? + 1;
                let value = expressions(tokens(bare, after_sign..bare.len())).into_iter().next()?;
                Some((field, self.quoted(&value).unwrap_or("…")))
            },
        )
    }

    /// For a game that has been reloaded. It is to replace a guess at a misspelling, which would be wrong.
    pub fn hint_at_late_state(&self) -> Option<Text> {
        let (field, value) = self.nil_set_in_started()?;
        Some(text!(
            "started lui donne une valeur, mais ne s'exécute qu'au début d'une partie. F5 relance le jeu. Pour continuer, \
             écris avant cette ligne : {field} = {field} or {value}",
            "started gives it a value, but only runs when a match starts. F5 restarts the game. To go on, write before \
             this line: {field} = {field} or {value}"
        ))
    }
}
