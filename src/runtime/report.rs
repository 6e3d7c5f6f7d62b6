//! Turns what `kernel/report.lua` knows of an error into a fault on a line that the user wrote.

use mlua::{Function, LuaString, Table};

use crate::explain::{CallSite, Fault, Frame, Scripts, Text, ValueInfo, limits, syntax};
use crate::state::Context;
use crate::text;
use crate::vm::{Evidence, Overrun, Verdict};

/// How many of the user's calls are searched for a dot that should be a colon, or for the source of a nil.
const CALLS_SEARCHED: usize = 3;

/// What Lua knew when it failed.
pub struct Report {
    message: String,
    /// Innermost first.
    frames: Vec<Frame>,
    table: Table,
}

impl Report {
    pub fn read(table: &Table) -> mlua::Result<Report> {
        let frame = |frame: Table| {
            let file = frame.get::<LuaString>("file")?.to_string_lossy();
            Ok(Frame { file, line: frame.get("line")?, defined: frame.get("defined")? })
        };
        Ok(Report {
            message: table.get::<LuaString>("message")?.to_string_lossy(),
            frames: table.get::<Vec<Table>>("frames")?.into_iter().map(frame).collect::<mlua::Result<_>>()?,
            table: table.clone(),
        })
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Calls `work` with the line of a call and its variables.
    fn at<T>(&self, scripts: &Scripts, frame: &Frame, work: impl FnOnce(&CallSite) -> T) -> T {
        let call = self
            .frames
            .iter()
            .position(|other| other.heading() == frame.heading())
            .map_or(0, |index| index + 1);
        let callers = self.frames.iter().skip(call).take(if call == 0 { 0 } else { CALLS_SEARCHED });
        let callers: Vec<_> = callers.take_while(|frame| !scripts.is_of_engine(&frame.file)).collect();
        let calls: Vec<_> = [frame].into_iter().chain(callers).zip(call..).collect();
        self.within(scripts, &calls, None, work)
    }

    /// Makes the `CallSite` of the outermost of `calls`, then those of the others inside it. Each has its number.
    fn within<T>(
        &self,
        scripts: &Scripts,
        calls: &[(&Frame, usize)],
        caller: Option<&CallSite>,
        work: impl FnOnce(&CallSite) -> T,
    ) -> T {
        let (&(frame, call), inner) =
            calls.split_last().expect("there is always the call that was asked for");
        let function = |name| self.table.get::<Function>(name);
        let evaluate = |path: &str| {
            let answer = function("look").and_then(|look| look.call::<(_, LuaString, _)>((call, path)));
            let Ok((kind, shown, length)) = answer else { return ValueInfo::default() };
            ValueInfo { kind, shown: shown.to_string_lossy(), length }
        };
        let names = |path: &str| {
            let names = function("names").and_then(|names| names.call::<Vec<LuaString>>((call, path)));
            names.unwrap_or_default().iter().map(LuaString::to_string_lossy).collect()
        };
        let site = CallSite {
            code: scripts.code(&frame.file),
            line: frame.line,
            evaluate: &evaluate,
            names: &names,
            caller,
        };
        if inner.is_empty() { work(&site) } else { self.within(scripts, inner, Some(&site), work) }
    }

    /// The fault of an engine's method that the blamed line called with a wrong argument.
    fn wrong_argument(&self, blamed: &Frame) -> Option<Fault> {
        let call = self.frames.iter().position(|frame| frame.heading() == blamed.heading())?;
        let value = self.table.get::<Function>("value").ok()?;
        let argument = |name: &str| value.call((call, name)).unwrap_or(mlua::Nil);
        crate::api::wrong_argument(&self.frames[call.checked_sub(1)?], argument)
    }

    pub fn explain(&self, context: &Context) -> Fault {
        let scripts = context.scripts();
        let (raised, message) =
            scripts.split(&self.message).map_or((None, &*self.message), |(at, rest)| (Some(at), rest));
        let frames: Vec<_> = raised.iter().chain(&self.frames).cloned().collect();
        let locate = |fault| scripts.locate(fault, &frames);
        if message.contains("not enough memory") || message == "resulting string too large" {
            return locate(limits::too_much_memory(context.launch.limits.megabytes));
        }
        if let Some(at) = raised.as_ref().filter(|_| self.table.get("syntax").unwrap_or(false)) {
            return scripts.locate(syntax::explain(&scripts.code(&at.file), at.line, message), &self.frames);
        }
        let recalled = context.recall(&self.message);
        let own = scripts.own(&frames);
        let Some(blamed) = own.first().copied().or(frames.first()) else {
            return recalled.unwrap_or_else(|| Text::same(message).into());
        };
        let is_elsewhere = |fault: &&Fault| {
            fault.in_data || fault.spot.as_ref().is_some_and(|spot| spot.heading() != blamed.heading())
        };
        if let Some(fault) = recalled.as_ref().filter(is_elsewhere) {
            return scripts.locate(fault.clone(), &self.frames);
        }

        // With none of the user's calls to blame, the engine's own line would only be noise.
        if let Some(fault) = recalled.as_ref().filter(|_| own.is_empty()) {
            return locate(fault.clone());
        }

        // A call with the wrong punctuation fails inside the function called.
        let in_a_call =
            |frame: &&&Frame| frame.heading() != frames[0].heading() || !message.starts_with("attempt");
        let mut callers = own.iter().take(CALLS_SEARCHED).filter(in_a_call);
        if let Some(fault) =
            callers.find_map(|frame| self.at(&scripts, frame, |site| site.wrong_punctuation()))
        {
            let outer = frames
                .iter()
                .skip_while(|frame| Some(frame.heading()) != fault.spot.as_ref().map(|spot| spot.heading()));
            let outer: Vec<_> = outer.cloned().collect();
            return scripts.locate(if recalled.is_some() { fault } else { fault.original(message) }, &outer);
        }
        if let Some(fault) = self.wrong_argument(blamed) {
            return locate(fault);
        }
        let reworded = || {
            // The names in Lua's message are those of the line that failed, and the engine's mean nothing to a user.
            if scripts.is_of_engine(&frames[0].file) && !own.is_empty() && message.starts_with("attempt") {
                return Some(unusable_value().original(message));
            }
            let mut fault = self.at(&scripts, &frames[0], |site| site.explain(message))?;
            fault.spot.take_if(|spot| spot.heading() != blamed.heading());
            Some(fault.original(message))
        };
        let mut fault = recalled.or_else(reworded).unwrap_or_else(|| Text::same(message).into());
        fault.spot.get_or_insert_with(|| scripts.spot(blamed));
        let mut fault = self.at(&scripts, blamed, |site| site.add_values(fault));
        if context.clock.borrow().reloads() > 0 {
            fault.hint = self.at(&scripts, blamed, |site| site.hint_at_late_state()).or(fault.hint.take());
        }
        locate(fault)
    }
}

fn unusable_value() -> Fault {
    Fault::new(text!(
        "Le moteur ne peut pas se servir d'une valeur que cette ligne lui donne.",
        "The engine cannot use a value that this line gives it."
    ))
    .hint(text!(
        "Compare ses arguments avec ce qu'en dit engine doc, ou la référence.",
        "Compare its arguments with what engine doc, or the reference, says of them."
    ))
}

/// The fault of a call that the watchdog stopped. `outer` are the calls of the coroutines around the stopped one.
pub fn overrun(context: &Context, Overrun { verdict, evidence }: &Overrun, outer: &[Frame]) -> Fault {
    let seconds = context.launch.limits.seconds;
    let fault = match verdict {
        _ if evidence.is_pattern() => limits::runaway_pattern(seconds),
        Verdict::Endless => limits::endless_loop(seconds),
        Verdict::Slow => limits::too_slow(seconds),
    };
    blame_loop(&context.scripts(), fault, evidence, outer)
}

/// The fault of a frame that has gone past one of its limits.
pub fn frame_fault(context: &Context) -> Option<Fault> {
    // An error that nothing caught may have come in the middle of `canvas:paint`.
    context.stop_painting(0);
    let evidence = context.host.watchdog.take_sample().unwrap_or_default();
    Some(blame_loop(&context.scripts(), context.take_frame_fault()?, &evidence, &[]))
}

/// Places a fault on the loop that was seen turning, or else on the line that was running.
fn blame_loop(scripts: &Scripts, fault: Fault, evidence: &Evidence, outer: &[Frame]) -> Fault {
    let frames: Vec<_> = evidence.frames.iter().chain(outer).cloned().collect();
    // The calls around the loop have stood still, so the loop is in the outermost one that has not.
    let looping =
        scripts.own(&frames).into_iter().rev().find_map(|frame| Some((frame, evidence.loop_in(frame)?)));
    let Some((frame, turned)) = looping else { return scripts.locate(fault, &frames) };
    let spot = limits::loop_head(&scripts.code(&frame.file), turned.line, turned.is_for);
    let position = frames.iter().position(|other| std::ptr::eq(other, frame)).unwrap_or(0);
    // The call that loops now stands at the head of its loop, and those inside it are left out.
    let head = Frame { line: spot.line, ..frame.clone() };
    scripts.locate(fault.at(spot), &[&[head], &frames[position + 1..]].concat())
}
