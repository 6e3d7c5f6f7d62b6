//! Explains an error of a script that compiled, from Lua's message, the line and its variables.

use std::ops::Range;

use super::code::{Code, is_keyword, pattern};
use super::{Fault, Spot, Text, culprit, names, slips};
use crate::text;

const MOST_VALUES: usize = 5;

/// What a name held.
pub struct Held {
    /// Lua's name for its type, or `method` for a function whose first parameter is `self`.
    pub kind: String,
    pub shown: String,
}

/// One call in progress.
pub struct Scene<'a> {
    pub code: Code<'a>,
    pub line: usize,
    /// Given a name, or names joined by dots.
    pub look: &'a dyn Fn(&str) -> Held,
    /// The names in scope; or with a path, `path.field` for each of its fields.
    pub names: &'a dyn Fn(&str) -> Vec<String>,
}

/// The parts of `attempt to ACTION a KIND value (ROLE 'NAME')`.
#[derive(Clone, Copy)]
struct Misuse<'a> {
    action: &'a str,
    kind: &'a str,
    role: &'a str,
    name: &'a str,
}

fn kind_name(kind: &str) -> Text {
    match kind {
        "nil" | "no value" => text!("nil (rien)", "nil (nothing)"),
        "number" => text!("un nombre", "a number"),
        "string" => text!("un texte", "a text"),
        "boolean" => text!("un booléen (true ou false)", "a boolean (true or false)"),
        "table" => text!("une table", "a table"),
        "function" => text!("une fonction", "a function"),
        "value" => text!("une valeur", "a value"),
        other => Text::same(other),
    }
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

impl Scene<'_> {
    fn bare(&self) -> &str {
        self.code.bare_line(self.line)
    }

    /// Underlines some bytes of the line.
    fn on_bytes(&self, fault: Fault, bytes: Range<usize>) -> Fault {
        let start = self.code.line(self.line).start;
        fault.at(self.code.spot(start + bytes.start..start + bytes.end))
    }

    /// Underlines a word, in the line's code rather than in its strings or its comment.
    fn on(&self, fault: Fault, word: &str) -> Fault {
        match culprit::find(self.bare(), word, "", "").filter(|_| !word.is_empty()) {
            Some(bytes) => self.on_bytes(fault, bytes),
            None => fault.at(Spot::new(self.code.file, self.code.source, self.line).underlining(word)),
        }
    }

    /// Underlines the use of a name that Lua's message is about.
    fn on_use(&self, fault: Fault, misuse: &Misuse) -> Fault {
        let Misuse { action, role, name, .. } = *misuse;
        match culprit::find(self.bare(), &self.spelt(misuse), role, action).filter(|_| !name.is_empty()) {
            Some(path) => self.on_bytes(fault, path.end - name.len()..path.end),
            None => self.on(fault, name),
        }
    }

    /// Underlines the `+` that has a text beside it.
    fn on_sum_of_text(&self, fault: Fault) -> Fault {
        let bare = self.bare();
        let (last, first) = (pattern(r#"(?:PATH|")$"#), pattern(r#"^(?:PATH|")"#));
        let is_text = |operand: regex_lite::Match| {
            operand.as_str() == "\"" || (self.look)(operand.as_str()).kind == "string"
        };
        let is_beside_text = |at: &usize| {
            last.find(bare[..*at].trim_end()).is_some_and(is_text)
                || first.find(bare[at + 1..].trim_start()).is_some_and(is_text)
        };
        match bare.match_indices('+').map(|(at, _)| at).find(is_beside_text) {
            Some(at) => self.on_bytes(fault, at..at + 1),
            None => self.on(fault, "+"),
        }
    }

    /// The variables that the line reads, each up to its first part that is not a table.
    fn variables(&self) -> Vec<(String, Held)> {
        let (bare, mut found) = (self.bare(), Vec::<(String, Held)>::new());
        let creates = pattern(r"^\s*(?:local\s+)?function\b[^)]*\)|^\s*(?:local|for)\s[^=]*?(?:=|\bin\b|$)")
            .find(bare)
            .map_or(0, |head| head.end());
        for word in pattern(r"\d\w*|PATH").find_iter(bare).filter(|word| word.start() >= creates).take(50) {
            let (before, path, after) =
                (&bare[..word.start()], word.as_str(), bare[word.end()..].trim_start());
            let is_field = before.ends_with(':') || before.ends_with('.') && !before.ends_with("..");
            let is_given = after.starts_with('=') && !after.starts_with("==");
            if is_field || is_given || is_keyword(path) || path.starts_with(|c: char| c.is_ascii_digit()) {
                continue;
            }
            let mut starts = path.match_indices('.').map(|(at, _)| &path[..at]);
            let name = starts.find(|start| (self.look)(start).kind != "table").unwrap_or(path);
            let held = (self.look)(name);
            let is_called = name == path && after.starts_with(['(', '"', '{']);
            let is_module = names::MODULES.contains(&name) && held.kind == "table";
            let is_new =
                held.kind == "nil" && bare[..creates].split([' ', ',', '=']).any(|created| created == name);
            if !(is_called || is_module || is_new || ["method", "function"].contains(&held.kind.as_str()))
                && found.iter().all(|(other, _)| other != name)
            {
                found.push((name.to_owned(), held));
            }
        }
        found
    }

    /// Adds the values involved, and a guess if one of them is nil through a slip.
    pub fn add_values(&self, mut fault: Fault) -> Fault {
        if slips::stray_character(&self.code).is_some() {
            return fault;
        }
        let variables = self.variables();
        if fault.cause.en.contains("not nil (nothing)") {
            let mut missing = variables.iter().filter(|(_, held)| held.kind == "nil");
            fault.hint =
                missing.find_map(|(name, _)| names::hint_for(name, &self.known(name))).or(fault.hint.take());
        }
        fault.values = variables
            .iter()
            .take(MOST_VALUES)
            .map(|(name, held)| format!("{name} = {}", held.shown))
            .collect();
        fault
    }

    fn known(&self, name: &str) -> Vec<String> {
        match name.rsplit_once(['.', ':']) {
            Some((owner, _)) => (self.names)(owner),
            None => {
                // A function only holds the file's locals that it spells right.
                let (local, above) = (
                    pattern(r"(?m)^local\s+(?:function\s+)?([^=(\n]*)"),
                    &self.code.bare[..self.code.line(self.line).start],
                );
                let lists: Vec<_> = local.captures_iter(above).map(|found| found[1].to_owned()).collect();
                let locals = lists.iter().flat_map(|list| list.split(',')).map(|name| name.trim().to_owned());
                [""].iter().chain(&names::MODULES).flat_map(|path| (self.names)(path)).chain(locals).collect()
            }
        }
    }

    /// `gfx:circle(…)`, or `player.jump()`, which fail further in.
    pub fn wrong_punctuation(&self) -> Option<Fault> {
        pattern(r#"(PATH)([.:])(NAME)\s*(?:\(\s*(PATH|\))?|["{])"#).captures_iter(self.bare()).find_map(
            |call| {
                let (owner, name, first) =
                    (&call[1], &call[3], call.get(4).map_or("", |first| first.as_str()));
                let (kind, word) =
                    ((self.look)(&format!("{owner}.{name}")).kind, format!("{owner}{}{name}", &call[2]));
                if &call[2] == ":" {
                    let is_module = names::MODULES.contains(&owner) && (self.look)(owner).kind == "table";
                    return (is_module && kind == "function")
                        .then(|| self.on(names::needs_dot(owner, name), &word));
                }
                // `Class.method(object)` is right.
                let gives_self = first == owner
                    || first == "self"
                    || owner.starts_with(char::is_uppercase) && first != ")";
                let is_hidden = names::MODULES.contains(&owner);
                (kind == "method" && !gives_self && !is_hidden)
                    .then(|| self.on(names::needs_colon(owner, name), &word))
            },
        )
    }

    /// The name as the line spells it, such as `player.speed` for the field `speed`.
    fn spelt(&self, &Misuse { kind, role, name, .. }: &Misuse) -> String {
        let with_owner = pattern(&format!(r"PATH[.:]{}(?:\W|$)", regex_lite::escape(name)));
        let found = with_owner.find_iter(self.bare()).filter(|_| ["field", "method"].contains(&role));
        let paths: Vec<_> = found
            .map(|path| path.as_str().trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_'))
            .collect();
        let at_fault = paths.iter().find(|path| (self.look)(&path.replace(':', ".")).kind == kind);
        at_fault.or(paths.first()).map_or(name, |path| path).to_owned()
    }

    fn missing_item(&self) -> Fault {
        let indexed = pattern(r"(PATH)\[\s*(PATH|\d+)\s*\]");
        let shown = |index: &str| {
            if index.parse::<u64>().is_ok() { index.to_owned() } else { (self.look)(index).shown }
        };
        match indexed.captures_iter(self.bare()).find(|item| shown(&item[2]) == "0") {
            Some(item) => self.on(names::index_zero(), &item[0]),
            None => {
                let cause = text!(
                    "La table ne contient rien à cet indice.",
                    "The table holds nothing at that index."
                );
                let hint = text!("Une liste va de 1 à #liste.", "A list goes from 1 to #list.");
                self.on(
                    Fault::new(cause).hint(hint),
                    indexed.find(self.bare()).map_or("", |item| item.as_str()),
                )
            }
        }
    }

    fn missing(&self, misuse: &Misuse) -> Fault {
        let Misuse { role, name, .. } = *misuse;
        let full = self.spelt(misuse);
        let later = pattern(&format!(r"\blocal\s+(?:function\s+)?{}(?:\W|$)", regex_lite::escape(name)));
        let top_level = |at: usize| at == 0 || self.code.bare[..at].ends_with('\n');
        let defined = later.find_iter(&self.code.bare).find(|found| top_level(found.start()));
        let defined = defined.map(|found| self.code.line_at(found.start())).filter(|line| *line > self.line);
        let fault = match (role, defined) {
            ("field", _) if name == "?" || name == "integer index" => return self.missing_item(),
            ("global", Some(line)) => names::used_too_early(name, line),
            ("local" | "upvalue", _) => {
                Fault::new(text!("{name} ne contient rien (nil).", "{name} holds nothing (nil).")).hint(
                    text!(
                        "Cherche où il reçoit sa valeur : un argument oublié, ou une fonction sans return ?",
                        "Look where it gets its value: a forgotten argument, or a function with no return?"
                    ),
                )
            }
            _ => names::unknown(&full, &self.known(&full)),
        };
        self.on_use(fault, misuse)
    }

    fn wrong_kind(&self, misuse: &Misuse) -> Fault {
        let Misuse { action, kind, name, .. } = *misuse;
        let full = self.spelt(misuse);
        let owner = full.split(['.', ':']).next().unwrap_or(name);
        if names::MODULES.contains(&owner)
            && !["table", "nil"].contains(&(self.look)(owner).kind.as_str())
            && ["index", "call"].contains(&action)
        {
            let hidden = Misuse { role: "", name: owner, action: "index", ..*misuse };
            return self.on_use(names::hidden_module(owner), &hidden);
        }
        if let Some(head) = pattern(r"\bin\s+(PATH)\s+do\b")
            .captures(self.bare())
            .filter(|_| action == "call" && kind == "table")
        {
            return self.on(names::needs_ipairs(&head[1]), &head[1]);
        }
        if kind == "nil" && !name.is_empty() {
            return self.missing(misuse);
        }
        let subject = if ["", "?", "integer index"].contains(&name) {
            text!("Cette valeur", "This value")
        } else {
            Text::same(&full)
        };
        let (cannot, hint) = match (action, kind) {
            ("call", _) => (
                text!("on ne peut pas l'appeler", "cannot be called"),
                names::from_elsewhere(name).unwrap_or_else(|| {
                    text!(
                        "Une variable porte-t-elle le nom d'une fonction, ou manque-t-il un * avant la ( ?",
                        "Does a variable have a function's name, or is a * missing before the (?"
                    )
                }),
            ),
            (_, "function") => (
                text!("il manque son appel", "was not called"),
                text!("Ajoute des parenthèses : {full}().", "Add parentheses: {full}()."),
            ),
            ("index", _) => (
                text!("n'a ni champs ni indices", "has no fields or items"),
                text!("Seule une table en a, comme {{ x = 0 }}.", "Only a table has, such as {{ x = 0 }}."),
            ),
            ("concatenate", "table") => (
                text!("ne se colle pas à un texte", "cannot be joined to a text"),
                text!(
                    "Choisis un de ses champs, ou écris table.concat(liste, \", \").",
                    "Pick one of its fields, or write table.concat(list, \", \")."
                ),
            ),
            ("concatenate", _) => (
                text!("ne se colle pas à un texte", "cannot be joined to a text"),
                text!("Entoure-le de tostring().", "Put tostring() around it."),
            ),
            ("get length of", _) => (
                text!("n'a pas de longueur", "has no length"),
                text!("# s'applique à une liste ou à un texte.", "# is for a list or a text."),
            ),
            _ => (
                text!("ne peut pas servir dans un calcul", "cannot be used in a calculation"),
                text!("Il faut un nombre ici.", "A number is needed here."),
            ),
        };
        let kind = kind_name(kind);
        self.on_use(
            Fault::new(text!(
                "{subject} est {kind}, et {cannot}.",
                "{subject} is {kind}, and {cannot}.",
                subject,
                kind,
                cannot
            ))
            .hint(hint),
            misuse,
        )
    }

    fn wrong_argument(&self, message: &str) -> Option<Fault> {
        let found = pattern(r"^bad argument #(\d+) to '([^']*)' \((.*)\)$").captures(message)?;
        let (position, function, detail) = (&found[1], &found[2], &found[3]);
        let fault = if detail.ends_with("no integer representation") && function.ends_with("format") {
            return Some(self.on(names::float_for_d(), "%d"));
        } else if detail.ends_with("no integer representation") {
            Fault::new(text!(
                "{function} : l'argument {position} doit être un nombre entier.",
                "{function}: argument {position} must be a whole number."
            ))
            .hint(text!(
                "Arrondis-le avec math.floor(), ou divise avec //.",
                "Round it with math.floor(), or divide with //."
            ))
        } else if let Some((expected, got)) = detail.split_once(" expected, got ") {
            let (expected, got) = (kind_name(expected), kind_name(got));
            let function = if function == "for iterator" { "ipairs" } else { function };
            Fault::new(text!(
                "{function} : l'argument {position} doit être {expected}, et non {got}.",
                "{function}: argument {position} must be {expected}, not {got}.",
                expected,
                got
            ))
        } else if detail == "position out of bounds" {
            Fault::new(text!(
                "{function} : cette position est hors de la liste.",
                "{function}: this position is outside the list."
            ))
            .hint(text!("Une liste va de 1 à #liste.", "A list goes from 1 to #list."))
        } else {
            return None;
        };
        Some(self.on(fault, function))
    }

    fn other(&self, message: &str) -> Option<Fault> {
        let convert = || text!("Convertis le texte avec tonumber().", "Convert the text with tonumber().");
        if let Some(kinds) = pattern(r"^attempt to compare (?:(\w+) with|two) (\w+)").captures(message) {
            let (first, second) =
                (kind_name(kinds.get(1).map_or(&kinds[2], |kind| kind.as_str())), kind_name(&kinds[2]));
            let cause = text!(
                "On ne peut pas comparer {first} et {second} avec < ou >.",
                "Cannot compare {first} and {second} with < or >.",
                first,
                second
            );
            let missing = self.variables().into_iter().find(|(_, held)| held.kind == "nil");
            let hint = match missing {
                _ if message.contains("boolean") => {
                    text!("0 < x < 9 s'écrit 0 < x and x < 9.", "0 < x < 9 is written 0 < x and x < 9.")
                }
                Some((name, _)) => names::hint_for(&name, &self.known(&name)).unwrap_or_else(|| {
                    text!("Donne d'abord une valeur à {name}.", "Give {name} a value first.")
                }),
                None if message.contains("string") => convert(),
                None => text!("Compare des nombres, ou des textes.", "Compare numbers, or texts."),
            };
            return Some(Fault::new(cause).hint(hint));
        }
        Some(match message {
            _ if message.starts_with("attempt to add a") => {
                return Some(self.on_sum_of_text(names::plus_on_text()));
            }
            _ if message.starts_with("attempt to") && message.contains("a 'string'") => Fault::new(text!(
                "Ce calcul porte sur un texte qui n'est pas un nombre.",
                "This calculation is on a text that is not a number."
            ))
            .hint(convert()),
            _ if message.starts_with("attempt to perform 'n") || message == "attempt to divide by zero" => {
                Fault::new(text!("On ne peut pas diviser par zéro.", "Cannot divide by zero."))
                    .hint(text!("Teste le diviseur avant.", "Test the divisor first."))
            }
            _ if message.starts_with("'for' ") || message.starts_with("bad 'for' ") => Fault::new(text!(
                "Une boucle for compte avec des nombres, et d'un pas qui n'est pas 0.",
                "A for loop counts with numbers, by a step that is not 0."
            ))
            .hint(text!(
                "Pour la longueur d'une liste, écris #liste.",
                "For the length of a list, write #list."
            )),
            _ if message.starts_with("table index is") || message.starts_with("index is") => {
                Fault::new(text!(
                    "L'indice entre crochets n'a pas de valeur.",
                    "The index in the square brackets has no value."
                ))
                .hint(text!(
                    "Pour un champ, écris t.nom ou t[\"nom\"].",
                    "For a field, write t.name or t[\"name\"]."
                ))
            }
            _ if message.contains("stack overflow") || message == "error in error handling" => Fault::new(
                text!("Une fonction s'appelle elle-même sans fin.", "A function calls itself without end."),
            )
            .hint(text!(
                "Il lui faut un cas où elle s'arrête, et chaque appel doit s'en rapprocher.",
                "It needs a case where it stops, and each call must get closer to it."
            )),
            _ if message.starts_with("malformed pattern") || message == "unfinished capture" => {
                Fault::new(text!(
                    "Dans un motif de recherche, ( [ % et . ont un sens spécial.",
                    "In a search pattern, ( [ % and . have a special meaning."
                ))
                .hint(text!(
                    "Mets % devant pour chercher le signe lui-même.",
                    "Put % before one to search for the sign itself."
                ))
            }
            _ => return None,
        })
    }

    /// `None` when the message is not one of Lua's own: a script's `error` speaks for itself.
    pub fn explain(&self, message: &str) -> Option<Fault> {
        let kind = pattern(r"^attempt to (.+?) a (\w+) value").captures(message).map(|found| {
            let (role, name) =
                between(message, " (", "')").and_then(|named| named.rsplit_once(" '")).unwrap_or_default();
            self.wrong_kind(&Misuse { action: &found[1], kind: &found[2], role, name })
        });
        kind.or_else(|| self.wrong_argument(message)).or_else(|| self.other(message))
    }
}
