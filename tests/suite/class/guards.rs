//! Nobody gets in where they do not belong.

use std::io::Cursor;
use std::time::Instant;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::{assert_refused, code_of, needs_player, open, projector, pupils, row};
use crate::support::room::Page;
use crate::support::{Project, assert_has};

/// Whoever has the rights of one page tries every route of the others.
#[test]
fn a_pupil_reaches_only_their_own_work() {
    let Some(()) = needs_player() else { return };
    let project = Project::with(&[("class/marks/grades.csv", "SECRET marks"), ("beside.txt", "SECRET")]);
    let room = open(&project, "lua");
    let ada = room.join("Ada");
    let alan = room.join("Alan");
    alan.save("a.lua", "SECRET work");
    let alans = row(&room, "Alan");
    let id = alans["id"].as_str().unwrap();
    let secrets = ["SECRET", alans["code"].as_str().unwrap(), room.teacher.base.trim_matches('/')];

    let his_file = format!("pupils/{id}/files/a.lua");
    let routes = ["", "desk", "listing", "files/a.lua", "shared", "class", "entrants", "state", &his_file];
    let at_the_teachers = Page { base: "/".into(), headers: String::new(), ..room.teacher.clone() };
    let at_the_teachers = at_the_teachers.with(&format!("Host: {}", room.teacher.host));
    let wrong_token = format!("/projector/{}/", "0".repeat(32));
    let mut pages: Vec<_> = [&alan.base, &room.teacher.base, &wrong_token].map(|base| ada.moved(base)).into();
    pages.extend([room.door.moved(&alan.base), at_the_teachers.moved(&ada.base), at_the_teachers]);
    for page in &pages {
        for route in routes {
            assert!(page.get(route).status >= 300, "{page:?} {route}");
        }
        assert!(page.save("a.lua", "changed").status >= 400);
        assert!(page.post("order", json!({ "remove": id })).status >= 400);
    }
    let wall = projector(&room);
    for page in [&ada, &room.door, &wall] {
        for route in routes {
            let said = page.get(route).body;
            assert!(!secrets.iter().any(|secret| said.contains(secret)), "{page:?} {route}");
        }
        assert!(page.post("order", json!({ "remove": id })).status >= 400);
    }
    assert_ne!(wall.host, room.teacher.host, "pupils' code would run in the teacher's origin");

    #[cfg(unix)]
    std::os::unix::fs::symlink(project.path("class/Alan"), project.path("class/Ada/link")).unwrap();
    for target in ["Alan/a.lua", "marks/grades.csv", ".class/class.json", "../beside.txt"] {
        for way in ["../", "..%2F", "%2e%2e/", "..%5C", ".data/../../", "a/../../", "link/../"] {
            let path = format!("{way}{target}");
            assert_eq!(
                [ada.get(&format!("files/{path}")).status, ada.save(&path, "changed").status],
                [422; 2],
                "{path}"
            );
        }
    }
    assert!(!ada.get("files/link/a.lua").body.contains("SECRET"));
    assert_eq!(project.read("class/Alan/a.lua"), "SECRET work");
}

#[test]
fn another_site_is_refused_and_a_pupil_s_file_is_never_a_page() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let room = open(&project, "lua");
    let welcome = room.knock("join", "Ada", &room.code);
    let ada = room.enter(&welcome);
    assert_has(
        welcome.header("set-cookie").unwrap(),
        &[&format!("Path={};", ada.base), "HttpOnly", "SameSite=Strict"],
    );
    let from_the_room = format!("Origin: http://{}", room.door.host);
    assert_eq!(ada.with(&from_the_room).save("page.txt", "<script>alert(1)</script>").status, 204);
    assert_eq!(room.teacher.with(&from_the_room).get("class").status, 403);
    for origin in ["http://example.com", "null", "http://127.0.0.1:1"] {
        assert_eq!(ada.with(&format!("Origin: {origin}")).save("a.lua", "").status, 403, "{origin}");
    }
    for (host, status) in
        [("example.com", 403), ("10.0.0.1.example.com:80", 403), ("prof:8000", 200), ("Prof.local", 200)]
    {
        let page = Page { headers: format!("Host: {host}\r\n"), ..room.door.clone() };
        assert_eq!(page.get("").status, status, "{host}");
    }
    let id = row(&room, "Ada")["id"].as_str().unwrap().to_owned();
    for reply in [ada.get("files/page.txt"), room.teacher.get(&format!("pupils/{id}/files/page.txt"))] {
        assert_eq!(reply.header("content-type"), Some("application/octet-stream"));
        assert_eq!(reply.header("x-content-type-options"), Some("nosniff"));
    }
    assert!(!room.teacher.get("").body.contains("engine.js"), "the teacher's page can run no game");
}

#[test]
fn the_solutions_of_a_teacher_s_course_stay_on_the_teacher_s_machine() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    project.run("new --course loops").ok();
    std::fs::create_dir(project.path("class")).unwrap();
    std::fs::rename(project.path("loops"), project.path("class/loops")).unwrap();
    let room = open(&project, "class/loops");
    assert_eq!(pupils(&room).len(), 0);
    assert_eq!(room.knock("join", "loops", &room.code).status, 409);
    assert!(!room.door.get("courses.js").body.contains("parts"));
    let script = room.join("Ada").get("courses.js").body;
    let zip = BASE64_STANDARD.decode(script.split('"').nth(1).unwrap()).unwrap();
    let zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let folders: Vec<_> =
        zip.file_names().map(|path| path.unwrap().split('/').nth(1).unwrap().to_owned()).collect();
    assert!(folders.contains(&"start".to_owned()));
    assert!(
        folders.iter().all(|folder| ["course.yaml", "start", "checks"].contains(&folder.as_str())),
        "{folders:?}"
    );
}

#[test]
fn guesses_at_a_code_are_limited_and_stop_nobody_who_is_in() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let room = open(&project, "lua");
    let ada = room.join("Ada");
    let code = code_of(&room, "Ada");
    for _ in 0..15 {
        assert_eq!(room.knock("return", "Ada", &code).status, 200, "a right code costs no guess");
    }
    let ada_again = room.enter(&room.knock("return", "Ada", &code));
    assert_eq!(ada.get("listing").status, 401, "only the last few sessions are kept");
    let first_guess = Instant::now();
    assert_eq!(room.knock("return", "Ada", "aaaaaa").body, room.knock("return", "Nobody", &code).body);
    let guess =
        |number: usize| room.knock(["join", "return"][number % 2], "Ada", ["", "aaaaaa", "-"][number % 3]);
    let replies: Vec<_> = (0..40).map(guess).collect();
    assert!(replies[..8].iter().all(|reply| reply.status == 403));
    let refused: Vec<_> = replies.iter().filter(|reply| reply.status == 429).collect();
    // Two of the ten guesses were spent above. One more is allowed every six seconds, however slow this machine is.
    let allowed = 8 + first_guess.elapsed().as_secs() as usize / 6;
    assert!(replies.len() - refused.len() <= allowed, "{replies:?}");
    assert_refused(refused[0], 429, "Too many wrong codes. Wait ");
    assert!(refused[0].header("retry-after").is_some());
    assert_eq!(ada_again.save("a.lua", "").status, 204);
}

#[test]
fn what_is_too_large_is_refused_before_it_is_sent() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let room = open(&project, "lua");
    let ada = room.join("Ada");
    let announce = |page: &Page, header: &str, method, path| {
        Page::finish(page.with(header).begin(method, path).unwrap()).unwrap()
    };
    for header in ["Content-Length: 8388609", "Content-Length: 99999999999", "Transfer-Encoding: chunked"] {
        assert_refused(&announce(&ada, header, "PUT", "files/a.wav"), 413, "8 MB at most");
        assert_refused(&announce(&ada, header, "POST", "report"), 413, "too long");
        assert_refused(&announce(&room.door, header, "POST", "door/join"), 413, "too long");
    }
    assert_refused(&room.door.ask("POST", "door/join", "[1"), 422, "cannot be read");

    let largest = "x".repeat(8 << 20);
    assert_eq!([ada.save("a.wav", &largest).status, ada.save(".data/b.txt", &largest).status], [204; 2]);
    assert_refused(&ada.save("c.lua", "x"), 422, "16 MB at most");
    assert_eq!([ada.save("a.wav", "").status, ada.save("c.lua", "x").status], [204; 2]);
    (0..496).for_each(|number| project.write(&format!("class/Ada/{number}.txt"), ""));
    assert_refused(&ada.save("d.lua", ""), 422, "500 files");
    assert_eq!(ada.save("c.lua", "still mine to change").status, 204);

    let refused = (0..100).map(|_| ada.get("files/.data/b.txt")).find(|reply| reply.status != 200).unwrap();
    assert_refused(&refused, 429, "Too many requests");
    assert_eq!(room.join("Alan").save("a.lua", "").status, 204);
}

#[test]
fn nothing_that_a_double_click_would_run_reaches_the_teacher_s_disk() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let room = open(&project, "lua");
    let ada = room.join("Ada");
    let programs = [
        "a.exe",
        "a.lua.BAT",
        "a.html",
        "a.svg",
        "a.lnk",
        "a.scf",
        "a.exe.",
        "a.exe%20",
        "a.exe::$DATA",
        "a.sh",
    ];
    let others = [
        "nul.lua",
        "desktop.ini",
        ".git/config",
        "node_modules/a.lua",
        "a/b/c/d/e/f/g/h/i.lua",
        &"a".repeat(121),
    ];
    for name in programs.into_iter().chain(others) {
        for folder in ["", "lua/", ".data/", ".progress/"] {
            assert_eq!(ada.save(&format!("{folder}{name}"), "x").status, 422, "{folder}{name}");
        }
    }
    assert_eq!(project.path("class/Ada").read_dir().unwrap().count(), 0);
}
