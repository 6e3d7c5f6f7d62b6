//! What a game says in the terminal.

use std::io::{self, Write};

use crate::explain::Lang;
use crate::runtime::Effect;
use crate::text;

pub fn complain(message: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes out an effect that is text. Fails when standard output is closed.
pub fn show(effect: &Effect, lang: Lang) -> io::Result<()> {
    match effect {
        Effect::Print(bytes) => {
            let mut output = io::stdout().lock();
            output.write_all(String::from_utf8_lossy(bytes).as_bytes()).and_then(|()| output.flush())?;
        }
        Effect::Warning(fault) => {
            complain(&(text!("attention : ", "warning: ").get(lang).to_owned() + &fault.render(lang)))
        }
        Effect::Fault(fault) => complain(&fault.render(lang)),
        Effect::Sound(_) | Effect::Edit(_) => {}
    }
    Ok(())
}
