//! The functions of the Lua API, called with any arguments.

use std::rc::Rc;

use engine::runtime::Status;

use super::{session, share};

const API: &str = include_str!("../../programs/fuzz_api.lua");

#[test]
fn the_arguments_of_the_lua_api() {
    let modules =
        ["gfx", "input", "geom", "files", "store", "text", "audio", "math", "timer", "ui", "engine", ""];
    // Three rightly suspend or end the script, and three are only in test files.
    let is_called =
        |name: &str| !["ask", "timer.wait", "engine.quit", "test", "expect", "play"].contains(&name);
    let kind = |param: &str| match param.trim_end_matches('?') {
        "number" | "integer" => "number",
        "string" | "Text" | "Color" => "string",
        "boolean" => "boolean",
        kind if kind.starts_with("fun") => "function",
        kind if kind == "any" || kind.starts_with('"') => "any",
        _ => "table",
    };
    let all = engine::api::declarations()
        .into_iter()
        .filter(|one| modules.contains(&one.module()) && is_called(&one.name));
    let lines =
        all.map(|one| one.params.iter().fold(one.name.clone(), |line, param| line + " " + kind(&param.kind)));
    let mut session = session(API, Rc::default(), lines.collect());
    for _ in 0..share(30) / 100 {
        session.step(&[]);
        assert_eq!(session.runtime.status(), &Status::Running);
        engine::render::paint(&[session.runtime.frame()], 64, 64).unwrap();
    }
    let accepted: u64 =
        session.runtime.frame().labels().last().unwrap().text["accepted ".len()..].parse().unwrap();
    assert!((share(6)..share(27)).contains(&accepted), "{accepted}");
}
