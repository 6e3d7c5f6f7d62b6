//! One declaration of a function gives its binding, its argument errors and its documentation.

use std::rc::Rc;

use mlua::{Function, Lua, Value};

use super::args::{Arg, Wrong};
use crate::explain::{Fault, Frame, Text};
use crate::state::Context;
use crate::text;

/// What a call counts for, in the watchdog's units of work. A function that may take longer counts the rest itself.
pub const THOROUGH_WORK: usize = 20;

#[derive(Clone, Debug)]
pub struct Param {
    pub name: String,
    /// In the Lua language server's notation. It ends in `?` when the argument is optional.
    pub kind: String,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    /// As a script writes it: `gfx.circle`.
    pub name: String,
    pub about: String,
    pub example: String,
    pub params: Vec<Param>,
    pub returns: String,
}

impl Declaration {
    /// `comment` describes the function, then gives its example after `Example:`.
    pub fn new(name: &str, comment: &str, params: Vec<Param>, returns: &str) -> Declaration {
        let (about, example) = comment.split_once("Example:").unwrap_or((comment, ""));
        let example: Vec<_> =
            example.trim_end().lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
        Declaration {
            name: name.to_owned(),
            about: about.split_whitespace().collect::<Vec<_>>().join(" "),
            example: example.join("\n").trim_start().to_owned(),
            params,
            returns: returns.to_owned(),
        }
    }

    /// Empty for a global.
    pub fn module(&self) -> &str {
        self.name.split_once(['.', ':']).map_or("", |(module, _)| module)
    }

    pub fn signature(&self) -> String {
        let show = |param: &Param| {
            if param.kind.ends_with('?') { format!("[{}]", param.name) } else { param.name.clone() }
        };
        format!("{}({})", self.name, self.params.iter().map(show).collect::<Vec<_>>().join(", "))
    }

    /// The fault for the argument at `index`, counted from 0.
    pub fn reject(&self, index: usize, wrong: Wrong) -> Fault {
        let function = &self.name;
        let position = index + 1;
        let Wrong { expected, got, hint, field } = wrong;
        let name = self.params.get(index).map_or("", |param| &param.name).to_owned() + &field;
        let signature = self.signature();
        Fault::new(text!(
            "{function} : l'argument {position}, {name}, doit être {expected}, et non {got}.",
            "{function}: argument {position}, {name}, must be {expected}, not {got}.",
            expected,
            got
        ))
        .hint(hint.unwrap_or_else(|| text!("On écrit : {signature}", "It is written: {signature}")))
    }
}

pub struct Native {
    pub declaration: Declaration,
    pub bind: fn(&Lua, Rc<Context>) -> mlua::Result<Function>,
}

/// Reads one call's arguments in order.
pub struct Reader<'a> {
    pub declaration: &'a Declaration,
    pub index: usize,
}

impl Reader<'_> {
    pub fn next<T: Arg>(&mut self, value: Value) -> Result<T, Fault> {
        self.index += 1;
        T::read(&value).map_err(|wrong| self.declaration.reject(self.index - 1, wrong))
    }
}

/// The calls in progress, innermost first.
pub fn frames(lua: &Lua) -> Vec<Frame> {
    let frame = |level| {
        lua.inspect_stack(level, |call| {
            let file = call.source().source?.strip_prefix('@')?.to_owned();
            Some(Frame { file, line: call.current_line()?, defined: call.source().line_defined.unwrap_or(0) })
        })
    };
    (0..64).map_while(frame).flatten().collect()
}

/// Gives a fault the script's line, and turns it into an error that Lua can carry.
pub fn raise(lua: &Lua, context: &Context, function: &str, fault: Fault) -> mlua::Error {
    let mut fault = context.scripts().locate(fault, &frames(lua));
    // A wrong argument of a function written in Lua is raised from another, but names its own.
    let named = fault.cause.en.split_once(": argument ").map_or(function, |(name, _)| name).to_owned();
    fault.spot =
        fault.spot.take().map(|spot| if spot.underline.is_none() { spot.underlining(&named) } else { spot });
    mlua::Error::external(fault)
}

pub fn to_fault(error: &mlua::Error) -> Fault {
    match error {
        mlua::Error::CallbackError { cause, .. } => to_fault(cause),
        mlua::Error::RuntimeError(message) | mlua::Error::MemoryError(message) => Text::same(message).into(),
        _ => error.downcast_ref::<Fault>().cloned().unwrap_or_else(|| Text::same(error.to_string()).into()),
    }
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Fault {
        to_fault(&error)
    }
}

/// Declares the functions of a module, as `pub fn all()`. In a body, the two names after `with`
/// are the Lua state and the [`Context`], and `?` raises a fault on the script's line.
/// `@Quick` is for a function of inner loops: see `vm/quick.rs`.
macro_rules! functions {
    (with $lua:ident, $context:ident; $(
        $(#[doc = $doc:literal])*
        $(@$quick:ident)? fn $($path:ident).+ ($($arg:ident: $kind:ty),* $(,)?) $(-> $returns:literal)? $body:block
    )*) => {
        pub fn all() -> Vec<$crate::api::declare::Native> {
            use $crate::api::{args::Arg, declare::*};
            vec![$({
                fn declaration() -> Declaration {
                    let params = vec![$(Param { name: stringify!($arg).into(), kind: <$kind as Arg>::kind() }),*];
                    let name = [$(stringify!($path)),+].join(".");
                    Declaration::new(&name, concat!($($doc, "\n"),*), params, concat!($($returns)?))
                }
                // Not every function has arguments, or needs the state and the context.
                #[allow(unused_variables)]
                #[inline(always)]
                fn run(
                    $lua: &mlua::Lua,
                    $context: &$crate::state::Context,
                    ($($arg,)*): ($($kind,)*),
                ) -> $crate::explain::Result<impl mlua::IntoLuaMulti $(+ $crate::vm::quick::$quick)? + use<>> {
                    $body
                }
                #[allow(unused_variables, unused_mut)]
                let bind = |lua: &mlua::Lua, context: std::rc::Rc<$crate::state::Context>| {
                    let declaration = declaration();
                    let own = context.clone();
                    let thorough = lua.create_function(move |lua, ($($arg,)*): ($(functions!(@value $arg),)*)| {
                        own.host.watchdog.count(THOROUGH_WORK);
                        own.host.watchdog.hasten();
                        let mut reader = Reader { declaration: &declaration, index: 0 };
                        let call = || run(lua, &own, ($(reader.next::<$kind>($arg)?,)*));
                        let result = call().map_err(|fault| raise(lua, &own, &declaration.name, fault));
                        if own.has_just_filled_frame() {
                            own.host.watchdog.sample_loops(frames(lua));
                        }
                        result
                    })?;
                    functions!(@bound [$($quick)?] lua, context, thorough, run, $($kind),*)
                };
                Native { declaration: declaration(), bind }
            }),*]
        }
    };
    (@bound [] $lua:ident, $context:ident, $thorough:ident, $($rest:tt)*) => { Ok($thorough) };
    (@bound [Quick] $lua:ident, $context:ident, $thorough:ident, $run:ident, $($kind:ty),*) => {{
        $crate::vm::quick::bind($lua, $thorough, move |lua, arguments| {
            let result = $run(lua, &$context, ($(<$kind>::peek(arguments.next())?,)*)).ok();
            // Only the thorough way can tell where the script is.
            result.filter(|_| !$context.has_just_filled_frame())
        })
    }};
    (@value $arg:ident) => { mlua::Value };
}

/// `loop` is a keyword of Rust's, and not of Lua's.
macro_rules! option_name {
    (r#loop) => {
        "loop"
    };
    ($field:ident) => {
        stringify!($field)
    };
}

/// Declares a table of options. Each is optional, and an unknown one is an error.
macro_rules! options {
    ($(struct $name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Default)]
        pub(super) struct $name { $($field: Option<$kind>),* }

        impl $crate::api::args::Arg for $name {
            fn kind() -> String {
                let fields = [$(format!("{}?: {}", option_name!($field), <$kind>::kind())),*];
                format!("{{ {} }}?", fields.join(", "))
            }

            fn read(value: &mlua::Value) -> std::result::Result<Self, $crate::api::args::Wrong> {
                let mut options = Self::default();
                $crate::api::args::each_option(value, &[$(option_name!($field)),*], |name, value| {
                    $(if name == option_name!($field) { options.$field = Some(<$kind>::read(value)?); })*
                    Ok(())
                })?;
                Ok(options)
            }

            #[inline(always)]
            fn peek(slot: $crate::vm::quick::Slot) -> Option<Self> {
                let mut options = Self::default();
                slot.each_option(|name, value| {
                    match name {
                        $(option_name!($field) => options.$field = Some(<$kind>::peek(value)?),)*
                        _ => return None,
                    }
                    Some(())
                })?;
                Some(options)
            }
        }
    )*};
}

/// Lets an enum be given as one of a few words.
macro_rules! words {
    ($kind:ty { $($word:literal => $value:expr),* $(,)? }) => {
        impl $crate::api::args::Arg for $kind {
            fn kind() -> String {
                [$(concat!('"', $word, '"')),*].join("|")
            }

            fn read(value: &mlua::Value) -> std::result::Result<Self, $crate::api::args::Wrong> {
                $crate::api::args::word(value, &[$(($word, $value)),*])
            }

            fn peek(slot: $crate::vm::quick::Slot) -> Option<Self> {
                slot.text(|typed| [$(($word, $value)),*].into_iter().find_map(|(word, meaning)| (word == typed).then_some(meaning)))
            }
        }
    };
}
