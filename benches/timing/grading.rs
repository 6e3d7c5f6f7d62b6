//! `engine grade` on made-up classes. Of every 35 pupils, one has an endless loop and one a syntax error.

use std::process::Command;

use engine::school::Course;

use crate::{ENGINE, timed};

pub fn run() {
    let course = Course::built_in("morpion").unwrap();
    let right = String::from_utf8(course.solution()["morpion/regles.lua"].clone()).unwrap();
    let slips = course
        .exercises
        .iter()
        .flat_map(|exercise| &exercise.wrong)
        .map(|(old, new)| right.replace(old, new));
    let broken = [("for i = 1, 3 do", "local i = 1 while i <= 3 do"), ("~=", "!=")]
        .map(|(old, new)| right.replace(old, new));
    let class: Vec<_> =
        broken.into_iter().chain(slips).chain(std::iter::repeat(right.clone())).take(35).collect();
    for count in [35, 350] {
        let folder = tempfile::tempdir().unwrap();
        for (number, work) in class.iter().cycle().take(count).enumerate() {
            let pupil = folder.path().join(format!("class/Élève {number}/morpion"));
            std::fs::create_dir_all(&pupil)
                .and_then(|()| std::fs::write(pupil.join("regles.lua"), work))
                .unwrap();
        }
        let mut command = Command::new(ENGINE);
        command.args(["grade", "morpion", "class", "--out", "out"]).current_dir(folder.path());
        let time = timed(|| assert!(command.output().unwrap().status.success()));
        let size = folder.path().join("out/report.html").metadata().unwrap().len() as f64 / 1e6;
        println!("{count} pupils: {:.1} s, and a report of {size:.1} MB", time / 1000.0);
    }
}
