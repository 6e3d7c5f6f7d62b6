//! A pupil's files on the teacher's disk.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;

use engine::project::tree::files_under;
use rand::{RngExt, SeedableRng};

use super::{needs_player, open};
use crate::support::Project;
use crate::support::room::Page;

#[test]
fn a_save_never_replaces_what_its_page_has_not_seen() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let room = open(&project, "lua");
    let ada = room.join("Ada");
    let first = ada.with("If-None-Match: *").save("lua/ex1.lua", "first");
    let from_first = ada.with(&format!("If-Match: {}", first.header("etag").unwrap()));
    for path in [".progress/lua.yaml", ".data/best.yaml"] {
        assert_eq!(ada.save(path, "kept").status, 204);
        assert_eq!(project.read(&format!("class/Ada/{path}")), "kept");
    }

    project.write("class/Ada/lua/ex1.lua", "the teacher's");
    project.write("class/Ada/given.txt", "");
    assert_eq!(from_first.save("lua/ex1.lua", "second").status, 412);
    assert_eq!(ada.get("files/lua/ex1.lua").body, "the teacher's");
    let listing = ada.get("listing").json();
    let paths: Vec<_> = listing["files"].as_object().unwrap().keys().collect();
    assert_eq!(paths, [".data/best.yaml", ".progress/lua.yaml", "given.txt", "lua/ex1.lua"]);
}

/// `cargo bench -- class-kills` does this a hundred times.
#[test]
fn a_server_that_is_killed_loses_no_save_that_it_acknowledged() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut room = open(&project, "lua");
    let pupils = ["Ada", "Alan", "Grace"].map(|name| (name, room.join(name), AtomicUsize::new(0)));
    let text = |number: usize| format!("{number}\n").repeat(500);
    for _ in 0..4 {
        let host = room.door.host.clone();
        let (acknowledge, acknowledged) = channel();
        std::thread::scope(|scope| {
            for (_, page, last) in &pupils {
                // Their sessions outlive the server.
                let page = Page { host: host.clone(), ..page.clone() };
                let acknowledge = acknowledge.clone();
                scope.spawn(move || {
                    let next = || text(last.load(Ordering::SeqCst) + 1);
                    while let Ok(reply) = page.attempt("PUT", "files/a.lua", &next()) {
                        assert_eq!(reply.status, 204);
                        last.fetch_add(1, Ordering::SeqCst);
                        _ = acknowledge.send(());
                    }
                });
            }
            drop(acknowledge);
            acknowledged.iter().take(random.random_range(10..30)).for_each(drop);
            drop(room);
        });
        room = open(&project, "lua");
        for (name, _, last) in &pupils {
            let last = last.load(Ordering::SeqCst);
            let found = std::fs::read_to_string(project.path(&format!("class/{name}/a.lua"))).ok();
            assert!(found.map_or(last == 0, |found| found == text(last) || found == text(last + 1)));
            let left = project.path(&format!("class/{name}")).read_dir().unwrap().count();
            assert_eq!(
                left,
                files_under(&project.path(&format!("class/{name}")), 1).len(),
                "a draft is left"
            );
        }
    }
}
