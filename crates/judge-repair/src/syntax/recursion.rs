//! The functions that call themselves.

use super::{Role, Source, Statement, Variable, Variables};

pub struct Recursion<'a> {
    source: &'a Source,
    /// The index of its statement.
    pub index: usize,
    pub function: &'a Statement,
    /// The name's token in each call, in its own body and elsewhere.
    pub inner_calls: Vec<usize>,
    pub outer_calls: Vec<usize>,
}

impl<'a> Recursion<'a> {
    pub fn all_in(source: &'a Source) -> Vec<Self> {
        let of = |(index, function): (usize, &'a Statement)| {
            let name = source.function_name(function)?;
            let is_call = |&at: &usize| {
                let is_prototype =
                    || !source.grammar.is_indented && source.function_at(at).is_none();
                at != name
                    && source.word(at) == source.word(name)
                    && source.word(at + 1) == "("
                    && !is_prototype()
            };
            let (inner_calls, outer_calls): (Vec<_>, _) = (0..source.tokens.len())
                .filter(is_call)
                .partition(|at| function.tokens().contains(at));
            (!inner_calls.is_empty()).then_some(Self {
                source,
                index,
                function,
                inner_calls,
                outer_calls,
            })
        };
        source.statements.iter().enumerate().filter_map(of).collect()
    }

    pub fn parameters<'v>(
        &self,
        variables: &'v Variables<'v>,
    ) -> impl Iterator<Item = &'v Variable<'v>> {
        variables.all.iter().filter(|variable| variable.statement == self.index)
    }

    /// What it returns for a search that has failed, or for one that has succeeded. `None` if it
    /// returns nothing.
    pub fn result(&self, has_succeeded: bool) -> Option<&'static str> {
        self.source.result_of(self.function, has_succeeded)
    }
}

impl Source {
    /// The token with its name, if `statement` is a function.
    pub fn function_name(&self, statement: &Statement) -> Option<usize> {
        let open = self.outermost(statement.head.clone()).find(|&at| self.word(at) == "(");
        open.filter(|_| statement.role == Role::Function)?.checked_sub(1)
    }

    /// The innermost statement that holds the token `at`.
    pub fn statement_at(&self, at: usize) -> Option<usize> {
        self.statements.iter().rposition(|statement| statement.tokens().contains(&at))
    }

    /// The statement that is nothing but the call whose name is the token `at`.
    pub fn bare_call(&self, at: usize) -> Option<&Statement> {
        let own = &self.statements[self.statement_at(at)?];
        (own.head.start == at && own.end <= self.skip(at + 1) + 1).then_some(own)
    }

    pub fn function_at(&self, at: usize) -> Option<&Statement> {
        self.enclosing(self.statement_at(at)).find(|outer| outer.role == Role::Function)
    }

    /// A `truth` as `function` would return it. `None` if it returns nothing.
    pub fn result_of(&self, function: &Statement, truth: bool) -> Option<&'static str> {
        let kind = self.code(function.head.start..self.function_name(function)?);
        let has_value = if self.grammar.is_indented {
            function.tokens().any(|at| self.word(at) == "return" && !self.ends_line(at))
        } else {
            !kind.contains("void") && !kind.is_empty()
        };
        let words = if self.grammar.is_indented || kind.contains("bool") {
            self.grammar.truths
        } else {
            ["0", "1"]
        };
        has_value.then_some(words[usize::from(truth)])
    }
}
