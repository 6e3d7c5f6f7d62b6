//! Several inputs in one step.

use engine::runtime::{Button, Event, Key};

use crate::boules::{ORANGE, SKY, at, balls, on_board};
use crate::support::{Project, packed, start, unpacked};

fn down(name: &str) -> Event {
    Event::KeyDown(Key::named(name))
}

fn up(name: &str) -> Event {
    Event::KeyUp(Key::named(name))
}

fn click([x, y]: [f32; 2]) -> [Event; 3] {
    [Event::MouseMove(x.into(), y.into()), Event::MouseDown(Button::Left), Event::MouseUp(Button::Left)]
}

#[test]
fn two_clicks_in_one_step_play_two_balls_where_each_was_made() {
    let mut game = on_board(Project::new(), "");
    let clicks = [click(at(&game, 200.0, 200.0)), click(at(&game, 600.0, 600.0))];
    game.step(&clicks.concat()).wait(90);
    assert_eq!(balls(&game, ORANGE), [[200, 200, 50]]);
    assert_eq!(balls(&game, SKY), [[600, 600, 50]]);
}

#[test]
fn what_is_typed_just_after_an_answer_is_not_lost() {
    let mut game = start("function text_typed(text) print('then', text) end print(ask(), ask())");
    let typed = |text: &str| Event::Text(text.into());
    game.step(&[typed("a"), down("enter"), up("enter"), typed("b"), down("enter"), typed("c")]).wait(1);
    assert_eq!(game.printed(), "a\nb\na b\nthen c");
}

#[test]
fn a_game_hears_nothing_of_the_keys_of_the_tools() {
    let mut game =
        start("function key_pressed(key) print(key) end function key_released(key) print('up', key) end");
    assert_eq!(game.keys("f3 f9 f9 f10 x escape f3 f11 f5 f6").printed(), "f6\nup f6");
}

#[test]
fn a_key_stays_down_while_another_device_holds_it() {
    let source = "function update() print(input.down 'a') end";
    let project = Project::with(&[("main.lua", source)]);
    project.run("run main.lua --frames 1 --record run.replay").ok();
    let recorded = unpacked(&project.read_bytes("run.replay"));
    let step = |device, kind| {
        format!(r#"{{"step":{{"inputs":[{{"device":{device},"{kind}":{{"name":"a","position":""}}}}]}}}}"#)
    };
    let steps = [step(0, "key_down"), step(1, "key_down"), step(0, "key_up"), step(1, "key_up")].join("\n");
    project.write("run.replay", packed(recorded.replace("\"end\"", &format!("{steps}\n\"end\""))));
    assert_eq!(project.run("replay run.replay --headless").out, "false\ntrue\ntrue\ntrue\nfalse\n");
}
