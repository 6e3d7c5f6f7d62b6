//! `store`: values that outlive the game.

use mlua::Value;

use super::data::{from_lua, to_lua};

functions! {
    with lua, context;

    /// Stores plain data under a name. On any failure it raises an error, and the old value stays.
    /// Example: store.save("best", { name = "Ada", score = 120 })
    fn store.save(name: String, value: Value) {
        context.store_value(&name, from_lua(&value, "value")?)
    }

    /// The value stored under a name, or `nil`. A damaged or newer file raises an error.
    /// Example: local best = store.load("best") or { score = 0 }
    fn store.load(name: String) -> "any" {
        Ok(to_lua(lua, &context.stored_value(&name)?)?)
    }

    /// The names of the stored values, in order.
    /// Example: for _, name in ipairs(store.list()) do print(name) end
    fn store.list() -> "string[]" {
        context.stored_names()
    }

    /// Deletes a stored value, if there is one.
    /// Example: store.delete("best")
    fn store.delete(name: String) {
        context.delete_value(&name)
    }
}
