//! The names of the keys.

use crate::explain::nearest;

const NAMED: [&str; 32] = [
    "space",
    "enter",
    "escape",
    "tab",
    "backspace",
    "delete",
    "insert",
    "left",
    "right",
    "up",
    "down",
    "home",
    "end",
    "pageup",
    "pagedown",
    "shift",
    "ctrl",
    "alt",
    "super",
    "capslock",
    "f1",
    "f2",
    "f3",
    "f4",
    "f5",
    "f6",
    "f7",
    "f8",
    "f9",
    "f10",
    "f11",
    "f12",
];

/// What pupils try first, from French or from other engines.
const ELSEWHERE: [(&str, &str); 12] = [
    ("espace", "space"),
    (" ", "space"),
    ("entrée", "enter"),
    ("entree", "enter"),
    ("return", "enter"),
    ("esc", "escape"),
    ("echap", "escape"),
    ("échap", "escape"),
    ("gauche", "left"),
    ("droite", "right"),
    ("haut", "up"),
    ("bas", "down"),
];

pub fn exists(name: &str) -> bool {
    let mut characters = name.strip_prefix("key_").unwrap_or(name).chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => !only.is_uppercase() && !only.is_whitespace(),
        _ => NAMED.contains(&name),
    }
}

/// The key that a wrong name was probably meant for.
pub fn meant(name: &str) -> Option<String> {
    let lower = name.to_lowercase();
    let translated = ELSEWHERE.iter().find(|(other, _)| *other == lower).map(|(_, key)| (*key).to_owned());
    translated.or_else(|| exists(&lower).then_some(lower)).or_else(|| nearest(name, NAMED))
}
