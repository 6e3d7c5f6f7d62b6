//! Stepping through a failed check of a course.

use engine::school::Course;

use crate::support::{Project, assert_has, edited, shipped};

fn pupil(from: &str, to: &str) -> Project {
    Project::with(&[("morpion/regles.lua", &edited(&shipped("scripts/morpion/regles.lua"), from, to))])
}

fn data_of(page: &str) -> serde_json::Value {
    let (_, rest) = page.split_once("application/json\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_failed_check_is_traced_in_the_very_call_that_failed() {
    let project = pupil("local joueur = \"X\"", "local joueur = \"O\"");
    assert_has(&project.run("learn morpion --step 6").ok(), &["Open jeu_morpion-trace.html"]);
    let data = data_of(&project.read("jeu_morpion-trace.html"));
    assert_eq!(data["calls"][0][0], "regles.jeu_morpion");
    assert_eq!(data["files"].as_array().unwrap().len(), 1);
    let printed: String =
        data["printed"].as_array().unwrap().iter().map(|piece| piece[1].as_str().unwrap()).collect();
    assert_eq!(printed.matches("Player O wins").count(), 1, "{printed}");
    assert_has(
        data["note"]["text"].as_str().unwrap(),
        &["✗ X starts", "jeu_morpion(), typing", "Player X wins"],
    );
}

#[test]
fn there_is_nothing_to_step_through_in_a_file_that_does_not_compile() {
    let project = pupil("local joueur = \"X\"", "local joueur = =");
    project.run("learn morpion --step 6").fails_with(&["first fix the error"]);
    project.run("learn morpion --step 0").fails_with(&["from 1 to 7"]);
}

#[test]
fn every_exercise_can_be_stepped_through_from_its_starter() {
    for name in Course::built_in_names() {
        let course = Course::built_in(&name).unwrap();
        let project = Project::new();
        course.start(engine::explain::Lang::En).iter().for_each(|(path, bytes)| project.write(path, bytes));
        for (exercise, number) in
            course.exercises.iter().zip(1..).filter(|(one, _)| one.file.ends_with(".lua"))
        {
            project.run(&format!("learn {name} --step {number}")).ok();
            assert!(
                data_of(&project.read(&format!("{}-trace.html", exercise.name)))["note"]["is_error"] == true
            );
        }
    }
}

#[test]
fn a_console_exercise_is_played_by_hand_with_the_pupil_s_own_function() {
    let mut game =
        pupil("Il faut un nombre entier : 1, 2 ou 3.", "Raté.").play("essais/position.lua --lang fr");
    for answer in ["7", "2", "3"] {
        game.type_text(answer).key("enter");
    }
    game.sees("Raté.").sees("obtenir_position() renvoie {2, 3}");
    for name in ["morpion", "pendu"] {
        let course = Course::built_in(name).unwrap();
        for script in course.exercises.iter().filter_map(|exercise| exercise.play.as_ref()) {
            for files in [course.start(engine::explain::Lang::En), course.solution()] {
                let project = Project::new();
                files.iter().for_each(|(path, bytes)| project.write(path, bytes));
                assert_eq!(project.play_broken(script).wait(2).runtime().fault(), None, "{script}");
            }
        }
    }
}
