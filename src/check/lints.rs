//! The mistakes that can be seen in a script that compiles.

use std::path::Path;

use super::facts::{Chain, Facts, Plain, Step};
use crate::api;
use crate::explain::{Code, Fault, names, pattern};

struct Script<'a> {
    code: &'a Code<'a>,
    facts: &'a Facts,
    /// The engine's names, then those that the project defines.
    known: &'a [String],
    built_in: &'a [String],
}

impl Script<'_> {
    fn is_known(&self, name: &str) -> bool {
        // The engine's own Lua has one more global.
        let is_engine_s = || {
            Path::new(self.code.file)
                .parent()
                .is_some_and(|folder| folder.iter().any(|part| part == "engine"))
        };
        self.known.iter().any(|known| known == name)
            || name == "_ENV"
            || ["test", "expect", "play"].contains(&name)
                && (self.code.file.ends_with("_test.lua")
                    || self.code.file.replace('\\', "/").contains("checks/"))
            || name == "sys" && is_engine_s()
    }

    fn is_global(&self, chain: &Chain) -> bool {
        ["_ENV", &chain.name].iter().all(|name| self.facts.local(name, chain.at.start).is_none())
    }

    fn same_variable(&self, name: &str, at: usize) -> impl Iterator<Item = &Chain> {
        let declared = move |name, at| self.facts.local(name, at).map(|local| local.at.start);
        self.facts
            .chains
            .iter()
            .filter(move |other| other.name == name && declared(name, other.at.start) == declared(name, at))
    }

    /// What a variable holds, if it is only ever given that kind of value.
    fn value_of(&self, name: &str, at: usize) -> Option<&Plain> {
        let assigned = self
            .same_variable(name, at)
            .filter(|other| other.steps.is_empty())
            .filter_map(|other| other.given.as_ref());
        let mut values = self.facts.local(name, at).map(|local| &local.value).into_iter().chain(assigned);
        let first = values.next()?;
        values.all(|other| std::mem::discriminant(other) == std::mem::discriminant(first)).then_some(first)
    }

    fn on(&self, fault: Fault, chain: &Chain, steps: usize) -> Fault {
        let end = chain.steps.iter().take(steps).next_back().map_or(chain.at.end, |(_, end)| *end);
        fault.at(self.code.spot(chain.at.start..end))
    }

    /// `name or default` and `if name then` are how a library asks whether something exists.
    fn is_probe(&self, chain: &Chain, name: &str) -> bool {
        let probe = pattern(&format!(
            r"(?:^|[^\w.]){0}\s+(?:or|and)\b|\b(?:if|not)\s+{0}\s+then|\bor\s+{0}\s*$|type\({0}\)",
            regex_lite::escape(name)
        ));
        let is_foreign =
            ["jit", "unpack", "setfenv", "getfenv", "loadstring", "bit", "bit32", "newproxy", "love", "ngx"]
                .contains(&name);
        (is_foreign || chain.name != name) && self.code.bare.lines().any(|line| probe.is_match(line))
    }

    fn unknown_name(&self, chain: &Chain) -> Option<Fault> {
        let (name, head) = (chain.name.as_str(), chain.head());
        if name.is_empty() || !self.is_global(chain) || chain.given.is_some() && chain.steps.is_empty() {
            return None;
        }
        let is_called = matches!(chain.steps.first(), Some((Step::Call(_), _)));
        if self.is_known(name)
            && !(name == "input" && is_called && self.value_of(name, chain.at.start).is_none())
        {
            let is_module = names::MODULES.contains(&name) && self.value_of(name, chain.at.start).is_none();
            let is_missing = is_module && !self.is_known(&head) && !self.is_probe(chain, &head);
            let is_called = matches!(chain.steps.get(usize::from(head != name)), Some((Step::Call(_), _)));
            return is_missing.then(|| self.on(names::unknown(&head, self.known, is_called), chain, 1));
        }
        if self.is_probe(chain, name) {
            return None;
        }
        let in_scope = self.facts.locals.iter().filter(|local| local.scope.contains(&chain.at.start));
        let known: Vec<_> = in_scope.map(|local| &local.name).chain(self.known).cloned().collect();
        Some(self.on(names::missing_global(self.code, chain.at.clone(), &known), chain, 0))
    }

    fn hidden_module(&self, chain: &Chain) -> Option<Fault> {
        let is_plain = || {
            matches!(
                self.value_of(&chain.name, chain.at.start),
                Some(Plain::Number(_) | Plain::Text(_) | Plain::Boolean)
            )
        };
        let is_used = names::MODULES.contains(&chain.name.as_str())
            && chain.head() != chain.name
            && self.built_in.contains(&chain.head());
        (is_used && is_plain()).then(|| self.on(names::hidden_module(&chain.name), chain, 0))
    }

    fn wrong_punctuation(&self, chain: &Chain) -> Option<Fault> {
        let owner = chain.name.as_str();
        match &chain.steps[..] {
            [(Step::Method(name), _), ..]
                if names::MODULES.contains(&owner)
                    && self.is_global(chain)
                    && self.value_of(owner, chain.at.start).is_none() =>
            {
                self.built_in
                    .contains(&format!("{owner}.{name}"))
                    .then(|| self.on(names::needs_dot(owner, name), chain, 1))
            }
            [(Step::Field(name), _), (Step::Call(arguments), _), ..]
                if !self.built_in.contains(&chain.head()) =>
            {
                let is_named = |other: &&Chain| matches!(other.steps.last(), Some((Step::Field(field), _)) if field == name);
                let mut given = self
                    .facts
                    .chains
                    .iter()
                    .filter(is_named)
                    .filter_map(|other| other.given.as_ref())
                    .peekable();
                let first = arguments.first().map_or("", |(_, at)| self.code.text(at.clone()));
                let lacks_self = |value: &Plain| matches!(value, Plain::Function(names) if names.first().is_some_and(|first| first == "self") && names.len() == arguments.len() + 1);
                let is_required = pattern(&format!(r"\b{}\s*=\s*require\b", regex_lite::escape(owner)));
                // A library writes `function lib.split(self, …)` to be called either way.
                let takes_any_self = pattern(&format!(r"\.{}\s*\(\s*self\b", regex_lite::escape(name)));
                let gives_variable = matches!(arguments.first(), Some((Plain::Unknown, _)));
                (given.peek().is_some()
                    && given.all(lacks_self)
                    && first != "self"
                    && first != owner
                    && !(gives_variable && takes_any_self.is_match(&self.code.bare))
                    && !is_required.is_match(&self.code.bare))
                .then(|| self.on(names::needs_colon(owner, name), chain, 1))
            }
            _ => None,
        }
    }

    fn index_zero(&self, chain: &Chain) -> Option<Fault> {
        let is_zero =
            |chain: &Chain| matches!(chain.steps.first(), Some((Step::Item(Plain::Number(0.0)), _)));
        let may_fill = |other: &Chain| {
            other.given.is_some()
                && matches!(other.steps[..], [(Step::Item(Plain::Number(0.0) | Plain::Unknown), _)])
        };
        let (name, at) = (&chain.name, chain.at.start);
        (is_zero(chain)
            && self.value_of(name, at) == Some(&Plain::List)
            && !self.same_variable(name, at).any(may_fill))
        .then(|| self.on(names::index_zero(), chain, 1))
    }

    fn float_for_d(&self, chain: &Chain) -> Option<Fault> {
        let [(Step::Field(name) | Step::Method(name), _), (Step::Call(arguments), _), ..] = &chain.steps[..]
        else {
            return None;
        };
        let (format, values) = match arguments.split_first() {
            _ if name != "format" => return None,
            Some(((_, format), values)) if chain.name == "string" => (self.code.text(format.clone()), values),
            _ => (self.code.text(chain.at.clone()), &arguments[..]),
        };
        let is_float = |value: &Plain| {
            matches!(value, Plain::Number(number) if number.fract() != 0.0) || *value == Plain::Quotient
        };
        let codes = pattern(r"%[-+ #\d.]*(.)");
        let codes = codes.captures_iter(format).filter(|code| &code[1] != "%");
        let (_, (_, at)) = codes.zip(values).find(|(code, (value, at))| {
            &code[1] == "d"
                && (is_float(value)
                    || self.value_of(self.code.text(at.clone()), at.start).is_some_and(is_float))
        })?;
        Some(names::float_for_d().at(self.code.spot(at.clone())))
    }

    /// A colour, a key or a tune that is written out.
    fn wrong_word(&self, chain: &Chain) -> Option<Fault> {
        let [(Step::Field(_), _), (Step::Call(arguments), _), ..] = &chain.steps[..] else { return None };
        arguments.iter().enumerate().filter(|_| self.is_global(chain)).find_map(|(index, (value, at))| {
            match value {
                Plain::Text(word) => {
                    Some(api::check_word(&chain.head(), index, word)?.at(self.code.spot(at.clone())))
                }
                _ => None,
            }
        })
    }

    fn misspelt_callback(&self, chain: &Chain) -> Option<Fault> {
        let is_defined = matches!(chain.given, Some(Plain::Function(_)))
            && chain.steps.is_empty()
            && self.is_global(chain);
        let fault = names::misspelt_callback(is_defined.then_some(&chain.name)?, |meant| {
            self.facts.defined_names().any(|name| name == meant)
        })?;
        Some(self.on(fault, chain, 0))
    }
}

/// The first `built_in` of the `known` names are the engine's.
pub fn all(code: &Code, facts: &Facts, known: &[String], built_in: usize) -> Vec<Fault> {
    let script = Script { code, facts, known, built_in: &known[..built_in] };
    let lints = [
        Script::hidden_module,
        Script::unknown_name,
        Script::wrong_punctuation,
        Script::index_zero,
        Script::float_for_d,
        Script::wrong_word,
        Script::misspelt_callback,
    ];
    let in_chains =
        facts.chains.iter().filter_map(|chain| lints.iter().find_map(|lint| lint(&script, chain)));
    let sums = facts.text_sums.iter().map(|at| names::plus_on_text().at(code.spot(at.clone())));
    let lists = facts
        .iterated
        .iter()
        .filter(|at| script.value_of(code.text((*at).clone()), at.start) == Some(&Plain::List));
    let loops = lists.map(|at| names::needs_ipairs(code.text(at.clone())).at(code.spot(at.clone())));
    in_chains.chain(sums).chain(loops).take(100).collect()
}
