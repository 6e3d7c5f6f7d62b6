//! The pads of Linux. Each is a file of `/dev/input`, which a thread of its own reads until it is unplugged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use evdev::{Device, InputEvent};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::Report;
use super::evdev_layout::{Description, Tracker};

const FOLDER: &str = "/dev/input";

/// Waits for a device's next events. `None` once it is gone.
type Events = Box<dyn FnMut() -> Option<Vec<InputEvent>> + Send>;

pub fn listen(reports: &Sender<Report>) {
    watch(Path::new(FOLDER), open, reports);
}

fn open(path: &Path) -> Option<(Description, Events)> {
    let mut device = Device::open(path).ok()?;
    let description = Description {
        vendor: device.input_id().vendor(),
        keys: device.supported_keys()?.iter().collect(),
        axes: device.get_absinfo().ok()?.map(|(axis, info)| (axis, info.minimum(), info.maximum())).collect(),
    };
    let events = move || match device.fetch_events() {
        Ok(events) => Some(events.collect()),
        Err(error) => (error.kind() == std::io::ErrorKind::Interrupted).then(Vec::new),
    };
    Some((description, Box::new(events)))
}

/// Reads the pads that are in a folder, and those that come later.
fn watch(folder: &Path, open: impl Fn(&Path) -> Option<(Description, Events)>, reports: &Sender<Report>) {
    // A new file can only be opened once the system has given it to the user, which is a second change.
    let (sender, changes) = channel();
    let mut watcher =
        RecommendedWatcher::new(sender, Config::default().with_event_kinds(EventKindMask::CORE)).ok();
    if watcher.as_mut().is_none_or(|watcher| watcher.watch(folder, RecursiveMode::NonRecursive).is_err()) {
        // That ends `changes`, and leaves the pads that are there already.
        watcher.take();
    }
    let mut present: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    present.sort_by_key(|path| event_number(path));
    let changed = changes.iter().flatten().flat_map(|change| change.paths);

    let mut readers = BTreeMap::<PathBuf, JoinHandle<()>>::new();
    for (device, path) in present.into_iter().chain(changed).enumerate() {
        readers.retain(|path, reader| path.exists() && !reader.is_finished());
        if event_number(&path).is_none() || readers.contains_key(&path) {
            continue;
        }
        let Some((description, events)) = open(&path) else { continue };
        let Some(tracker) = Tracker::new(description) else { continue };
        // Sent from here, so that pads are numbered in the order of their files.
        if let Some(reading) = tracker.reading() {
            let _ = reports.send((device, Some(reading)));
        }
        let reports = reports.clone();
        let reader = std::thread::Builder::new().spawn(move || read(device, tracker, events, &reports));
        readers.extend(reader.ok().map(|reader| (path, reader)));
    }
}

/// That of `event12`. The other files are older interfaces to the same devices.
fn event_number(path: &Path) -> Option<u32> {
    path.file_name()?.to_str()?.strip_prefix("event")?.parse().ok()
}

fn read(device: usize, mut tracker: Tracker, mut events: Events, reports: &Sender<Report>) {
    while let Some(events) = events() {
        for reading in events.into_iter().filter_map(|event| tracker.follow(event)) {
            if reports.send((device, Some(reading))).is_err() {
                return;
            }
        }
    }
    let _ = reports.send((device, None));
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::time::Duration;

    use evdev::uinput::VirtualDevice;
    use evdev::{AbsInfo, AbsoluteAxisCode, AttributeSet, KeyCode, UinputAbsSetup};

    use super::super::evdev_layout::tests::{axis, key, sync, xbox};
    use super::*;
    use crate::runtime::PadButton;
    use crate::studio::Reading;

    #[test]
    #[ignore = "needs the right to write to /dev/uinput"]
    fn a_virtual_pad_of_the_kernel_is_plugged_in_read_and_unplugged() {
        let builder = VirtualDevice::builder().unwrap();
        let (sender, reports) = channel();
        std::thread::spawn(move || listen(&sender));
        let stick = UinputAbsSetup::new(AbsoluteAxisCode::ABS_X, AbsInfo::new(0, -32768, 32767, 0, 0, 0));
        let buttons = AttributeSet::from_iter([KeyCode::BTN_SOUTH, KeyCode::BTN_START]);
        let builder = builder.name("pad").with_keys(&buttons).unwrap().with_absolute_axis(&stick).unwrap();
        let mut pad = builder.build().unwrap();

        // It may be opened at any time from now on, so it is pressed until that is heard.
        let expected = Reading { held: vec![PadButton::Start], sticks: [[1.0, 0.0], [0.0; 2]] };
        let device = (0..600).find_map(|_| {
            for (button, lean) in [(0, 0), (1, 32767)] {
                pad.emit(&[key(KeyCode::BTN_START, button), axis(AbsoluteAxisCode::ABS_X, lean)]).unwrap();
            }
            std::thread::sleep(Duration::from_millis(100));
            reports
                .try_iter()
                .find(|(_, reading)| reading.as_ref() == Some(&expected))
                .map(|(device, _)| device)
        });
        let device = device.expect("the pad is heard");
        drop(pad);
        while reports.recv_timeout(Duration::from_secs(60)).unwrap() != (device, None) {}
    }

    #[test]
    fn pads_are_found_at_the_start_and_when_plugged_in_and_are_reported_gone() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        // A file stands for a device. It cannot be opened while it is empty, as before it is given to the user.
        for (name, contents) in [("event3", "pad"), ("js0", "pad"), ("event1", "keyboard")] {
            std::fs::write(path(name), contents).unwrap();
        }
        let (first, first_events) = channel();
        let (second, second_events) = channel();
        let streams = Mutex::new(vec![second_events, first_events]);
        let open = move |path: &Path| -> Option<(Description, Events)> {
            match std::fs::read_to_string(path).ok()?.as_str() {
                "keyboard" => Some((Description { keys: vec![KeyCode::KEY_A], ..xbox() }, Box::new(|| None))),
                "pad" => {
                    let stream = streams.lock().unwrap().pop().expect("a pad is opened once");
                    Some((xbox(), Box::new(move || stream.recv().ok())))
                }
                _ => None,
            }
        };
        let (sender, reports) = channel();
        let watched = folder.path().to_owned();
        std::thread::spawn(move || watch(&watched, open, &sender));
        // The deadline is only there to end a test that would hang.
        let next = || {
            let (device, reading) = reports.recv_timeout(Duration::from_secs(60)).unwrap();
            (device, reading.map(|reading| reading.held))
        };

        let (one, held) = next();
        assert_eq!(held, Some(vec![]));
        std::fs::write(path("event4"), "").unwrap();
        std::fs::write(path("event4"), "pad").unwrap();
        let (two, _) = next();
        assert_ne!(one, two);
        second.send(vec![key(KeyCode::BTN_SOUTH, 1), sync(), key(KeyCode::BTN_SOUTH, 0), sync()]).unwrap();
        assert_eq!([next(), next()], [(two, Some(vec![PadButton::A])), (two, Some(vec![]))]);
        drop(first);
        assert_eq!(next(), (one, None));
    }
}
