//! The lints that follow values. Each one stays silent unless the code can hardly be right.

mod conditions;
mod drawing;
mod loops;
mod lower;
mod misuse;
mod tree;
mod usage;
mod values;
mod variables;

use full_moon::ast::Ast;
use tree::{Expression, Head, Id, Node, Program, Statement};
use values::Values;

use crate::explain::{Code, Fault};

const MOST_FINDINGS: usize = 100;

struct Script<'a> {
    code: &'a Code<'a>,
    program: &'a Program,
    values: Values<'a>,
}

impl<'a> Script<'a> {
    /// As the script spells it.
    fn typed(&self, expression: &Expression) -> &'a str {
        self.code.text(expression.at.clone())
    }

    /// The same, or `…` if that is too long for a message.
    fn quoted(&self, expression: &Expression) -> &'a str {
        const LONGEST: usize = 50;
        Some(self.typed(expression))
            .filter(|typed| typed.len() <= LONGEST && !typed.contains('\n'))
            .unwrap_or("…")
    }

    fn name(&self, id: Id) -> &'a str {
        &self.program.variables[id].name
    }

    fn line(&self, expression: &Expression) -> usize {
        self.code.line_at(expression.at.start)
    }

    fn on(&self, fault: Fault, expression: &Expression) -> Fault {
        fault.at(self.code.spot(expression.at.clone()))
    }

    fn lint(&self, node: Node<'a>) -> Option<Fault> {
        match node {
            Node::Value(expression) => self.comparison(expression).or_else(|| self.misuse(expression)),
            Node::Target(target) => self.changed_letter(target),
            Node::Block(block) => self.undone_swap(block),
            Node::Statement(Statement::If(branches)) => {
                branches.iter().find_map(|(condition, body)| self.condition(condition.as_ref()?, body))
            }
            Node::Statement(Statement::Loop(Head::While(condition) | Head::Until(condition), body)) => {
                self.condition(condition, body)
            }
            Node::Statement(Statement::Loop(head, body)) => self.for_loop(head, body),
            Node::Statement(Statement::Assign { targets, values, is_local }) => {
                let hiding = || self.hiding_local(targets, values).filter(|_| *is_local);
                self.missing_value(targets, values)
                    .or_else(|| self.extra_value(targets, values))
                    .or_else(hiding)
            }
            Node::Statement(Statement::Call(call)) => self.dropped_result(call),
            Node::Statement(_) => None,
        }
    }
}

pub fn all(code: &Code, parsed: &Ast) -> Vec<Fault> {
    let program = lower::program(code, parsed);
    let script = Script { code, program: &program, values: Values::of(&program) };
    let found = Node::Block(&program.body).all().filter_map(|node| script.lint(node));
    found.take(MOST_FINDINGS).chain(script.lost_drawing()).collect()
}
