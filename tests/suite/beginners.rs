//! What a run and `engine check` say of the mistakes in `tests/cases/from-python.txt` and `slips.txt`, and that they
//! say nothing of code that is right.

use engine::explain::Lang;

use crate::support::{Project, assert_has, repository, shipped};

/// Each with its name and its source.
fn mistakes(corpus: &str) -> Vec<(String, String)> {
    let corpus = format!("\n{}", shipped(&format!("tests/cases/{corpus}.txt")));
    let mistake = |section: &str| {
        let (name, source) = section.split_once('\n').unwrap();
        (name.to_owned(), format!("{}\n", source.trim_end()))
    };
    corpus.split("\n== ").skip(1).map(mistake).collect()
}

/// What `engine check` finds in each mistake. They are checked together, which takes one process.
fn findings(mistakes: &[(String, String)], lang: Lang) -> Vec<Vec<String>> {
    let project = Project::new();
    for (index, (_, source)) in mistakes.iter().enumerate() {
        project.write(&format!("{index}.lua"), source);
    }
    let json = project.run(&format!("check --json --lang {}", lang.code())).out;
    let mut found = vec![Vec::new(); mistakes.len()];
    for finding in serde_json::from_str::<Vec<serde_json::Value>>(&json).unwrap() {
        let text = |key: &str| finding[key].as_str().unwrap_or_default().to_owned();
        let index: usize = text("file").trim_end_matches(".lua").parse().unwrap();
        found[index].push(format!(
            "{}:{} {} {}",
            finding["line"],
            finding["column"],
            text("message"),
            text("hint")
        ));
    }
    found
}

fn assert_explained(corpus: &str) {
    let mistakes = mistakes(corpus);
    let fault = |(_, source): &(String, String)| {
        let mut game = Project::with(&[("main.lua", source)]).play_broken("main.lua");
        game.wait(1).runtime().fault().cloned()
    };
    let faults: Vec<_> = mistakes.iter().map(fault).collect();
    for lang in [Lang::En, Lang::Fr] {
        let mut all = String::new();
        for (((name, _), fault), found) in mistakes.iter().zip(&faults).zip(findings(&mistakes, lang)) {
            assert!(fault.is_some() || !found.is_empty(), "nothing is said of {name}");
            let told = fault.iter().map(|fault| fault.render(lang) + "\n").collect::<String>();
            let is_new = |finding: &&String| !told.contains(finding.split_once(' ').unwrap().1);
            let checked: String =
                found.iter().filter(is_new).map(|finding| format!("check: {finding}\n")).collect();
            all += &format!("== {name}\n{told}{checked}\n");
        }
        for empty in ["cannot read this line", "ne comprend pas cette ligne", "<engine>", "$"] {
            assert!(!all.replace("+$", "").contains(empty), "{empty}");
        }
        insta::assert_snapshot!(format!("{corpus}-{}", lang.code()), all);
    }
}

#[test]
fn each_habit_from_python_is_explained_by_a_run_or_by_check() {
    assert_explained("from-python");
}

#[test]
fn each_slip_is_explained_by_a_run_or_by_check() {
    assert_explained("slips");
}

#[test]
fn check_is_silent_on_right_code_that_looks_wrong() {
    let project = Project::with(&[("main.lua", &shipped("tests/cases/right.txt"))]);
    assert_eq!(project.run("check --json").ok(), "[]\n");
    project.write("main.lua", "gfx.circle(1, 2, 3)\nfunction mouse_pressed(x, y) gfx.circle(x, y, 3) end");
    assert_eq!(project.run("check --json").ok(), "[]\n");
}

#[test]
fn check_is_silent_on_the_solutions_of_the_courses_and_on_the_templates() {
    let courses = shipped("courses/order.txt");
    for folder in courses.lines().map(|name| format!("courses/{name}/solution")).chain(["templates".into()]) {
        let out = Project::new().run(&format!("check '{}'", repository(&folder).display())).ok();
        assert!(out.ends_with("Problems: 0.\n") && !out.contains("checked: 0"), "{folder}: {out}");
    }
}

#[test]
fn looking_for_the_source_of_a_nil_runs_none_of_the_game_s_code() {
    let source = "local spy = setmetatable({}, { __index = function() print('read') end, __len = print })
        local value = spy[1]
        print(value.x, #spy)";
    let run = Project::with(&[("main.lua", source)]).run("run main.lua");
    run.fails_with(&["That nil comes from spy[1], on line 2."]);
    assert_eq!(run.out, "read\n");
}

#[test]
fn a_fault_with_none_of_the_user_s_calls_shows_none_of_the_engine_s() {
    for (rules, said) in [("local rules = {}", "does not return its table"), ("return {}", "does not exist")]
    {
        let test = "test('a', function() play('main'):module('rules').win() end)";
        let project = Project::with(&[("main.lua", ""), ("rules.lua", rules), ("a_test.lua", test)]);
        let run = project.run("test");
        let told = run.out + &run.err;
        assert_has(&told, &[said]);
        assert!(!told.contains("<engine>") && !told.contains("sys"), "{told}");
    }
}
