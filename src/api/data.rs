//! Plain data, between Lua and YAML.

use mlua::{Lua, Value};
use serde_yaml::value::{Tag, TaggedValue};

use super::args::describe;
use crate::explain::{Fault, Result, Text};
use crate::project::yaml::{Mapping, Value as Data, key_name};
use crate::text;

const DEEPEST: usize = 100;
const MOST_VALUES: usize = 1_000_000;
/// Marks a string that is not UTF-8, written in hexadecimal.
const BYTES: &str = "bytes";

pub fn to_lua(lua: &Lua, data: &Data) -> mlua::Result<Value> {
    Ok(match data {
        Data::Null => Value::Nil,
        Data::Bool(value) => Value::Boolean(*value),
        Data::Number(number) => {
            number.as_i64().map_or(Value::Number(number.as_f64().unwrap_or(f64::NAN)), Value::Integer)
        }
        Data::String(string) => Value::String(lua.create_string(string)?),
        Data::Sequence(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (index, item) in items.iter().enumerate() {
                table.raw_seti(index + 1, to_lua(lua, item)?)?;
            }
            Value::Table(table)
        }
        Data::Mapping(entries) => {
            let table = lua.create_table()?;
            for (key, value) in entries.iter().filter(|(key, _)| !key.is_null()) {
                table.raw_set(to_lua(lua, key)?, to_lua(lua, value)?)?;
            }
            Value::Table(table)
        }
        Data::Tagged(tagged) => match tagged.value.as_str().filter(|_| tagged.tag == BYTES) {
            Some(hex) => {
                let byte = |pair: &[u8]| u8::from_str_radix(std::str::from_utf8(pair).ok()?, 16).ok();
                Value::String(lua.create_string(
                    hex.trim_start_matches('x').as_bytes().chunks(2).filter_map(byte).collect::<Vec<_>>(),
                )?)
            }
            None => to_lua(lua, &tagged.value)?,
        },
    })
}

/// Keys come out sorted. `name` is what messages call the value.
pub fn from_lua(value: &Value, name: &str) -> Result<Data> {
    Walk { path: vec![name.to_owned()], left: MOST_VALUES }.convert(value)
}

struct Walk {
    path: Vec<String>,
    left: usize,
}

impl Walk {
    fn refuse(&self, what: Text) -> Fault {
        let place = self.path[..self.path.len().min(6)].join(".");
        Fault::new(text!("{place} est {what}.", "{place} is {what}.", what)).hint(text!(
            "Seuls les nombres, les textes, true, false et les tables de ceux-ci sont des données.",
            "Only numbers, texts, true, false and tables of those are plain data."
        ))
    }

    fn convert(&mut self, value: &Value) -> Result<Data> {
        self.left = self.left.checked_sub(1).ok_or_else(|| self.refuse(text!("trop gros", "too large")))?;
        Ok(match value {
            Value::Nil => Data::Null,
            Value::Boolean(value) => (*value).into(),
            Value::Integer(number) => (*number).into(),
            Value::Number(number) => (*number).into(),
            Value::String(string) => match string.to_str() {
                Ok(text) => (*text).into(),
                Err(_) => {
                    let hex: String = string.as_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
                    Data::Tagged(Box::new(TaggedValue {
                        tag: Tag::new(BYTES),
                        value: format!("x{hex}").into(),
                    }))
                }
            },
            Value::Table(_) if self.path.len() > DEEPEST => {
                return Err(self.refuse(text!(
                    "trop imbriqué, ou se contient lui-même",
                    "nested too deep, or holds itself"
                )));
            }
            Value::Table(table) => self.convert_table(table)?,
            other => return Err(self.refuse(describe(other))),
        })
    }

    fn convert_table(&mut self, table: &mlua::Table) -> Result<Data> {
        let mut entries = Vec::new();
        for pair in table.pairs::<Value, Value>() {
            let (key, value) = pair?;
            if key.is_table() {
                return Err(self
                    .refuse(text!("une table dont une clé est une table", "a table with a table as a key")));
            }
            let key = self.convert(&key)?;
            self.path.push(if value.is_table() || value.is_function() {
                key_name(&key)
            } else {
                String::new()
            });
            entries.push((key, self.convert(&value)?));
            self.path.pop();
        }
        entries
            .sort_by(|(a, _), (b, _)| a.as_i64().cmp(&b.as_i64()).then_with(|| a.as_str().cmp(&b.as_str())));
        let is_list = !entries.is_empty()
            && entries.iter().zip(1..).all(|((key, _), index)| key.as_i64() == Some(index));
        Ok(if is_list {
            Data::Sequence(entries.into_iter().map(|(_, item)| item).collect())
        } else {
            Data::Mapping(Mapping::from_iter(entries))
        })
    }
}
