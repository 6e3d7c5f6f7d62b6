//! Reads what `kernel/report.lua` says of an error.

use mlua::Table;

use super::Context;
use crate::explain::{Fault, Frame, Trace};

pub fn explain(context: &Context, report: &Table) -> mlua::Result<Fault> {
    let lossy = |string: mlua::LuaString| string.to_string_lossy();
    let frame = |frame: Table| Ok(Frame { file: lossy(frame.get("file")?), line: frame.get("line")? });
    let trace = Trace {
        message: lossy(report.get("message")?),
        frames: report.get::<Vec<Table>>("frames")?.into_iter().map(frame).collect::<mlua::Result<_>>()?,
        names: report.get::<Vec<mlua::LuaString>>("names")?.into_iter().map(lossy).collect(),
    };
    let scripts = context.scripts.borrow();
    Ok(match context.recall(&trace.message) {
        Some(fault) => scripts.locate(fault, &trace.frames),
        None => scripts.explain(&trace),
    })
}
