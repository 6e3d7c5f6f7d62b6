//! The settings that a game or a variant declares. One declaration gives a setting's default, and the values that it
//! allows.

use super::yaml::{self, Checked, Mapping, Problem, Value, child, key_name, show};
use crate::explain::{Fault, Text, did_you_mean, hint_among, nearest};
use crate::text;

#[derive(Clone, Debug)]
pub enum Setting {
    Switch(bool),
    Number {
        default: Value,
        min: f64,
        max: f64,
        whole: bool,
    },
    /// Any text when it has no choices and is no file.
    Word {
        default: String,
        choices: Vec<String>,
        file: bool,
    },
    /// One of several values that are not all words.
    Among {
        default: Value,
        choices: Vec<Value>,
    },
    Group(Vec<(String, Setting)>),
}

/// What a declaration may hold. The last four are for the settings screen.
const FIELDS: [&str; 10] =
    ["default", "min", "max", "decimals", "choices", "file", "title", "about", "order", "labels"];

pub(crate) fn unknown_key(path: &[String], key: &str, known: &[&str]) -> Problem {
    let path = child(path, key);
    let name = path.join(".");
    let hint = if yaml::lacks_space(key) { yaml::missing_space() } else { hint_among(key, known) };
    Problem::new(
        &path,
        Fault::new(text!("La clé {name} n'existe pas.", "The key {name} does not exist.")).hint(hint),
    )
}

pub(crate) fn wrong_value(path: &[String], value: &Value, allowed: Text) -> Problem {
    let got = show(value);
    let name = if path.is_empty() { text!("Le fichier", "The file") } else { Text::same(path.join(".")) };
    let cause = text!(
        "{name} doit être {allowed}, et non {got}.",
        "{name} must be {allowed}, not {got}.",
        name,
        allowed,
        got
    );
    let decimal_comma = |word: &str| word.contains(',') && word.replace(',', ".").parse::<f64>().is_ok();
    let hint = match value.as_str() {
        Some(word) if yaml::lacks_space(word) => Some(yaml::missing_space()),
        Some(word) if decimal_comma(word) => {
            Some(text!("Écris 2.5, avec un point.", "Write 2.5, with a point."))
        }
        _ => None,
    };
    Problem::new(path, Fault::new(cause).hint(hint))
}

/// The entries of a group of keys, all of which must be among `known`.
pub(crate) fn entries(path: &[String], value: &Value, known: &[&str]) -> Checked<Mapping> {
    let entries = match value {
        Value::Mapping(entries) => entries.clone(),
        Value::Null => Mapping::new(),
        Value::Sequence(items) if items.is_empty() => Mapping::new(),
        _ => {
            let known = known.join(", ");
            return Err(wrong_value(
                path,
                value,
                text!("un groupe de clés ({known})", "a group of keys ({known})"),
            ));
        }
    };
    match entries.keys().map(key_name).find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(unknown_key(path, &key, known)),
        None => Ok(entries),
    }
}

impl Setting {
    pub(crate) fn number(default: impl Into<Value>, min: f64, max: f64) -> Setting {
        let default = default.into();
        Setting::Number { whole: default.is_i64(), default, min, max }
    }

    /// Reads a declaration: a bare default, a table with a `default`, or a group of declarations.
    pub fn declare(path: &[String], declared: &Value) -> Checked<Setting> {
        let fields = match declared {
            Value::Mapping(fields) if fields.contains_key("default") => entries(path, declared, &FIELDS)?,
            Value::Mapping(members) => return Setting::declare_group(path, members),
            bare => Mapping::from_iter([("default".into(), bare.clone())]),
        };
        let flag = |key: &str| fields.get(key) == Some(&Value::Bool(true));
        let bound = |key: &str, otherwise: f64| match fields.get(key) {
            None => Ok(otherwise),
            Some(value) => value
                .as_f64()
                .ok_or_else(|| wrong_value(&child(path, key), value, text!("un nombre", "a number"))),
        };
        let default = fields.get("default").cloned().unwrap_or_default();
        let choices = fields.get("choices").and_then(Value::as_sequence).cloned().unwrap_or_default();
        let setting = match &default {
            Value::String(word) => Setting::Word {
                default: word.clone(),
                choices: choices.iter().map(key_name).collect(),
                file: flag("file"),
            },
            _ if !choices.is_empty() => Setting::Among { default: default.clone(), choices },
            Value::Bool(on) => Setting::Switch(*on),
            Value::Number(_) => {
                let min = bound("min", f64::NEG_INFINITY)?;
                let max = bound("max", f64::INFINITY)?;
                let any_float =
                    ["default", "min", "max"].iter().any(|key| fields.get(key).is_some_and(Value::is_f64));
                Setting::Number { default: default.clone(), min, max, whole: !any_float && !flag("decimals") }
            }
            other => {
                let allowed = text!("un nombre, un texte, true ou false", "a number, a text, true or false");
                return Err(wrong_value(&child(path, "default"), other, allowed));
            }
        };
        setting.check(&child(path, "default"), &default)?;
        Ok(setting)
    }

    fn declare_group(path: &[String], members: &Mapping) -> Checked<Setting> {
        let mut group = Vec::new();
        for (key, member) in members {
            let key = key_name(key);
            let explicit = member.get("default").is_some();
            if !explicit
                && (["min", "max", "choices"].contains(&key.as_str()) || nearest(&key, ["default"]).is_some())
            {
                let name = path.join(".");
                return Err(Problem::new(
                    path,
                    text!("Le réglage {name} n'a pas de default.", "The setting {name} has no default."),
                ));
            }
            if explicit || !["title", "about", "order"].contains(&key.as_str()) {
                group.push((key.clone(), Setting::declare(&child(path, key), member)?));
            }
        }
        Ok(Setting::Group(group))
    }

    pub(crate) fn default_value(&self) -> Value {
        match self {
            Setting::Switch(on) => (*on).into(),
            Setting::Number { default, .. } | Setting::Among { default, .. } => default.clone(),
            Setting::Word { default, .. } => default.as_str().into(),
            Setting::Group(members) => Value::Mapping(
                members.iter().map(|(key, member)| (key.as_str().into(), member.default_value())).collect(),
            ),
        }
    }

    /// The value in its plain form, if it is allowed. A group holds only the keys that were given.
    pub(crate) fn check(&self, path: &[String], value: &Value) -> Checked<Value> {
        let checked = match (self, value) {
            (Setting::Group(members), _) => {
                let known: Vec<_> = members.iter().map(|(key, _)| key.as_str()).collect();
                let given = entries(path, value, &known)?;
                let mut group = Mapping::new();
                for (key, member) in members {
                    if let Some(value) = given.get(key) {
                        group.insert(key.as_str().into(), member.check(&child(path, key), value)?);
                    }
                }
                Some(Value::Mapping(group))
            }
            (Setting::Switch(_), Value::Bool(_)) => Some(value.clone()),
            (Setting::Number { min, max, whole, .. }, _) => value
                .as_f64()
                .filter(|n| n.is_finite() && (*min..=*max).contains(n) && (!whole || n.fract() == 0.0))
                .map(|n| if *whole && value.is_f64() { (n as i64).into() } else { value.clone() }),
            (Setting::Word { choices, file, .. }, Value::String(_) | Value::Number(_)) => {
                let word = key_name(value);
                let fits = choices.is_empty()
                    || choices.contains(&word)
                    || (*file && word.contains(['.', '/', '\\']));
                fits.then(|| word.into())
            }
            (Setting::Among { choices, .. }, _) => choices.contains(value).then(|| value.clone()),
            _ => None,
        };
        checked.ok_or_else(|| {
            let mut problem = wrong_value(path, value, self.allowed());
            if let (Setting::Word { choices, .. }, Some(word)) = (self, value.as_str()) {
                problem.fault.hint = nearest(word, choices).as_deref().map(did_you_mean);
            }
            problem
        })
    }

    /// What a value must be, for a message.
    fn allowed(&self) -> Text {
        let among = |list: Vec<String>| {
            let list = list.join(", ");
            text!("un choix parmi {list}", "one of {list}")
        };
        match self {
            Setting::Switch(_) => text!("true ou false", "true or false"),
            Setting::Number { min, max, .. } if min == max => Text::same(min.to_string()),
            Setting::Number { min, max, whole, .. } => {
                let kind = if *whole {
                    text!("un nombre entier", "a whole number")
                } else {
                    text!("un nombre", "a number")
                };
                match (min.is_finite(), max.is_finite()) {
                    (true, true) => text!("{kind} entre {min} et {max}", "{kind} from {min} to {max}", kind),
                    (true, false) => text!("{kind} d'au moins {min}", "{kind} of at least {min}", kind),
                    (false, true) => text!("{kind} d'au plus {max}", "{kind} of at most {max}", kind),
                    (false, false) => kind,
                }
            }
            Setting::Word { choices, file, .. } => match (among(choices.clone()), choices.is_empty(), file) {
                (_, true, false) => text!("un texte", "a text"),
                (_, true, true) => text!("le chemin d'un fichier", "the path of a file"),
                (list, false, false) => list,
                (list, false, true) => {
                    text!("{list}, ou le chemin d'un fichier", "{list}, or the path of a file", list)
                }
            },
            Setting::Among { choices, .. } => among(choices.iter().map(key_name).collect()),
            Setting::Group(_) => text!("un groupe de clés", "a group of keys"),
        }
    }

    /// Each file that `value` names, with the path of its key.
    pub(crate) fn files(&self, path: &[String], value: &Value) -> Vec<(Vec<String>, String)> {
        match (self, value) {
            (Setting::Word { file: true, choices, .. }, Value::String(word))
                if !word.is_empty() && !choices.contains(word) =>
            {
                vec![(path.to_vec(), word.clone())]
            }
            (Setting::Group(members), _) if value.get("enabled") != Some(&Value::Bool(false)) => {
                let within = |(key, member): &(String, Setting)| {
                    Some(member.files(&child(path, key), value.get(key)?))
                };
                members.iter().filter_map(within).flatten().collect()
            }
            _ => Vec::new(),
        }
    }
}
