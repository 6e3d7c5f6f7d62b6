//! Explains why a script does not compile.

use regex_lite::Captures;

use super::code::{Code, is_keyword, pattern};
use super::{Fault, Text, blocks};
use crate::text;

/// A way of writing that Lua does not have. The pattern's first group is underlined, and its groups are `$1` to
/// `$3` in the texts.
struct Habit {
    pattern: &'static str,
    cause: Text,
    hint: Text,
}

#[rustfmt::skip]
fn habits() -> Vec<Habit> {
    let habit = |pattern, cause, hint| Habit { pattern, cause, hint };
    let unknown = || text!("$1 n'existe pas en Lua.", "Lua has no $1.");
    let comment = || text!("Un commentaire commence par deux tirets : -- comme ceci", "A comment starts with two dashes: -- like this");
    vec![
        habit(r"^\s*(#|//|/\*)", text!("$1 ne commence pas un commentaire en Lua.", "$1 does not start a comment in Lua."), comment()),
        habit(r#"[\w")\]}]\s+(#)\s"#, text!("$1 ne commence pas un commentaire en Lua.", "$1 does not start a comment in Lua."), comment()),
        habit(r"^\s*(def)\s+(NAME)\s*(\([^)]*\))?", unknown(), text!("Écris function $2$3, sans deux-points, et termine par end.", "Write function $2$3, with no colon, and finish with end.")),
        habit(r"^\s*(elif|elsif)\b", unknown(), text!("Écris elseif … then.", "Write elseif … then.")),
        habit(r"^\s*(import|from)\s+NAME", unknown(), text!("math et gfx sont déjà là. Pour un de tes fichiers : local outils = require \"outils\"", "math and gfx are there already. For a file of yours: local tools = require \"tools\"")),
        habit(r"^\s*(class)\s+NAME", unknown(), text!("Un objet est une table : joueur = {{ x = 0 }}, puis function joueur:saute() … end.", "An object is a table: player = {{ x = 0 }}, then function player:jump() … end.")),
        habit(r"^\s*(global)\s+NAME", unknown(), text!("Efface cette ligne : une variable sans local est déjà globale.", "Delete this line: a variable without local is global already.")),
        habit(r"^\s*(let|var|const)\s+(NAME)", unknown(), text!("Écris local $2.", "Write local $2.")),
        habit(r"(!=|<>)", unknown(), text!("« Différent de » s'écrit ~=.", "\"Not equal\" is written ~=.")),
        habit(r"(!)", unknown(), text!("Écris not.", "Write not.")),
        habit(r"(&&)", unknown(), text!("Écris and.", "Write and.")),
        habit(r"(\|\|)", unknown(), text!("Écris or.", "Write or.")),
        habit(r"(\*\*)", unknown(), text!("Une puissance s'écrit avec ^, comme x ^ 2.", "A power is written with ^, as in x ^ 2.")),
        habit(r"(=<|=>)", unknown(), text!("Le signe = vient en second : <= ou >=.", "The = sign comes second: <= or >=.")),
        habit(r"\b(?:if|elseif|while)\b.*\s(is)\s", unknown(), text!("Compare avec == ou ~=.", "Compare with == or ~=.")),
        habit(r"\b(?:if|elseif|while)\b.*\s(in)\s", text!("En Lua, in ne sert que dans une boucle for.", "In Lua, in is only for a for loop."), text!("Dans un texte, cherche avec mot:find(lettre). Dans une liste, fais une boucle.", "In a text, search with word:find(letter). In a list, write a loop.")),
        habit(r"^\s*(([\w.\[\]\x{80}-\x{10FFFF}]+)\s*(\+|-|\*|/|%|\.\.)=)", text!("$3= n'existe pas en Lua.", "Lua has no $3=."), text!("Écris $2 = $2 $3 …", "Write $2 = $2 $3 …")),
        habit(r"(\+=|-=|\*=|/=)", unknown(), text!("Répète la variable, comme x = x + 1.", "Repeat the variable, as in x = x + 1.")),
        habit(r"((PATH)\+\+)", text!("++ n'existe pas en Lua.", "Lua has no ++."), text!("Écris $2 = $2 + 1.", "Write $2 = $2 + 1.")),
        habit(r"(?:[=(]|\breturn|\bin)\s*(\[)", text!("En Lua, une liste s'écrit entre accolades.", "In Lua, a list is written in braces."), text!("Écris {{1, 2, 3}}. Les crochets servent à y lire : liste[1].", "Write {{1, 2, 3}}. Square brackets are for reading from it: list[1].")),
        habit(r#"[{,]\s*(?:"[^"]*"|NAME)\s*(:)\s*(?:[\d"{-]|true|false)"#, text!("Dans une table, une clé est suivie de =.", "In a table, a key is followed by =."), text!("Écris {{ nom = \"Ada\", age = 15 }}.", "Write {{ name = \"Ada\", age = 15 }}.")),
        habit(r"^\s*(?:if|elseif)\b.*(:|\{)\s*$", text!("Après une condition, Lua attend then.", "After a condition, Lua expects then."), text!("Remplace $1 par then, et ferme le bloc avec end.", "Replace $1 with then, and close the block with end.")),
        habit(r"^\s*for\b.*\b(range)\s*\(", unknown(), text!("Écris for i = 1, 10 do … end.", "Write for i = 1, 10 do … end.")),
        habit(r"^\s*(?:for|while)\b.*(:|\{)\s*$", text!("Le corps d'une boucle commence par do.", "The body of a loop starts with do."), text!("Remplace $1 par do, et ferme le bloc avec end.", "Replace $1 with do, and close the block with end.")),
        habit(r"(?:\belse|\bfunction\b[^()]*\([^()]*\))\s*(:|\{)\s*$", text!("Il ne faut pas de $1 ici.", "There is no $1 here."), text!("Enlève-le. Le bloc se termine par end.", "Remove it. The block finishes with end.")),
        habit(r"^\s*(pass)\s*$", unknown(), text!("Efface cette ligne : un bloc peut être vide.", "Delete this line: a block may be empty.")),
        habit(r"(?:^|\bthen)\s*(continue)\s*(?:$|end\b)", unknown(), text!("Mets le reste de la boucle dans un if.", "Put the rest of the loop inside an if.")),
        habit(r"^\s*(?:local\s+)?PATH\s*(==)", text!("== compare, et ne change rien.", "== compares, and changes nothing."), text!("Pour donner une valeur, écris un seul =.", "To give a value, write a single =.")),
        habit(r"^\s*(print)\s+[\w]", text!("Il manque les parenthèses.", "The parentheses are missing."), text!("Écris print(…).", "Write print(…).")),
    ]
}

fn filled(text: &Text, code: &Code, start: usize, groups: &Captures) -> Text {
    let fill = |text: &String| {
        (1..=3).fold(text.clone(), |text, index| {
            let typed =
                groups.get(index).map_or("", |group| code.text(start + group.start()..start + group.end()));
            text.replace(&format!("${index}"), typed)
        })
    };
    Text { fr: fill(&text.fr), en: fill(&text.en) }
}

/// Lua may stumble a little after the mistake: `if a:` and the next line read as a method call.
fn habit(code: &Code, line: usize) -> Option<Fault> {
    let habits: Vec<_> = habits().into_iter().map(|habit| (pattern(habit.pattern), habit)).collect();
    let lines = (1..=line).rev().take(60).filter(|number| !code.bare_line(*number).trim().is_empty());
    lines.take(3).enumerate().find_map(|(back, number)| {
        let (start, bare) = (code.line(number).start, code.bare_line(number));
        // Only these can be a mistake that Lua read past.
        let unnoticed = bare.trim_end().ends_with(':') || ["pass", "continue"].contains(&bare.trim());
        let (groups, habit) = habits
            .iter()
            .filter(|_| back == 0 || unnoticed)
            .find_map(|(pattern, habit)| Some((pattern.captures(bare)?, habit)))?;
        let word = groups.get(1)?;
        let fault = Fault::new(filled(&habit.cause, code, start, &groups));
        let spot = code.spot(start + word.start()..start + word.end());
        Some(fault.hint(filled(&habit.hint, code, start, &groups)).at(spot))
    })
}

/// What Lua's own message says, in plain words.
fn from_message(code: &Code, line: usize, message: &str) -> Fault {
    let near = message.rsplit_once(" near '").map_or("", |(_, word)| word.strip_suffix('\'').unwrap_or(word));
    let spot = |line, word: &str| super::Spot::new(code.file, code.source, line).underlining(word);
    let at = |line, word: &str, cause, hint| Fault::new(cause).hint(hint).at(spot(line, word));
    let opened =
        pattern(r"at line (\d+)").captures(message).and_then(|found| found[1].parse().ok()).unwrap_or(line);
    let last_with = |words: &str| {
        let wanted = pattern(&format!(r"\b(?:{words})\b"));
        (1..=line).rev().take(60).find(|number| wanted.is_match(code.bare_line(*number))).unwrap_or(line)
    };
    let expects = |token: &str| message.starts_with(&format!("'{token}' expected"));
    if pattern(r"'[^'\n]*\w'\w").is_match(code.text(code.line(line)))
        && !code.text(code.line(line)).contains('"')
    {
        let cause =
            text!("Une apostrophe ferme ce texte trop tôt.", "An apostrophe closes this text too soon.");
        return at(
            line,
            "",
            cause,
            text!("Entoure-le de guillemets : \"l'eau\".", "Put it in double quotes: \"it's\"."),
        );
    }
    match near {
        "=" if expects("then") || expects("do") || expects(")") && last_with("if|while") == line => at(
            line,
            "=",
            text!("= donne une valeur, il ne compare pas.", "= gives a value, it does not compare."),
            text!("Pour comparer, écris ==.", "To compare, write ==."),
        ),
        _ if expects("then") => at(
            last_with("if|elseif"),
            "",
            text!("Il manque then après cette condition.", "This condition lacks its \"then\"."),
            text!("On écrit : if … then … end", "It is written: if … then … end"),
        ),
        _ if expects("do") => at(
            last_with("for|while"),
            "",
            text!("Il manque do à cette boucle.", "This loop lacks its \"do\"."),
            text!(
                "On écrit : for i = 1, 10 do … end, ou while … do … end",
                "It is written: for i = 1, 10 do … end, or while … do … end"
            ),
        ),
        _ if message.starts_with("unfinished long") => at(
            opened,
            "[[",
            text!("Ce [[ n'est jamais refermé.", "This [[ is never closed."),
            text!("Ajoute ]] à la fin.", "Add ]] where it ends."),
        ),
        _ if message.starts_with("unfinished string") => at(
            line,
            near,
            text!("Ce texte n'est pas refermé.", "This text is not closed."),
            text!("Ajoute le guillemet de fin sur la même ligne.", "Add the closing quote on the same line."),
        ),
        _ if message.starts_with("invalid escape") => at(
            line,
            "\\",
            text!(
                "Dans un texte, \\ annonce un caractère spécial.",
                "In a text, \\ announces a special character."
            ),
            text!(
                "Écris \\\\ pour une seule barre, ou / dans un chemin.",
                "Write \\\\ for one backslash, or / in a path."
            ),
        ),
        _ if message.starts_with("malformed number") => at(
            line,
            near,
            text!("{near} n'est ni un nombre ni un nom.", "{near} is neither a number nor a name."),
            text!(
                "Un nom ne commence pas par un chiffre, et un produit s'écrit 2 * x.",
                "A name cannot start with a digit, and a product is written 2 * x."
            ),
        ),
        _ if message.starts_with("<name> expected") && is_keyword(near) => at(
            line,
            near,
            text!("{near} est un mot réservé de Lua.", "{near} is a reserved word of Lua."),
            text!("Choisis un autre nom.", "Choose another name."),
        ),
        _ if expects("}") => at(
            if is_keyword(near) || near.is_empty() { opened } else { line },
            if is_keyword(near) || near.is_empty() { "{" } else { near },
            text!(
                "Il manque une virgule dans cette table, ou son }}.",
                "This table lacks a comma, or its }}."
            ),
            text!(
                "Ses éléments sont séparés par des virgules : {{ x = 1, y = 2 }}.",
                "Its items are separated by commas: {{ x = 1, y = 2 }}."
            ),
        ),
        _ if expects(")") && opened == line && !near.is_empty() && !is_keyword(near) => at(
            line,
            near,
            text!("Il manque quelque chose avant {near}.", "Something is missing before {near}."),
            text!(
                "Une virgule sépare des arguments, .. colle des textes, et ) termine.",
                "A comma separates arguments, .. joins texts, and ) finishes."
            ),
        ),
        _ if expects(")") => at(
            opened,
            "",
            text!(
                "Une parenthèse de cette ligne n'est pas refermée.",
                "A parenthesis of this line is not closed."
            ),
            text!("Compte les ( et les ).", "Count the ( and the )."),
        ),
        "end" if message.starts_with("<eof> expected") => at(
            line,
            near,
            text!("Ce end ne ferme aucun bloc.", "This end closes no block."),
            text!(
                "Enlève-le, ou cherche un end de trop plus haut.",
                "Remove it, or look for an extra end further up."
            ),
        ),
        _ if message.starts_with("attempt to assign to const") => at(
            line,
            "",
            text!(
                "Cette variable est <const> : elle ne peut pas changer.",
                "This variable is <const>: it cannot change."
            ),
            text!("Enlève <const> là où elle est créée.", "Remove <const> where it is created."),
        ),
        _ if message.starts_with("break outside") => at(
            opened,
            "break",
            text!("break ne sert que dans une boucle.", "break only works inside a loop."),
            text!("Pour quitter une fonction, écris return.", "To leave a function, write return."),
        ),
        "" if message.ends_with("<eof>") => at(
            (1..=line)
                .rev()
                .take(60)
                .find(|number| !code.bare_line(*number).trim().is_empty())
                .unwrap_or(line),
            "",
            text!("Le fichier s'arrête trop tôt.", "The file ends too soon."),
            text!("Cette ligne n'est pas terminée.", "This line is not finished."),
        ),
        _ => at(
            line,
            near,
            text!("Lua ne comprend pas cette ligne.", "Lua cannot read this line."),
            text!(
                "Regarde juste avant l'endroit souligné, ou à la fin de la ligne précédente.",
                "Look just before the underlined place, or at the end of the line above."
            ),
        ),
    }
}

/// `message` is what Lua's compiler said of `line`.
pub fn explain(code: &Code, line: usize, message: &str) -> Fault {
    let lacks_end = message.starts_with("'end' expected") || message.starts_with("'until' expected");
    // Without its `end`, a function takes in the `)` or the `return` that follows it.
    let unclosed = || blocks::unclosed(code, line).filter(|_| lacks_end || message.ends_with("near ')'"));
    habit(code, line).or_else(unclosed).unwrap_or_else(|| from_message(code, line, message)).original(message)
}
