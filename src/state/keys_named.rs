//! Finds in a script the keys that its `key_pressed` acts on, which running it would not tell.

use super::keys;
use crate::explain::Code;
use crate::explain::tokens::tokens;

const ARROWS: [&str; 4] = ["left", "right", "up", "down"];

/// The words and signs of a script. A string is one, with its quotes.
fn words<'a>(code: &Code<'a>, from: usize) -> Vec<&'a str> {
    tokens(&code.bare, from..code.bare.len()).map(|token| code.text(token.bytes())).collect()
}

fn unquoted(word: &str) -> Option<&str> {
    word.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// The last parameter of the first function among these words.
fn parameter<'a>(words: &[&'a str]) -> Option<&'a str> {
    let header = words.iter().skip_while(|word| **word != "function").take_while(|word| **word != ")");
    header.last().copied().filter(|word| *word != "(")
}

/// The names of the fields in `table = { … }`.
fn fields<'a>(words: &[&'a str], table: &str) -> Vec<&'a str> {
    let start = words.windows(3).position(|three| three == [table, "=", "{"]);
    let inside = start.and_then(|start| words.get(start + 2..)).unwrap_or_default();
    let mut names = Vec::new();
    let mut depth = 0;
    for (index, word) in inside.iter().enumerate() {
        depth += i32::from(*word == "{") - i32::from(*word == "}");
        match inside[index..] {
            _ if depth == 0 => break,
            ["{" | "," | ";", name, "=", ..] if depth == 1 => names.push(name),
            ["[", name, "]", "=", ..] if depth == 1 => names.extend(unquoted(name)),
            _ => {}
        }
    }
    names
}

/// For the callback that starts on `line`: the keys that its parameter is compared with, or that a table indexed by it
/// has. Failing those, the arrows that the script names. A callback that names no key takes any, and is given Space.
pub fn keys_named(code: &Code, line: usize) -> Vec<String> {
    let all = words(code, 0);
    let mut names = Vec::new();
    if let Some(key) = parameter(&words(code, code.line(line).start)) {
        for four in all.windows(4) {
            match *four {
                [left, "==" | "~=", right, _] if left == key => names.extend(unquoted(right)),
                [left, "==" | "~=", right, _] if right == key => names.extend(unquoted(left)),
                [table, "[", index, "]"] if index == key => names.extend(fields(&all, table)),
                _ => {}
            }
        }
    }
    names.retain(|name| keys::exists(name));
    if names.is_empty() {
        let is_named = |arrow: &&str| all.iter().any(|word| unquoted(word).unwrap_or(word) == *arrow);
        names.extend(ARROWS.into_iter().filter(is_named).chain(["space"]));
    }
    names.into_iter().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_of_a_callback_are_found_however_it_tells_them_apart() {
        for (source, line, keys) in [
            ("function key_pressed(key) if key == 'r' or \"up\" == key then end end", 1, "r up"),
            ("function key_pressed(touche)\nif touche ~= 'é' then return end -- touche == 'x'\nend", 1, "é"),
            (
                "local D = { left = { x = 1 }, ['1'] = f(), far = 2 }\nfunction s:key_pressed(k) go(D[k]) end",
                2,
                "left 1",
            ),
            (
                "function key_pressed(key) turn(key) end\nfunction turn(way) if way == 'left' then end end",
                1,
                "left space",
            ),
            ("function key_pressed() if mode == 'a' then end end", 1, "space"),
            ("x = \"", 9, "space"),
        ] {
            assert_eq!(keys_named(&Code::new("", source), line).join(" "), keys, "{source}");
        }
    }
}
