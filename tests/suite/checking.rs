//! `engine check` on libraries and on hooks, and which word of a line an error underlines.

use crate::support::{Project, assert_has, script};

const LIBRARY: &str = "function clamp(x) return strange(x) end\nlocal yes = True\nreturn {}";

fn with_library(folder: &str) -> Project {
    let project = Project::with(&[("game/game.yaml", "version: 1")]);
    project.write("game/game.lua", format!("require '{folder}.deep.tools'\nprint(clamp)"));
    project.write(&format!("game/{folder}/deep/tools.lua"), LIBRARY);
    project
}

#[test]
fn check_tells_how_to_leave_a_library_out_and_still_knows_what_it_defines() {
    let project = with_library("lib");
    let run = project.run("check game");
    assert_has(&run.out, &["write the line lib in a file game/.checkignore"]);
    assert_has(&run.err, &["strange", "True"]);

    for list in ["lib", "\u{feff}# Not mine\r\n\r\n/lib/\r\n", "lib/**", ".\\lib\\deep\\tools.lua "] {
        project.write("game/.checkignore", list);
        for command in ["check game", "check"] {
            let expected = "Files left out by .checkignore: 1.\nFiles checked: 2. Problems: 0.\n";
            assert_eq!(project.run(command).ok(), expected, "{list}");
        }
        assert_eq!(project.run("check game/game.lua --json").ok(), "[]\n");
    }
    project.write("game/more.lua", "print(clamb)");
    project.run("check game").fails_with(&["Did you mean clamp?"]);
}

#[test]
fn what_is_asked_for_by_name_is_checked_and_a_wrong_line_is_reported() {
    let project = with_library("lib");
    project.write("game/.checkignore", "lib");
    project.run("check game/lib").fails_with(&["strange"]);
    project.run("check game/lib/deep/tools.lua").fails_with(&["strange"]);
    project.write("game/.checkignore", "lib\nlibs");
    project.run("check game").fails_with(&["game/.checkignore:2", "libs was not found. Did you mean lib?"]);
}

#[test]
fn any_other_folder_is_only_taken_for_a_library_if_it_has_many_findings() {
    let many: String = (0..10).map(|number| format!("print(unknown_{number})\n")).collect();
    for (folder, is_pointed_at) in [("hump", true), ("game", false)] {
        let project = with_library(folder);
        assert!(!project.run("check game").out.contains(".checkignore"));
        project.write(&format!("game/{folder}/more.lua"), &many);
        assert_eq!(project.run("check game").out.contains(".checkignore"), is_pointed_at, "{folder}");
    }
}

fn check_variant(hooks: &str) -> crate::support::Run {
    let source = format!("local mine = variant {{}}\n{hooks}\nreturn mine");
    Project::with(&[("boules/variants/mine.lua", &source)]).run("check")
}

#[test]
fn check_finds_a_hook_that_leaves_out_the_match() {
    for (hook, right) in [
        ("function mine:radius(radius) return math.min(radius, 9) end", "mine:radius(match, radius)"),
        ("function mine:radius(r) return 2 * r end", "mine:radius(match, r)"),
        ("function mine:refuse(ball) return ball.x < 9 and 'no' end", "mine:refuse(match, ball)"),
        ("function mine:tick(t) self.state.t = t + 1 end", "mine:tick(match, t)"),
        ("function mine.radius(partie, r) return r / 2 end", "mine:radius(partie, r)"),
    ] {
        check_variant(hook).fails_with(&[
            "mine.lua:2",
            "given the match first",
            &format!("Write: function {right}"),
        ]);
    }
    let project = Project::new();
    project.run("new pong").ok();
    project.write(
        "pong/pong/variants/slow.lua",
        "local v = variant {}\nfunction v:speed(speed) return speed end\nreturn v",
    );
    project.run("check pong --lang fr").fails_with(&["Écris : function v:speed(match, speed)"]);
}

#[test]
fn check_leaves_alone_the_hooks_that_take_the_match_or_nothing() {
    check_variant(
        "function mine:radius(m) return 2 * m.board.width / #m.balls end
        function mine:refuse() end
        function mine.score(_, _match, score) return score + 1 end
        function mine:tick(m, dt) for m = 1, 2 do self.state.t = m * dt end end
        function mine:setup(settings) settings.a = 1 end
        function mine:double(radius) return radius * 2 end
        local other = {}
        function other:radius(radius) return radius * 2 end",
    )
    .ok();
}

#[test]
fn an_error_underlines_the_use_of_a_name_that_is_at_fault() {
    let given = "local a, b, t, n = { x = 1, p = {} }, { x = {} }, {}, 5\n";
    // The word at fault is between the two `@`.
    for marked in [
        "score = @score@ + 1",
        "print('score', t.score, 1 + @score@)",
        "print('é name: ' .. @name@) -- name",
        "t.hp = t.@hp@ - 1",
        "print(a.x + b.@x@)",
        "print(a.p.y, b.@p@.y)",
        "print(jump, @jump@())",
        "print(list, #@list@)",
        "print(n, n + 1, @n@.x)",
        "print(t, t.x, 'a' .. @t@)",
        "print(n + 1 @+@ 'cm')",
    ] {
        let [before, word, _] = marked.split('@').collect::<Vec<_>>()[..] else { panic!("{marked}") };
        let line = marked.replace('@', "");
        let underline = " ".repeat(before.chars().count()) + &"^".repeat(word.len());
        script(&format!("{given}{line}")).fails_with(&[&format!("2 | {line}\n  | {underline}\n")]);
    }
}
