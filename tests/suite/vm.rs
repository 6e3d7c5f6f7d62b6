//! Our Lua alone, in the host of `tests/vm/`, under the sanitizers and Lua's own assertions.

use std::process::Command;

use crate::support::{Project, Run, can_run, not_installed, repository};

const SOURCES: &str = env!("ENGINE_LUA_SOURCES");

#[test]
fn order_images_interrupts_merges_and_traces_hold_under_the_sanitizers() {
    let Some(()) = can_run("sanitizer", not_installed(&["cc"])) else { return };
    let scratch = Project::new();
    let files = std::fs::read_dir(SOURCES).unwrap().map(|entry| entry.unwrap().path());
    let mut compiler = Command::new("cc");
    compiler.args([
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
        "-Wall",
        "-Wextra",
        "-Werror",
    ]);
    // As in a browser. Every other test has the desktop's interpreter.
    compiler.arg("-DRESTARTS_INTERPRETER=1");
    compiler.args(["-DLUAI_ASSERT", "-DLUA_USE_POSIX", "-I", SOURCES]);
    compiler.args(files.filter(|path| path.extension().is_some_and(|ending| ending == "c")));
    compiler.arg(repository("tests/vm/host.c")).args(["-lm", "-o"]).arg(scratch.path("host"));
    Run::of(compiler, "").ok();

    let mut host = Command::new(scratch.path("host"));
    host.args(["order.lua", "images.lua", "interrupts.lua", "heap.lua", "hook.lua", "shortcuts.lua"])
        .current_dir(repository("tests/vm"));
    assert_eq!(Run::of(host, "").ok(), "order\nimages\ninterrupts\nheap\nhook\nshortcuts\n");
}
