//! The loops of a game, as plain data for a test.

use serde_json::json;

use super::shapes::{data, number};
use crate::project::yaml::Value;
use crate::sound::Settings;
use crate::state::Context;

pub fn loops(context: &Context) -> Value {
    let loops = context.loops();
    let described = loops.iter().map(|one| {
        let Settings { volume, pitch, pan, paused } = one.settings;
        let [volume, pitch, pan] = [volume, pitch, pan].map(number);
        data(json!({ "name": one.tune.name(), "volume": volume, "pitch": pitch, "pan": pan, "paused": paused }))
    });
    Value::Sequence(described.collect())
}
