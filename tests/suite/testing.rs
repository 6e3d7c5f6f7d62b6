//! `engine test`: the driver, stored pictures, and replays turned into tests.

use crate::support::{Project, assert_has, repository};

#[test]
fn the_games_own_tests_pass() {
    let project = Project::new();
    let line = format!("test '{}'", repository("scripts").display());
    assert_eq!(project.run(&line).ok(), "55 passed, 0 failed\n");
}

fn failure(game: &str, test: &str) -> String {
    let source = format!("test('it', function()\n{test}\nend)");
    let run = Project::with(&[("game.lua", game), ("game_test.lua", &source)])
        .run(if test.contains("spin") { "test --time-limit 1" } else { "test" });
    assert_eq!(run.status, 1, "{run:?}");
    assert!(run.out.ends_with("0 passed, 1 failed\n"), "{run:?}");
    run.out
}

#[test]
fn a_failure_says_what_was_expected_what_came_and_where() {
    let game = "function draw() ui.button 'Start' end\nfunction half(n) return n // 2 end\nfunction text_typed() gfx.circel() end
        function name() return ask 'Name?' end function spin() while true do end end";
    for (test, said) in [
        ("play('game'):press 'Play'", &["game_test.lua:2", "Expected: the button \"Play\"", "  | Start"][..]),
        ("play('game'):expect_no_text 'Sta'", &["no \"Sta\" on the screen"]),
        (
            "expect(play('game'):module().half(3), 1.5)",
            &["game_test.lua:2", "Call: half(3)\nExpected: 1.5\nGot: 1\n"],
        ),
        ("play('game'):module().half()", &["game.lua:2", "Call: half()", "called from game_test.lua:2"]),
        ("play('game'):type 'a'", &["game.lua:3", "Did you mean gfx.circle?", "called from game_test.lua:2"]),
        ("play('game'):module().name()", &["waits for one more line", "  | Name?"]),
        ("play('game'):module().spin()", &["game.lua:4", "endless loop"]),
        ("play('game'):module().nothing()", &["The function nothing does not exist."]),
        ("play('game'):key 'espace'", &["Did you mean space?"]),
        ("play('game'):step { 'jump' }", &["no such event"]),
        ("play('game').wait(1)", &["game_test.lua:2", "colon"]),
        ("play('gmae')", &["Did you mean game.lua?"]),
        ("play('game', { sede = 1 })", &["Did you mean seed?"]),
        ("play('game', { files = { ['../x'] = '' } })", &["leaves the game's folder"]),
    ] {
        assert_has(&failure(game, test), said);
    }
}

#[test]
fn a_failure_shows_the_test_s_own_variables_and_nothing_of_the_driver() {
    for line in ["expect(game:run '1', turn.number)", "game:press(turn.label)", "game:pres(turn.label)"] {
        let test =
            format!("local game = play('game'):wait(1)\nlocal turn = {{ number = 2, label = 'Go' }}\n{line}");
        let report = failure("function draw() end", &test);
        assert_has(&report, &["game_test.lua:4", "Here: turn."]);
        assert!(!report.contains("game = ") && !report.contains("stepped"), "{report}");
    }
}

#[test]
fn a_game_cannot_play_another() {
    Project::with(&[
        ("a.lua", "require 'engine.driver' require('engine.testing').load 'b.lua'"),
        ("b.lua", "play()"),
    ])
    .run("run a.lua")
    .fails_with(&["only works in a test"]);
}

#[test]
pub fn a_screen_is_compared_with_a_stored_picture_which_only_update_replaces() {
    let game = |x: u32| format!("function draw() gfx.circle({x}, 300, 10, 'red') end");
    let project = Project::with(&[
        ("game.lua", &game(100)),
        ("tests/a_test.lua", "test('it', function() play('game'):expect_picture 'first.png' end)"),
    ]);
    assert_has(&project.run("test").out, &["first.png does not exist yet", "first.new.png", "1 failed"]);
    project.run("test --update").ok();
    project.run("test").ok();
    let stored = project.read_bytes("tests/first.png");
    assert!(!project.path("tests/first.new.png").exists());
    project.write("game.lua", game(102));
    assert_has(&project.run("test").out, &["The screen differs from tests/first.png", "1 failed"]);
    assert!(project.path("tests/first.new.png").exists());
    assert_eq!(project.read_bytes("tests/first.png"), stored);
}

#[test]
fn a_replay_becomes_a_test_that_passes_until_the_game_changes() {
    let project = Project::with(&[("data/scores.txt", "Zoé;3\n")]);
    let mut game = project.play("pendu --lang fr --seed 77 --with indice --record run.replay");
    game.press("Scores").sees("Zoé").key("escape").press("Jouer").type_text("eai").press("S").wait(20);
    game.studio.finish().unwrap();
    let project = game.project;
    assert_has(&project.run("replay run.replay --test round").ok(), &["engine test round_test.lua"]);
    assert_has(
        &project.read("round_test.lua"),
        &["seed = 77", "Zoé;3", "game:expect_text \"Essais restants"],
    );
    assert_eq!(project.run("test").ok(), "1 passed, 0 failed\n");
    project.write("pendu.yaml", "dictionary: words.txt");
    project.write("words.txt", "zzz");
    assert_eq!(project.run("test").status, 1);
    project.run("replay run.replay --test round_test.lua").fails_with(&["already exists"]);
}

#[test]
fn the_replay_of_an_error_becomes_a_test_that_fails_until_the_fix() {
    let project = Project::with(&[("main.lua", "local n = tonumber(ask 'n?')\nprint(n + 1)")]);
    assert_eq!(project.run_with_input("run main.lua --record bug.replay", "x\n").status, 1);
    project.run("replay bug.replay --test bug_test.lua").ok();
    assert_has(&project.run("test").out, &["main.lua:2", "1 failed"]);
    project.write("main.lua", "print(ask 'n?')");
    project.run("test").ok();
}

#[test]
fn a_failed_test_says_where_and_what_and_each_test_starts_afresh() {
    let tests = "local count = require 'count'
test('first', function() count.n = count.n + 1 store.save('a', 1) expect(count.n, 1) end)
test('second', function() expect({ count.n, store.load 'a' }, { 0 }) expect(0.1 + 0.2, 0.3) end)
test('third', function() print 'said' expect({ 1, 'a' }, { 1, 'b' }) end)
test('fourth', function() engine.quit() end)";
    let project = Project::with(&[
        ("count.lua", "return { n = 0 }"),
        ("tests/a_test.lua", tests),
        ("b_test.lua", "def"),
    ]);
    let run = project.run("test");
    assert_has(
        &run.out,
        &[
            "✗ third\nsaid\ntests/a_test.lua:4",
            "Expected: {1, \"b\"}\nGot: {1, \"a\"}",
            "✗ fourth",
            "b_test.lua:1",
        ],
    );
    assert_eq!(run.status, 1, "{}", run.out);
    assert!(run.out.ends_with("\n2 passed, 3 failed\n"), "{}", run.out);
    assert!(!project.path("home").exists(), "{}", run.out);
    Project::new().run("test").fails_with(&["no file ending in _test.lua"]);
}
