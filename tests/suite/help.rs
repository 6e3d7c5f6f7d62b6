//! `--help`, usage errors, `engine doc` and the completions.

use crate::support::{Project, assert_has};

#[test]
fn help_and_usage_errors_are_in_french_when_it_is_asked_for() {
    let project = Project::new();
    let help = project.run("--lang fr --help").ok();
    assert_has(&help, &["Utilisation : engine [OPTIONS] [COMMANDE]", "Suivre un cours", "Afficher l'aide"]);
    assert_has(&project.run("run --help --lang=fr").ok(), &["<JEU>", "[par défaut : 512]"]);
    for (line, said) in [
        ("paly", "Voulais-tu dire play ?"),
        ("run", "Il manque <JEU>."),
        ("run a --frame 3", "Voulais-tu dire --frames ?"),
        ("run a --frames", "Il manque la valeur de --frames <N>."),
        ("run a --frames x", "Il faut un nombre entier."),
        ("run a --time-limit x", "Il faut un nombre de secondes"),
        ("run a --set turns", "Il faut CLÉ=VALEUR"),
        ("arena a --rounds 0", "Il faut un nombre entier de 1 à 1000."),
        ("export a --workshop --out b", "ne va pas avec --workshop"),
        ("completions dos", "Valeurs possibles : bash"),
    ] {
        let run = project.run(&format!("--lang fr {line}"));
        assert_eq!(run.status, 2, "{line}");
        assert_has(&run.err, &["erreur : ", said]);
    }
    assert_has(&project.run("run --frames x a -- --lang fr").err, &["invalid value"]);
}

#[test]
fn doc_gives_an_entry_a_module_or_all_in_either_language() {
    let project = Project::new();
    assert_has(
        &project.run("doc gfx.circle").ok(),
        &["gfx.circle(x, y, radius, [color], [options])", "Draws a disc", "    gfx.circle(400"],
    );
    assert_has(
        &project.run("doc circle --lang fr").ok(),
        &["Dessine un disque", "peut contenir outline", "    gfx.circle(400"],
    );
    assert_has(&project.run("doc map").ok(), &["Map:move(body, dt, [options])"]);
    assert_has(&project.run("doc").ok(), &["timer.after(", "ask(", "tilemap"]);
    project.run("doc gfx.circel").fails_with(&["Did you mean gfx.circle?"]);
}

#[test]
fn completions_name_the_commands() {
    assert_has(&Project::new().run("completions bash").ok(), &["replay", "--time-limit"]);
}

#[test]
fn engine_doc_finds_a_word_in_the_descriptions() {
    assert_has(&Project::new().run("doc gamepad").ok(), &["input.pad"]);
    assert_has(&Project::new().run("doc emoji").ok(), &["gfx.text"]);
}
