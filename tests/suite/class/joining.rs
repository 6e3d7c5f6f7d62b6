//! Coming in, coming back, and what the teacher can do about who is there.

use std::fs;

use serde_json::json;

use super::{assert_refused, code_of, names, needs_player, open, order, row};
use crate::support::{Project, assert_has, shipped};

#[test]
fn a_pupil_comes_back_to_their_work_however_they_type_their_name_and_code() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let room = open(&project, "lua");
    let short = room.door.get(&room.code);
    assert_eq!(short.header("location"), Some(&*format!("/?class={}", room.code)));
    let welcome = room.knock("join", "  Zoe\u{301}\u{a0} d’Arc ", &room.code.to_uppercase());
    room.enter(&welcome).save("lua/ex1.lua", "-- mine");
    assert_eq!(project.read("class/Zoé d'Arc/lua/ex1.lua"), "-- mine");
    let code = welcome.json()["code"].as_str().unwrap().to_owned();

    drop(room);
    let room = open(&project, "lua");
    let spaced = format!(" {} {}", &code[..3], &code[3..]).to_uppercase();
    for name in ["Zoé d'Arc", "zoe d arc", "D’ARC, Zoé"] {
        for code in [&code, &spaced] {
            let page = room.enter(&room.knock("return", name, code));
            assert_eq!(page.get("files/lua/ex1.lua").body, "-- mine");
        }
        assert_refused(&room.knock("join", name, &room.code), 409, "already in the class");
    }
    assert_refused(&room.knock("join", "Alan + Zoé d'Arc", &room.code), 409, "already in the class");
    assert_eq!(names(&room), ["Zoé d'Arc"]);
}

#[test]
fn every_name_that_is_accepted_is_graded_as_that_pupil() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let room = open(&project, "morpion");
    let long = "é".repeat(61);
    let odd =
        ["", "  ", "..", "../Ada", "a/b", "CON", "=1+1", "-2", "Ada +", "<b>Ada</b>", "Ada\u{202e}", &long];
    for name in odd.into_iter().chain(["Ada_1_assignsubmission_file"]) {
        assert_eq!(room.knock("join", name, &room.code).status, 422, "{name}");
    }
    for name in ["Ada.zip", "李 明", "Jean-Éric N'Dour", "Grace+Alan", "Lucas 2"] {
        room.join(name).save("morpion/regles.lua", &shipped("scripts/morpion/regles.lua"));
    }
    assert_eq!(names(&room), ["Ada zip", "Grace + Alan", "Jean-Éric N'Dour", "Lucas 2", "李 明"]);
    assert_eq!(room.knock("return", "alan", &code_of(&room, "Grace + Alan")).status, 200);

    assert_has(&project.run("grade morpion class --out marks").ok(), &["Pupils: 6"]);
    assert_has(
        &project.read("marks/grades.csv"),
        &["Ada zip", "Grace", "Alan", "Jean-Éric N'Dour", "Lucas 2", "李 明"],
    );
}

#[test]
fn the_work_on_one_course_is_not_graded_as_work_on_the_next() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let room = open(&project, "lua");
    for name in ["Ada", "Bo"] {
        room.join(name).save("lua/ex1.lua", "function of_last_week() end");
    }
    drop(room);
    drop(open(&project, "morpion"));
    project.write("class/Ada/morpion/regles.lua", shipped("scripts/morpion/regles.lua"));
    project.write("class/Ada/morpion/mine.lua", "");
    project.run("grade morpion class --out marks").ok();
    let report = project.read("marks/report.html");
    assert_has(&report, &["morpion/mine.lua", "morpion/regles.lua is missing"]);
    assert!(!report.contains("of_last_week"));
    assert_eq!(project.read("class/.class/courses.json").matches("lua/ex").count(), 8);
}

#[test]
fn a_folder_that_was_there_gets_a_code_unless_it_is_no_pupil_s() {
    let Some(()) = needs_player() else { return };
    let progress = "version: 1\nvalue: { done: [variables] }\nend: true\n";
    let project = Project::with(&[
        ("class/Ada/lua/ex1.lua", "-- earlier"),
        ("class/Ada/.progress/lua.yaml", progress),
        ("class/marks/grades.csv", "secret"),
        ("class/Grace.zip", ""),
    ]);
    fs::create_dir(project.path("class/Alan")).unwrap();
    let room = open(&project, "lua");
    assert_eq!(names(&room), ["Ada", "Alan"]);
    let done = row(&room, "Ada")["activity"]["done"].clone();
    assert_eq!(done.as_array().unwrap().iter().filter(|done| **done == true).count(), 1);
    for name in ["ada", "Marks", "Grace"] {
        assert_eq!(room.knock("join", name, &room.code).status, 409, "{name}");
    }
    let ada = room.enter(&room.knock("return", "Ada", &code_of(&room, "Ada")));
    assert_eq!(ada.get("files/lua/ex1.lua").body, "-- earlier");
    project.run("class lua --dir class --listen 127.0.0.1:0 --no-browser").fails_with(&["already open"]);

    drop(room);
    fs::remove_dir(project.path("class/Alan")).unwrap();
    assert_eq!(names(&open(&project, "lua")), ["Ada"]);
}

#[test]
fn the_teacher_closes_the_door_renames_renews_and_removes() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let room = open(&project, "lua");
    let ada = room.join("Adda");
    ada.save("a.lua", "1");
    let id = row(&room, "Adda")["id"].clone();
    order(&room, json!({ "admit": false }));
    assert_refused(&room.knock("join", "Alan", &room.code), 403, "no more new pupils");
    order(&room, json!({ "add": "Alan" }));
    assert_eq!(room.knock("return", "Alan", &code_of(&room, "Alan")).status, 200);
    order(&room, json!({ "admit": true }));
    order(&room, json!("renew_class_code"));
    assert_refused(&room.knock("join", "Grace", &room.code), 403, "not the class's code");

    let rename = |name: &str| json!({ "rename": { "pupil": id, "name": name } });
    assert_refused(&room.teacher.post("order", rename("alan")), 422, "already in the class");
    order(&room, rename("Ada"));
    assert_eq!(ada.save("a.lua", "2").status, 204);
    assert_eq!(project.read("class/Ada/a.lua"), "2");
    assert!(!project.path("class/Adda").exists());

    let old = code_of(&room, "Ada");
    order(&room, json!({ "renew_code": id }));
    assert_eq!(ada.save("a.lua", "3").status, 401);
    assert_eq!(room.knock("return", "Ada", &old).status, 403);
    let [left, stays] = [(); 2].map(|()| room.enter(&room.knock("return", "Ada", &code_of(&room, "Ada"))));
    assert_eq!(left.ask("POST", "leave", "").status, 204);
    assert_eq!([left.get("listing").status, stays.get("listing").status], [401, 200]);

    order(&room, json!({ "remove": id }));
    assert_eq!(stays.save("a.lua", "4").status, 401);
    assert_eq!(names(&room), ["Alan"]);
    assert_eq!(project.read(&format!("class/.class/removed/Ada {}/a.lua", id.as_str().unwrap())), "2");
}

#[test]
fn the_first_format_of_a_class_opens_and_a_later_one_is_left_alone() {
    let Some(()) = needs_player() else { return };
    let project = Project::with(&[("class/Ada/notes.txt", "kept")]);
    for file in ["class.json", "pupils/0a1b2c3d4e5f.json"] {
        project.write(&format!("class/.class/{file}"), shipped(&format!("tests/formats/class-v1/{file}")));
    }
    let room = open(&project, "lua");
    assert_eq!(room.code, "k7mp3x");
    assert_eq!(row(&room, "Ada")["asked"], 1_700_000_060);
    assert_refused(&room.knock("join", "Alan", "k7mp3x"), 403, "no more new pupils");
    let years_old =
        room.door.moved("/pupil/0a1b2c3d4e5f/").with("Cookie: engine-pupil=fedcba9876543210fedcba9876543210");
    assert_eq!(years_old.get("listing").status, 401);
    assert_eq!(room.enter(&room.knock("return", "Ada", "b2c3d4")).get("files/notes.txt").body, "kept");
    drop(room);

    for (contents, said) in [("{\"version\": 2}", "class.json"), ("{\"vers", "is damaged")] {
        project.write("class/.class/class.json", contents);
        project.run("class lua --dir class --listen 127.0.0.1:0 --no-browser").fails_with(&[said]);
        assert_eq!(project.read("class/.class/class.json"), contents);
    }
}
