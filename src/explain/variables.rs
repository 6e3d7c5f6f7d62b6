//! Where the variables of one name are created and given their values, read from a script's words.
//!
//! A running game has no syntax tree: the parser needs more memory and stack than an error screen may take.

use std::ops::Range;

use super::Code;
use super::tokens::{Token, expressions, is_name, tokens};

/// In bytes. A longer script is data.
const LONGEST_READ: usize = 1 << 20;
/// A name that is written more often is not looked into.
const MOST_MENTIONS: usize = 2000;

#[derive(Clone, PartialEq)]
pub enum Role {
    Local,
    Loop,
    /// With its rank from 0, and the last word of its function's name.
    Parameter {
        rank: usize,
        function: String,
        is_of_method: bool,
    },
}

pub struct Variable {
    pub at: usize,
    pub scope: Range<usize>,
    pub role: Role,
}

#[derive(Clone, PartialEq)]
pub enum Given {
    Value(Range<usize>),
    /// `local name`, alone.
    Nothing,
    /// There are more names than values, and this is the last value.
    Leftover(Range<usize>),
    Function,
}

pub struct Assignment {
    pub at: usize,
    /// The innermost block around it.
    pub block: Range<usize>,
    pub given: Given,
}

#[derive(Default)]
pub struct Variables {
    pub all: Vec<Variable>,
    assignments: Vec<Assignment>,
}

/// For each token, the bytes of the innermost block or bracket around it, and whether that is a bracket.
fn surroundings(all: &[Token], length: usize) -> Vec<(Range<usize>, bool)> {
    let mut blocks = vec![(0..length, false)];
    let mut open = vec![0];
    let mut awaited_dos = 0;
    let mut owners = Vec::new();
    for token in all {
        if [")", "]", "}", "end", "until", "else", "elseif"].contains(&token.text)
            && open.len() > 1
            && let Some(closed) = open.pop()
        {
            blocks[closed].0.end = token.start;
        }
        owners.push(open.last().copied().unwrap_or_default());
        let is_bracket = ["(", "[", "{"].contains(&token.text);
        // The block of a `for` starts with its variables.
        if token.text == "do" && awaited_dos > 0 {
            awaited_dos -= 1;
        } else if is_bracket || ["function", "for", "do", "then", "else", "repeat"].contains(&token.text) {
            awaited_dos += usize::from(token.text == "for");
            open.push(blocks.len());
            blocks.push((token.start..length, is_bracket));
        }
    }
    owners.into_iter().map(|owner| blocks[owner].clone()).collect()
}

/// The role of a parameter, if `before` ends with a function's name and its `(`.
fn parameter(before: &[Token], rank: usize) -> Option<Role> {
    let (_, head) = before.split_last().filter(|(last, _)| last.text == "(")?;
    let is_in_name = |token: &&Token| is_name(token.text) || [".", ":"].contains(&token.text);
    let (head, name) = head.split_at(head.len() - head.iter().rev().take_while(is_in_name).count());
    (head.last()?.text == "function").then(|| Role::Parameter {
        rank,
        function: name.last().map_or("", |last| last.text).to_owned(),
        is_of_method: name.iter().any(|token| token.text == ":"),
    })
}

impl Variables {
    pub fn named(code: &Code, name: &str) -> Variables {
        let mut found = Variables::default();
        if code.bare.len() > LONGEST_READ || code.bare.matches(name).count() > 20 * MOST_MENTIONS {
            return found;
        }
        let all: Vec<_> = tokens(&code.bare, 0..code.bare.len()).collect();
        let mentions: Vec<_> = (0..all.len()).filter(|position| all[*position].text == name).collect();
        if mentions.len() <= MOST_MENTIONS {
            let around = surroundings(&all, code.bare.len());
            mentions.into_iter().for_each(|position| found.note(&all, &around, position));
        }
        found
    }

    /// Notes what one mention of the name does.
    fn note(&mut self, all: &[Token], around: &[(Range<usize>, bool)], position: usize) {
        let word = |position: usize| all.get(position).map_or("", |token| token.text);
        let back = |position: usize, steps| position.checked_sub(steps).map_or("", word);
        if [".", ":"].contains(&back(position, 1)) || [".", ":", "["].contains(&word(position + 1)) {
            return;
        }
        // The list of names that it is part of.
        let (mut first, mut last) = (position, position);
        while back(first, 1) == "," && is_name(back(first, 2)) {
            first -= 2;
        }
        while word(last + 1) == "," && is_name(word(last + 2)) {
            last += 2;
        }
        let (at, rank) = (all[position].start, (position - first) / 2);
        let (block, is_in_bracket) = around[position].clone();
        if let Some(role) = parameter(&all[..first], rank) {
            return self.all.push(Variable { at, scope: at..around[first - 1].0.end, role });
        }
        match back(first, 1) {
            "for" => self.all.push(Variable { at, scope: at..block.end, role: Role::Loop }),
            "function" => {
                let block = around[first - 1].0.clone();
                if back(first, 2) == "local" {
                    self.all.push(Variable { at, scope: at..block.end, role: Role::Local });
                }
                self.assignments.push(Assignment { at, block, given: Given::Function });
            }
            head => {
                // `<const>` is three tokens.
                let sign = if head == "local" && word(last + 1) == "<" { last + 4 } else { last + 1 };
                let is_given = word(sign) == "=" && !is_in_bracket;
                let values = if is_given { expressions(all[sign + 1..].iter().copied()) } else { Vec::new() };
                if head == "local" {
                    let start = values.last().map_or(at, |value| value.end);
                    self.all.push(Variable { at, scope: start..block.end, role: Role::Local });
                }
                let given = match (values.get(rank), values.last()) {
                    (Some(value), _) => Given::Value(value.clone()),
                    (None, Some(last)) => Given::Leftover(last.clone()),
                    (None, None) if head == "local" => Given::Nothing,
                    (None, None) => return,
                };
                self.assignments.push(Assignment { at, block, given });
            }
        }
    }

    /// The variable that the name means at a place, or `None` for the global.
    pub fn meant_at(&self, at: usize) -> Option<&Variable> {
        self.all.iter().rev().find(|variable| variable.at == at || variable.scope.contains(&at))
    }

    /// Whether the script defines a function of that name, in any block.
    pub fn has_function(&self) -> bool {
        self.assignments.iter().any(|assignment| assignment.given == Given::Function)
    }

    /// Those of the variable that the name means at a place, in order.
    pub fn assignments(&self, at: usize) -> Vec<&Assignment> {
        let created = |at| self.meant_at(at).map(|variable| variable.at);
        self.assignments.iter().filter(|assignment| created(assignment.at) == created(at)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the `x` after the `@` is given, in order.
    fn given(source: &str) -> Vec<String> {
        let (at, source) = (source.find('@').unwrap(), source.replace('@', ""));
        let variables = Variables::named(&Code::new("", &source), "x");
        let shown = |assignment: &Assignment| match assignment.given.clone() {
            Given::Value(bytes) => source[bytes].to_owned(),
            Given::Leftover(bytes) => format!("after {}", &source[bytes]),
            Given::Nothing => "nothing".to_owned(),
            Given::Function => "function".to_owned(),
        };
        variables.assignments(at).into_iter().map(shown).collect()
    }

    #[test]
    fn a_variable_has_its_own_assignments_and_not_those_of_its_namesakes() {
        assert_eq!(given("x = 1 do local x = 2 x = 3 end t = { x = 4 } t.x = 5 print(@x)"), ["1"]);
        assert_eq!(given("local x if a then x = f(1) else local x = 2 end print(@x)"), ["nothing", "f(1)"]);
        assert_eq!(given("local a, x = t local x <const> = @x + 1"), ["after t"]);
        assert_eq!(given("local function x() end for x = 1, 2 do x = 3 end @x()"), ["function"]);
        assert_eq!(given("x = 1 function t:f(a, x) x = 2 return @x end"), ["2"]);
    }
}
