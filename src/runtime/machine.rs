//! One Lua state, and the calls into its kernel (`kernel/`, written in Lua).

use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Table, Value};

use super::report::{self, Report};
use super::{Context, Event, Row};
use crate::api;
use crate::explain::{Fault, Result, limits};
use crate::vm::{Collector, Numbering, Overrun, Vm};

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
    vm: Vm,
    kernel: Table,
    pub context: Rc<Context>,
}

impl Machine {
    pub fn new(context: Rc<Context>, seed: u64) -> Result<Machine> {
        let vm = Vm::new(context.host.watchdog.clone())?;
        let lua = vm.lua();
        api::install(lua, &context)?;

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
            let module: Table = vm.run_kernel_file(&format!("=kernel.{name}"), source)?;
            modules.set(format!("kernel.{name}"), module)?;
        }
        vm.set_collector(Collector::Generational)?;
        vm.set_numbering(Numbering::of_step(0));
        Ok(Machine { kernel: modules.get("kernel.main")?, vm, context })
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
        let toggled = self.vm.lua().create_table_from(toggled.iter().map(|path| (path.as_str(), true))).ok();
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
    ) -> (mlua::Result<T>, Option<Overrun>) {
        let megabytes = usize::try_from(self.context.launch.limits.megabytes).unwrap_or(usize::MAX);
        let limit = megabytes.saturating_mul(share << 20).min(isize::MAX as usize / 2);
        self.vm.guard(limit, true, || self.kernel.get::<Function>(name)?.call(args))
    }

    pub fn memory(&self) -> usize {
        self.vm.lua().used_memory()
    }

    /// The check of an undeclared script's config, for the kernel to call once the file has run.
    fn configure(&self) -> Option<Function> {
        let context = self.context.clone();
        self.vm
            .lua()
            .create_function(move |_, ()| context.configure_undeclared().map_err(mlua::Error::external))
            .ok()
    }

    /// This step's events, each as the name of its callback and its arguments.
    fn events(&self) -> mlua::Result<Table> {
        let (input, list) = (self.context.input.borrow(), self.vm.lua().create_table()?);
        let (x, y) = input.mouse;
        for event in &input.events {
            let call = match event {
                Event::KeyDown(key) => ("key_pressed", key.name.as_str()).into_lua_multi(self.vm.lua()),
                Event::KeyRepeat(key) => ("key_repeated", key.name.as_str()).into_lua_multi(self.vm.lua()),
                Event::KeyUp(key) => ("key_released", key.name.as_str()).into_lua_multi(self.vm.lua()),
                Event::Text(text) => ("text_typed", text.as_str()).into_lua_multi(self.vm.lua()),
                Event::MouseDown(button) => {
                    ("mouse_pressed", x, y, button.name()).into_lua_multi(self.vm.lua())
                }
                Event::MouseUp(button) => {
                    ("mouse_released", x, y, button.name()).into_lua_multi(self.vm.lua())
                }
                Event::Wheel(dx, dy) => ("wheel_moved", *dx, *dy).into_lua_multi(self.vm.lua()),
                Event::Close => "quit_requested".into_lua_multi(self.vm.lua()),
                Event::MouseMove(..)
                | Event::Answer(_)
                | Event::Evaluate(_)
                | Event::Run(_)
                | Event::Refresh => continue,
            };
            list.raw_push(self.vm.lua().create_sequence_from(call?)?)?;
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
            (_, report, Some(overrun)) => Halt::Failed(report::overrun(
                &self.context,
                &overrun,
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
