//! What the workshop asks besides playing: projects to start from, the reference, and faults.

use std::path::Path;

use super::bytes::Bytes;
use super::courses::Courses;
use super::protocol::{self, Catalog, Declaration, Files, Mark, Severity, Template};
use crate::api::reference;
use crate::explain::{Lang, Result};
use crate::export::{self, Game, Site};
use crate::project::belonging::is_hidden;
use crate::project::template::{self, file};
use crate::project::{Bundle, Memory, TextFile, Tree, builtin, decode};
use crate::session::Trial;
use crate::{check, text};

pub fn catalog(courses: &Courses, lang: Lang) -> Result<Catalog> {
    let functions = reference::translated(lang).into_iter().map(|function| Declaration {
        module: function.module().to_owned(),
        signature: function.signature(),
        options: reference::described(&function, lang).1.into_iter().skip(1).collect(),
        returns: function.returns,
        name: function.name,
        about: function.about,
        example: function.example,
    });
    let pictures = builtin::under("assets").into_iter().filter(|(path, _)| path.ends_with(".png"));
    Ok(Catalog {
        games: builtin::games(),
        courses: courses.entries(lang)?,
        functions: functions.collect(),
        pictures: Files::new(pictures.map(|(path, bytes)| (path, bytes.to_vec()))),
    })
}

fn project(main: Option<&str>, course: Option<&str>, files: Tree, given: template::Files) -> Template {
    Template {
        main: main.map(str::to_owned),
        course: course.map(str::to_owned),
        files: Files::new(files),
        given: Files::new(given),
    }
}

/// The sources of a built-in game.
fn sources_of(game: &str) -> template::Files {
    let files = template::copy_of(game).map_or(Vec::new(), |(_, files)| files);
    files.into_iter().filter(|(path, _)| !path.ends_with("_test.lua")).collect()
}

/// A built-in game's config, and a new variant that it switches on.
fn modded(game: &str, lang: Lang) -> Result<Tree> {
    let trial = Trial::new(Trial::launch(&format!("{game}.lua"), lang), Memory::default())?;
    let name = text!("ma_variante", "my_variant");
    let title = text!("Ma variante", "My variant");
    let name = name.get(lang);
    let source = trial.session.runtime.variant_template(game)?.replace("{title}", title.get(lang));
    let config =
        builtin::read(&format!("scripts/{game}.yaml")).map_or("version: 1\nvariants:\n".into(), decode);
    let config = config.replacen("\nvariants:\n", &format!("\nvariants:\n  {name}: true\n"), 1);
    Ok(Tree::from([
        file(format!("{game}/variants/{name}.lua"), source),
        file(format!("{game}.yaml"), config),
    ]))
}

/// `name` is a built-in game or example, `courses/NAME`, or `new`.
pub fn template(name: &str, courses: &Courses, lang: Lang) -> Result<Template> {
    Ok(match name.split_once('/') {
        Some(("courses", course)) => {
            project(None, Some(course), courses.find(course)?.start(lang), Vec::new())
        }
        Some((_, example)) => {
            let main = format!("{example}.lua");
            let given = sources_of(name);
            let files = given.iter().filter(|(path, _)| *path == main).cloned().collect();
            project(Some(&main), None, files, given)
        }
        None if name == "new" => {
            let stem = text!("mon_jeu", "my_game").get(lang).to_owned();
            let files = template::starter(&stem, lang).into_iter().collect();
            project(Some(&format!("{stem}.lua")), None, files, Vec::new())
        }
        None => project(Some(&format!("{name}.lua")), None, modded(name, lang)?, sources_of(name)),
    })
}

/// Opens a zip file as a project. It is work on a course if it names one, or holds a course's files and no game.
pub fn open(name: &str, zip: &[u8], courses: &Courses) -> Result<Template> {
    let Bundle { main, is_game, files } = Bundle::unzip(name, zip)?;
    let course = Bundle::course_of(zip).or_else(|| courses.recognise(&files)).filter(|_| !is_game);
    Ok(project(main.as_deref(), course.as_deref(), files, Vec::new()))
}

/// One HTML file that plays a project. `engine` and `player` are as for [`Site::of_game`].
pub fn page(
    main: String,
    mut files: Tree,
    engine: &[u8],
    player: &str,
    lang: Lang,
) -> Result<protocol::Page> {
    // These are the workshop's own: saves and progress. The user has never seen them.
    files.retain(|path, _| !is_hidden(path));
    let (game, choice) = Game::of_files(main, &files, lang)?;
    let html = Site::of_game(&game, engine, player)?.as_one_file();
    Ok(protocol::Page { html: Bytes(html.into()), omissions: export::omissions(&choice, lang) })
}

/// What `engine check` finds in each file, without running any.
pub fn lint(files: &Tree, lang: Lang) -> Result<Vec<Mark>> {
    let ending_in = |ending: &'static str| {
        let wanted = files.iter().filter(move |(path, _)| path.ends_with(ending) && !path.starts_with('.'));
        wanted.map(|(path, bytes)| TextFile { name: path.clone(), text: decode(bytes) })
    };
    let mut marks = Vec::new();
    for file in ending_in(".yaml") {
        let fault = check::check_yaml(Path::new(&file.name), &file);
        marks.extend(fault.map(|fault| Mark::new(&fault, Severity::Error, lang)));
    }
    let scripts: Vec<_> = ending_in(".lua").collect();
    let is_file = |path: &Path| {
        let path = path.to_string_lossy().replace('\\', "/");
        files.contains_key(&path) || builtin::read(&format!("scripts/{path}")).is_some()
    };
    let missing = scripts.iter().flat_map(|script| check::missing_files(script, is_file));
    marks.extend(missing.map(|fault| Mark::new(&fault, Severity::Error, lang)));
    for finding in check::of_scripts(&scripts)? {
        let severity = if finding.is_warning { Severity::Warning } else { Severity::Error };
        marks.push(Mark::new(&finding.fault, severity, lang));
    }
    Ok(marks)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(files: &Tree) -> Vec<String> {
        let marks = lint(files, Lang::En).unwrap();
        let marks = marks.iter().map(|mark| serde_json::to_string(mark).unwrap());
        marks.filter(|mark| mark.contains(r#""severity":"error""#)).collect()
    }

    #[test]
    fn a_missing_sound_is_an_error_until_it_is_there() {
        let mut files =
            Tree::from([("main.lua".into(), "function f() audio.play 'assets/a.wav' end".into())]);
        assert!(errors(&files)[0].contains("assets/a.wav was not found"));
        files.insert("assets/a.wav".into(), Vec::new());
        assert_eq!(errors(&files), [""; 0]);
    }

    #[test]
    fn a_copy_of_a_built_in_game_s_scripts_misses_nothing() {
        for game in builtin::games() {
            let Template { files, given, .. } = template(&game, &Courses::default(), Lang::En).unwrap();
            let mut copies = given.into_tree();
            copies.extend(files.into_tree());
            copies.retain(|path, _| path.ends_with(".lua"));
            assert_eq!(errors(&copies), [""; 0], "{game}");
        }
    }
}
