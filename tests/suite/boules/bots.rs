//! The computer opponents, and a user's own bot.

use super::{SKY, balls, play};
use crate::support::{Game, Project, assert_has, shipped};

/// Player 2's seat goes to the bot with this label.
fn against(project: Project, options: &str, bot: &str) -> Game {
    let mut game = project.play(&format!("boules {options}"));
    game.key("enter").press("Human ▾").shot("bots-choice").press(bot).press("Next");
    game
}

fn with_bot(source: &str) -> Project {
    Project::with(&[("boules/bots/mine.lua", source)])
}

fn duel(project: &Project, line: &str) -> String {
    project.write("duel.lua", shipped("benches/bots.lua"));
    project.run(&format!("run duel.lua -- {line}")).ok()
}

#[test]
fn each_level_answers_a_move_and_the_match_reaches_its_end() {
    for level in ["easy", "medium", "hard"] {
        let mut game = against(Project::new(), "--set turns=1", &format!("Computer: {level}"));
        play(&mut game, 400.0, 400.0).shot("bots-board").wait(200).sees("Replay");
        assert_eq!(balls(&game, SKY).len(), 1, "{level}");
    }
}

#[test]
fn a_stronger_level_beats_a_weaker_one_from_either_side() {
    assert_has(&duel(&Project::new(), "moyen facile 2"), &["2 wins"]);
    assert_has(&duel(&Project::new(), "difficile facile 2"), &["2 wins"]);
}

#[test]
fn a_bot_plays_well_under_a_variant_that_it_has_never_seen() {
    let corner = "local corner = variant {}
        function corner:refuse(_, ball) return ball.y > 200 and 'low' end
        function corner:turn_ended(_, outcome) print(outcome.kind) end
        return corner";
    let project = Project::with(&[("boules/variants/corner.lua", corner)]);
    let out = duel(&project, "difficile moyen 1 corner taille");
    assert!(out.contains("placed") && !out.contains("lost"), "{out}");
}

#[test]
fn a_bot_is_one_file_and_what_it_does_to_its_copy_changes_nothing() {
    let cheat = "return function(match) match.balls[1].radius = 1; match.settings.radius = 99; return { x = 100, y = 100 } end";
    let mut game = against(with_bot(cheat), "", "Bot: mine");
    play(&mut game, 400.0, 400.0).wait(90);
    assert_eq!(balls(&game, super::ORANGE), [[400, 400, 50]]);
    assert_eq!(balls(&game, SKY), [[100, 100, 50]]);
}

#[test]
fn thinking_is_spread_over_steps_and_the_window_stays_alive() {
    let slow = "return function(match) for x = 1, 20000 do match:preview { x = 1, y = 1 } end return { x = 100, y = 100 } end";
    let mut game = against(with_bot(slow), "--with sablier --set variants.sablier.seconds=1", "Bot: mine");
    play(&mut game, 400.0, 400.0).press("Pause").sees("Resume").key("escape");
    assert!(balls(&game, SKY).is_empty());
    assert_eq!(balls(game.wait(150), SKY).len(), 1, "the hourglass stops while a bot thinks");
}

#[test]
fn a_faulty_bot_is_named_and_its_fix_resumes_the_match() {
    for (source, why) in [
        ("return 3", "must end with: return function"),
        ("return function() return 'here' end", "must return a move"),
        ("return function(match) return match.nothing.x end", "nothing"),
    ] {
        let mut game = against(with_bot(source), "", "Bot: mine");
        game.may_break = true;
        assert_has(&play(&mut game, 400.0, 400.0).fault(), &["boules/bots/mine.lua:1", why]);
        game.save("boules/bots/mine.lua", "return function() return { x = 100, y = 100 } end").wait(90);
        assert_eq!(balls(&game, SKY), [[100, 100, 50]], "{source}");
    }
}

#[test]
fn a_save_remembers_who_is_a_bot() {
    let mut game = against(Project::new(), "", "Computer: easy");
    game.press("Pause").press("Save and quit");
    game.reopen("boules").press("Load").press("Resume").sees("Computer: easy");
}
