//! `engine class`, as pupils, their teacher and strangers reach it. `web/tests/class.test.js` has the pages' side.

mod guards;
mod joining;
mod saving;
mod showing;

use serde_json::Value;

use crate::support::room::{Page, Reply, Room};
use crate::support::{Project, assert_has, needs_player};

/// In the folder `class`.
fn open(project: &Project, course: &str) -> Room {
    Room::start(project.command(&format!("class {course} --dir class")), 0)
}

/// As the teacher's page has them.
fn pupils(room: &Room) -> Vec<Value> {
    room.teacher.get("class").json()["pupils"].as_array().unwrap().clone()
}

#[track_caller]
fn row(room: &Room, name: &str) -> Value {
    pupils(room).into_iter().find(|pupil| pupil["name"] == name).unwrap()
}

fn names(room: &Room) -> Vec<String> {
    let mut names: Vec<_> =
        pupils(room).iter().map(|pupil| pupil["name"].as_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

fn code_of(room: &Room, name: &str) -> String {
    row(room, name)["code"].as_str().unwrap().into()
}

fn projector(room: &Room) -> Page {
    Page::at(room.teacher.get("class").json()["projector"].as_str().unwrap())
}

#[track_caller]
fn order(room: &Room, order: Value) {
    let reply = room.teacher.post("order", order);
    assert_eq!(reply.status, 204, "{reply:?}");
}

/// A refusal is always in both languages.
#[track_caller]
fn assert_refused(reply: &Reply, status: u16, words: &str) {
    assert_eq!(reply.status, status, "{reply:?}");
    let said = reply.json();
    assert_has(said["en"].as_str().unwrap(), &[words]);
    assert_ne!(said["fr"].as_str().unwrap(), said["en"]);
}
