//! The messages for a script that goes past a limit of time, of memory or of drawing.

use super::code::{Code, pattern};
use super::{Fault, Spot, Text};
use crate::text;

/// Keeps advice about an option of the command line, except in a browser, which has none.
fn option(advice: Text) -> Text {
    if cfg!(target_family = "wasm") { Text::default() } else { advice }
}

fn time_option() -> Text {
    option(text!(
        " Si ce calcul est vraiment long, --time-limit SECONDES change la limite, et 0 la lève.",
        " If it really takes long, --time-limit SECONDS changes the limit, and 0 lifts it."
    ))
}

pub fn endless_loop(seconds: f64) -> Fault {
    let option = time_option();
    Fault::new(text!(
        "Ce code tourne depuis {seconds} s sans s'arrêter : c'est sans doute une boucle sans fin.",
        "This code has run for {seconds} s without stopping: it is probably an endless loop."
    ))
    .hint(text!(
        "Vérifie que sa condition finit par changer. Répéter à chaque image se fait sans boucle : le moteur appelle \
         update, ou tick dans une variante.{option}",
        "Check that its condition ends up changing. To repeat on every frame takes no loop: the engine calls \
         update, or tick in a variant.{option}",
        option
    ))
}

/// For code that has taken far too long, and done too little work to be called an endless loop.
pub fn too_slow(seconds: f64) -> Fault {
    let option = time_option();
    Fault::new(text!(
        "Ce code a dépassé de très loin la limite de {seconds} s : il a été arrêté.",
        "This code went far past the limit of {seconds} s, and was stopped."
    ))
    .hint(text!(
        "Soit il répète une opération très lourde, soit la machine est surchargée.{option}",
        "Either it repeats something very heavy, or the machine is overloaded.{option}",
        option
    ))
}

pub fn runaway_pattern(seconds: f64) -> Fault {
    let option = time_option();
    Fault::new(text!(
        "Ce motif est cherché depuis {seconds} s, sans résultat.",
        "This pattern has been searched for over {seconds} s, with no result."
    ))
    .hint(text!(
        "C'est souvent un motif de find, match ou gsub qui a trop de * ou de -.{option}",
        "It is often a pattern of find, match or gsub with too many * or -.{option}",
        option
    ))
}

/// Finds the `for`, `while`, `repeat` or label of a loop, given the `line` that each turn jumps back to. For `for` and
/// `while` that is their own line. `while true do` and `repeat` compile to no instruction, so they jump to the line
/// after.
pub fn loop_head(code: &Code, line: usize, is_for: bool) -> Spot {
    let head = pattern(if is_for { r"\bfor\b" } else { r"\b(?:while|repeat)\b|::" });
    let mut candidates = code.lines_upwards(line).take(2);
    let found = candidates.find_map(|number| Some((number, head.find(code.bare_line(number))?.as_str())));
    let (line, word) = found.unwrap_or((line, ""));
    Spot::new(code.file, code.source, line).underlining(word)
}

pub fn too_much_memory(megabytes: u64) -> Fault {
    let cause = match megabytes {
        0 => text!("Il n'y a plus assez de mémoire.", "There is not enough memory left."),
        _ => text!(
            "Le jeu demande plus de {megabytes} Mo de mémoire.",
            "The game asks for over {megabytes} MB of memory."
        ),
    };
    let option = option(text!(
        " --memory-limit MO change la limite, et 0 la lève.",
        " --memory-limit MB changes the limit, and 0 lifts it."
    ));
    let mut fault = Fault::new(cause);
    fault.out_of_memory = true;
    fault.hint(text!(
        "Une liste ou un texte grandit-il sans fin ?{option}",
        "Does a list or a text grow without end?{option}",
        option
    ))
}

pub fn too_many_shapes() -> Fault {
    text!("Cette image contient plus d'un million de formes.", "This frame holds over a million shapes.")
        .into()
}

pub fn too_much_paint(screens: f64) -> Fault {
    let option =
        option(text!(" La limite grandit avec --time-limit.", " The limit grows with --time-limit."));
    Fault::new(text!(
        "Cette image serait bien trop longue à peindre : elle recouvre la fenêtre plus de {screens:.0} fois.",
        "This frame would take far too long to paint: it covers the window over {screens:.0} times."
    ))
    .hint(text!(
        "Dessine moins de formes, ou de plus petites.{option}",
        "Draw fewer shapes, or smaller ones.{option}",
        option
    ))
}

pub fn too_many_pictures(megabytes: usize) -> Fault {
    Fault::new(text!(
        "Les fichiers d'image dessinés en même temps prennent plus de {megabytes} Mo de mémoire.",
        "The image files drawn in one frame take over {megabytes} MB of memory."
    ))
    .hint(text!(
        "Enregistre-les à la taille où ils sont affichés.",
        "Save them at the size at which they are shown."
    ))
}
