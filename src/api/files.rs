//! `files`: reading the project.

use mlua::{Lua, Value};

use super::data::{from_lua, to_lua};
use super::paths;
use crate::explain::Result;
use crate::project::{Area, Place, level, store, tidy, yaml};
use crate::state::Context;

/// A file in the form that `files.<kind>` returns.
pub fn parse(lua: &Lua, context: &Context, kind: &str, path: &str) -> Result<Value> {
    if kind == "tiled" {
        return Ok(to_lua(lua, &*context.tiled_map(path)?)?);
    }
    let file = context.sources.read(Area::Project, path)?.decoded();
    context.count_file(file.text.len());
    Ok(match kind {
        "lines" => Value::Table(lua.create_sequence_from(file.text.lines())?),
        "level" => to_lua(lua, &level::read(&file)?)?,
        _ => to_lua(lua, &yaml::parse(&file)?)?,
    })
}

/// Tells `kernel/follow.lua` that a file was read, maybe as a value of some kind.
pub fn note_reading(lua: &Lua, path: &str, parsed: Option<(&Value, &str)>) -> Result<()> {
    let (value, kind) = parsed.unzip();
    let path = tidy(path).unwrap_or_else(|_| path.to_owned());
    Ok(lua.globals().get::<mlua::Function>("note_reading")?.call((path, value, kind))?)
}

/// [`parse`], for a table that must follow its file when it is saved.
pub fn follow(lua: &Lua, context: &Context, kind: &str, path: &str) -> Result<Value> {
    paths::using(lua, context, path, |path| {
        let value = parse(lua, context, kind, path)?;
        note_reading(lua, path, Some((&value, kind)))?;
        Ok(value)
    })
}

functions! {
    with lua, context;

    /// The text of a file of the project.
    /// Example: local source = files.read("levels/facile.yaml")
    fn files.read(path: String) -> "string" {
        paths::using(lua, context, &path, |path| {
            let text = context.sources.read(Area::Project, path)?.decoded().text;
            context.count_file(text.len());
            note_reading(lua, path, None)?;
            Ok(text)
        })
    }

    /// The list of a file's lines. The list changes when the file is saved.
    /// Example: local lines = files.lines("levels/facile.yaml")
    fn files.lines(path: String) -> "string[]" {
        follow(lua, context, "lines", &path)
    }

    /// What a YAML file holds. A table changes when the file is saved.
    /// Example: print(files.yaml("levels/facile.yaml").name.en) --> Easy
    fn files.yaml(path: String) -> "any" {
        follow(lua, context, "yaml", &path)
    }

    /// A level file, checked against the level format.
    /// Example: print(files.level("levels/facile.yaml").size.width) --> 800
    fn files.level(path: String) -> "Level" {
        follow(lua, context, "level", &path)
    }

    /// Writes `levels/NAME.yaml` in the project, replacing any such file, and returns that path.
    /// Example: files.save_level("empty", { obstacles = {} })
    fn files.save_level(name: String, level: mlua::Table) -> "string" {
        store::check_name(&name)?;
        let level = level::check(&from_lua(&Value::Table(level), "level")?).map_err(|problem| problem.fault)?;
        let place = Place::new(Area::Project, format!("levels/{name}.yaml"));
        context.write_in_project(&place, level::write(&level).as_bytes())?;
        Ok(place.path)
    }

    /// Deletes the project's `levels/NAME.yaml`, if there is one.
    /// Example:
    /// files.save_level("draft", { obstacles = {} })
    /// files.delete_level("draft")
    fn files.delete_level(name: String) {
        store::check_name(&name)?;
        context.remove_from_project(&Place::new(Area::Project, format!("levels/{name}.yaml")))
    }

    /// Whether the project, or the engine, has this file.
    /// Example: print(files.exists("levels/facile.yaml")) --> true
    fn files.exists(path: String) -> "boolean" {
        Ok(paths::using(lua, context, &path, |path| context.sources.find(Area::Project, path))?.is_some())
    }

    /// The names of the files in a folder, in order, the built-in ones among them.
    /// Example: print(files.list("levels")[1]) --> difficile.yaml
    fn files.list(folder: Option<String>) -> "string[]" {
        paths::list(lua, context, &folder.unwrap_or_default())
    }
}
