//! The page as `engine grade` writes it.

use super::classes::{Disguise, RULES, copy, morpion, text};
use crate::support::{Project, assert_has};

#[test]
fn grading_writes_the_page_in_the_teacher_s_language_and_says_who_names_whom() {
    let project = Project::new();
    let work = &morpion("held-out")[2];
    project.write("class/Ada Martin/morpion/regles.lua", &work[RULES]);
    let copied = format!("-- Auteurs : Ada, Bo\n{}", text(&copy(work, Disguise::Renamed, 1)[RULES]));
    let windows: Vec<_> = format!("\u{feff}{}", copied.replace('\n', "\r\n")).encode_utf16().collect();
    project
        .write("class/Bo/regles.lua", windows.iter().flat_map(|unit| unit.to_le_bytes()).collect::<Vec<_>>());
    for (lang, words) in
        [("en", ["not a verdict", "names Ada among"]), ("fr", ["pas un verdict", "cite Ada parmi"])]
    {
        assert_has(
            &project.run(&format!("grade morpion class --out {lang} --lang {lang}")).ok(),
            &["alike.html"],
        );
        let page = project.read(&format!("{lang}/alike.html"));
        assert_has(&page, &words);
        assert_has(&page, &["<span>Ada Martin</span> <span>Bo</span>", "<mark>"]);
    }
}
