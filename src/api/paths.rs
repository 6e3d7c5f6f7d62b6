//! A path that a variant's script gives is looked up in that variant's own folder first.
//!
//! The script that counts is the innermost one on the stack that is not the engine's. So it makes no difference
//! whether it is loading or in a hook, and the game's own code never gets a variant's file by accident.

use std::rc::Rc;

use mlua::Lua;

use crate::explain::{Fault, Frame, Result};
use crate::project::{Area, tidy};
use crate::state::Context;

/// How many calls of the engine's own Lua may lie between a script and Rust.
const DEEPEST: usize = 32;

/// The innermost call of a script that is not the engine's.
pub fn caller(lua: &Lua, context: &Context) -> Option<Frame> {
    let scripts = context.scripts();
    let frame = |level| {
        lua.inspect_stack(level, |call| {
            let source = call.source().source?;
            let file = source.strip_prefix('@').filter(|file| !scripts.is_of_engine(file))?;
            Some(Frame::new(file, call.current_line().unwrap_or(0)))
        })
    };
    (1..DEEPEST).map_while(frame).flatten().next()
}

/// The folder of the variant whose script is calling, if it has one.
pub fn own_folder(lua: &Lua, context: &Context) -> Option<Rc<str>> {
    let scripts = context.scripts();
    scripts.folders().next()?;
    scripts.folder_of(&caller(lua, context)?.file)
}

/// The path of the calling variant's own file of that name, if it has one.
pub fn own(lua: &Lua, context: &Context, path: &str) -> Option<String> {
    let folders = context.folders_with(path)?;
    let folder = own_folder(lua, context).filter(|folder| folders.contains(folder))?;
    Some(format!("{folder}/{}", tidy(path).ok()?))
}

/// Calls `work` with the path that is meant.
pub fn using<T>(lua: &Lua, context: &Context, path: &str, work: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    if let Some(own) = own(lua, context, path) {
        return work(&own);
    }
    work(path).map_err(|fault| match (own_folder(lua, context), tidy(path)) {
        // A variant's author most likely meant a file of their own, so the guess is made among those.
        (Some(folder), Ok(tidy))
            if fault == context.sources.missing(Area::Project, path) && fault.hint.is_none() =>
        {
            context.sources.missing(Area::Project, &format!("{folder}/{tidy}"))
        }
        _ => fault,
    })
}

/// A function's quick attempt cannot look at the stack to know who is calling. So it gives up on a path that some
/// variant has, and the call is made again.
#[inline(always)]
pub fn require_shared(context: &Context, path: &str) -> Result<()> {
    match context.folders_with(path) {
        None => Ok(()),
        Some(_) => Err(Fault::new(Default::default())),
    }
}

/// The files of a folder of the project, and of the calling variant's folder of that name.
pub fn list(lua: &Lua, context: &Context, folder: &str) -> Result<Vec<String>> {
    let mut names = context.sources.list(Area::Project, folder)?;
    if let Some(own) = own_folder(lua, context) {
        names.extend(context.sources.list(Area::Project, &format!("{own}/{folder}"))?);
        names.sort();
        names.dedup();
    }
    Ok(names)
}

/// The path that `io` reads. What the game has written comes before a variant's file, as before the project's.
pub fn for_io(lua: &Lua, context: &Context, path: String) -> String {
    let is_unwritten = |_: &String| matches!(context.sources.find(Area::Data, &path), Ok(None));
    own(lua, context, &path).filter(is_unwritten).unwrap_or(path)
}
