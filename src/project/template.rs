//! What a new variant starts as.

use super::{Area, Sources};
use crate::explain::{Lang, Result};
use crate::text;

/// The game's own `new_variant.LANG.lua`, or else each of its hooks (a name and a kind), commented out.
/// `{title}` stands for the variant's title.
pub fn variant(sources: &Sources, game: &str, hooks: &[(String, String)], lang: Lang) -> Result<String> {
    if let Some(own) = sources.find(Area::Game, &format!("{game}/new_variant.{}.lua", lang.code()))? {
        return Ok(own.decoded().text);
    }
    let hook = |(name, kind): &(String, String)| {
        let (value, advice) = match kind.as_str() {
            "change" => (
                ", value",
                text!(
                    "Renvoie une autre valeur, ou rien pour la laisser.",
                    "Return another value, or nothing to leave it."
                ),
            ),
            "decide" => (
                "",
                text!(
                    "Renvoie une réponse pour décider, ou rien.",
                    "Return an answer to decide, or nothing."
                ),
            ),
            _ => (
                "",
                text!(
                    "Le jeu te prévient : fais ce que tu veux.",
                    "The game is telling you: do what you like."
                ),
            ),
        };
        format!("-- function mine:{name}(round{value}, ...)\n--   -- {}\n-- end\n\n", advice.get(lang))
    };
    let opening = text!(
        "Le jeu appelle ces « hooks » au bon moment : cherche leur nom dans son code pour voir ce qu'ils reçoivent.\n-- Pour en utiliser un, enlève les deux tirets devant ses lignes, et enregistre.",
        "The game calls these hooks at the right moment: look for their names in its code to see what they get.\n-- To use one, remove the two dashes before its lines, and save."
    );
    let (opening, hooks) = (opening.get(lang), hooks.iter().map(hook).collect::<String>());
    Ok(format!(
        "local mine = variant {{\n  title = \"{{title}}\",\n}}\n\n-- {opening}\n\n{hooks}return mine\n"
    ))
}
