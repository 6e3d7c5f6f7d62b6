//! Explains a field of a variant's state that is nil because its line was added to `started` during a match.

use std::ops::Range;

use super::{Fault, Scripts, pattern};
use crate::text;

/// The body of a variant's `started`, up to the next function that is declared at the start of a line.
fn started_in(bare: &str) -> Option<Range<usize>> {
    let start = pattern(r"function\s+[^\s(]+[:.]started\s*\(").find(bare)?.end();
    let next_function = pattern(r"\n(local\s+)?function\b").find_at(bare, start);
    Some(start..next_function.map_or(bare.len(), |next| next.start()))
}

/// The nil of this fault that `started` gives a value to, such as `self.state.burns`, if the fault is elsewhere.
fn field_set_in_started(fault: &Fault, scripts: &Scripts) -> Option<String> {
    let spot = fault.spot.as_ref()?;
    let code = scripts.code(&spot.file);
    let started = started_in(&code.bare)?;
    if (code.line_at(started.start)..=code.line_at(started.end)).contains(&spot.line) {
        return None;
    }
    let assigned: Vec<_> = pattern(r"(self\.state\.[^\s=.,\[]+)\s*=[^=]")
        .captures_iter(&code.bare[started])
        .map(|found| format!("{} = nil", &found[1]))
        .collect();
    let value = fault.values.iter().find(|value| assigned.contains(value))?;
    value.strip_suffix(" = nil").map(str::to_owned)
}

/// For a game that has been reloaded. The hint replaces a guess at a misspelling, which would be wrong.
pub(crate) fn hint_at_late_state(fault: &mut Fault, scripts: &Scripts) {
    let Some(field) = field_set_in_started(fault, scripts) else { return };
    fault.hint = Some(text!(
        "started lui donne une valeur, mais ne s'exécute qu'au début d'une partie. F5 relance le jeu. Pour continuer, \
         donne-lui une valeur par défaut, comme ({field} or 0).",
        "started gives it a value, but only runs when a match starts. F5 restarts the game. To go on, give it a \
         default, as in ({field} or 0)."
    ));
}
