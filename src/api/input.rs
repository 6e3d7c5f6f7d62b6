//! `input`: the keyboard and the mouse, as they are during this step.

use mlua::{IntoLuaMulti, Lua, Table};

use super::args::{Wrong, arg};
use crate::explain::did_you_mean;
use crate::state::{Button, Callback, InputKind, keys};
use crate::text;

pub struct Key(String);

arg! {
    Key = "string", |value| {
        let name = String::read(value)?;
        if keys::exists(&name) {
            return Ok(Key(name));
        }
        let expected = text!("une touche, comme \"a\", \"space\" ou \"left\"", "a key, such as \"a\", \"space\" or \"left\"");
        Err(Wrong::new(expected, value).hint(keys::meant(&name).map(|name| did_you_mean(&format!("\"{name}\"")))))
    };
}

words!(Button { "left" => Button::Left, "right" => Button::Right, "middle" => Button::Middle });

/// The name of a callback, then its arguments. `None` for an input that has no callback.
fn event(lua: &Lua, callback: &Callback) -> mlua::Result<Option<Table>> {
    let call = match callback {
        Callback::Close => "quit_requested".into_lua_multi(lua),
        Callback::Input(kind, (x, y)) => match kind {
            InputKind::KeyDown(key) => ("key_pressed", key.name.as_str()).into_lua_multi(lua),
            InputKind::KeyRepeat(key) => ("key_repeated", key.name.as_str()).into_lua_multi(lua),
            InputKind::KeyUp(key) => ("key_released", key.name.as_str()).into_lua_multi(lua),
            InputKind::Text(text) => ("text_typed", text.as_str()).into_lua_multi(lua),
            InputKind::MouseDown(button) => ("mouse_pressed", *x, *y, button.name()).into_lua_multi(lua),
            InputKind::MouseUp(button) => ("mouse_released", *x, *y, button.name()).into_lua_multi(lua),
            InputKind::Wheel(dx, dy) => ("wheel_moved", *dx, *dy).into_lua_multi(lua),
            InputKind::MouseMove(..) | InputKind::Answer(_) => return Ok(None),
        },
    };
    lua.create_sequence_from(call?).map(Some)
}

functions! {
    with lua, context;

    /// Whether a key is held. `"w"` is the key marked W; `"key_w"` is the one at W's place on a QWERTY keyboard.
    /// Example: if input.down("left") then print("to the left") end
    fn input.down(key: Key) -> "boolean" {
        Ok(context.input.borrow().is_down(&key.0))
    }

    /// Whether a key went down during this step.
    /// Example: if input.pressed("space") then print("jump") end
    fn input.pressed(key: Key) -> "boolean" {
        Ok(context.input.borrow().was_pressed(&key.0))
    }

    /// -1 while the first key is held, 1 while the second is, and 0 for neither or both.
    /// Example: local speed = 200 * input.axis("left", "right")
    fn input.axis(negative: Key, positive: Key) -> "integer" {
        let input = context.input.borrow();
        Ok(i32::from(input.is_down(&positive.0)) - i32::from(input.is_down(&negative.0)))
    }

    /// Where the mouse is.
    /// Example: local x, y = input.mouse()
    fn input.mouse() -> "number, number" {
        Ok(context.input.borrow().mouse())
    }

    /// Whether a mouse button is held; the left one unless told otherwise.
    /// Example: if input.mouse_down() then print("dragging") end
    fn input.mouse_down(button: Option<Button>) -> "boolean" {
        Ok(context.input.borrow().is_button_down(button.unwrap_or(Button::Left)))
    }

    /// Whether a mouse button went down during this step.
    /// Example: if input.mouse_pressed("right") then print("menu") end
    fn input.mouse_pressed(button: Option<Button>) -> "boolean" {
        Ok(context.input.borrow().was_clicked(button.unwrap_or(Button::Left)))
    }

    // The next event of this step, or nil. Until the one after, `input` says what held just then.
    fn sys.next_event() {
        let mut callbacks = std::iter::from_fn(|| context.input.borrow_mut().next_callback());
        Ok(callbacks.find_map(|callback| event(lua, &callback).transpose()).transpose()?)
    }

    // The events that widgets get in this step. From here on, the mouse is where they have it.
    fn sys.widget_events() {
        let callbacks = context.input.borrow_mut().start_drawing();
        Ok(callbacks.iter().filter_map(|callback| event(lua, callback).transpose()).collect::<mlua::Result<Vec<_>>>()?)
    }
}
