//! The course format: a folder with `course.yaml`, `start/`, `checks/`, `solution/` and `answers/`.

use std::path::PathBuf;

use crate::explain::{Fault, Lang, Result, Text, hint_among};
use crate::project::fields::{Fields, both};
use crate::project::yaml::{self, Checked, Problem, Value};
use crate::project::{TextFile, Tree, builtin, decode};
use crate::text;

const VERSION: u64 = 1;
pub(super) const MAIN: &str = "course.yaml";

pub struct Exercise {
    pub name: String,
    pub title: Text,
    pub task: Text,
    pub hints: Vec<Text>,
    /// What the pupil edits.
    pub file: String,
    /// The script that shows their work in a window.
    pub play: Option<String>,
    /// Whose it is, when pupils share the course.
    pub part: Option<u64>,
    /// Changes to the solution, each of which must fail.
    pub wrong: Vec<(String, String)>,
}

pub struct Course {
    pub name: String,
    pub title: Text,
    /// The time limit of a call or a frame.
    pub seconds: f64,
    pub exercises: Vec<Exercise>,
    pub tree: Tree,
    /// A teacher's folder or zip file, as it was typed.
    pub path: Option<PathBuf>,
    /// What its paths start with in messages.
    pub(super) root: String,
}

impl Exercise {
    pub(crate) fn check_file(&self) -> String {
        format!("checks/{}.lua", self.name)
    }

    fn read(path: &[String], value: &Value, top: &Fields, course: &Course) -> Checked<Exercise> {
        let fields =
            Fields::of(path, value, &["name", "title", "task", "hints", "file", "play", "part", "wrong"])?;
        let inherited = |key| if fields.has(key) { &fields } else { top }.optional_word(key);
        let edit = |path: &[String], value: &Value| {
            let edit = Fields::of(path, value, &["replace", "with"])?;
            Ok((edit.word("replace")?, edit.word("with")?))
        };
        let exercise = Exercise {
            name: fields.word("name")?,
            title: fields.text(if fields.has("title") { "title" } else { "name" })?,
            task: fields.text("task")?,
            hints: fields.list("hints", both)?,
            file: inherited("file")?.map_or_else(|| fields.word("file"), Ok)?,
            play: inherited("play")?,
            part: fields
                .has("part")
                .then(|| fields.number("part", 1.0..=99.0, None))
                .transpose()?
                .map(|part| part as u64),
            wrong: fields.list("wrong", edit)?,
        };
        let (check, file) = (exercise.check_file(), &exercise.file);
        if !course.tree.contains_key(&check) {
            return Err(fields
                .problem("name", text!("Il manque le fichier {check}.", "The file {check} is missing.")));
        }
        if !course.start(Lang::En).contains_key(file) {
            return Err(fields.problem(
                "file",
                text!("Il manque le fichier start/{file}.", "The file start/{file} is missing."),
            ));
        }
        Ok(exercise)
    }
}

impl Course {
    /// From the easiest.
    pub fn built_in_names() -> Vec<String> {
        include_str!("../../courses/order.txt").lines().map(str::to_owned).collect()
    }

    pub fn built_in(name: &str) -> Result<Course> {
        let (folder, names) = (format!("courses/{name}"), Course::built_in_names());
        if !names.iter().any(|known| known == name) {
            return Err(Fault::new(text!(
                "Le cours {name} n'est pas fourni, et n'est pas un dossier qui contient {MAIN}.",
                "The course {name} is not built in, and is not a folder that holds {MAIN}."
            ))
            .hint(hint_among(name, &names)));
        }
        let files = builtin::under(&folder).into_iter();
        Course::read(
            name,
            format!("<engine>/{folder}/"),
            files.map(|(path, bytes)| (path[folder.len() + 1..].into(), bytes.into())).collect(),
        )
    }

    pub(super) fn read(name: &str, root: String, tree: Tree) -> Result<Course> {
        let mut course = Course {
            name: name.into(),
            path: None,
            title: Text::same(name),
            seconds: 1.0,
            exercises: Vec::new(),
            tree,
            root,
        };
        let file = course.file(MAIN).ok_or_else(|| Text::same(MAIN))?;
        course.fill(&yaml::parse(&file)?).map_err(|problem| problem.within(&file))?;
        Ok(course)
    }

    fn fill(&mut self, document: &Value) -> Checked<()> {
        let fields = Fields::of_file(document, VERSION, &["title", "file", "play", "seconds", "exercises"])?;
        (self.title, self.seconds) =
            (fields.text("title")?, fields.number("seconds", 0.1..=600.0, Some(1.0))?);
        self.exercises =
            fields.list("exercises", |path, value| Exercise::read(path, value, &fields, self))?;
        if self.exercises.is_empty() {
            return Err(fields.wrong(
                "exercises",
                text!("une liste d'au moins un exercice", "a list of at least one exercise"),
            ));
        }
        let is_repeated = |(index, one): &(usize, &Exercise)| {
            self.exercises[..*index].iter().any(|other| other.name == one.name)
        };
        self.exercises.iter().enumerate().find(is_repeated).map_or(
            Ok(()),
            |(index, Exercise { name, .. })| {
                let path = ["exercises".into(), index.to_string(), "name".into()];
                Err(Problem::new(
                    &path,
                    text!("Deux exercices s'appellent {name}.", "Two exercises are called {name}."),
                ))
            },
        )
    }

    pub(crate) fn file(&self, path: &str) -> Option<TextFile> {
        Some(TextFile { name: self.root.clone() + path, text: decode(self.tree.get(path)?) })
    }

    /// The files of one of its folders. `a.fr.lua` and `a.en.lua` are `a.lua` in each language.
    fn folder(&self, folder: &str, lang: Lang) -> Tree {
        let plain = |(path, bytes): (&String, &Vec<u8>)| {
            let path = path.strip_prefix(folder)?;
            let own =
                [Lang::Fr, Lang::En].into_iter().find(|one| path.contains(&format!(".{}.", one.code())));
            let path = own.map_or(path.to_owned(), |own| path.replace(&format!(".{}.", own.code()), "."));
            Some((own == Some(lang), path, bytes.clone()))
        };
        let mut files: Vec<_> = self.tree.iter().filter_map(plain).collect();
        files.sort_by_key(|(is_preferred, ..)| *is_preferred);
        files.into_iter().map(|(_, path, bytes)| (path, bytes)).collect()
    }

    /// What the pupil is given.
    pub fn start(&self, lang: Lang) -> Tree {
        self.folder("start/", lang)
    }

    pub fn solution(&self) -> Tree {
        self.start(Lang::En).into_iter().chain(self.folder("solution/", Lang::En)).collect()
    }

    /// The files that the exercises are about, each once.
    pub(crate) fn own_files(&self) -> Vec<&str> {
        let mut files: Vec<_> = self.exercises.iter().map(|exercise| exercise.file.as_str()).collect();
        files.sort();
        files.dedup();
        files
    }
}
