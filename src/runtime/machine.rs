//! One Lua state, and the calls into its kernel (`kernel/`, written in Lua).

use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table, Value};

use super::alarm::Evidence;
use super::report::{self, Report};
use super::{Context, Event, Row, guards};
use crate::api;
use crate::explain::{Fault, Result, limits};

const KERNEL: [(&str, &str); 11] = [
    ("threads", include_str!("kernel/threads.lua")),
    ("sandbox", include_str!("kernel/sandbox.lua")),
    ("loader", include_str!("kernel/loader.lua")),
    ("inspect", include_str!("kernel/inspect.lua")),
    ("snapshot", include_str!("kernel/snapshot.lua")),
    ("pairing", include_str!("kernel/pairing.lua")),
    ("merge", include_str!("kernel/merge.lua")),
    ("follow", include_str!("kernel/follow.lua")),
    ("reload", include_str!("kernel/reload.lua")),
    ("report", include_str!("kernel/report.lua")),
    ("main", include_str!("kernel/main.lua")),
];

/// How a call into the kernel ended.
#[derive(Debug)]
pub enum Halt {
    Done,
    /// Suspended until [`Machine::answer`].
    Asking,
    Quit(u8),
    /// A reload that can only be done by starting over.
    Restart,
    Failed(Fault),
}

pub struct Machine {
    lua: Lua,
    main: *mut mlua::ffi::lua_State,
    kernel: Table,
    pub context: Rc<Context>,
}

impl Machine {
    pub fn new(context: Rc<Context>, seed: u64) -> Result<Machine> {
        let libraries = StdLib::COROUTINE
            | StdLib::TABLE
            | StdLib::STRING
            | StdLib::UTF8
            | StdLib::MATH
            | StdLib::OS
            | StdLib::DEBUG;
        // SAFETY: `debug` stays in the kernel. Scripts get their own globals, from `sandbox.lua`.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::default()) };
        guards::install(&lua)?;
        api::install(&lua, &context)?;

        let launch = &context.launch;
        let facts = lua.create_table()?;
        facts.set("script", launch.script.as_str())?;
        facts.set("args", launch.args.clone())?;
        facts.set("lang", launch.lang.code())?;
        facts.set("console", launch.console)?;
        facts.set("started", launch.started)?;
        facts.set("utc_offset", launch.utc_offset)?;
        facts.set("seed", seed as i64)?;
        lua.globals().set("launch", facts)?;

        let modules = lua.create_table()?;
        let require: Function =
            lua.load("local modules = ... return function(name) return modules[name] end").call(&modules)?;
        lua.globals().set("require", require)?;
        for (name, source) in KERNEL {
            let module: Table = lua.load(source).set_name(format!("=kernel.{name}")).call(())?;
            modules.set(format!("kernel.{name}"), module)?;
        }
        Ok(Machine { main: lua.current_thread().state(), kernel: modules.get("kernel.main")?, lua, context })
    }

    /// Runs the main file, then `init`.
    pub fn start(&self) -> Halt {
        let halt = self.call("start", self.configure());
        let waiting = matches!(halt, Halt::Done | Halt::Asking) && !self.is("started");
        match waiting.then(|| self.context.configure_undeclared()) {
            Some(Err(fault)) => Halt::Failed(fault),
            _ => halt,
        }
    }

    pub fn step(&self) -> Halt {
        match self.events() {
            Ok(events) => self.call("step", events),
            Err(error) => Halt::Failed(error.into()),
        }
    }

    pub fn answer(&self, line: Option<&str>) -> Halt {
        self.call("answer", line)
    }

    /// Loads the files again and merges them into the running game.
    pub fn reload(&self, changed: Vec<String>, answers: Vec<String>) -> Halt {
        self.call("reload", (changed, answers, self.configure()))
    }

    /// Tells the game that it was reloaded.
    pub fn reloaded(&self) -> Halt {
        self.call("reloaded", ())
    }

    /// Asks the kernel one of its yes-or-no questions.
    pub fn is(&self, question: &str) -> bool {
        self.ask(question, ()).unwrap_or(false)
    }

    pub fn evaluate(&self, code: &str) -> Halt {
        self.call("evaluate", code)
    }

    pub fn run(&self, code: &str) -> Halt {
        self.call("run", code)
    }

    pub fn variables(&self, toggled: &[String]) -> Vec<Row> {
        let row = |row: Table| {
            let text = |key| row.get::<mlua::LuaString>(key).map(|text| text.to_string_lossy()).ok();
            let (depth, open) = (row.get("depth").ok()?, row.get("open").ok()?);
            Some(Row { path: text("path")?, name: text("name")?, shown: text("shown")?, depth, open })
        };
        let toggled = self.lua.create_table_from(toggled.iter().map(|path| (path.as_str(), true))).ok();
        self.ask::<Vec<Table>>("tree", toggled).unwrap_or_default().into_iter().filter_map(row).collect()
    }

    fn ask<T: FromLuaMulti>(&self, name: &str, args: impl IntoLuaMulti) -> mlua::Result<T> {
        self.guarded(2, name, args).0
    }

    /// Calls the kernel under the alarm, and with `share` times the memory limit. Outside such a call there is none.
    fn guarded<T: FromLuaMulti>(
        &self,
        share: usize,
        name: &str,
        args: impl IntoLuaMulti,
    ) -> (mlua::Result<T>, Option<Evidence>) {
        let megabytes = usize::try_from(self.context.launch.limits.megabytes).unwrap_or(usize::MAX);
        let limit = megabytes.saturating_mul(share << 20).min(isize::MAX as usize / 2);
        self.context.host.alarm.guard(self.main, limit, || {
            let function = self.kernel.get::<Function>(name)?;
            self.lua.set_memory_limit(limit)?;
            let result = function.call(args);
            self.lua.set_memory_limit(0).and(result)
        })
    }

    pub fn memory(&self) -> usize {
        self.lua.used_memory()
    }

    /// The check of an undeclared script's config, for the kernel to call once the file has run.
    fn configure(&self) -> Option<Function> {
        let context = self.context.clone();
        self.lua
            .create_function(move |_, ()| context.configure_undeclared().map_err(mlua::Error::external))
            .ok()
    }

    /// This step's events, each as the name of its callback and its arguments.
    fn events(&self) -> mlua::Result<Table> {
        let (input, list) = (self.context.input.borrow(), self.lua.create_table()?);
        let (x, y) = input.mouse;
        for event in &input.events {
            let call = match event {
                Event::KeyDown(key) => ("key_pressed", key.name.as_str()).into_lua_multi(&self.lua),
                Event::KeyRepeat(key) => ("key_repeated", key.name.as_str()).into_lua_multi(&self.lua),
                Event::KeyUp(key) => ("key_released", key.name.as_str()).into_lua_multi(&self.lua),
                Event::Text(text) => ("text_typed", text.as_str()).into_lua_multi(&self.lua),
                Event::MouseDown(button) => ("mouse_pressed", x, y, button.name()).into_lua_multi(&self.lua),
                Event::MouseUp(button) => ("mouse_released", x, y, button.name()).into_lua_multi(&self.lua),
                Event::Wheel(dx, dy) => ("wheel_moved", *dx, *dy).into_lua_multi(&self.lua),
                Event::Close => "quit_requested".into_lua_multi(&self.lua),
                Event::MouseMove(..)
                | Event::Answer(_)
                | Event::Evaluate(_)
                | Event::Run(_)
                | Event::Refresh => continue,
            };
            list.raw_push(self.lua.create_sequence_from(call?)?)?;
        }
        Ok(list)
    }

    fn call(&self, name: &str, args: impl IntoLuaMulti) -> Halt {
        // These come between two steps, or within one that waits for an answer. A reload holds the game twice.
        let is_aside = ["reload", "evaluate"].contains(&name);
        let depth = if is_aside { self.context.random.borrow().depth() } else { 0 };
        let (result, overrun) = self.guarded::<(String, Value)>(1 + usize::from(is_aside), name, args);
        let report = result.as_ref().ok().and_then(|(_, detail)| Report::read(detail.as_table()?).ok());
        let halt = match (result, report, overrun) {
            (_, report, Some(evidence)) => Halt::Failed(report::overrun(
                &self.context,
                &evidence,
                report.as_ref().map_or(&[], Report::frames),
            )),
            (_, Some(report), _) => Halt::Failed(report.explain(&self.context)),
            (Err(mlua::Error::MemoryError(_)), ..) => {
                Halt::Failed(limits::too_much_memory(self.context.launch.limits.megabytes))
            }
            (Err(error), ..) => Halt::Failed(error.into()),
            (Ok((halt, detail)), ..) => match halt.as_str() {
                "ask" => return Halt::Asking,
                "quit" => Halt::Quit(detail.as_integer().map_or(0, |code| code as u8)),
                "restart" => Halt::Restart,
                _ => Halt::Done,
            },
        };
        self.context.random.borrow_mut().unwind(depth);
        halt
    }
}
