//! What a request may reach, and how files are written and followed.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use serde_json::json;

use super::{Address, Server, needs_player};
use crate::support::{Project, assert_has, until};

#[test]
fn a_request_needs_the_token_and_must_come_from_our_own_page() {
    let Some(()) = needs_player() else { return };
    let project = Project::with(&[("game/main.lua", "print 'mine'")]);
    let server = Server::edit(&project, "game");
    let Address { host, token } = &*server;
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    let ours = format!("Host: {host}\r\n");
    let refuses = |start: &str, headers: &str| {
        let reads =
            ["", "workshop.js", "project", "listing", "events", "files/main.lua"].map(|path| ("GET", path));
        let writes =
            [("PUT", "files/main.lua"), ("DELETE", "files/main.lua"), ("POST", "saves"), ("OPTIONS", "")];
        for (method, path) in reads.into_iter().chain(writes) {
            let reply = server.raw(method, &format!("{start}{path}"), headers, "");
            assert_eq!(reply.status, 403, "{method} {start}{path} with {headers}");
            assert!(!reply.head.contains("access-control") && !reply.body.contains(token));
        }
    };
    for start in
        ["/", "//", &format!("/{}/", "0".repeat(32)), &format!("/{}/", &token[1..]), &format!("/{token}0/")]
    {
        refuses(start, &ours);
    }
    for headers in [
        String::new(),
        format!("Host: example.test:{port}\r\n"),
        format!("Host: {host}.example.test\r\n"),
        "Host: 127.0.0.1\r\n".into(),
        format!("{ours}Origin: http://example.test\r\n"),
        format!("{ours}Origin: null\r\n"),
        format!("{ours}Origin: http://127.0.0.1:1\r\n"),
    ] {
        refuses(&format!("/{token}/"), &headers);
    }
    assert_eq!(project.read("game/main.lua"), "print 'mine'");

    let by_name = format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n");
    let file = server.raw("GET", &format!("/{token}/files/main.lua"), &by_name, "");
    assert_eq!(file.body, "print 'mine'");
    assert_has(&file.head, &["application/octet-stream", "nosniff", "no-store"]);
    let page = server.get("?lang=fr");
    assert_has(&page.body, &["default-src 'none'; connect-src 'self';", "engine-served"]);
    assert_has(&page.head, &["x-frame-options: DENY", "referrer-policy: same-origin"]);
    project.run("export game --web --out page.html").ok();
    assert!(!project.read("page.html").contains("connect-src"));
}

#[test]
fn nothing_outside_the_folder_or_hidden_in_it_is_listed_read_or_changed() {
    let Some(()) = needs_player() else { return };
    let secrets = ["secret.txt", "out/secret.txt", "game2/secret.txt", "game/.git/config", "game/lib/.env"];
    let project = Project::with(&secrets.map(|path| (path, "secret")));
    project.write("game/lib/real.lua", "real");
    for (link, target) in [
        ("file.txt", "../secret.txt"),
        ("folder", "../out"),
        ("sibling", "../game2"),
        ("dangling.txt", "../made.txt"),
        ("git", ".git"),
        ("config.txt", ".git/config"),
        (".progress", "../out"),
        ("lib/loop", ".."),
        ("alias.lua", "lib/real.lua"),
    ] {
        symlink(target, project.path("game").join(link)).unwrap();
    }
    let server = Server::edit(&project, "game");
    assert_eq!(server.paths(), ["alias.lua", "lib/real.lua"]);
    assert_has(&server.json("listing")["left_out"].to_string(), &["file.txt", "folder", "config.txt"]);

    let absolute = project.path("secret.txt").display().to_string();
    for path in [
        "../secret.txt",
        "lib/../../secret.txt",
        "..%2Fsecret.txt",
        "%2e%2e/secret.txt",
        "..%5Csecret.txt",
        &absolute,
        &absolute.replace('/', "%2F"),
        "C:secret.txt",
        "lib//real.lua",
        "lib/real.lua%00.txt",
        "file.txt",
        "folder/secret.txt",
        "folder/new/made.txt",
        "sibling/secret.txt",
        "dangling.txt",
        ".git/config",
        "%2Egit/hooks/made",
        "git/config",
        "git/made.txt",
        "config.txt",
        "lib/.env",
        ".progress/secret.txt",
        ".data/../../../../secret.txt",
    ] {
        for method in ["GET", "PUT", "DELETE"] {
            let reply = server.ask(method, &format!("files/{path}"), "", "");
            assert_eq!(reply.status, 422, "{method} {path}: {reply:?}");
            assert_has(&reply.body, &["outside the folder", "hors du dossier"]);
        }
    }
    assert_eq!(server.ask("POST", "saves", "", "../secret.txt").status, 422);
    // It is decoded once, and so is an odd name inside the folder.
    assert_eq!(server.get("files/%252e%252e%252fsecret.txt").status, 204);
    assert!(secrets.iter().all(|path| project.read(path) == "secret"));
    assert!(["made.txt", "out/new", "game/.git/hooks"].iter().all(|path| !project.path(path).exists()));

    // A link that stays inside is written through, and deleted by itself.
    server.ask("PUT", "files/alias.lua", "", "edited");
    assert!(project.path("game/alias.lua").is_symlink());
    server.ask("DELETE", "files/alias.lua", "", "");
    assert!(!project.path("game/alias.lua").is_symlink());
    assert_eq!(project.read("game/lib/real.lua"), "edited");
}

#[test]
fn a_change_is_whole_and_only_replaces_the_version_that_it_started_from() {
    let Some(()) = needs_player() else { return };
    let project = Project::with(&[("game/main.lua", "one"), ("game/e\u{301}te\u{301}.txt", "nfd")]);
    let main = project.path("game/main.lua");
    fs::set_permissions(&main, PermissionsExt::from_mode(0o750)).unwrap();
    let server = Server::edit(&project, "game");
    let from = |path: &str| format!("If-Match: {}\r\n", server.json("listing")["files"][path]);
    let status = |method, path, headers: &str, body| {
        server.ask(method, &format!("files/{path}"), headers, body).status
    };

    let first = from("main.lua");
    let replaced = fs::File::open(&main).unwrap();
    assert_eq!(status("PUT", "main.lua", &first, "two"), 204);
    assert_eq!(std::io::read_to_string(replaced).unwrap(), "one", "a reader sees the old file whole");
    assert_eq!(main.metadata().unwrap().mode() & 0o777, 0o750);
    let inode = main.metadata().unwrap().ino();
    assert_eq!(status("PUT", "main.lua", &first, "two"), 204, "the same change twice is no clash");
    assert_eq!(status("PUT", "main.lua", &first, "three"), 412);
    assert_eq!(status("DELETE", "main.lua", &first, ""), 412);
    assert_eq!(status("PUT", "main.lua", "If-None-Match: *\r\n", "three"), 412);
    assert_eq!(project.read("game/main.lua"), "two");
    assert_eq!(main.metadata().unwrap().ino(), inode);

    assert_eq!(status("PUT", "%C3%A9t%C3%A9.txt", &from("été.txt"), "nfc"), 204);
    assert_eq!(project.read("game/e\u{301}te\u{301}.txt"), "nfc");
    assert_eq!(status("PUT", "a/b/c.lua", "If-None-Match: *\r\n", ""), 204);
    assert_has(&server.ask("PUT", "files/a/b", "", "").body, &["it is a folder"]);
    assert_eq!(status("DELETE", "a/b/c.lua", &from("a/b/c.lua"), ""), 204);
    fs::set_permissions(&main, PermissionsExt::from_mode(0o444)).unwrap();
    assert_has(&server.ask("PUT", "files/main.lua", "", "").body, &["Cannot write main.lua", "read-only"]);
    assert_eq!(
        fs::read_dir(project.path("game")).unwrap().count(),
        2,
        "no draft and no empty folder is left"
    );
}

#[test]
fn the_listing_follows_other_programs_and_says_when_it_cannot() {
    let Some(()) = needs_player() else { return };
    let project = Project::with(&[("game/main.lua", "one"), ("game/old.lua", "")]);
    let server = Server::edit(&project, "game");
    let noise =
        ["main.lua~", ".main.lua.swp", "#main.lua#", "4913", "main.lua.tmp.42", "main.lua___jb_tmp___"];
    for name in noise.into_iter().chain(["node_modules/a/b.js", "Thumbs.db"]) {
        project.write(&format!("game/{name}"), "noise");
    }
    project.write("game/engine", b"\x7fELF");
    fs::File::create(project.path("game/film.mp4")).unwrap().set_len(65 << 20).unwrap();
    fs::create_dir_all(project.path("game/a/b")).unwrap();
    fs::rename(project.path("game/old.lua"), project.path("game/a/b/new.lua")).unwrap();
    until("the new name", || server.paths() == ["a/b/new.lua", "main.lua"]);
    assert_eq!(server.json("listing")["left_out"], json!(["film.mp4"]));

    // Neither its size nor its date changes.
    let version = || server.json("listing")["files"]["main.lua"].clone();
    let before = version();
    project.write("draft", "two");
    let date = project.path("game/main.lua").metadata().unwrap().modified().unwrap();
    fs::File::open(project.path("draft")).unwrap().set_modified(date).unwrap();
    fs::rename(project.path("draft"), project.path("game/main.lua")).unwrap();
    until("the new version", || version() != before);

    fs::rename(project.path("game"), project.path("moved")).unwrap();
    until("the problem", || server.json("listing")["problem"]["en"].to_string().contains("no longer there"));
    assert_eq!(server.paths(), ["a/b/new.lua", "main.lua"]);
    assert_eq!(server.ask("PUT", "files/main.lua", "", "three").status, 422);
    assert!(!project.path("game").exists());
    fs::rename(project.path("moved"), project.path("game")).unwrap();
    until("its end", || server.json("listing")["problem"].is_null());
}
