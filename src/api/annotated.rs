//! Reads the declarations of the functions that are written in Lua, from their LuaLS comments.
//!
//! A function in `scripts/engine/` is public when its comment has an `Example:`.

use std::sync::LazyLock;

use mlua::{Function, Table, Value};

use super::args::{Arg, Words, Wrong, each_option, word};
use super::declare::{Declaration, Param};
use crate::explain::{Fault, Frame, Result, names};
use crate::project::builtin;
use crate::render::Color;

pub struct Annotated {
    /// What `require` calls its file.
    pub module: String,
    pub line: usize,
    pub declaration: Declaration,
}

#[derive(Default)]
struct Catalogue {
    functions: Vec<Annotated>,
    classes: Vec<Class>,
}

#[derive(Clone)]
struct Class {
    name: String,
    parent: String,
    /// Includes the inherited fields, once all files are read.
    fields: Vec<Param>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue::default();
    for folder in ["engine", "engine/ui"] {
        let mut files = builtin::list(&format!("scripts/{folder}"));
        files.sort();
        for file in files {
            let source = builtin::read(&format!("scripts/{folder}/{file}")).unwrap_or_default();
            let module = format!("{folder}/{}", file.trim_end_matches(".lua")).replace('/', ".");
            catalogue.scan(&module, str::from_utf8(source).unwrap_or_default());
        }
    }
    let declared = catalogue.classes.clone();
    let parent = |class: &Class| declared.iter().find(|other| other.name == class.parent);
    for class in &mut catalogue.classes {
        let ancestors = std::iter::successors(parent(class), |ancestor| parent(ancestor));
        class.fields.extend(ancestors.flat_map(|ancestor| ancestor.fields.clone()));
    }
    catalogue
});

pub fn all() -> &'static [Annotated] {
    &CATALOGUE.functions
}

/// The fields of a class of options, given the type of an argument.
pub fn options(kind: &str) -> Option<&'static [Param]> {
    let name = kind.trim_end_matches('?');
    let class = CATALOGUE.classes.iter().find(|class| class.name == name && name.ends_with("Options"));
    class.map(|class| class.fields.as_slice())
}

/// Reads `name? type # remark`.
fn param(annotation: &str) -> Param {
    let (name, kind) =
        annotation.split(" # ").next().and_then(|typed| typed.split_once(' ')).unwrap_or((annotation, "any"));
    match name.strip_suffix('?') {
        Some(name) => Param { name: name.to_owned(), kind: format!("{}?", kind.trim()) },
        None => Param { name: name.to_owned(), kind: kind.trim().to_owned() },
    }
}

/// The comment above a function, as far as it has been read.
#[derive(Default)]
struct Comment<'a> {
    text: String,
    params: Vec<Param>,
    returns: Vec<&'a str>,
}

impl Catalogue {
    fn scan(&mut self, module: &str, source: &str) {
        let mut comment = Comment::default();
        for (line, number) in source.lines().zip(1..) {
            if let Some(class) = line.strip_prefix("---@class ") {
                let (name, parent) = class.split_once(": ").unwrap_or((class, ""));
                self.classes.push(Class {
                    name: name.to_owned(),
                    parent: parent.to_owned(),
                    fields: Vec::new(),
                });
            } else if let Some(field) = line.strip_prefix("---@field ")
                && let Some(class) = self.classes.last_mut()
            {
                class.fields.push(param(field));
            } else if let Some(annotation) = line.strip_prefix("---@param ") {
                comment.params.push(param(annotation));
            } else if let Some(annotation) = line.strip_prefix("---@return ") {
                comment.returns.push(annotation.split(" # ").next().unwrap_or(annotation));
            } else if let Some(text) = line.strip_prefix("---") {
                if !text.starts_with('@') {
                    comment.text += text;
                    comment.text += "\n";
                }
            } else {
                let Comment { text, params, returns } = std::mem::take(&mut comment);
                let heading = line.strip_prefix("function ").and_then(|rest| rest.split_once('('));
                if let Some((name, _)) = heading
                    && text.contains("Example:")
                {
                    let declaration = Declaration::new(name, &text, params, &returns.join(", "));
                    self.functions.push(Annotated { module: module.to_owned(), line: number, declaration });
                }
            }
        }
    }
}

fn check_value(kind: &str, value: &Value) -> std::result::Result<(), Wrong> {
    if kind.ends_with('?') && value.is_nil() {
        return Ok(());
    }
    if let Some(fields) = options(kind) {
        if value.is_nil() {
            return Table::read(value).map(drop);
        }
        let names: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
        let kind_of =
            |name: &str| fields.iter().find(|field| field.name == name).map_or("any", |field| &field.kind);
        return each_option(value, &names, |name, value| check_value(kind_of(name), value));
    }
    match kind.trim_end_matches('?') {
        "number" => f64::read(value).map(drop),
        "integer" => i64::read(value).map(drop),
        "boolean" => bool::read(value).map(drop),
        "string" => mlua::LuaString::read(value).map(drop),
        "Text" => Words::read(value).map(drop),
        "Color" => Color::read(value).map(drop),
        kind if kind.starts_with("fun") => Function::read(value).map(drop),
        words if words.starts_with('"') && words.split('|').all(|word| word.starts_with('"')) => {
            word(value, &words.split('|').map(|word| (word.trim_matches('"'), ())).collect::<Vec<_>>())
        }
        kind if kind == "any" || kind.contains('|') => Ok(()),
        _ => Table::read(value).map(drop),
    }
}

/// What is wrong with the arguments of a call that failed, given a way to read them. A method's arguments are only
/// checked here, once it has failed.
pub fn wrong_argument(call: &Frame, argument: impl Fn(&str) -> Value) -> Option<Fault> {
    let file = call.file.trim_end_matches(".lua").replace(['/', '\\'], ".");
    let index = all().iter().position(|one| one.line == call.defined && file.ends_with(&one.module))?;
    let Declaration { name, params, .. } = &all()[index].declaration;
    if let Some((_, method)) = name.split_once(':').filter(|_| !argument("self").is_table()) {
        return Some(names::needs_colon("…", method));
    }
    check(index, &params.iter().map(|param| argument(&param.name)).collect::<Vec<_>>()).err()
}

/// Checks the arguments of a call to `all()[index]`, given as a list.
pub fn check(index: usize, values: &[Value]) -> Result<()> {
    let Some(Annotated { declaration, .. }) = all().get(index) else { return Ok(()) };
    for (position, (param, value)) in declaration.params.iter().zip(values).enumerate() {
        check_value(&param.kind, value).map_err(|wrong| declaration.reject(position, wrong))?;
    }
    Ok(())
}
