//! Alike work: the ranking on made-up classes, and the page.

mod classes;
mod grading;

use classes::{Disguise, RULES, compare, copy, lua, mixed, morpion, rules, text, trial};
use engine::explain::Lang;
use engine::project::Tree;
use engine::school::Course;
use regex_lite::Regex;

use crate::support::{assert_has, edited, shipped};

fn course(name: &str) -> Course {
    Course::built_in(name).unwrap()
}

fn page(class: &[Tree], lang: Lang) -> String {
    compare(&course("morpion"), class, |comparison| comparison.html(lang))
}

fn captured(pattern: &str, page: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(page).map(|found| found[1].to_owned()).collect()
}

#[test]
fn a_disguised_copy_of_any_work_ranks_above_every_honest_pair() {
    for (name, class) in [("morpion", morpion("held-out")), ("lua", lua("held-out"))] {
        let course = course(name);
        for (source, work) in class.iter().enumerate() {
            let (copied, honest) =
                trial(&course, &class, source, copy(work, Disguise::Renamed, source as u64));
            assert!(copied > honest, "{name} {source}: {copied} against {honest}");
        }
    }
}

#[test]
fn names_comments_messages_layout_and_the_order_of_functions_change_no_likeness() {
    let class = [morpion("tuning"), morpion("held-out")].concat();
    let pairs = |class: &[Tree]| compare(&course("morpion"), class, |comparison| comparison.pairs.clone());
    let expected = pairs(&class);
    for seed in 0..3 {
        let disguised: Vec<_> = class.iter().map(|work| copy(work, Disguise::Reworded, seed)).collect();
        assert!(disguised.iter().zip(&class).all(|(copy, work)| copy != work));
        assert_eq!(pairs(&disguised), expected);
    }
}

#[test]
fn several_copies_in_one_class_all_come_first_even_under_other_scripts() {
    let mut class = [morpion("held-out"), morpion("tuning")].concat();
    for source in [0, 4, 7, 9] {
        class.push(copy(&class[source], Disguise::Renamed, 1));
    }
    class[24].insert("other.lua".into(), shipped("scripts/boules/match.lua").into());
    let mut first = compare(&course("morpion"), &class, |comparison| {
        comparison.pairs[..4].iter().map(|pair| pair.works).collect::<Vec<_>>()
    });
    first.sort();
    assert_eq!(first, [[0, 24], [4, 25], [7, 26], [9, 27]]);
}

#[test]
fn what_the_course_or_the_engine_gave_does_not_count() {
    for name in Course::built_in_names() {
        let course = course(&name);
        for lang in [Lang::Fr, Lang::En] {
            let class = [course.start(lang), course.start(lang)];
            assert_eq!(compare(&course, &class, |comparison| comparison.pairs.len()), 0, "{name}");
        }
    }
    // Files of the game: one with other comments, and one under another name.
    let mut work = course("morpion").start(Lang::Fr);
    work.insert(
        "morpion/view.lua".into(),
        edited(&shipped("scripts/morpion/view.lua"), "Shakes", "Moves").into(),
    );
    work.insert("mine.lua".into(), shipped("scripts/morpion/computer.lua").into());
    assert_eq!(compare(&course("morpion"), &[work.clone(), work], |comparison| comparison.pairs.len()), 0);

    let hint = "if a[1][1] == 7 and a[2][2] == 8 or a[3][3] == 9 then return a[1][2] + a[2][1] * 4 end";
    let mut course = course("morpion");
    let class = vec![Tree::from([(RULES.into(), hint.into())]); 2];
    assert!(compare(&course, &class, |comparison| comparison.pairs[0].likeness) > 0.5);
    course.exercises[0].hints[0].fr = format!("C'est facile, il n'y a qu'à écrire : {hint}");
    assert!(compare(&course, &class, |comparison| comparison.pairs.is_empty()));
}

#[test]
fn what_most_of_the_class_has_does_not_count_however_many_handed_in_nothing() {
    let dictated = rules(&shipped("scripts/boules/standings.lua"));
    let honest = morpion("held-out");
    let blank = vec![course("morpion").start(Lang::Fr); 20];
    let count = |copies| {
        let class = [&vec![dictated.clone(); copies], &honest[..4], &blank].concat();
        let among_them = |works: [usize; 2]| works[1] < copies;
        compare(&course("morpion"), &class, |all| {
            all.pairs.iter().filter(|pair| among_them(pair.works)).count()
        })
    };
    assert_eq!([count(4), count(5)], [6, 0]);
}

#[test]
fn a_work_that_many_have_copied_in_a_large_class_is_shown_once_for_each() {
    let mut class = mixed(&morpion("tuning"), 60);
    let source = &morpion("held-out")[2];
    class.extend((0..20).map(|seed| copy(source, Disguise::Renamed, seed)));
    let names = captured(r"<a href=#p\d+>Élève (\d+)", &page(&class, Lang::En));
    let copies: Vec<_> = names.iter().filter(|name| name.parse::<usize>().unwrap() >= 60).collect();
    assert_eq!(copies.len(), 2 * 19);
    assert_eq!(copies.into_iter().collect::<std::collections::BTreeSet<_>>().len(), 20);
}

#[test]
fn the_page_faces_each_function_with_its_copy_and_marks_only_what_both_wrote() {
    let mut class = morpion("held-out");
    class.push(copy(&class[2], Disguise::Renamed, 1));
    let own = "function regles.rien()\n  gfx.circle(1, 2, 3, 'red', { outline = 4 })\nend\nreturn ";
    let copied = text(&class[12][RULES]).replace("\nreturn ", &format!("\n{own}"));
    class[12].insert(RULES.into(), copied.into());
    let page = page(&class, Lang::En);
    let section = &captured(r"<section id=p1>(.*)", &page)[0];
    assert_has(section, &["<span>Élève 2</span> <span>Élève 12</span>"]);
    let (rows, rest) = section.split_once("<details>").unwrap();
    let functions = captured(r"function \w+\.(\w+)", rows);
    let facing = ["afficher_plateau", "verifier_victoire", "jouer_coup", "obtenir_position", "jeu_morpion"];
    assert_eq!(functions, facing.map(|name| [name; 2]).concat());
    // The sixth is shorter than a fragment.
    assert_has(rest, &["verifier_match_nul"]);
    let marked = captured("<mark>(.*?)</mark>", rows).join("\n");
    assert_has(&marked, &["if mine[a] + mine[b] + mine[c] == 15 then return true end"]);
    assert!(!marked.contains("function regles") && !marked.contains("écrit"), "{marked}");
    assert!(rest.contains("gfx.circle") && !rest.contains("<mark>"));
}

#[test]
fn any_bytes_are_compared_and_shown_whole_as_text() {
    let work = text(&morpion("held-out")[2][RULES]).to_owned();
    let cuts = [
        "</pre><script>é",
        "\"\\é",
        "'",
        "[==[",
        "--[[",
        "end end",
        "function f",
        "\u{a0}“",
        "\n",
        "local\n",
    ];
    let tags = Regex::new("<figcaption>.*?</figcaption>|<[^>]*>").unwrap();
    let letters = |text: &str| text.matches(char::is_alphanumeric).count();
    for (index, cut) in cuts.iter().enumerate() {
        let at = work.len() / 2 + 53 * index;
        let source = [&work[..at], cut, &work[at..]].concat();
        let class = vec![Tree::from([("<b>.lua".into(), source.clone().into())]); 2];
        let page = compare(&course("lua"), &class, |comparison| comparison.html(Lang::En));
        assert!(!page.contains("<script") && !page.contains("<b>"));
        let shown = tags
            .replace_all(&captured("(<figure>.*</figure>)", &page)[0], "")
            .replace("The rest of both works", "");
        let shown = Regex::new("&[#a-z0-9]+;").unwrap().replace_all(&shown, "");
        assert_eq!(letters(&shown), 2 * letters(&source), "{cut}");
    }
    let long = Tree::from([(RULES.into(), "é = 1 ".repeat(20_000).into())]);
    assert_has(&page(&[long, Tree::new()], Lang::Fr), &["aucune paire", "100 premiers ko", "Élève 0"]);
}
