//! What to say of a name that is missing or misused. A running game and `engine check` say the same.

use super::{Fault, Text, did_you_mean, nearest};
use crate::text;

/// The globals that are tables of functions, and that a pupil's variable can hide.
pub const MODULES: [&str; 15] = [
    "gfx", "input", "timer", "geom", "files", "store", "text", "ui", "audio", "engine", "math", "string",
    "table", "io", "os",
];

const CALLBACKS: [&str; 11] = [
    "init",
    "update",
    "draw",
    "reloaded",
    "quit_requested",
    "key_pressed",
    "key_released",
    "text_typed",
    "mouse_pressed",
    "mouse_released",
    "wheel_moved",
];

/// What Lua has in place of a name from Python, JavaScript or another engine.
pub fn from_elsewhere(name: &str) -> Option<Text> {
    let write = |lua: &str| text!("En Lua, on écrit {lua}.", "In Lua, write {lua}.");
    let method = name.rsplit_once(['.', ':']).map(|(_, method)| method);
    Some(match (name, method) {
        ("True", _) => write("true"),
        ("False", _) => write("false"),
        ("None" | "null" | "undefined", _) => write("nil"),
        ("len", _) | (_, Some("length")) => {
            text!("Écris #liste, ou text.len(mot).", "Write #list, or text.len(word).")
        }
        ("range", _) => write("for i = 1, 10 do … end"),
        ("input" | "raw_input", _) => text!(
            "Pour poser une question, écris ask(\"Ton nom ?\").",
            "To ask a question, write ask(\"Your name?\")."
        ),
        ("str", _) => write("tostring(x)"),
        ("int" | "float", _) => text!(
            "Écris tonumber(texte), ou math.floor(nombre).",
            "Write tonumber(text), or math.floor(number)."
        ),
        ("round" | "math.round", _) => text!(
            "Pour arrondir un nombre, on écrit math.floor(x + 0.5).",
            "To round a number, write math.floor(x + 0.5)."
        ),
        ("math.pow", _) => write("x ^ y"),
        ("abs" | "min" | "max" | "sqrt" | "floor" | "sin" | "cos" | "pi", _) => {
            write(&format!("math.{name}"))
        }
        ("random" | "randint", _) => write("math.random(1, 6)"),
        ("enumerate", _) => write("for i, x in ipairs(…) do"),
        ("sleep" | "wait", _) => write("timer.wait(1)"),
        ("exit" | "quit", _) => write("engine.quit()"),
        ("unpack", _) => write("table.unpack"),
        ("f", _) => text!(
            "Colle les morceaux avec deux points : \"Score : \" .. score.",
            "Join the pieces with two dots: \"Score: \" .. score."
        ),
        ("love", _) => text!(
            "Ici, écris function draw() … end, et dessine avec gfx.",
            "Here, write function draw() … end, and draw with gfx."
        ),
        ("self", _) => text!(
            "Déclare la fonction avec deux-points : function joueur:saute().",
            "Declare the function with a colon: function player:jump()."
        ),
        (
            "os.execute" | "os.remove" | "os.rename" | "os.getenv" | "os.tmpname" | "io.popen" | "io.tmpfile"
            | "string.dump",
            _,
        ) => {
            text!(
                "Un jeu n'a pas accès au reste de l'ordinateur.",
                "A game has no access to the rest of the computer."
            )
        }
        (_, Some("append" | "push")) => {
            text!("Écris table.insert(liste, valeur).", "Write table.insert(list, value).")
        }
        (_, Some("strip")) => write("text.trim(…)"),
        _ => return None,
    })
}

/// `known` has `module.field` as well as plain names.
pub fn hint_for(name: &str, known: &[String]) -> Option<Text> {
    let (owner, last) = name.rsplit_once(['.', ':']).unwrap_or(("", name));
    let siblings = known.iter().filter_map(|known| match known.rsplit_once('.') {
        Some((other, field)) => (other == owner).then_some(field),
        None => owner.is_empty().then_some(known.as_str()),
    });
    let in_a_module =
        || MODULES.iter().map(|module| format!("{module}.{name}")).find(|full| known.contains(full));
    let slip =
        nearest(last, siblings).map(|last_meant| name[..name.len() - last.len()].to_owned() + &last_meant);
    let colour = || super::colors::is_name(name).then(|| format!("\"{name}\""));
    from_elsewhere(name).or_else(|| slip.or_else(in_a_module).or_else(colour).as_deref().map(did_you_mean))
}

pub fn unknown(name: &str, known: &[String]) -> Fault {
    let otherwise = || {
        text!(
            "Vérifie son orthographe, et qu'il reçoit une valeur avant cette ligne.",
            "Check its spelling, and that it is given a value before this line."
        )
    };
    Fault::new(text!("{name} n'existe pas.", "{name} does not exist."))
        .hint(hint_for(name, known).unwrap_or_else(otherwise))
}

pub fn used_too_early(name: &str, line: usize) -> Fault {
    Fault::new(text!(
        "{name} n'existe pas encore ici : ce local n'est créé qu'à la ligne {line}.",
        "{name} does not exist yet here: that local is only created on line {line}."
    ))
    .hint(text!("Déplace sa définition plus haut.", "Move its definition further up."))
}

pub fn hidden_module(module: &str) -> Fault {
    Fault::new(text!(
        "Ta variable {module} cache le module {module} du moteur.",
        "Your variable {module} hides the engine's {module} module."
    ))
    .hint(text!("Donne-lui un autre nom, comme mon_{module}.", "Give it another name, such as my_{module}."))
}

pub fn needs_colon(owner: &str, method: &str) -> Fault {
    Fault::new(text!(
        "{method} est une méthode : elle s'appelle avec deux-points.",
        "{method} is a method: it is called with a colon."
    ))
    .hint(text!("Écris {owner}:{method}(…).", "Write {owner}:{method}(…)."))
}

pub fn needs_dot(module: &str, function: &str) -> Fault {
    Fault::new(text!(
        "Une fonction de {module} s'appelle avec un point.",
        "A function of {module} is called with a dot."
    ))
    .hint(text!("Écris {module}.{function}(…).", "Write {module}.{function}(…)."))
}

pub fn needs_ipairs(list: &str) -> Fault {
    Fault::new(text!(
        "Une boucle for ne parcourt pas une table directement.",
        "A for loop cannot go through a table by itself."
    ))
    .hint(text!("Écris for _, x in ipairs({list}) do.", "Write for _, x in ipairs({list}) do."))
}

pub fn index_zero() -> Fault {
    Fault::new(text!("Il n'y a rien à l'indice 0.", "There is nothing at index 0.")).hint(text!(
        "En Lua, une liste commence à 1 et finit à #liste.",
        "In Lua, a list starts at 1 and ends at #list."
    ))
}

pub fn plus_on_text() -> Fault {
    Fault::new(text!(
        "+ additionne des nombres, il ne colle pas des textes.",
        "+ adds numbers, it does not join texts."
    ))
    .hint(text!("Utilise deux points : \"Score : \" .. score.", "Use two dots: \"Score: \" .. score."))
}

pub fn float_for_d() -> Fault {
    Fault::new(text!("%d n'accepte qu'un nombre entier.", "%d only takes a whole number.")).hint(text!(
        "Écris %.0f ou %.2f, ou arrondis avec math.floor().",
        "Write %.0f or %.2f, or round with math.floor()."
    ))
}

pub fn half_a_letter() -> Fault {
    Fault::new(text!(
        "Ce texte contient la moitié d'une lettre accentuée.",
        "This text holds half of an accented letter."
    ))
    .hint(text!(
        "# et sub comptent des octets : utilise text.len et text.sub.",
        "# and sub count bytes: use text.len and text.sub."
    ))
}

/// For a global function such as `Update`, which the engine would silently never call.
pub fn misspelt_callback(name: &str, is_defined: impl Fn(&str) -> bool) -> Option<Fault> {
    let letters = |name: &str| name.to_lowercase().replace('_', "");
    let meant = nearest(name, CALLBACKS).filter(|meant| !is_defined(meant) && !name.starts_with(meant))?;
    (letters(name) == letters(&meant) || meant.len() > 4).then(|| {
        Fault::new(text!("Le moteur n'appelle pas {name}.", "The engine never calls {name}."))
            .hint(did_you_mean(&meant))
    })
}
