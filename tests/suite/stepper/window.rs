//! The stepper in a window, driven as a user would.

use engine::runtime::{Button, Event};
use engine::studio::Shown;

use super::{place, walk};
use crate::boules::{on_board, play};
use crate::support::{Game, Project, start};

const SUM: &str = "local function double(n)
  return 2 * n
end
local total = 0
for i = 1, 3 do
  total = total + double(i)
  print(total)
end
";

const BALL: &str = "local ball = { x = 100, y = 100 }
local steps = 0
local function move()
  ball.x = ball.x + 1
end
function update()
  steps = steps + 1
  move()
end
function draw()
  gfx.rect(0, 0, 400, 400, 'navy')
  gfx.circle(ball.x, ball.y, 60, 'gold')
  gfx.text(steps, 500, 10)
end
";

fn stepping(source: &str) -> Game {
    let mut game = Project::with(&[("main.lua", source)]).play_broken("main.lua");
    game.wait(3);
    if game.runtime().is_game() && game.runtime().fault().is_none() {
        game.key("f3");
    }
    game.key("f1");
    game
}

fn steps_shown(game: &Game) -> u32 {
    game.runtime().frame().labels().next().unwrap().text.parse().unwrap()
}

#[test]
fn it_steps_in_over_out_and_back() {
    let mut game = stepping(SUM);
    assert_eq!(walk(&mut game, "right right right right right right"), "4 5 6 2 2 7");
    game.sees("total\n = \n2\nwas 0\n").sees("Nothing printed yet");
    assert_eq!(walk(&mut game, "left"), "2");
    game.sees("double\nmain.lua:2\nreturns\n = \n2\nn\n = \n1\nthe file\nmain.lua:6\n")
        .shot("stepper-return");
    assert_eq!(walk(&mut game, "right down down down up right o right"), "7 5 6 7 6 2 2 7");
    game.key("end").sees("2\n6\n12\n").sees("end of the trace").key("right").sees("went no further");
    game.key("home").key("left").sees("start of the program").key("escape").sees("The program has ended");
}

#[test]
fn the_slider_is_dragged() {
    let mut game = stepping(SUM);
    let size = (1100, 620);
    let pixels = (1100.0, 620.0);
    let mut shown = Shown::new(&game.studio, size);
    shown.point_at(&mut game.studio, [20.0, 59.0], pixels, 1.0);
    shown.press(&mut game.studio, Button::Left);
    shown.point_at(&mut game.studio, [1090.0, 300.0], pixels, 1.0);
    game.step(&[Event::MouseUp(Button::Left)]).sees("end of the trace");
    shown.point_at(&mut game.studio, [20.0, 59.0], pixels, 1.0);
    game.sees("end of the trace");
}

#[test]
fn tables_are_lists_and_grids_and_one_table_is_seen_to_be_one() {
    let mut game = stepping(
        "local row = { ' ', ' ' }
local board = { row, row }
local hero = { name = 'Ada', bag = { 'key' } }
local other = hero
board[1][2] = 'X'
print(#board)",
    );
    assert_eq!(walk(&mut game, "down down down down down"), "2 3 4 5 6");
    game.sees("row\n▾\n = \n#1\nlist of 2\n1\n2\n\" \"\n\"X\"\n").shot("stepper-tables");
    game.sees("\" \"\n\"X\"\n1\n#1\n\" \"\n\"X\"\n2\n#1\n").key("pagedown").sees("the same table as hero");
    assert_eq!(place(game.key("pageup").press_over("\"X\"")), "main.lua:5");
}

#[test]
fn a_value_leads_to_the_line_that_last_set_it_however_it_was_set() {
    for (source, value, line) in [
        ("local x = 707\nx = 707\nlocal y\nprint()", "707", 2),
        ("local x\nlocal function set() x = 700 + 7 end\nset()\nprint()", "707", 2),
        ("x = 1\nx = 700 + 7\nprint()", "707", 2),
        ("local t = {}\ntable.insert(t, 700 + 7)\nprint()", "707", 2),
        ("local t = {}\nrawset(t, 'k', 700 + 7)\nprint()", "707", 2),
        ("local function f()\nreturn 700 + 7\nend\nlocal x = f()\nprint()", "707", 4),
        ("local t = {}\nlocal p = setmetatable({}, { __newindex = t })\np.k = 700 + 7\nprint()", "707", 3),
    ] {
        let mut game = stepping(source);
        assert_eq!(place(game.key("end").press_over(value)), format!("main.lua:{line}"), "{source}");
    }
    let mut game = stepping(BALL);
    game.key("end").key("left").press_over("100").sees("No line of this trace set that value");
}

#[test]
fn a_local_that_hides_another_is_shown_beside_it() {
    let mut game = stepping("local turn = 'X'\ndo\n  local turn = 'O'\n  print(turn)\nend");
    game.keys("down down").sees("\"X\"\nhidden by another turn\nturn\n = \n\"O\"");
}

#[test]
fn the_screen_of_an_endless_loop_offers_its_lines() {
    let source = "function draw() end\nfunction key_pressed()\n  while true do end\nend";
    let mut game = Project::with(&[("main.lua", source)]).play_broken("main.lua --time-limit 0.3");
    game.key("x").sees("main.lua:3").sees("Line by line (F1)");
}

#[test]
fn an_error_screen_steps_back_through_what_led_to_it_and_a_save_goes_on() {
    let source = BALL.replace("  move()\nend", "  if steps == 20 then ball = nil end\n  move()\nend");
    let mut game = Project::with(&[("main.lua", &source)]).play_broken("main.lua");
    game.wait(30).hover([5.0, 5.0]).shot("error-with-stepper").press_over("Line by line (F1)");
    assert_eq!(place(game.sees("ball holds nothing").shot("stepper-error")), "main.lua:4");
    assert_eq!(place(game.press_over("nil")), "main.lua:8");
    game.key("escape").sees("Fix the file").key("f1").edit(
        "main.lua",
        "ball.x = ball.x + 1",
        "ball = { x = 1, y = 1 }",
    );
    assert!(!game.wait(5).studio.is_stepping());
    assert!(game.runtime().fault().is_none());
    assert!(steps_shown(&game) > 22);
}

#[test]
fn an_error_in_a_file_just_saved_is_stepped_through_and_one_of_syntax_offers_nothing() {
    let mut game = Project::with(&[("main.lua", BALL)]).play_broken("main.lua");
    game.wait(3).edit("main.lua", "local steps = 0", "local steps = ball.z + 1").key("f1");
    assert_eq!(walk(&mut game, "left left"), "2 1");
    game.key("escape").edit("main.lua", "ball.z + 1", "+").sees("Restart (F5)").sees_no("(F1)");
}

#[test]
fn a_long_run_keeps_the_lines_before_its_error_and_says_so() {
    let mut game = stepping("local n = 0\nfor i = 1, 150000 do\n  n = n + 1\nend\nprint(n .. {})");
    assert_eq!(place(game.sees("the trace is cut to its last").sees("n\n = \n150000")), "main.lua:5");
}

#[test]
fn a_shape_of_a_paused_frame_leads_to_its_line_with_the_frame_drawn_so_far() {
    let mut game = start(BALL);
    let size = game.key("f3").key("f7").runtime().frame().size;
    // Beside the panel the game is half its size, in the middle of the window's height.
    let screen = game.studio.screen(size);
    game.studio.click(&screen, [55.0, 200.0], Button::Left);
    assert_eq!(place(game.wait(1).sees("draw the shape").shot("stepper-shape")), "main.lua:12");
    let is_drawn = |game: &Game| format!("{:?}", game.studio.screen(size).frame).contains("255, 215, 0");
    assert!(!is_drawn(&game) && is_drawn(game.key("right")));
    let before = steps_shown(game.key("escape"));
    assert_eq!(steps_shown(game.wait(5).sees("Resume (F7)")), before);
}

#[test]
fn past_either_end_are_the_steps_before_and_after() {
    let mut game = stepping(BALL);
    let before = steps_shown(&game);
    game.key("left").sees(&format!("steps\n = \n{}\n", before - 1));
    game.keys("right end right end right").sees(&format!("steps\n = \n{}\n", before + 1));
    assert_eq!(steps_shown(game.step(&[Event::KeyDown(engine::runtime::Key::named("escape"))])), before + 3);
}

#[test]
fn a_breakpoint_stops_the_game_when_its_condition_holds_and_follows_its_line() {
    let mut game = stepping(BALL);
    assert_eq!(walk(&mut game, "right right"), "8 4");
    game.type_text("c").type_text("ball.x = 150").key("enter").sees("as in an if");
    game.keys("left left left left")
        .type_text("=")
        .key("enter")
        .sees("stop if ball.x == 150")
        .shot("stepper-condition");
    game.key("enter").sees("next breakpoint").edit("main.lua", "local ball", "-- A ball.\nlocal ball");
    assert_eq!(place(game.wait(60)), "main.lua:5");
    game.sees("x\n = \n150\n").key("escape").wait(10);
    assert!(steps_shown(&game) > 60);
}

#[test]
fn conditions_read_the_trace_and_call_nothing() {
    for (condition, total) in
        [("i == 3", "6"), ("total > 1 and i % 2 == 0", "2"), ("nothing.x == 1 or i == 2", "12")]
    {
        let mut game = stepping(SUM);
        game.keys("right right right").type_text("c").type_text(condition).keys("enter enter");
        if game.studio.is_stepping() {
            game.sees(&format!("total\n = \n{total}\n"));
        } else {
            assert_eq!(total, "12");
        }
    }
    for call in ["double(i) == 4", "print 'a'", "(function() while true do end end)()", "('a'):rep{}"] {
        stepping(SUM).type_text("c").type_text(call).key("enter").sees("cannot call a function");
    }
}

#[test]
fn a_console_program_is_traced_through_its_answers() {
    let source = "local name = ask('Name?')\nlocal age = tonumber(ask('Age?'))\nprint(name, age)";
    let mut game = start(source);
    game.type_text("Ada").key("enter").key("f1").sees("waits for an answer").sees("Name? Ada\nAge?");
    assert_eq!(place(game.press_over("\"Ada\"")), "main.lua:1");
    game.key("escape").type_text("36").key("enter").sees("Ada    36");
    assert_eq!(game.printed(), "Name? Ada\nAge? 36\nAda 36");
}

#[test]
fn tracing_saves_nothing_a_second_time() {
    let source = "local log = io.open('log.txt', 'a')
        log:write('line\\n'):close()
        store.save('runs', (store.load 'runs' or 0) + 1)
        ask '?'
        print(store.load 'runs', #io.open('log.txt'):read 'a')";
    let mut game = stepping(source);
    game.key("home").key("escape").sees_no("saved later").key("enter").sees("1    5");
}

#[test]
fn a_script_that_waits_for_an_answer_has_its_variables_in_the_panel_and_at_the_prompt() {
    let source = "local secret = 42\nlocal function turn(tries) ask('?') print(secret, tries) end\nturn(3)";
    let mut game = start(source);
    game.key("f3").wait(6).sees("main.lua:2").sees("tries\n = 3").sees("secret\n = 42");
    assert_eq!(game.value("secret + tries"), "45");
    game.value("secret, tries = 7, 8");
    assert_eq!(game.key("enter").printed(), "? \n7 8");
}

#[test]
fn a_task_goes_on_where_it_waited_and_a_coroutine_is_inside_its_caller() {
    let mut game = stepping(
        "local function count()
  local left = 100
  while true do
    timer.wait(0)
    left = left - coroutine.wrap(function()
      return 1
    end)()
  end
end
function init() timer.start(count) end
function draw() end",
    );
    game.type_text("b").key("home");
    while place(&game) != "main.lua:6" {
        game.key("right");
    }
    game.sees("function\nmain.lua:6\ncount\n").sees("left\n = \n9");
}

#[test]
fn only_the_variant_is_shown_of_a_built_in_game_and_its_last_call_is_found() {
    let variant =
        "local echo = variant {}\nfunction echo:turn_ended(match)\n  print(#match.balls)\nend\nreturn echo";
    let mut game = on_board(Project::with(&[("boules/variants/echo.lua", variant)]), "--with echo");
    play(&mut game, 300.0, 200.0).hover([1.0, 1.0]).wait(60).key("f3").key("f1");
    assert_eq!(place(game.sees("echo:turn_ended\n").shot("stepper-variant")), "echo.lua:3");
    assert_eq!(walk(&mut game, "right right"), "4 4");
}

#[test]
fn a_misspelt_name_in_a_condition_is_pointed_out() {
    let mut game = stepping(SUM);
    game.keys("right right right").type_text("c").type_text("i > 1e0 and totl.x .. 'a' == nil").key("enter");
    game.sees("no variable is named totl");
}

#[test]
fn the_current_line_stays_in_sight_when_the_window_changes_size() {
    let mut game = stepping(&format!("{}error('here')\n{}", "local _\n".repeat(22), "local _\n".repeat(40)));
    for size in [(800, 900), (800, 600), (1200, 700), (1900, 500)] {
        let texts = game.wait(1).studio.screen(size).frame.texts();
        assert!(texts.iter().any(|(text, _)| text == "'here'"), "{size:?}");
    }
}

#[test]
fn a_long_note_is_read_to_its_end_by_keys_or_by_the_wheel() {
    let mut game = stepping(
        "local rows = {}
for row = 1, 12 do rows[row] = 'row ' .. row .. '.' end
error(table.concat(rows, '\\n'))",
    );
    let last_row = "row 11.\nrow 12.";
    game.sees("row 1.\nrow 2.").sees("N: more").sees_no(last_row).shot("stepper-long-note");
    game.type_text("n").sees(last_row).sees_no("row 1.\nrow 2.");
    game.type_text("p").sees("row 1.\nrow 2.").sees_no(last_row);

    let screen = game.studio.screen((800, 600));
    let (_, help) = screen.frame.texts().into_iter().find(|(text, _)| text.starts_with("N: more")).unwrap();
    game.studio.wheel(&screen, help.centre(), 0.0, -2.0);
    game.sees(last_row);
}

#[test]
fn a_game_that_is_being_played_keeps_f1() {
    let source = "function key_pressed(key) print(key) end function draw() end";
    assert_eq!(start(source).key("f1").printed(), "f1");
}

#[test]
fn code_that_has_emoji_does_not_run_into_what_follows() {
    let mut game = stepping("print('Noël 🦋🎉 ♥', 8, '🦋🦋🦋', 9)");
    let texts = game.shot("stepper-emoji").studio.screen((1100, 620)).frame.texts();
    let with_emoji = texts.windows(2).filter(|pair| pair[0].0.contains('🦋') && pair[1].0.starts_with(','));
    let gaps: Vec<_> = with_emoji.map(|pair| pair[1].1.x - (pair[0].1.x + pair[0].1.width)).collect();
    assert!(gaps.len() == 2 && gaps.iter().all(|gap| *gap > -0.5), "{gaps:?}");
}

#[test]
fn only_a_change_to_what_the_game_has_read_closes_it() {
    let source = "function draw() gfx.text('before', 9, 9) end";
    let mut game = stepping(source);
    for (path, contents) in [(".main.lua.swp", "swap"), ("notes.txt", "notes"), ("main.lua", source)] {
        assert!(game.save(path, contents).wait(3).studio.is_stepping(), "{path}");
    }
    game.save("main.lua", source.replace("before", "after")).wait(3).sees("after");
    assert!(!game.studio.is_stepping());
}
