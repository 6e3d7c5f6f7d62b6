//! `sys`: what the kernel and `scripts/engine/` need from Rust. Scripts never see it.

use mlua::{LuaString, Value};

use super::args::Words;
use super::{annotated, files};
use crate::explain::{Fault, Frame, Origin, Script, hint_among, nearest};
use crate::project::{Area, Place, builtin, decode, tidy};
use crate::render::{self, View};
use crate::runtime::STEP;

functions! {
    with lua, context;

    // Scripts. Returns the source (or nothing), the name that messages give it, and whether one such is shipped.
    fn sys.script(path: String) {
        let of_engine = path.starts_with("engine/");
        let file = if of_engine {
            context.sources.read_at(&Place::new(Area::BuiltIn, format!("scripts/{}", tidy(&path)?)))?
        } else {
            context.sources.find(Area::Game, &path)?
        };
        let Some(file) = file else { return Ok((None, None, false)) };
        let origin = if of_engine { Origin::Engine } else if file.built_in { Origin::BuiltIn } else { Origin::User };
        let source = decode(&file.bytes);
        context.scripts.borrow_mut().insert(file.name.clone(), Script { source: source.as_str().into(), origin });
        Ok((Some(source), Some(file.name), builtin::read(&format!("scripts/{path}")).is_some()))
    }
    fn sys.missing_script(path: String) { Err::<(), _>(context.sources.missing(Area::Game, &path)) }
    fn sys.parse_file(kind: String, path: String) { files::parse(lua, context, &kind, &path) }

    // Functions declared in Lua: those of a module by name, each with its number for `sys.check`.
    fn sys.annotated(module: String) {
        let functions = annotated::all().iter().enumerate().filter(|(_, function)| function.module == module);
        Ok(lua.create_table_from(functions.map(|(index, function)| (function.declaration.name.as_str(), index)))?)
    }
    fn sys.check(index: i64, a: Value, b: Value, c: Value, d: Value, e: Value, f: Value) {
        annotated::check(index as usize, &[a, b, c, d, e, f])
    }

    // Errors.
    fn sys.fail(cause: Words, hint: Option<Words>, file: Option<String>, line: Option<i64>) {
        Err::<(), _>(placed(context, Fault::new(cause.both()).hint(hint.map(|hint| hint.both())), file, line))
    }
    fn sys.warn(cause: Words, file: Option<String>, line: Option<i64>) {
        context.warn(placed(context, Fault::new(cause.both()), file, line));
        Ok(())
    }
    // A fault raised from Rust, as the string that a script's `pcall` gets.
    fn sys.message(error: Value) {
        Ok(match &error {
            Value::Error(error) => Value::String(lua.create_string(context.remember(to_fault(error)))?),
            _ => error,
        })
    }
    // A caught message without the place in the script, to show to a player.
    fn sys.summary(message: String) { Ok(context.summary(&message)) }
    fn sys.nearest(typed: String, known: Vec<String>) { Ok(nearest(&typed, known)) }
    fn sys.hint_among(typed: String, known: Vec<String>) { Ok(hint_among(&typed, &known).get(context.lang()).to_owned()) }

    // Time and chance.
    fn sys.now() { Ok(if context.is_rehearsal() { 0.0 } else { context.steps.get() as f64 * STEP }) }
    fn sys.unique() { Ok(context.unique.replace(context.unique.get() + 1)) }
    fn sys.enter_random(seed: i64, silent: bool) {
        context.random.borrow_mut().enter(seed as u64, silent);
        Ok(())
    }
    fn sys.leave_random() { Ok(context.random.borrow_mut().leave() as i64) }
    fn sys.silent() { Ok(context.random.borrow().is_silent()) }

    // The console, and `io`.
    fn sys.write(bytes: LuaString) {
        context.print(&bytes.as_bytes());
        Ok(())
    }
    fn sys.read_file(path: String, binary: bool) {
        let bytes = context.read_for_io(&path)?;
        Ok(if binary { lua.create_string(&bytes) } else { lua.create_string(decode(&bytes)) }?)
    }
    // With no position, at the end. Returns the position after what was written.
    fn sys.write_file(path: String, position: Option<i64>, bytes: LuaString) {
        if context.random.borrow().is_silent() {
            return Ok(0);
        }
        context.drafts.borrow_mut().write(&context.sources, &path, position.map(|at| at as usize), &bytes.as_bytes())
    }
    fn sys.empty_file(path: String) {
        if context.random.borrow().is_silent() { Ok(()) } else { context.drafts.borrow_mut().empty(&path) }
    }
    fn sys.flush_files() { context.flush_drafts() }

    // Drawing.
    fn sys.start_frame() { context.draw(render::Canvas::start) }
    fn sys.enter_view(x: f32, y: f32, scale: f32) { context.draw(|canvas| canvas.enter(View { scale, x, y }, None)) }
    fn sys.enter_clip(x: f32, y: f32, width: f32, height: f32) {
        context.draw(|canvas| canvas.enter(View::SAME, Some(render::Area::new(x, y, width, height))))
    }
    fn sys.leave_view() {
        context.canvas.borrow_mut().leave();
        Ok(())
    }
    fn sys.drawn() { Ok(context.canvas.borrow().frame.commands.len()) }
    fn sys.sink(position: i64) { context.draw(|canvas| canvas.sink(position as usize)) }
}

fn placed(context: &crate::runtime::Context, fault: Fault, file: Option<String>, line: Option<i64>) -> Fault {
    match file {
        Some(file) => {
            fault.at(context.scripts.borrow().spot(&Frame { file, line: line.unwrap_or(0) as usize }))
        }
        None => fault,
    }
}
