//! The numbers that a case begins with, and what the program calls them.

use std::collections::BTreeSet;

use crate::edits::context::Context;
use crate::syntax::{Assignment, Call, Change, Token, Variable};

/// A number of the header, by its place there.
#[derive(Clone, Copy)]
pub enum Field {
    Rows,
    Columns,
    /// In a search for a route, the route's length T.
    Time,
}

const FIELDS: usize = 3;

pub struct Header<'a> {
    context: &'a Context<'a>,
    /// The variables that the first numbers are read into, where they are read. There may be too few.
    pub reads: Vec<Token<'a>>,
}

impl<'a> Header<'a> {
    pub fn of(context: &'a Context<'a>) -> Self {
        let is_read = |name: &Token| {
            context.variables.at(*name).is_some_and(Variable::is_number) && name.gets_input_number()
        };
        let all: Vec<_> = context.source.tokens().filter(is_read).collect();
        let first_distinct = |reads: &[Token<'a>]| -> Vec<_> {
            let mut names = BTreeSet::new();
            reads.iter().copied().filter(|read| names.insert(read.text())).take(FIELDS).collect()
        };
        // An earlier function may read the grid's rows, so the first with a whole header is taken.
        let by_function = all.chunk_by(|one, next| one.function() == next.function());
        let whole = by_function.map(first_distinct).find(|reads| reads.len() == FIELDS);
        Self { context, reads: whole.unwrap_or_else(|| first_distinct(&all)) }
    }

    /// What `field` is called where it is read.
    pub fn name(&self, field: Field) -> Option<&'a str> {
        self.reads.get(field as usize).map(|read| read.text())
    }

    /// What `field` is called at `place`, to which it may have been passed under other names.
    pub fn name_at(&self, field: Field, place: Token) -> Option<&'a str> {
        let read = *self.reads.get(field as usize)?;
        let mut holders = vec![self.context.variables.at(read)?];
        let mut done = 0;
        while let Some(&holder) = holders.get(done) {
            if holder.scope.contains(place) {
                return Some(holder.name);
            }
            for next in holder.uses.iter().filter_map(|&name| self.receiver_of(name)) {
                if !holders.contains(&next) {
                    holders.push(next);
                }
            }
            done += 1;
        }
        // It may be a member that is seen through `self` or `this`.
        Some(read.text())
    }

    /// The variable, parameter or member that is given the value of `name`, as it is.
    fn receiver_of(&self, name: Token<'a>) -> Option<&'a Variable<'a>> {
        let variables = &self.context.variables;
        if let Some(copy) = Assignment::around(name.previous())
            && copy.change == Change::Set
            && copy.value == name.span()
        {
            return variables.at(copy.target.last());
        }
        let (call, place) = Call::taking(name.span())?;
        // An object's declaration, `Maze maze(t)`, calls the constructor of its type.
        let callees = [call.name.text(), call.name.previous().text()];
        let mut parameters = variables.all().filter(|variable| {
            variable.statement.function_name().is_some_and(|function| function.is_any(&callees))
        });
        // In a constructor's `limit(t)`, what seems to be called is a member.
        parameters.nth(place).or_else(|| variables.at(call.name))
    }
}
