//! `input`: the keyboard and the mouse, as they are during this step.

use super::args::{Wrong, arg};
use crate::explain::did_you_mean;
use crate::runtime::{Button, keys};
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
        Ok(context.input.borrow().mouse)
    }

    /// Whether a mouse button is held; the left one unless told otherwise.
    /// Example: if input.mouse_down() then print("dragging") end
    fn input.mouse_down(button: Option<Button>) -> "boolean" {
        Ok(context.input.borrow().buttons.contains(&button.unwrap_or(Button::Left)))
    }

    /// Whether a mouse button went down during this step.
    /// Example: if input.mouse_pressed("right") then print("menu") end
    fn input.mouse_pressed(button: Option<Button>) -> "boolean" {
        Ok(context.input.borrow().was_clicked(button.unwrap_or(Button::Left)))
    }
}
