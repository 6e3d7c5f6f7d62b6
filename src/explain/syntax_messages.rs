//! The messages of Lua's compiler, put into plain words. This is the last resort of `syntax::explain`.

use std::ops::Range;

use super::code::{Code, is_keyword, pattern};
use super::{Fault, Spot, Text, compiler};
use crate::text;

/// An error of Lua's compiler, with the code that it is about.
struct CompileError<'a> {
    code: &'a Code<'a>,
    line: usize,
    message: &'a str,
    /// The token that Lua stopped at. It is empty at the end of the file.
    near: &'a str,
    /// The bytes of that token.
    span: &'a Range<usize>,
}

impl CompileError<'_> {
    fn starts_with(&self, words: &str) -> bool {
        self.message.starts_with(words)
    }

    fn expects(&self, token: &str) -> bool {
        self.starts_with(&format!("'{token}' expected"))
    }

    /// Whether Lua stopped at a name, a number, a string or a sign, and not at a keyword or the end of the file.
    fn is_near_value(&self) -> bool {
        !self.near.is_empty() && !is_keyword(self.near)
    }

    /// In "'}' expected (to close '{' at line 3)", this is 3.
    fn opening_line(&self) -> usize {
        let found = pattern(r"at line (\d+)").captures(self.message);
        found.and_then(|found| found[1].parse().ok()).unwrap_or(self.line)
    }

    /// The last line, up to the error's, that has one of these keywords. They are separated by `|`.
    fn last_line_with(&self, keywords: &str) -> usize {
        let wanted = pattern(&format!(r"\b(?:{keywords})\b"));
        let has_one = |number: &usize| wanted.is_match(self.code.bare_line(*number));
        self.code.lines_upwards(self.line).find(has_one).unwrap_or(self.line)
    }

    /// A fault that shows a line, with a word of it underlined.
    fn fault(&self, line: usize, word: &str, cause: Text, hint: Text) -> Fault {
        let code = self.code;
        let is_the_token = line == self.line && !word.is_empty() && code.text(self.span.clone()) == word;
        let spot = if is_the_token {
            code.spot(self.span.clone())
        } else {
            Spot::new(code.file, code.source, line).underlining(word)
        };
        Fault::new(cause).hint(hint).at(spot)
    }
}

/// What Lua's `message` about `line` says, and what to do about it.
pub(super) fn reword(code: &Code, line: usize, message: &str, error_span: &Range<usize>) -> Fault {
    let error = CompileError { code, line, message, near: compiler::near(message), span: error_span };
    wrong_text(&error)
        .or_else(|| wrong_condition_or_loop(&error))
        .or_else(|| wrong_name(&error))
        .or_else(|| unclosed_bracket(&error))
        .or_else(|| closing_too_much(&error))
        .unwrap_or_else(|| anything_else(&error))
}

/// A mistake in a string.
fn wrong_text(error: &CompileError) -> Option<Fault> {
    if has_apostrophe_in_single_quotes(error.code.text(error.code.line(error.line))) {
        let cause =
            text!("Une apostrophe ferme ce texte trop tôt.", "An apostrophe closes this text too soon.");
        let hint = text!("Entoure-le de guillemets : \"l'eau\".", "Put it in double quotes: \"it's\".");
        return Some(error.fault(error.line, "", cause, hint));
    }
    if error.starts_with("unfinished long") {
        let cause = text!("Ce [[ n'est jamais refermé.", "This [[ is never closed.");
        let hint = text!("Ajoute ]] à la fin.", "Add ]] where it ends.");
        return Some(error.fault(error.opening_line(), "[[", cause, hint));
    }
    if error.starts_with("unfinished string") {
        let cause = text!("Ce texte n'est pas refermé.", "This text is not closed.");
        let hint =
            text!("Ajoute le guillemet de fin sur la même ligne.", "Add the closing quote on the same line.");
        return Some(error.fault(error.line, error.near, cause, hint));
    }
    if error.starts_with("invalid escape") {
        let cause = text!(
            "Dans un texte, \\ annonce un caractère spécial.",
            "In a text, \\ announces a special character."
        );
        let hint = text!(
            "Écris \\\\ pour une seule barre, ou / dans un chemin.",
            "Write \\\\ for one backslash, or / in a path."
        );
        return Some(error.fault(error.line, "\\", cause, hint));
    }
    None
}

/// A mistake in an `if`, a `for`, a `while` or a `break`.
fn wrong_condition_or_loop(error: &CompileError) -> Option<Fault> {
    let is_in_brackets_of_condition = error.expects(")") && error.last_line_with("if|while") == error.line;
    let is_in_condition = error.expects("then") || error.expects("do") || is_in_brackets_of_condition;
    if error.near == "=" && is_in_condition {
        let cause = text!("= donne une valeur, il ne compare pas.", "= gives a value, it does not compare.");
        let hint = text!("Pour comparer, écris ==.", "To compare, write ==.");
        return Some(error.fault(error.line, "=", cause, hint));
    }
    if error.expects("then") {
        let cause = text!("Il manque then après cette condition.", "This condition lacks its \"then\".");
        let hint = text!("On écrit : if … then … end", "It is written: if … then … end");
        return Some(error.fault(error.last_line_with("if|elseif"), "", cause, hint));
    }
    if error.expects("do") {
        let cause = text!("Il manque do à cette boucle.", "This loop lacks its \"do\".");
        let hint = text!(
            "On écrit : for i = 1, 10 do … end, ou while … do … end",
            "It is written: for i = 1, 10 do … end, or while … do … end"
        );
        return Some(error.fault(error.last_line_with("for|while"), "", cause, hint));
    }
    if error.starts_with("break outside") {
        let cause = text!("break ne sert que dans une boucle.", "break only works inside a loop.");
        let hint = text!("Pour quitter une fonction, écris return.", "To leave a function, write return.");
        return Some(error.fault(error.opening_line(), "break", cause, hint));
    }
    None
}

/// A name that cannot be one, or cannot be assigned to.
fn wrong_name(error: &CompileError) -> Option<Fault> {
    let near = error.near;
    if error.starts_with("malformed number") {
        let cause = text!("{near} n'est ni un nombre ni un nom.", "{near} is neither a number nor a name.");
        let hint = text!(
            "Un nom ne commence pas par un chiffre, et un produit s'écrit 2 * x.",
            "A name cannot start with a digit, and a product is written 2 * x."
        );
        return Some(error.fault(error.line, near, cause, hint));
    }
    if error.starts_with("<name> expected") && is_keyword(near) {
        let cause = text!("{near} est un mot réservé de Lua.", "{near} is a reserved word of Lua.");
        let hint = text!("Choisis un autre nom.", "Choose another name.");
        return Some(error.fault(error.line, near, cause, hint));
    }
    if error.starts_with("attempt to assign to const") {
        let cause = text!(
            "Cette variable est <const> : elle ne peut pas changer.",
            "This variable is <const>: it cannot change."
        );
        let hint = text!("Enlève <const> là où elle est créée.", "Remove <const> where it is created.");
        return Some(error.fault(error.line, "", cause, hint));
    }
    None
}

/// A `{`, a `(` or a `[` that Lua found no end to. A missing comma looks the same.
fn unclosed_bracket(error: &CompileError) -> Option<Fault> {
    let near = error.near;
    if error.expects("}") {
        let cause = text!(
            "Il manque une virgule dans cette table, ou son }}.",
            "This table lacks a comma, or its }}."
        );
        let hint = text!(
            "Ses éléments sont séparés par des virgules : {{ x = 1, y = 2 }}.",
            "Its items are separated by commas: {{ x = 1, y = 2 }}."
        );
        if !error.is_near_value() {
            return Some(error.fault(error.opening_line(), "{", cause, hint));
        }
        return Some(error.fault(error.line, near, cause, hint));
    }
    if error.expects(")") && error.opening_line() == error.line && error.is_near_value() {
        let cause = text!("Il manque quelque chose avant {near}.", "Something is missing before {near}.");
        let hint = text!(
            "Une virgule sépare des arguments, .. colle des textes, et ) termine.",
            "A comma separates arguments, .. joins texts, and ) finishes."
        );
        return Some(error.fault(error.line, near, cause, hint));
    }
    if error.expects(")") {
        let cause = text!(
            "Une parenthèse de cette ligne n'est pas refermée.",
            "A parenthesis of this line is not closed."
        );
        let hint = text!("Compte les ( et les ).", "Count the ( and the ).");
        return Some(error.fault(error.opening_line(), "", cause, hint));
    }
    if error.expects("]") {
        let cause = text!("Il manque un ] avant {near}.", "A ] is missing before {near}.");
        let hint = text!("Compte les [ et les ].", "Count the [ and the ].");
        return Some(error.fault(error.line, near, cause, hint));
    }
    None
}

/// An `end` or a bracket that closes nothing.
fn closing_too_much(error: &CompileError) -> Option<Fault> {
    let near = error.near;
    if near == "end" && error.starts_with("<eof> expected") {
        let cause = text!("Ce end ne ferme aucun bloc.", "This end closes no block.");
        let hint = text!(
            "Enlève-le, ou cherche un end de trop plus haut.",
            "Remove it, or look for an extra end further up."
        );
        return Some(error.fault(error.line, near, cause, hint));
    }
    if matches!(near, ")" | "]" | "}") && closes_nothing(error.code, error.span) {
        let cause = text!("Ce {near} ne ferme rien.", "This {near} closes nothing.");
        let hint =
            text!("Enlève-le, ou ajoute celui qui l'ouvre.", "Remove it, or add the one that opens it.");
        return Some(error.fault(error.line, near, cause, hint));
    }
    None
}

fn anything_else(error: &CompileError) -> Fault {
    if error.near.is_empty() && error.message.ends_with("<eof>") {
        let cause = text!("Le fichier s'arrête trop tôt.", "The file ends too soon.");
        let hint = text!("Cette ligne n'est pas terminée.", "This line is not finished.");
        let last_line = error.code.lines_upwards(error.line).next().unwrap_or(error.line);
        return error.fault(last_line, "", cause, hint);
    }
    let cause = text!("Lua ne comprend pas cette ligne.", "Lua cannot read this line.");
    let hint = text!(
        "Regarde juste avant l'endroit souligné, ou à la fin de la ligne précédente.",
        "Look just before the underlined place, or at the end of the line above."
    );
    error.fault(error.line, error.near, cause, hint)
}

/// Whether more brackets are closed than opened, up to the end of these bytes.
fn closes_nothing(code: &Code, bytes: &Range<usize>) -> bool {
    let before = &code.bare[..bytes.end];
    before.matches([')', ']', '}']).count() > before.matches(['(', '[', '{']).count()
}

/// Whether a line holds something like `'it's'`.
fn has_apostrophe_in_single_quotes(line: &str) -> bool {
    pattern(r"'[^'\n]*\w'\w").is_match(line) && !line.contains('"')
}
