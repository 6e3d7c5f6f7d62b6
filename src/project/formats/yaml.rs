//! Reads YAML into plain values, and finds the line of any key afterwards.
//!
//! serde_yaml only tells a line through an error. So to locate a key the text is read again, with
//! a reader that fails on reaching it.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use serde_yaml::value::{Tag, TaggedValue};
pub use serde_yaml::{Mapping, Value};

use crate::explain::{Fault, Result, Text, pattern};
use crate::project::TextFile;
use crate::text;

/// Aliases can make a small file expand without end.
const MOST_VALUES: usize = 2_000_000;
/// The parser takes quadratic time over nested brackets, before its own limit of 128 applies.
const MOST_OPEN_BRACKETS: usize = 2_000;
const REPEATED: &str = "repeated key: ";
const TOO_MUCH: &str = "size limit exceeded";

/// A wrong value, before anyone knows which file it came from.
#[derive(Debug)]
pub struct Problem {
    /// Keys and list positions (from 0), from the top of the document.
    pub path: Vec<String>,
    pub fault: Fault,
}

pub type Checked<T> = std::result::Result<T, Problem>;

impl Problem {
    pub(crate) fn new(path: &[String], fault: impl Into<Fault>) -> Problem {
        Problem { path: path.to_vec(), fault: fault.into() }
    }

    /// Places the problem on its key's line, or on the nearest parent that the file has.
    pub(crate) fn within(self, file: &TextFile) -> Fault {
        let found = (1..=self.path.len()).rev().find_map(|depth| {
            let line = read(&file.text, Some(&self.path[..depth])).err()?.location()?.line();
            Some(file.spot(line).underlining(&self.path[depth - 1]))
        });
        let first_line = file.text.lines().position(|line| !line.trim().is_empty() && !line.starts_with('#'));
        in_data(self.fault.at(found.unwrap_or_else(|| file.spot(first_line.map_or(0, |index| index + 1)))))
    }
}

pub fn child(path: &[String], key: impl ToString) -> Vec<String> {
    path.iter().cloned().chain([key.to_string()]).collect()
}

/// A value as it would be typed, cut short for a message.
pub fn show(value: &Value) -> Text {
    match value {
        Value::Null => text!("rien", "nothing"),
        Value::Sequence(_) => text!("une liste", "a list"),
        Value::Mapping(_) | Value::Tagged(_) => text!("un groupe de clés", "a group of keys"),
        Value::String(string) => Text::same(format!("\"{}\"", string.chars().take(60).collect::<String>())),
        _ => Text::same(key_name(value)),
    }
}

pub fn key_name(key: &Value) -> String {
    match key {
        Value::String(string) => string.clone(),
        _ => serde_yaml::to_string(key).unwrap_or_default().trim_end().to_owned(),
    }
}

pub fn parse(file: &TextFile) -> Result<Value> {
    read(&file.text, None).map_err(|error| in_data(explain(file, &error)))
}

fn in_data(mut fault: Fault) -> Fault {
    fault.in_data = true;
    fault
}

pub fn missing_space() -> Text {
    text!(
        "En YAML, il faut une espace après les deux-points : turns: 15.",
        "YAML needs a space after the colon: turns: 15."
    )
}

/// Whether a line or a value is `key:value`, which YAML reads as one word.
pub fn lacks_space(line: &str) -> bool {
    line.trim_start_matches([' ', '-']).split_once(':').is_some_and(|(key, rest)| {
        !key.is_empty()
            && key.trim_end().chars().all(|c| c.is_alphanumeric() || c == '_')
            && rest.starts_with(|c: char| !matches!(c, ' ' | '\t' | '/' | '\\'))
    })
}

/// The backticks around a block of code on a web page or in a chat.
fn pasted_fence(file: &TextFile) -> Option<Fault> {
    let index = file.text.lines().position(|line| line.starts_with("```") || line.starts_with("~~~"))?;
    let spot = file.spot(index + 1);
    let fence = spot.source.clone();
    let cause = text!(
        "{fence} vient d'un copier-coller, et ne fait pas partie du YAML.",
        "{fence} came with a paste, and is not part of the YAML."
    );
    let hint = text!(
        "Efface cette ligne, et toute autre qui lui ressemble.",
        "Delete this line, and any other like it."
    );
    Some(Fault::new(cause).hint(hint).at(spot.underlining(&fence)))
}

/// `mended` is the line with its text in quotes, if that is known.
pub fn colon_in_text(mended: Option<String>) -> Fault {
    let cause = text!(
        "Ce texte contient un deux-points, que YAML prend pour la fin d'une clé.",
        "This text holds a colon, which YAML takes for the end of a key."
    );
    Fault::new(cause).hint(match mended {
        Some(line) => text!("Mets-le entre guillemets : {line}", "Put it in quotes: {line}"),
        None => text!(
            "Mets-le entre guillemets, ou commence-le par | et écris ses lignes en dessous, décalées.",
            "Put it in quotes, or start it with | and write its lines below, indented."
        ),
    })
}

/// `task: Exemple : 3`, where the second colon is read as that of a key.
fn unquoted_colon(file: &TextFile, line: usize, message: &str) -> Option<Fault> {
    let source = file.text.lines().nth(line.checked_sub(1)?)?;
    let above = file.text.lines().take(line - 1).filter(|above| !above.trim().is_empty()).last();
    let is_in_braces = pattern(r#"[{,]\s*\w+: +[^"'{\[,\s][^,}]* : "#).is_match(source);
    let is_misplaced = message.starts_with("mapping values are not allowed");
    let with_key = pattern(r#"^[\s-]*([\w-]+): +([^"'{\[\s#][^#]*?:(?:\s.*)?)$"#).captures(source);
    let mended =
        with_key.map(|found| format!("{}: {}", &found[1], serde_json::Value::from(found[2].trim_end())));
    // After a line that is not a sentence, it is more likely a key that is badly aligned.
    let follows_sentence = above
        .is_some_and(|above| above.split('#').next().unwrap_or(above).split_whitespace().count() > 2)
        && !pattern(r"^\s*[a-z_]+:(?:\s|$)").is_match(source);
    (is_in_braces || is_misplaced && (mended.is_some() || follows_sentence))
        .then(|| colon_in_text(mended).at(file.spot(line)))
}

fn explain(file: &TextFile, error: &serde_yaml::Error) -> Fault {
    let (message, line) = (error.to_string(), error.location().map_or(0, |at| at.line()));
    if let Some((_, rest)) = message.split_once(REPEATED) {
        let key = rest.rsplit_once(" at line").map_or(rest, |(key, _)| key);
        return Fault::new(text!("La clé {key} est écrite deux fois.", "The key {key} is repeated."))
            .hint(text!("Garde une seule des deux.", "Keep only one of the two."))
            .at(file.spot(line).underlining(key));
    }
    if message.contains("limit exceeded") {
        let cause = text!(
            "Ce fichier YAML est trop gros ou trop imbriqué.",
            "This YAML file is too large or too deeply nested."
        );
        return Fault::new(cause).at(file.spot(line));
    }
    if let Some(fault) = pasted_fence(file).or_else(|| unquoted_colon(file, line, &message)) {
        return fault;
    }
    // The parser often notices a line or two after the mistake, and sometimes does not say where.
    let is_unplaced = line == 0;
    let lines: Vec<_> = file.text.lines().take(if is_unplaced { usize::MAX } else { line }).collect();
    let code = lines
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, line)| !matches!(line.trim().chars().next(), None | Some('#')));
    for (index, source) in code.take(if is_unplaced { usize::MAX } else { 2 }) {
        let indent = &source[..source.len() - source.trim_start().len()];
        let trap = if indent.contains('\t') {
            text!(
                "Cette ligne est décalée par une tabulation, que YAML refuse. Utilise des espaces.",
                "This line is indented with a tab, which YAML forbids. Use spaces."
            )
        } else if source.contains(":\u{a0}") || indent.contains('\u{a0}') {
            text!(
                "Cette ligne contient une espace insécable. Retape ses espaces.",
                "This line holds a non-breaking space. Type its spaces again."
            )
        } else if lacks_space(source) {
            missing_space()
        } else {
            continue;
        };
        return Fault::new(trap).at(file.spot(index + 1));
    }
    let opened =
        message.rsplit_once("flow ").and_then(|(_, rest)| rest.split(' ').find_map(|word| word.parse().ok()));
    Fault::new(text!("Ce n'est pas du YAML correct.", "This is not valid YAML."))
        .hint(text!(
            "Vérifie l'alignement, les deux-points, et que les guillemets, [ ] et {{ }} sont fermés.",
            "Check the indentation, the colons, and that quotes, [ ] and {{ }} are closed."
        ))
        .at(file.spot(opened.unwrap_or(line.min(file.text.lines().count()))))
        .original(message)
}

fn read(text: &str, stop_at: Option<&[String]>) -> serde_yaml::Result<Value> {
    let mut open = 0_usize;
    for byte in text.bytes() {
        open = (open + usize::from(b"[{".contains(&byte))).saturating_sub(usize::from(b"]}".contains(&byte)));
        if open > MOST_OPEN_BRACKETS {
            return Err(de::Error::custom(TOO_MUCH));
        }
    }
    let reader = Reader { stop_at, siblings: None, left: &Cell::new(MOST_VALUES) };
    reader.deserialize(serde_yaml::Deserializer::from_str(text))
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    /// The rest of the path to fail at, while it still matches.
    stop_at: Option<&'a [String]>,
    /// When reading a key, the entries before it.
    siblings: Option<&'a Mapping>,
    left: &'a Cell<usize>,
}

impl<'a> Reader<'a> {
    fn enter(self, name: impl FnOnce() -> String) -> Reader<'a> {
        let stop_at = self.stop_at.and_then(<[_]>::split_first).filter(|(first, _)| **first == name());
        Reader { stop_at: stop_at.map(|(_, rest)| rest), siblings: None, ..self }
    }

    fn accept<E: de::Error>(self, value: Value) -> std::result::Result<Value, E> {
        let cost = 1 + value.as_str().map_or(0, |string| string.len() / 32);
        self.left.set(self.left.get().checked_sub(cost).ok_or_else(|| E::custom(TOO_MUCH))?);
        match (self.siblings, self.stop_at) {
            (Some(siblings), _) if siblings.contains_key(&value) => {
                Err(E::custom(REPEATED.to_owned() + &key_name(&value)))
            }
            (Some(_), Some([wanted])) if *wanted == key_name(&value) => Err(E::custom("found")),
            (None, Some([])) => Err(E::custom("found")),
            _ => Ok(value),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($($value:ident: $kind:ty)?) => $result:expr;)*) => {$(
        fn $method<E: de::Error>(self $(, $value: $kind)?) -> std::result::Result<Value, E> {
            self.accept($result)
        }
    )*};
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("plain data")
    }

    scalars! {
        visit_unit() => Value::Null;
        visit_none() => Value::Null;
        visit_bool(value: bool) => value.into();
        visit_i64(value: i64) => value.into();
        visit_u64(value: u64) => value.into();
        visit_i128(value: i128) => (value as f64).into();
        visit_u128(value: u128) => (value as f64).into();
        visit_f64(value: f64) => value.into();
        visit_str(value: &str) => value.into();
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> std::result::Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self.enter(|| items.len().to_string()))? {
            items.push(item);
        }
        self.accept(Value::Sequence(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> std::result::Result<Value, A::Error> {
        let mut entries = Mapping::new();
        while let Some(key) = access.next_key_seed(Reader { siblings: Some(&entries), ..self })? {
            let value = access.next_value_seed(self.enter(|| key_name(&key)))?;
            entries.insert(key, value);
        }
        self.accept(Value::Mapping(entries))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> std::result::Result<Value, A::Error> {
        let (tag, contents): (String, _) = access.variant()?;
        let value = contents.newtype_variant_seed(Reader { siblings: None, ..self })?;
        Ok(if tag.is_empty() {
            value
        } else {
            Value::Tagged(Box::new(TaggedValue { tag: Tag::new(tag), value }))
        })
    }
}
