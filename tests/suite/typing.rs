//! Selecting, copying and pasting, in fields and in the engine's own lines.

use engine::runtime::{Button, Edit, Event};
use engine::studio::Action;

use crate::support::{Game, Project, start};

fn field(options: &str) -> Game {
    start(&format!("name = '' function draw() name = ui.field(name, {{ focus = true, {options} }}) end"))
}

fn paste(text: &str) -> Edit {
    Edit::Paste(text.into())
}

impl Game {
    #[track_caller]
    fn ask_to(&mut self, edit: Edit) -> &mut Game {
        self.step(&[Event::Edit(edit)]).wait(1)
    }

    fn copied(&mut self) -> Option<String> {
        self.studio.take_copied()
    }
}

#[test]
fn a_paste_lands_at_the_caret_on_one_line_and_within_the_limit_of_the_field() {
    let mut game = field("max = 12");
    game.type_text("ad").key("left").ask_to(paste("é\r\n\u{7}Ж\t😀\n"));
    assert_eq!(game.value("name"), "\"aé Ж 😀d\"");
    assert_eq!(game.ask_to(paste(&"x".repeat(10_000))).value("name"), "\"aé Ж 😀xxxxxd\"");
    game.ask_to(Edit::SelectAll).ask_to(paste(&"y".repeat(10_001))).sees("too long to paste").sees("xxxxx");
}

#[test]
fn a_selection_is_copied_cut_and_replaced() {
    let mut game = field("");
    assert_eq!(game.ask_to(Edit::Copy).copied(), None);
    assert_eq!(game.type_text("hello").ask_to(Edit::Copy).copied().as_deref(), Some("hello"));
    assert_eq!(game.ask_to(Edit::Cut).sees("hello").copied(), None);
    game.keys("left shift+left shift+left").shot("field-selection");
    assert_eq!(game.ask_to(Edit::Cut).copied().as_deref(), Some("ll"));
    assert_eq!(game.keys("shift+home").type_text("n").value("name"), "\"no\"");
    assert_eq!(game.ask_to(Edit::SelectAll).key("left").type_text("a").value("name"), "\"ano\"");
    assert_eq!(game.ask_to(Edit::SelectAll).key("backspace").value("name"), "\"\"");
}

#[test]
fn going_back_over_a_copy_leaves_the_clipboard_alone() {
    let mut game = field("");
    assert!(game.type_text("a").ask_to(Edit::Copy).wait(5).copied().is_some());
    for steps in [-10, 10] {
        game.studio.act(Action::Skip(steps));
        game.step(&[]);
    }
    game.studio.act(Action::Pause);
    assert_eq!(game.wait(3).copied(), None);
}

#[test]
fn pasted_lines_answer_the_questions_of_the_console_in_turn() {
    let mut game = start("local a, b, c, d = ask(), ask(), ask(), ask() print(a, b, c, d)");
    game.type_text("1").ask_to(paste("2\r\n\n34")).ask_to(Edit::SelectAll).shot("console-selection");
    assert_eq!(game.ask_to(Edit::Cut).copied().as_deref(), Some("34"));
    game.type_text("xy").ask_to(Edit::SelectAll).type_text("z").key("enter").ask_to(paste("end\nmore\n"));
    assert_eq!(game.printed().lines().last(), Some("12  z end"));
}

#[test]
fn the_prompt_of_the_panel_takes_a_paste_and_the_game_does_not() {
    let mut game = field("");
    game.keys("f3 f10").ask_to(paste("6 *\n7")).ask_to(Edit::SelectAll).shot("prompt-selection");
    assert_eq!(game.ask_to(Edit::Copy).copied().as_deref(), Some("6 * 7"));
    assert_eq!(game.key("enter").sees("42").value("name"), "\"\"");
}

#[test]
fn fingers_come_in_the_order_of_their_landing_and_a_quick_tap_is_seen() {
    let mut game = start(
        "function update()
          for _, finger in ipairs(input.touches()) do io.write(finger.id, finger.pressed and '!' or '', '@', finger.x, ' ') end
          io.write '|'
        end",
    );
    let at = |finger, x| Event::Touch(finger, Some((x, 0.0)));
    game.printed();
    game.step(&[at(2, 1.0)]).step(&[at(1, 5.0), at(2, 2.0)]).step(&[Event::Touch(2, None)]);
    game.step(&[at(3, 9.0), Event::Touch(3, None), Event::MouseDown(Button::Left)])
        .step(&[Event::Touch(1, None)]);
    assert_eq!(game.printed(), "2!@1.0 |2@2.0 1!@5.0 |1@5.0 |1@5.0 3!@9.0 ||");

    // Playing on from a time when a finger was down lifts it.
    game.studio.act(Action::Skip(-2));
    game.step(&[]).studio.act(Action::Pause);
    assert_eq!(game.wait(2).value("#input.touches()"), "0");
}

#[test]
fn the_cursor_stays_hidden_until_the_engine_has_something_to_click_on() {
    let mut game = start(
        "function key_pressed(key) if key == 'h' then input.cursor(false) elseif key == 'e' then error 'oops' end end",
    );
    game.may_break = true;
    for (key, shows) in
        [("a", true), ("h", false), ("f3", true), ("f3", false), ("e", true), ("enter", false), ("f5", true)]
    {
        assert_eq!(game.key(key).studio.shows_cursor(), shows, "{key}");
    }
}

#[test]
fn the_theme_s_font_is_that_of_every_widget() {
    let widgets = "function draw()
        ui.label('a') ui.label('b', { font = 'bold' }) ui.button('c', { primary = true }) ui.checkbox('d', true)
        ui.slider('e', 1, 0, 2) ui.choice('f', { 'f', 'g' }) ui.field('h') ui.list({ 'i' }, 1, { height = 40 })
      end";
    let fonts = |game: &Game| {
        let font = |command: &engine::render::Command| match command {
            engine::render::Command::Text(label) => Some(label.style.font),
            _ => None,
        };
        game.runtime().frame().commands.iter().filter_map(font).collect::<Vec<_>>()
    };
    let project = Project::with(&[("main.lua", &format!("ui.theme.font = 'serif.ttf' {widgets}"))]);
    project.write("serif.ttf", dejavu::serif::regular());
    let mut game = project.play("main.lua");
    let own = fonts(game.shot("theme-font"));
    let usual = fonts(&start(widgets));
    assert_eq!(own.len(), 10);
    assert!(own.iter().all(|font| *font == own[0] && !usual.contains(font)));
    game.edit("main.lua", "ui.theme.font = 'serif.ttf'", "").wait(2);
    assert!(fonts(&game) == usual);
}
