//! Skips a test that needs a tool which is not installed, except in CI.

use std::io::Write;

use super::repository;

pub fn not_installed(tools: &[&'static str]) -> Option<&'static str> {
    let paths = std::env::var_os("PATH").unwrap_or_default();
    tools.iter().copied().find(|tool| !std::env::split_paths(&paths).any(|folder| folder.join(tool).exists()))
}

/// `None`, after saying so, when a test lacks something. In CI it must be there.
pub fn can_run(kind: &str, lacking: Option<&str>) -> Option<()> {
    let Some(lacking) = lacking else { return Some(()) };
    assert!(std::env::var_os("CI").is_none(), "{kind} tests need {lacking}");
    // Straight to the stream, since `eprintln!` is hidden when a test passes.
    let _ = writeln!(std::io::stderr(), "skipped a {kind} test: it needs {lacking}");
    None
}

/// Whether the engine was built with a browser player from the same sources.
fn has_player() -> bool {
    std::fs::read_to_string(repository("web/dist/version.txt"))
        .is_ok_and(|version| version == engine::session::ENGINE)
}

/// `None` when the test must be skipped.
pub fn needs_player() -> Option<()> {
    can_run("browser", (!has_player()).then_some("web/build to be run first"))
}
