//! Dropping a file on a real window, as a file manager does under X11.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

use super::{RACE, files, race};
use crate::support::{Desktop, until, zipped_bytes};

/// Returns once the window has said that the drop is over.
fn drop_file(desktop: &Desktop, uri_path: &str) {
    let command = desktop.on_display("");
    let display =
        command.get_envs().find(|(name, _)| *name == "DISPLAY").and_then(|(_, value)| value?.to_str());
    let (x, screen) = x11rb::connect(display).unwrap();
    let target = String::from_utf8(desktop.tool("xdotool search --onlyvisible --name lua")).unwrap();
    let (target, source): (u32, u32) = (target.trim().parse().unwrap(), x.generate_id().unwrap());
    let root = x.setup().roots[screen].root;
    x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let send = |name: &str, data: [u32; 5]| {
        x.send_event(
            false,
            target,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, target, atom(name), data),
        )
        .unwrap();
    };
    x.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, 50 << 16 | 50, 0, atom("XdndActionCopy")]);
    until("the end of the drop", || {
        x.flush().unwrap();
        match x.poll_for_event().unwrap() {
            Some(Event::ClientMessage(reply)) if reply.type_ == atom("XdndFinished") => return true,
            Some(Event::ClientMessage(status)) => {
                assert_eq!(status.data.as_data32()[1] & 1, 1, "the window refuses the drop");
                send("XdndDrop", [source, 0, x11rb::CURRENT_TIME, 0, 0]);
            }
            Some(Event::SelectionRequest(asked)) => {
                let SelectionRequestEvent { time, requestor, selection, target, property, .. } = asked;
                let list = format!("file://{}{uri_path}\r\n", desktop.project.path("").display());
                x.change_property8(PropMode::REPLACE, requestor, property, target, list.as_bytes()).unwrap();
                let response_type = SELECTION_NOTIFY_EVENT;
                let done = SelectionNotifyEvent {
                    response_type,
                    sequence: 0,
                    time,
                    requestor,
                    selection,
                    target,
                    property,
                };
                x.send_event(false, requestor, EventMask::NO_EVENT, done).unwrap();
            }
            _ => {}
        }
        false
    });
}

#[test]
fn a_zip_dropped_on_the_window_is_installed_and_one_put_in_the_folder_is_noticed() {
    let project = race();
    let announcing = |word: &str| {
        files(&[
            ("init.lua", "print(require 'word') return variant {}"),
            ("word.lua", &format!("return '{word}'")),
        ])
    };
    project.write("Téléchargements/one (1).zip", zipped_bytes("one/", &announcing("dropped")));
    let Some(mut desktop) = Desktop::open(project, "1280x900") else { return };
    desktop.project.write("race.lua", format!("{RACE}\nfunction draw() gfx.clear 'red' end"));
    desktop.play("race");
    // The window is there a moment before its loop is.
    desktop.shows([50.0, 50.0], "#ff0000");
    drop_file(&desktop, "T%C3%A9l%C3%A9chargements/one%20(1).zip");
    desktop.prints("dropped");
    assert!(desktop.project.path("race/variants/one.zip").is_file());
    drop_file(&desktop, "T%C3%A9l%C3%A9chargements");
    desktop.until("a warning", |desktop| desktop.err().contains("Téléchargements is not a variant"));

    desktop.project.write("race/variants/one.zip", zipped_bytes("", &announcing("replaced")));
    desktop.until("the new zip", |desktop| desktop.out().contains("replaced"));
    super::Form::Folder.put(&desktop.project, "race/variants/two", &announcing("folder"));
    desktop.until("the folder", |desktop| desktop.out().contains("folder"));
    desktop.project.write("race/variants/two/word.lua", "return 'edited'");
    desktop.until("the edit", |desktop| desktop.out().contains("edited"));
}
