//! Explains an error of a script that compiled, from Lua's message, the line and its variables.

use std::ops::Range;

use super::code::pattern;
use super::operators::convert;
use super::origin::in_full;
use super::tokens::{expressions, tokens};
use super::{Fault, Scene, Text, collections, culprit, elsewhere, names};
use crate::text;

/// The parts of `attempt to ACTION a KIND value (ROLE 'NAME')`.
#[derive(Clone, Copy)]
struct Misuse<'a> {
    action: &'a str,
    kind: &'a str,
    role: &'a str,
    name: &'a str,
}

pub fn kind_name(kind: &str) -> Text {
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
    /// Underlines the use of a name that Lua's message is about.
    fn on_use(&self, fault: Fault, misuse: &Misuse) -> Fault {
        let Misuse { action, role, name, .. } = *misuse;
        match culprit::find(self.bare(), &self.spelt(misuse), role, action).filter(|_| !name.is_empty()) {
            Some(path) => self.on_bytes(fault, path.end - name.len()..path.end),
            None => self.on(fault, name),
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

    /// The bytes of the script that Lua's message is about, if it names a variable, a field or an item.
    fn culprit(&self, misuse: &Misuse) -> Option<Range<usize>> {
        let Misuse { action, kind, role, name } = *misuse;
        let start = self.code.line(self.line).start;
        let by_name = || {
            let bytes = culprit::find(self.bare(), &self.spelt(misuse), role, action)?;
            Some(start + bytes.start..start + bytes.end)
        };
        let is_item = ["?", "integer index"].contains(&name);
        let is_named = |bytes: &Range<usize>| {
            let last = self.code.text(bytes.clone()).trim_end_matches([']', '"', '\'']);
            if is_item { self.code.bare[bytes.clone()].ends_with(']') } else { last.ends_with(name) }
        };
        let with_owner =
            self.accesses().into_iter().filter(|access| role == "field" && access.owner.is_some());
        let fields = with_owner.map(|access| access.bytes).filter(is_named);
        let mut fields = fields.filter(|bytes| culprit::undergoes_at(&self.code.bare, bytes, action));
        let field = fields.find(|bytes| self.held(bytes).kind == kind);
        field.or_else(|| by_name().filter(|_| !is_item && !name.is_empty()))
    }

    fn missing(&self, misuse: &Misuse) -> Fault {
        let (role, name) = (misuse.role, misuse.name);
        let unnamed =
            || self.nil_list().or_else(|| self.sole_call(misuse.action)).filter(|_| name.is_empty());
        let culprit = self.culprit(misuse).or_else(unnamed);
        let explained = culprit.as_ref().and_then(|bytes| match role {
            "global" => Some(self.why_global_is_nil(bytes)),
            _ => self.why_nil(bytes),
        });
        let fault = explained.unwrap_or_else(|| match name {
            "" => Fault::new(text!(
                "Une valeur de cette ligne est nil (rien).",
                "A value of this line is nil (nothing)."
            ))
            .hint(text!(
                "Une fonction appelée ici n'a peut-être rien renvoyé.",
                "A function called here may have returned nothing."
            )),
            "?" | "integer index" => Fault::new(text!(
                "La table ne contient rien à cet indice.",
                "The table holds nothing at that index."
            ))
            .hint(text!("Une liste va de 1 à #liste.", "A list goes from 1 to #list.")),
            _ => names::unknown(&self.spelt(misuse), &[], misuse.action == "call"),
        });
        match culprit {
            Some(bytes) if self.code.text(bytes.clone()).ends_with(name) && !name.is_empty() => {
                fault.at(self.code.spot(bytes.end - name.len()..bytes.end))
            }
            Some(bytes) => fault.at(self.code.spot(bytes)),
            None => self.on(fault, name),
        }
    }

    /// What `ipairs` was given, if that is nil. Lua only fails later, as it looks for the first item.
    fn nil_list(&self) -> Option<Range<usize>> {
        let mut lists =
            self.calls_to("ipairs").into_iter().filter_map(|call| call.arguments.first().cloned());
        lists.find(|bytes| self.held(bytes).kind == "nil" || self.as_call(bytes).is_some())
    }

    /// The call whose result undergoes an action, if the line has only one.
    fn sole_call(&self, action: &str) -> Option<Range<usize>> {
        let calls = self.accesses().into_iter().filter_map(|access| self.call_of(&access.bytes));
        let mut calls = calls.filter(|bytes| culprit::undergoes_at(&self.code.bare, bytes, action));
        calls.next().filter(|_| calls.next().is_none())
    }

    /// A `for … in` that was not given a function.
    fn wrong_loop(&self, kind: &str) -> Option<Fault> {
        let line = self.code.line(self.line);
        let mut head = tokens(&self.code.bare, line).skip_while(|token| token.text != "in");
        head.next()?;
        let bytes = expressions(head).into_iter().next()?;
        let typed = self.code.text(bytes.clone());
        let fault = match kind {
            "table" => names::needs_ipairs(typed),
            "string" => collections::loop_on_text(typed),
            "number" => collections::loop_on_number(),
            _ => self.why_nil(&bytes)?,
        };
        Some(fault.at(self.code.spot(bytes)))
    }

    /// The bound of a `for`, or the index of an assignment, that holds nothing.
    fn first_nil(&self) -> Option<Text> {
        let line = self.code.line(self.line);
        let counter = pattern(r"\bfor\s+NAME").find(self.bare()).map_or(0, |head| line.start + head.end());
        let is_read = |bytes: &Range<usize>| {
            let after = self.code.bare[bytes.end..].trim_start();
            bytes.start >= counter && (after.starts_with([']', ',']) || after.starts_with("do"))
        };
        let mut read = self.accesses().into_iter().map(|access| access.bytes).filter(is_read);
        Some(in_full(&self.why_nil(&read.find(|bytes| self.held(bytes).kind == "nil")?)?))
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
        if let Some(fault) = (name == "for iterator").then(|| self.wrong_loop(kind)).flatten() {
            return fault;
        }
        if kind == "nil" {
            return self.missing(misuse);
        }
        let is_calculation = action == "perform arithmetic on";
        if let Some(fault) = (is_calculation && kind == "table").then(|| self.operator_on_list()).flatten() {
            return fault;
        }
        let culprit = self.culprit(misuse);
        let typed = culprit.clone().map(|bytes| self.code.text(bytes));
        let is_indexed = culprit.as_ref().is_some_and(|bytes| self.code.bare[bytes.end..].starts_with('['));
        let swapped =
            culprit.as_ref().filter(|_| action == "index").and_then(|bytes| self.swapped_argument(bytes));
        match (action, kind, typed) {
            ("index", "string", Some(word)) if is_indexed && swapped.is_none() => {
                return self.on_use(collections::letter_changed(word), misuse);
            }
            (_, "function", Some(function)) if action != "index" || !is_indexed => {
                return self.on_use(names::not_called(function), misuse);
            }
            _ => {}
        }
        let subject = typed.map_or_else(|| text!("Cette valeur", "This value"), Text::same);
        let (cannot, hint) = match (action, kind) {
            ("call", "table") if name != "input" => (
                text!("on ne peut pas l'appeler", "cannot be called"),
                text!(
                    "Un élément se lit avec des crochets : liste[1].",
                    "An item is read with square brackets: list[1]."
                ),
            ),
            ("call", _) => (
                text!("on ne peut pas l'appeler", "cannot be called"),
                elsewhere::from_elsewhere(name).filter(|_| kind == "table").unwrap_or_else(|| {
                    text!(
                        "Une variable porte-t-elle le nom d'une fonction, ou manque-t-il un * avant la ( ?",
                        "Does a variable have a function's name, or is a * missing before the (?"
                    )
                }),
            ),
            (_, "function") => (
                text!("il manque son appel", "was not called"),
                text!(
                    "Ses arguments vont entre parenthèses : f(x).",
                    "Its arguments go in parentheses: f(x)."
                ),
            ),
            ("index", _) => (
                text!("n'a ni champs ni indices", "has no fields or items"),
                swapped.or_else(|| self.first_of_several(&culprit?)).unwrap_or_else(|| {
                    text!(
                        "Seule une table en a, comme {{ x = 0 }}.",
                        "Only a table has, such as {{ x = 0 }}."
                    )
                }),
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
            let list = self.calls_to(function).into_iter().find_map(|call| call.arguments.first().cloned());
            let hint = match (function, position, expected, got) {
                ("remove", "2", _, "string" | "table") => {
                    list.map(|list| collections::remove_by_position(self.code.text(list)))
                }
                ("insert", "2", "number", _) => Some(text!(
                    "Avec trois arguments, la position vient avant la valeur : table.insert(liste, 1, valeur).",
                    "With three arguments, the position comes before the value: table.insert(list, 1, value)."
                )),
                ("insert" | "remove" | "concat" | "sort", "1", _, "string" | "number") => {
                    Some(text!("La liste vient en premier.", "The list comes first."))
                }
                _ => None,
            };
            let (expected, got) = (kind_name(expected), kind_name(got));
            let function = if function == "for iterator" { "ipairs" } else { function };
            Fault::new(text!(
                "{function} : l'argument {position} doit être {expected}, et non {got}.",
                "{function}: argument {position} must be {expected}, not {got}.",
                expected,
                got
            ))
            .hint(hint)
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
        if let Some(kinds) = pattern(r"^attempt to compare (?:(\w+) with|two) (\w+)").captures(message) {
            return Some(
                self.wrong_comparison([kinds.get(1).map_or(&kinds[2], |kind| kind.as_str()), &kinds[2]]),
            );
        }
        let is_on_text = message.starts_with("attempt to") && message.contains("a 'string'");
        if let Some(fault) = is_on_text.then(|| self.operator_on_text()).flatten() {
            return Some(fault);
        }
        Some(match message {
            _ if message.starts_with("attempt to add a") => {
                return Some(self.on_sum_of_text(names::plus_on_text()));
            }
            _ if is_on_text => Fault::new(text!(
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
            .hint(match message {
                _ if message.ends_with("got nil)") => self.first_nil(),
                _ if message.ends_with("got string)") => Some(text!(
                    "Pour la longueur d'un texte, écris text.len(mot). Pour le nombre qu'il contient, tonumber(texte).",
                    "For the length of a text, write text.len(word). For the number that it holds, tonumber(text)."
                )),
                _ => message.ends_with("got table)").then(|| {
                    text!("Pour la longueur d'une liste, écris #liste.", "For the length of a list, write #list.")
                }),
            }),
            _ if message.starts_with("table index is") || message.starts_with("index is") => {
                Fault::new(text!(
                    "L'indice entre crochets n'a pas de valeur.",
                    "The index in the square brackets has no value."
                ))
                .hint(self.first_nil())
            }
            _ if message.starts_with("invalid value") && message.contains("'concat'") => Fault::new(text!(
                "table.concat ne colle que des textes et des nombres.",
                "table.concat only joins texts and numbers."
            ))
            .hint(message.contains("(table)").then(|| {
                text!(
                    "Pour une liste de listes, appelle-la sur chacune, dans une boucle.",
                    "For a list of lists, call it on each of them, in a loop."
                )
            })),
            "wrong number of arguments to 'insert'" => Fault::new(text!(
                "table.insert prend la liste, puis une seule valeur.",
                "table.insert takes the list, then a single value."
            ))
            .hint(text!("Écris table.insert(liste, valeur).", "Write table.insert(list, value).")),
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
