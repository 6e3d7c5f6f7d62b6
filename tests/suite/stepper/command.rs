//! `engine trace`.

use serde_json::{Value, json};

use crate::support::{Project, assert_has};

fn lines(json: &str) -> Vec<Value> {
    serde_json::from_str(json).unwrap()
}

#[test]
fn json_lists_each_line_with_its_variables_as_they_stand_before_it_runs() {
    let project = Project::with(&[
        ("main.lua", "local add = require 'add'\ntimer = 'é\"'\nlocal list = add({ 1.5 })\nprint(#list)\n"),
        ("add.lua", "return function(t)\n  t[2] = { x = true }\n  return t\nend\n"),
    ]);
    let line = |file: &str, line: u32, variables: Value| json!({ "file": file, "line": line, "variables": variables });
    let timer = "\"é\\\"\"";
    let list = "{1.5, {x = true}}";
    let expected = [
        line("main.lua", 1, json!({})),
        line("add.lua", 1, json!({})),
        line("add.lua", 4, json!({})),
        line("main.lua", 2, json!({ "add": "function" })),
        line("main.lua", 3, json!({ "add": "function", "timer": timer })),
        line("add.lua", 2, json!({ "t": "{1.5}", "timer": timer })),
        line("add.lua", 3, json!({ "t": list, "timer": timer })),
        line("main.lua", 4, json!({ "add": "function", "list": list, "timer": timer })),
    ];
    assert_eq!(lines(&project.run("trace main.lua --json").ok()), expected);
}

#[test]
fn frames_are_counted_and_nothing_is_saved() {
    let project =
        Project::with(&[("main.lua", "local n = 0\nfunction update()\n  n = n + 1 store.save('n', n)\nend")]);
    for (option, count) in [("--frames 3", 3), ("--frames 0", 0), ("", 60)] {
        let all = lines(&project.run(&format!("trace main.lua --json --data-dir data {option}")).ok());
        assert_eq!(all.iter().filter(|line| line["line"] == 3).count(), count);
    }
    assert!(!project.path("data").exists());
}

#[test]
fn a_failing_script_is_traced_up_to_its_error_and_an_endless_one_is_cut() {
    let project = Project::with(&[
        ("fails.lua", "local a = 1\nerror('no')\na = 2"),
        ("loop.lua", "for _ = 1, 1e6 do end"),
    ]);
    let run = project.run("trace fails.lua --json");
    assert_eq!(run.status, 1);
    assert_eq!(lines(&run.out).len(), 2);
    assert_has(&run.err, &["fails.lua:2"]);
    let run = project.run("trace loop.lua");
    assert_has(&(run.out + &run.err), &["cut after 200000 lines", "Open loop-trace.html"]);
    project.run("trace boules").fails_with(&["No line of your own files"]);
}

#[test]
fn the_page_holds_the_program_as_text_only() {
    let source = "local a = '</script><script>alert(1)</script><!--/*DATA*//*SCRIPT*/'\nprint(a)";
    let project = Project::with(&[("main.lua", source)]);
    project.run("trace main.lua --out page.html").ok();
    let page = project.read("page.html");
    assert_eq!(page.matches("</script>").count(), 2);
    assert_eq!(page.matches("<!--").count(), 0);
    assert_eq!(page.matches("class Stepper").count(), 1);
    project.run("trace main.lua --out nowhere/page.html").fails_with(&["nowhere"]);
}
