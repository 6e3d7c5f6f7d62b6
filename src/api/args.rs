//! The kinds of argument, and what to say when a value is not of its kind.

use mlua::{LuaString, Table, Value};

use crate::explain::{Lang, Text, did_you_mean, hint_among, nearest};
use crate::text;
use crate::vm::quick::Slot;

/// As long as a file may be. Work on a text cannot be interrupted.
pub const LONGEST_STRING: usize = 64 << 20;
/// What an `f32` argument is kept within.
const FARTHEST: f64 = 1e9;

pub trait Arg: Sized {
    /// The type, in the Lua language server's notation.
    fn kind() -> String;
    fn read(value: &Value) -> Result<Self, Wrong>;
    /// The same for the usual values alone, straight from Lua's stack. `None` leaves it to `read`.
    fn peek(_: Slot) -> Option<Self> {
        None
    }
}

pub struct Wrong {
    pub expected: Box<Text>,
    pub got: Box<Text>,
    pub hint: Option<Text>,
    /// The way to the wrong value inside the argument, such as `[2].radius`.
    pub field: String,
}

impl Wrong {
    pub fn new(expected: Text, value: &Value) -> Wrong {
        Wrong { expected: expected.into(), got: describe(value).into(), hint: None, field: String::new() }
    }

    pub fn hint(self, hint: Option<Text>) -> Wrong {
        Wrong { hint, ..self }
    }

    pub fn within(self, step: &str) -> Wrong {
        Wrong { field: step.to_owned() + &self.field, ..self }
    }
}

pub fn describe(value: &Value) -> Text {
    match value {
        Value::Nil => text!("nil (rien)", "nil (nothing)"),
        Value::String(string) => {
            let start: String =
                String::from_utf8_lossy(string.as_bytes().chunks(160).next().unwrap_or_default())
                    .chars()
                    .take(40)
                    .collect();
            text!("le texte \"{start}\"", "the text \"{start}\"")
        }
        Value::Number(number) if number.is_nan() => {
            text!("nan (le résultat de 0/0)", "nan (the result of 0/0)")
        }
        Value::Boolean(_) | Value::Integer(_) | Value::Number(_) => {
            Text::same(value.to_string().unwrap_or_default())
        }
        Value::Table(_) => text!("une table", "a table"),
        Value::Function(_) => text!("une fonction", "a function"),
        _ => Text::same(value.type_name()),
    }
}

/// Implements [`Arg`] from a type's name and a closure, and for `peek` another.
macro_rules! arg {
    ($($kind:ty = $name:expr, |$value:ident| $read:expr $(, |$slot:ident| $peek:expr)?;)*) => {$(
        impl $crate::api::args::Arg for $kind {
            fn kind() -> String {
                $name.into()
            }

            fn read($value: &mlua::Value) -> std::result::Result<Self, $crate::api::args::Wrong> {
                $read
            }

            $(#[inline(always)]
            fn peek($slot: $crate::vm::quick::Slot) -> Option<Self> {
                $peek
            })?
        }
    )*};
}
pub(super) use arg;

/// Words for a person: a string, a number, or `{fr=, en=}`.
pub enum Words {
    Plain(String),
    Given(Value),
}

impl Words {
    pub fn get(&self, lang: Lang) -> String {
        let chosen = match self {
            Words::Plain(text) => return text.clone(),
            Words::Given(Value::Table(table)) => [lang.code(), "en", "fr"]
                .iter()
                .find_map(|code| table.raw_get::<Value>(*code).ok().filter(|v| !v.is_nil())),
            Words::Given(other) => Some(other.clone()),
        };
        match chosen {
            Some(Value::String(string)) => string.to_string_lossy(),
            other => other.and_then(|value| value.to_string().ok()).unwrap_or_default(),
        }
    }

    /// Whether it is a string that is not UTF-8.
    pub fn is_broken(&self) -> bool {
        matches!(self, Words::Given(Value::String(string)) if string.to_str().is_err())
    }

    pub fn both(&self) -> Text {
        Text { fr: self.get(Lang::Fr), en: self.get(Lang::En) }
    }
}

/// A `String`, where it lies.
#[inline(always)]
pub fn peek_text(slot: Slot<'_>) -> Option<&str> {
    slot.text(|text| (text.len() <= LONGEST_STRING).then_some(text))
}

fn narrowed(number: f64) -> f32 {
    number.clamp(-FARTHEST, FARTHEST) as f32
}

/// One comparison tells the usual numbers from those that are too large, or are no numbers.
#[inline(always)]
fn peek_narrowed(slot: Slot) -> Option<f32> {
    let number = slot.number()?;
    if number.abs() <= FARTHEST { Some(number as f32) } else { f64::peek(slot).map(narrowed) }
}

arg! {
    Value = "any", |value| Ok(value.clone());
    f64 = "number", |value| match value {
        Value::Integer(number) => Ok(*number as f64),
        Value::Number(number) if number.is_finite() => Ok(*number),
        _ => {
            let numeric = value.as_string().is_some_and(|string| string.to_string_lossy().trim().parse::<f64>().is_ok());
            let hint = numeric.then(|| text!("Convertis-le avec tonumber().", "Convert it with tonumber()."));
            Err(Wrong::new(text!("un nombre", "a number"), value).hint(hint))
        }
    }, |slot| slot.number().filter(|number| number.is_finite());
    f32 = "number", |value| f64::read(value).map(narrowed), |slot| peek_narrowed(slot);
    i64 = "integer", |value| match value {
        Value::Integer(number) => Ok(*number),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 9e18 => Ok(*number as i64),
        _ => {
            let hint = value.is_number().then(|| text!("Arrondis-le avec math.floor().", "Round it with math.floor()."));
            Err(Wrong::new(text!("un nombre entier", "a whole number"), value).hint(hint))
        }
    }, |slot| slot.integer();
    bool = "boolean", |value| value.as_boolean().ok_or_else(|| Wrong::new(text!("true ou false", "true or false"), value)), |slot| slot.boolean();
    LuaString = "string", |value| value.as_string().cloned().ok_or_else(|| Wrong::new(text!("un texte", "a text"), value));
    String = "string", |value| match value {
        Value::Integer(_) | Value::Number(_) => Ok(value.to_string().unwrap_or_default()),
        Value::String(string) if string.as_bytes().len() > LONGEST_STRING => {
            Err(Wrong::new(text!("un texte d'au plus 64 Mo", "a text of at most 64 MB"), value))
        }
        _ => LuaString::read(value).map(|string| string.to_string_lossy()),
    }, |slot| peek_text(slot).map(str::to_owned);
    Table = "table", |value| value.as_table().cloned().ok_or_else(|| Wrong::new(text!("une table", "a table"), value));
    mlua::Function = "function", |value| value.as_function().cloned().ok_or_else(|| {
        let hint = text!(
            "Donne son nom sans parenthèses, ou écris function() … end.",
            "Give its name without parentheses, or write function() … end."
        );
        Wrong::new(text!("une fonction", "a function"), value).hint(Some(hint))
    });
    Words = "Text", |value| match value {
        Value::String(_) | Value::Integer(_) | Value::Number(_) | Value::Boolean(_) => Ok(Words::Given(value.clone())),
        Value::Table(table) if ["fr", "en"].iter().any(|code| table.raw_get::<LuaString>(*code).is_ok()) => Ok(Words::Given(value.clone())),
        _ => Err(Wrong::new(text!("un texte, ou {{fr=, en=}}", "a text, or {{fr=, en=}}"), value)),
    }, |slot| String::peek(slot).map(Words::Plain);
}

impl<T: Arg> Arg for Option<T> {
    fn kind() -> String {
        T::kind() + "?"
    }

    fn read(value: &Value) -> Result<Self, Wrong> {
        if value.is_nil() { Ok(None) } else { T::read(value).map(Some) }
    }

    #[inline(always)]
    fn peek(slot: Slot) -> Option<Self> {
        if slot.is_nil() { Some(None) } else { T::peek(slot).map(Some) }
    }
}

/// A table of many options, or `None` if it was left out. It is cheaper to pass on than the options themselves.
pub struct Boxed<T>(pub Option<Box<T>>);

impl<T: Arg> Arg for Boxed<T> {
    fn kind() -> String {
        T::kind()
    }

    fn read(value: &Value) -> Result<Self, Wrong> {
        Option::<T>::read(value).map(|options| Boxed(options.map(Box::new)))
    }

    #[inline]
    fn peek(slot: Slot) -> Option<Self> {
        if slot.is_nil() { Some(Boxed(None)) } else { Some(Boxed(Some(peek_into_box(slot)?))) }
    }
}

#[inline(never)]
fn peek_into_box<T: Arg>(slot: Slot) -> Option<Box<T>> {
    T::peek(slot).map(Box::new)
}

impl<T: Arg> Arg for Vec<T> {
    fn kind() -> String {
        T::kind() + "[]"
    }

    fn read(value: &Value) -> Result<Self, Wrong> {
        let is_list = |table: &&Table| table.raw_len() > 0 || table.is_empty();
        let list = value
            .as_table()
            .filter(is_list)
            .ok_or_else(|| Wrong::new(text!("une liste", "a list"), value))?;
        let item = |index| {
            T::read(&list.raw_get(index).unwrap_or(Value::Nil))
                .map_err(|wrong| wrong.within(&format!("[{index}]")))
        };
        (1..=list.raw_len()).map(item).collect()
    }

    fn peek(slot: Slot) -> Option<Self> {
        slot.items(T::peek)
    }
}

pub fn field<T: Arg>(table: &Table, name: &str) -> Result<T, Wrong> {
    let failed = |_| {
        Wrong::new(text!("lisible", "readable"), &Value::Nil)
            .hint(Some(text!("Son __index a échoué.", "Its __index failed.")))
    };
    table
        .get(name)
        .map_err(failed)
        .and_then(|value| T::read(&value))
        .map_err(|wrong| wrong.within(&format!(".{name}")))
}

pub fn word<T: Copy>(value: &Value, words: &[(&str, T)]) -> Result<T, Wrong> {
    let typed = value.as_string().map(LuaString::to_string_lossy).unwrap_or_default();
    words.iter().find(|(word, _)| *word == typed).map(|(_, meaning)| *meaning).ok_or_else(|| {
        let list = words.iter().map(|(word, _)| format!("\"{word}\"")).collect::<Vec<_>>().join(", ");
        let guess = nearest(&typed, words.iter().map(|(word, _)| word));
        Wrong::new(text!("un choix parmi {list}", "one of {list}"), value)
            .hint(guess.as_deref().map(did_you_mean))
    })
}

/// Calls `read` on each entry of an optional table whose keys must be among `known`.
pub fn each_option(
    value: &Value,
    known: &[&str],
    mut read: impl FnMut(&str, &Value) -> Result<(), Wrong>,
) -> Result<(), Wrong> {
    let expected = || {
        let first = known.first().unwrap_or(&"");
        text!("une table d'options, comme {{{first} = …}}", "a table of options, such as {{{first} = …}}")
    };
    let table = match value {
        Value::Nil => return Ok(()),
        Value::Table(table) => table,
        _ => return Err(Wrong::new(expected(), value)),
    };
    for (key, option) in table.pairs::<Value, Value>().flatten() {
        let bytes = key.as_string().map(LuaString::as_bytes);
        let Some(name) = known.iter().find(|name| bytes.as_deref() == Some(name.as_bytes())) else {
            let name = key.to_string().unwrap_or_default();
            let got = text!("une table qui contient {name}", "a table that holds {name}").into();
            return Err(Wrong {
                expected: expected().into(),
                got,
                hint: Some(hint_among(&name, known)),
                field: String::new(),
            });
        };
        read(name, &option).map_err(|wrong| wrong.within(&format!(".{name}")))?;
    }
    Ok(())
}
