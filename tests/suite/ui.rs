//! Each widget, by mouse and by keyboard.

use engine::runtime::{Button, Event};

use crate::support::{Game, Project};

/// Plays `body` as `draw`, where `value` starts as `first` and is shown as `= value`.
fn widgets(first: &str, body: &str) -> Game {
    let source = format!(
        "local value, done = {first}
         function draw() gfx.clear 'black'\n{body}\ngfx.text('= ' .. tostring(value) .. ';', 500, 560, 'white') end"
    );
    Project::with(&[("main.lua", &source)]).play("main")
}

#[track_caller]
fn holds<'a>(game: &'a mut Game, value: &str) -> &'a mut Game {
    game.wait(1).sees(&format!("= {value};"))
}

const BUTTONS: &str = "
    if ui.button 'One' then print 'one' end
    if ui.button('Off', { disabled = true, key = 'o' }) then print 'off' end
    if ui.button('Two', { primary = true }) then print 'two' end
    if ui.button('Three', { key = 't' }) then print 'three' end";

#[test]
fn a_button_is_pressed_once_when_the_mouse_goes_down_and_up_on_it() {
    let mut game = widgets("nil", BUTTONS);
    let [one, two] = ["One", "Two"].map(|label| game.find(label).unwrap());
    assert_eq!(game.press("One").press("Off").drag(one, two).drag([700.0, 500.0], two).printed(), "one");
    game.hover(two).step(&[Event::MouseDown(Button::Right), Event::MouseUp(Button::Right)]);
    game.step(&[Event::MouseDown(Button::Left), Event::MouseUp(Button::Left)]);
    assert_eq!(game.wait(3).printed(), "two");
}

#[test]
fn tab_and_the_arrows_go_through_the_buttons_that_are_enabled() {
    let mut game = widgets("nil", BUTTONS);
    assert_eq!(game.keys("enter tab space tab enter shift+tab enter").printed(), "two\nthree\none\nthree");
    assert_eq!(game.keys("up up up enter down enter t o").printed(), "one\ntwo\nthree");
    let rings = game.shapes("#f1f3fa");
    let [x, y] = game.find("Two").unwrap();
    assert!(rings.len() == 1 && rings[0].contains(x, y), "{rings:?}");
    assert!(game.press("One").shapes("#f1f3fa").is_empty());
}

#[test]
fn a_checkbox_toggles() {
    let mut game = widgets("false", "value = ui.checkbox('Music', value, { about = 'Loud' })");
    holds(game.keys("tab space"), "true");
    holds(game.key("enter"), "false");
    holds(game.press("Music"), "true");
    holds(game.press("Loud"), "false");
}

#[test]
fn a_slider_follows_the_mouse_and_the_keys_by_steps_within_its_ends() {
    let mut game = widgets("0.2", "value = ui.slider('Speed', value, 0.05, 3.05, { step = 0.1 })");
    for (keys, value) in [
        ("tab right", "0.3"),
        ("pageup", "1.3"),
        ("left", "1.2"),
        ("end right", "3.05"),
        ("home pagedown", "0.05"),
    ] {
        holds(game.keys(keys), value);
    }
    holds(game.click([179.0, 60.0]), "1.5");
    holds(game.drag([179.0, 60.0], [790.0, 400.0]), "3.05");
    holds(game.drag([179.0, 60.0], [0.0, 0.0]).hover([179.0, 60.0]), "0.05");
}

#[test]
fn a_choice_takes_one_of_its_values() {
    let mut game = widgets("'a'", "value = ui.choice(value, { 'a', 2, false }, { labels = { a = 'Ay' } })");
    holds(game.keys("tab left right"), "2");
    holds(game.keys("right right"), "false");
    holds(game.press("Ay"), "a");
    holds(game.press("false"), "false");
}

const FIELD: &str = "
    value, done = ui.field(value, { hint = 'Name', focus = true, max = 8, hidden = arg[1] ~= nil })
    if done then print(value, ui.busy()) end
    if ui.button('Quit', { key = 'q' }) then print 'quit' end";

#[test]
fn a_field_edits_by_character_keeps_its_keys_and_stops_at_its_length() {
    let mut game = widgets("''", FIELD);
    holds(game.sees("Name").type_text("œq êé").sees_no("Name").keys("left backspace"), "œq é");
    holds(game.keys("home delete").type_text("Ç").key("end").type_text("123456"), "Çq é1234");
    assert_eq!(game.keys("enter tab").type_text("q").printed(), "Çq é1234 true\nquit");
    holds(game.click([39.0, 46.0]).keys("backspace delete"), "q é1234");
    holds(game.click([300.0, 46.0]).key("backspace"), "q é123");
}

#[test]
fn a_hidden_field_never_draws_its_text() {
    let source = format!("local value, done = ''\nfunction draw() {FIELD} end");
    let mut game = Project::with(&[("main.lua", &source)]).play("main -- hidden");
    assert_eq!(game.type_text("clé").screen(), "●●●\nQuit\n");
    assert_eq!(game.key("enter").printed(), "clé true");
}

const LIST: &str = "
    local items = {}
    for n = 1, 30 do items[n] = 'Item ' .. n end
    value, done = ui.list(items, value, { height = 160 })
    if done then print(value) end
    if ui.button 'After' then print 'after' end";

#[test]
fn a_list_selects_confirms_and_scrolls_by_mouse() {
    let mut game = widgets("nil", LIST);
    assert_eq!(holds(game.press("Item 2"), "2").printed(), "");
    assert_eq!(game.press("Item 2").printed(), "2");
    game.step(&[Event::Wheel(0.0, -4.0)]).wait(1).sees_no("Item 2\n");
    holds(game.press("Item 7").drag([338.0, 60.0], [338.0, 400.0]), "7").sees("Item 30");
    // The rows that are out of sight take no click.
    assert_eq!(holds(game.click([100.0, 8.0]), "7").printed(), "");
}

#[test]
fn a_list_keeps_the_keyboard_s_selection_in_sight() {
    let mut game = widgets("nil", LIST);
    holds(game.keys("tab down down down down down up"), "5").sees("Item 5");
    holds(game.key("end"), "30").sees("Item 30");
    assert_eq!(game.keys("enter down enter up home space").sees("Item 1\n").printed(), "30\nafter\n1");
}

#[test]
fn a_table_aligns_its_columns_and_scrolls_under_its_headings() {
    let mut game = widgets(
        "{}",
        "for n = 1, 20 do value[n] = { 'Row ' .. n, n * 100 } end
         ui.table({ 'Name', 'Points' }, value, { height = 150 })",
    );
    let [row, points, heading] = ["Row 2", "200", "Points"].map(|text| game.find(text).unwrap());
    assert!(row[1] == points[1] && row[0] < 100.0 && (points[0] - heading[0]).abs() < 15.0);
    game.key("pagedown").sees_no("Row 1\n").key("pageup").sees("Row 1\n");
    game.hover(row).step(&[Event::Wheel(0.0, -99.0)]).wait(1).sees("Row 20").sees("Points");
}

#[test]
fn a_dialog_takes_all_input_and_gives_the_focus_back() {
    let mut game = widgets(
        "false",
        "if ui.button('Under', { key = 'u' }) then print 'under' end
         if ui.button 'Open' then value = true end
         if value then
           ui.dialog('Sure?', function()
             if ui.button('Yes', { primary = true }) then print('yes', ui.busy()); value = false end
             if ui.button('No', { key = 'escape' }) then value = false end
           end)
         end",
    );
    game.keys("tab tab enter").sees("Sure?").press("Under").key("u");
    assert_eq!(game.keys("tab tab enter").sees_no("Sure?").printed(), "yes true");
    game.key("enter").sees("Sure?").key("escape").sees_no("Sure?");
    assert_eq!(game.press("Open").press("Yes").press("Under").printed(), "yes true\nunder");
}

#[test]
fn rows_columns_and_cards_share_their_room_and_the_arrows_follow_them() {
    let mut game = widgets(
        "nil",
        "local function cell(name)
           local area = ui.area { height = 40 }
           gfx.rect(area.x, area.y, area.width, area.height, 'red')
           if area.clicked then print(name) end
         end
         ui.card({ x = 100, y = 50, width = 350, padding = 20, gap = 5, color = 'blue' }, function()
           ui.row({ 1, 2 }, function()
             cell 'a'
             ui.column({ gap = 0 }, function() cell 'b' cell 'c' end)
             cell 'd'
           end, { gap = 10 })
           cell 'e'
         end)",
    );
    let places =
        |color| game.shapes(color).iter().map(|a| [a.x, a.y, a.width].map(|n| n as i32)).collect::<Vec<_>>();
    assert_eq!(
        places("red"),
        [[120, 70, 100], [230, 70, 200], [230, 110, 200], [120, 160, 100], [120, 205, 310]]
    );
    assert_eq!((places("blue"), game.shapes("blue")[0].height), (vec![[100, 50, 350]], 215.0));
    game.click([130.0, 80.0]).keys("right enter down enter left enter down enter down enter");
    assert_eq!(game.printed(), "a\nb\nc\na\nd\ne");
}

#[test]
fn a_column_that_scrolls_follows_the_focus() {
    let body = "ui.scroll({ height = 120 }, function() for n = 1, 9 do if ui.button('B' .. n) then print(n) end end end)";
    let mut game = widgets("nil", body);
    game.sees_no("B9").keys("shift+tab").sees("B9").sees_no("B1").keys("enter tab").sees("B1");
    assert_eq!(game.press("B5").printed(), "9\n5");
}
