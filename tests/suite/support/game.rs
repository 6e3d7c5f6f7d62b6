//! Plays a game in this process: clicks on what the screen says, and reads it back.

use std::cell::RefCell;
use std::rc::Rc;

use clap::Parser;
use engine::cli::GameArgs;
use engine::explain::Lang;
use engine::render::{self, Area, Color, Command};
use engine::runtime::{Button, Effect, Event, Key, Launch, Runtime, Status};
use engine::sound::Cue;
use engine::studio::{Action, Studio};

use super::{PATIENT, Project, assert_has, words};

#[derive(Parser)]
struct Line {
    #[arg(long, default_value = "en")]
    lang: Lang,
    #[command(flatten)]
    game: GameArgs,
}

pub struct Game {
    pub project: Project,
    pub studio: Studio,
    effects: Rc<RefCell<Vec<Effect>>>,
    lang: Lang,
    /// Whether an error on screen is what the test is after. If not, one fails it at once.
    pub may_break: bool,
}

impl Project {
    /// `line` is what follows `engine play`. The seed is 1 and the data folder `data/`, unless it says otherwise.
    #[track_caller]
    pub fn play(self, line: &str) -> Game {
        let mut game = self.play_broken(line);
        game.may_break = false;
        game.wait(3);
        game
    }

    pub fn play_broken(self, line: &str) -> Game {
        self.play_as("", line)
    }

    /// As the exported game in the file `program` does.
    pub fn play_as(self, program: &str, line: &str) -> Game {
        self.play_changed(program, line, |launch| launch)
    }

    pub fn play_changed(self, program: &str, line: &str, change: impl FnOnce(Launch) -> Launch) -> Game {
        let mut arguments = vec!["play"];
        for (flag, value) in [("--seed", "1"), ("--data-dir", "data"), PATIENT] {
            arguments.extend([flag, value].iter().filter(|_| !line.contains(flag)));
        }
        let Line { lang, game } = Line::parse_from(arguments.into_iter().chain(words(line)));
        let (launch, disk) =
            game.prepare_as(&self.path(program), &self.path("home"), &self.path(""), lang, false).unwrap();
        let effects = Rc::new(RefCell::new(Vec::new()));
        let sink = effects.clone();
        let setup = game.setup(&self.path(""), Rc::new(move |effect| sink.borrow_mut().push(effect)));
        let setup = engine::session::Setup { is_locked: disk.is_locked(), ..setup };
        Game {
            studio: Studio::play(change(launch), disk, &setup).unwrap(),
            project: self,
            effects,
            lang,
            may_break: true,
        }
    }
}

impl Game {
    pub fn runtime(&self) -> &Runtime {
        self.studio.runtime()
    }

    fn window(&self) -> (u32, u32) {
        self.runtime().frame().size
    }

    /// Clicks on a text of the engine's own: on the error screen, or in the developer panel.
    #[track_caller]
    pub fn press_over(&mut self, label: &str) -> &mut Game {
        let screen = self.studio.screen(self.window());
        let found = screen.frame.texts().into_iter().rfind(|(text, _)| text == label);
        let (_, area) = found.unwrap_or_else(|| panic!("{label:?} is not on the screen:\n{}", self.screen()));
        self.studio.click(&screen, area.centre(), Button::Left);
        self.wait(3)
    }

    #[track_caller]
    pub fn step(&mut self, events: &[Event]) -> &mut Game {
        events.iter().for_each(|event| self.studio.queue.push(event.clone()));
        self.studio.tick();
        while self.studio.is_hurrying() {
            self.studio.tick();
        }
        if let Some(fault) = self.runtime().fault().filter(|_| !self.may_break) {
            panic!("the game broke:\n{fault}");
        }
        self
    }

    #[track_caller]
    pub fn wait(&mut self, steps: u32) -> &mut Game {
        for _ in 0..steps {
            self.step(&[]);
        }
        self
    }

    #[track_caller]
    pub fn hover(&mut self, [x, y]: [f32; 2]) -> &mut Game {
        self.step(&[Event::MouseMove(x.into(), y.into())])
    }

    #[track_caller]
    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) -> &mut Game {
        self.hover(from)
            .step(&[Event::MouseDown(Button::Left)])
            .hover(to)
            .step(&[Event::MouseUp(Button::Left)])
            .wait(3)
    }

    #[track_caller]
    pub fn click(&mut self, at: [f32; 2]) -> &mut Game {
        self.drag(at, at)
    }

    /// The middle of the topmost text that is exactly `label`.
    pub fn find(&self, label: &str) -> Option<[f32; 2]> {
        self.find_where(label, |_| true)
    }

    pub fn find_where(&self, label: &str, allowed: impl Fn([f32; 2]) -> bool) -> Option<[f32; 2]> {
        let all = self.runtime().frame().texts().into_iter();
        all.filter(|(text, _)| text == label).map(|(_, area)| area.centre()).rfind(|at| allowed(*at))
    }

    /// Clicks on a text, paging down to it if need be.
    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Game {
        for key in ["pagedown"; 6].into_iter().chain(["pageup"; 12]) {
            match self.find(label) {
                Some(at) => return self.click(at),
                None => self.key(key),
            };
        }
        panic!("{label:?} is not on the screen:\n{}", self.screen());
    }

    #[track_caller]
    pub fn key(&mut self, name: &str) -> &mut Game {
        self.step(&[Event::KeyDown(Key::named(name))]).step(&[Event::KeyUp(Key::named(name))]).wait(2)
    }

    /// Presses keys in turn, as in `"tab enter ctrl+z"`.
    #[track_caller]
    pub fn keys(&mut self, names: &str) -> &mut Game {
        for name in names.split(' ') {
            match name.split_once('+') {
                Some((held, name)) => self
                    .step(&[Event::KeyDown(Key::named(held))])
                    .key(name)
                    .step(&[Event::KeyUp(Key::named(held))]),
                None => self.key(name),
            };
        }
        self
    }

    /// Types each character as a keyboard would: its key, and its text.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Game {
        for character in text.chars() {
            let key = Key::named(&if character == ' ' {
                "space".into()
            } else {
                character.to_lowercase().to_string()
            });
            self.step(&[Event::Text(character.into()), Event::KeyDown(key.clone())])
                .step(&[Event::KeyUp(key)]);
        }
        self
    }

    /// Writes a file, and runs the step that notices.
    #[track_caller]
    pub fn save(&mut self, path: &str, contents: impl AsRef<[u8]>) -> &mut Game {
        self.project.write(path, contents);
        self.step(&[Event::Refresh])
    }

    /// Replaces the one occurrence of `from` in a file of the project.
    #[track_caller]
    pub fn edit(&mut self, path: &str, from: &str, to: &str) -> &mut Game {
        self.save(path, super::edited(&self.project.read(path), from, to))
    }

    /// Every text in sight, the engine's own included, one a line.
    pub fn screen(&self) -> String {
        let overlay = self.studio.screen(self.window()).frame;
        let all = self.runtime().frame().texts().into_iter().chain(overlay.texts());
        all.map(|(text, _)| text + "\n").collect()
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Game {
        assert_has(&self.screen(), &[text]);
        self
    }

    #[track_caller]
    pub fn sees_no(&mut self, text: &str) -> &mut Game {
        assert!(!self.screen().contains(text), "{text:?} is on the screen:\n{}", self.screen());
        self
    }

    /// The boxes and circles of a colour, in the order drawn.
    pub fn shapes(&self, color: &str) -> Vec<Area> {
        let wanted = Color::parse(color).unwrap();
        let area = |command: &Command| match command {
            Command::Box { area, color, .. } if *color == wanted => Some(*area),
            _ => None,
        };
        self.runtime().frame().commands.iter().filter_map(area).collect()
    }

    /// The value of an expression in the running game, as the developer panel's prompt gives it.
    pub fn value(&mut self, code: &str) -> String {
        self.studio.act(Action::Evaluate(code.into()));
        self.runtime().context().journal.borrow().replies.back().unwrap().0.clone()
    }

    /// Holds a key for some steps.
    #[track_caller]
    pub fn hold(&mut self, name: &str, steps: u32) -> &mut Game {
        self.step(&[Event::KeyDown(Key::named(name))]).wait(steps - 1).step(&[Event::KeyUp(Key::named(name))])
    }

    /// The effects since the last call to this or to `printed`.
    pub fn effects(&mut self) -> Vec<Effect> {
        self.effects.take()
    }

    /// The sounds among the effects. The others are dropped.
    pub fn cues(&mut self) -> Vec<Cue> {
        let cue = |effect| if let Effect::Sound(cue) = effect { Some(cue) } else { None };
        self.effects().into_iter().filter_map(cue).collect()
    }

    /// The warnings among the effects. The others are dropped.
    pub fn warnings(&mut self) -> Vec<String> {
        let warning =
            |effect| if let Effect::Warning(fault) = effect { Some(fault.to_string()) } else { None };
        self.effects().into_iter().filter_map(warning).collect()
    }

    /// What was printed since the last call. Tabs count as spaces.
    pub fn printed(&mut self) -> String {
        let text =
            |effect| if let Effect::Print(bytes) = effect { String::from_utf8(bytes).ok() } else { None };
        self.effects()
            .into_iter()
            .filter_map(text)
            .collect::<String>()
            .replace('\t', " ")
            .trim_end()
            .to_owned()
    }

    /// The error on show, as the terminal has it.
    #[track_caller]
    pub fn fault(&self) -> String {
        self.runtime().fault().expect("no error is shown").render(self.lang)
    }

    pub fn has_quit(&self) -> bool {
        matches!(self.runtime().status(), Status::Quit(_))
    }

    /// Closes the game, and starts it again in the same folder.
    #[track_caller]
    pub fn reopen(self, line: &str) -> Game {
        self.project.play(line)
    }

    /// Fails if a text runs out of the window or was cut short. With `SHOTS=folder`, also writes the
    /// screen there, at a laptop's size and at full HD.
    #[track_caller]
    pub fn shot(&mut self, name: &str) -> &mut Game {
        let frame = self.runtime().frame();
        if let Some(folder) = std::env::var_os("SHOTS") {
            for (width, height) in [(1366, 768), (1920, 1080)] {
                let pixels = render::paint(
                    &[&self.studio.frame((width, height)), &self.studio.screen((width, height)).frame],
                    width,
                    height,
                )
                .unwrap();
                let file =
                    std::path::Path::new(&folder).join(format!("{name}-{}-{height}.png", self.lang.code()));
                std::fs::write(file, render::png(&pixels).unwrap()).unwrap();
            }
        }
        for (text, area) in frame.texts() {
            assert!(area.x >= 0.0, "{text:?} runs out of the window on {name}");
            assert!(area.x + area.width <= frame.area().width, "{text:?} runs out of the window on {name}");
            assert!(!text.ends_with('…'), "{text:?} is cut short on {name}");
        }
        self
    }
}
