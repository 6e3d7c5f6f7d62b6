//! One Lua state, and the calls into its kernel (`kernel/`, written in Lua).

use std::rc::Rc;

use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table, Value};

use super::{Context, Event, report};
use crate::api;
use crate::explain::{Fault, Result};

const KERNEL: [(&str, &str); 10] = [
    ("threads", include_str!("kernel/threads.lua")),
    ("sandbox", include_str!("kernel/sandbox.lua")),
    ("loader", include_str!("kernel/loader.lua")),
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
        Ok(Machine { kernel: modules.get("kernel.main")?, lua, context })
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
        self.kernel.get::<Function>(question).and_then(|ask| ask.call(())).unwrap_or(false)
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
                Event::MouseMove(..) | Event::Answer(_) | Event::Refresh => continue,
            };
            list.raw_push(self.lua.create_sequence_from(call?)?)?;
        }
        Ok(list)
    }

    fn call(&self, name: &str, args: impl IntoLuaMulti) -> Halt {
        let depth = if name == "reload" { self.context.random.borrow().depth() } else { 0 };
        let result =
            self.kernel.get::<Function>(name).and_then(|function| function.call::<(String, Value)>(args));
        let halt = match &result {
            Ok((halt, detail)) => match (halt.as_str(), detail) {
                ("ask", _) => return Halt::Asking,
                ("quit", code) => Halt::Quit(code.as_integer().map_or(0, |code| code as u8)),
                ("restart", _) => Halt::Restart,
                ("failed", Value::Table(report)) => {
                    Halt::Failed(report::explain(&self.context, report).unwrap_or_else(|error| error.into()))
                }
                _ => Halt::Done,
            },
            Err(error) => Halt::Failed(api::to_fault(error)),
        };
        self.context.random.borrow_mut().unwind(depth);
        halt
    }
}
