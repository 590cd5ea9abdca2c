//! The variables of a source, as far as its tokens show them. A wrong guess only wastes an edit.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Fit, Role, Source, Statement, TokenKind};

pub struct Variable<'a> {
    pub name: &'a str,
    /// The token that first declares it, and the statement of that.
    pub declared_at: usize,
    pub statement: usize,
    /// The tokens that can see it.
    pub scope: Range<usize>,
    /// The tokens that name it.
    pub uses: Vec<usize>,
    /// The most subscripts that it is given.
    pub rank: usize,
    pub fit: Fit,
    /// Whether it is never read, or never given anything but constants. A slip often leaves one so.
    pub is_idle: bool,
}

pub struct Variables<'a> {
    pub all: Vec<Variable<'a>>,
    /// The names of the functions that the source defines.
    pub functions: Vec<&'a str>,
}

impl<'a> Variables<'a> {
    pub fn of(source: &'a Source) -> Self {
        let (mut all, mut functions) = (Vec::<Variable>::new(), Vec::new());
        for (index, statement) in source.statements.iter().enumerate() {
            let function = source.function_name(statement);
            functions.extend(function.map(|at| source.word(at)));
            for at in statement
                .head
                .clone()
                .filter(|&at| Some(at) != function && declares(source, statement, at))
            {
                let (name, scope) = (source.word(at), scope(source, index, at));
                if !all.iter().any(|known| known.name == name && known.scope == scope) {
                    let (uses, rank, fit) = (Vec::new(), 0, Fit::Number);
                    all.push(Variable {
                        name,
                        declared_at: at,
                        statement: index,
                        scope,
                        uses,
                        rank,
                        fit,
                        is_idle: false,
                    });
                }
            }
        }
        let mut variables = Self { all, functions };
        for at in
            (0..source.tokens.len()).filter(|&at| !matches!(source.before(at), "." | "->" | "::"))
        {
            if let Some(index) = variables.find(source.word(at), at) {
                variables.all[index].uses.push(at);
            }
        }
        variables.all.iter_mut().for_each(|variable| variable.observe(source));
        variables
    }

    /// The innermost variable of this name that the token `at` can see.
    fn find(&self, name: &str, at: usize) -> Option<usize> {
        let seen = (0..self.all.len())
            .filter(|&index| self.all[index].name == name && self.all[index].scope.contains(&at));
        seen.min_by_key(|&index| self.all[index].scope.len())
    }

    pub fn named(&self, name: &str, at: usize) -> Option<&Variable<'a>> {
        self.find(name, at).map(|index| &self.all[index])
    }

    /// Those that the token `at` can see.
    pub fn visible(&self, at: usize) -> impl Iterator<Item = &Variable<'a>> {
        let is_seen = move |&index: &usize| {
            self.all[index].scope.contains(&at)
                && self.find(self.all[index].name, at) == Some(index)
        };
        (0..self.all.len()).filter(is_seen).map(|index| &self.all[index])
    }
}

impl Variable<'_> {
    /// The subscripts after a use, and the token after them.
    pub fn subscripts(source: &Source, at: usize) -> (usize, usize) {
        let count = source
            .outermost(at + 1..source.tokens.len())
            .take_while(|&at| source.word(at) == "[")
            .count();
        (count, (0..count).fold(at + 1, |at, _| source.skip(at)))
    }

    /// The constants that it or its elements are given, or are compared with.
    pub fn constants(&self, source: &Source) -> BTreeSet<String> {
        let value = |&at: &usize| {
            let next = Self::subscripts(source, at).1;
            let last = next + 1 + usize::from(source.word(next + 1) == "-");
            let is_constant =
                source.is(last, TokenKind::Number) || source.is(last, TokenKind::Literal);
            (is_constant && matches!(source.word(next), "=" | "==" | "!="))
                .then(|| source.code(next + 1..last + 1).into())
        };
        self.uses.iter().filter_map(value).collect()
    }

    fn observe(&mut self, source: &Source) {
        let [mut is_read, mut is_computed, mut is_counted] = [false; 3];
        for &at in &self.uses {
            let (rank, next) = Self::subscripts(source, at);
            let is_constant = !source.is(next + 1, TokenKind::Name)
                && !source.is(next + 2, TokenKind::Name)
                || source.ends_line(next + 1) && !source.is(next + 1, TokenKind::Name);
            let is_stepped = ["++", "--", "+=", "-="]
                .iter()
                .any(|step| [source.word(next), source.before(at)].contains(step));
            self.rank = self.rank.max(rank);
            is_counted |= is_stepped;
            is_computed |=
                source.word(next) == "=" && !is_constant || matches!(source.before(at), "&" | ">>");
            is_read |= source.word(next) != "=" && at != self.declared_at && !is_stepped;
            if source.word(at + 1) == "." {
                self.fit = Fit::Object;
            } else if source.word(at + 1) == "="
                && source.grammar.truths.contains(&source.word(at + 2))
            {
                self.fit = Fit::Flag;
            }
        }
        let own = &source.statements[self.statement];
        let is_given = own.role != Role::Simple
            || source.grammar.is_indented && source.word(self.declared_at + 1) != "=";
        let is_constant = own.head.clone().any(|at| matches!(source.word(at), "const" | "final"));
        if self.rank > 0 {
            self.fit = Fit::Array;
        } else if matches!(source.before(self.declared_at), "bool" | "boolean") {
            self.fit = Fit::Flag;
        }
        self.is_idle = !is_read
            || self.fit == Fit::Number && !(is_computed || is_counted || is_given || is_constant);
    }
}

fn declares(source: &Source, statement: &Statement, at: usize) -> bool {
    let (head, [before, after]) =
        (statement.head.clone(), [source.before(at), source.word(at + 1)]);
    if !source.is(at, TokenKind::Name) || matches!(before, "." | "->" | "::") {
        return false;
    } else if source.grammar.is_indented {
        let is_target = |mut to: Range<usize>| {
            to.find(|&at| !matches!(source.word(at), "," | ")") && !source.is(at, TokenKind::Name))
        };
        let next = is_target(at..head.end).map_or("", |at| source.word(at));
        let is_outermost = source.outermost(head.clone()).any(|outer| outer == at);
        let follows_for = (head.start..at)
            .rev()
            .find(|&at| !matches!(source.word(at), "," | "(") && !source.is(at, TokenKind::Name));
        return statement.role == Role::Function && matches!(before, "(" | ",")
            || next == "in" && follows_for.is_some_and(|at| source.word(at) == "for")
            || is_outermost && matches!(next, "=" | "+=" | "-=");
    }
    let is_type = |at| {
        source.is(at, TokenKind::Name)
            || source.is(at, TokenKind::Keyword)
                && !matches!(
                    source.word(at),
                    "return" | "else" | "new" | "case" | "namespace" | "sizeof" | "throws"
                )
    };
    let is_modifier = |&at: &usize| {
        matches!(source.word(at), "static" | "const" | "final" | "private" | "public")
    };
    let kind = head.start + head.clone().take_while(is_modifier).count();
    let is_template = matches!(source.word(kind + 1), "<" | "::")
        && source.is(kind, TokenKind::Name)
        || statement.role == Role::Function;
    let follows_type = at > head.start
        && (is_type(at - 1)
            || before == "]" && source.before(at - 1) == "["
            || matches!(before, ">" | ">>")
                && is_template
                && !source.code(head.clone()).contains("cin")
            || matches!(before, "*" | "&")
                && (source.is(at.wrapping_sub(2), TokenKind::Keyword)
                    || statement.role == Role::Function));
    // A later name of a list is declared if the first one is.
    let list = if source.word(head.start) == "for" { head.start + 2..at } else { head.start..at };
    let is_listed = before == ","
        && source.outermost(list.start..at + 1).last() == Some(at)
        && source
            .outermost(list)
            .take_while(|&at| source.word(at) != ",")
            .any(|first| declares(source, statement, first));
    let follows_struct = || {
        at == head.start
            && source.statements.iter().any(|other| other.role == Role::Type && other.end == at)
    };
    before == "define"
        || (follows_type || is_listed || follows_struct())
            && matches!(after, "=" | "," | ";" | ")" | "[" | ":" | "(")
}

/// The tokens that can see what `statement` declares `at`.
fn scope(source: &Source, statement: usize, at: usize) -> Range<usize> {
    let (all, own) = (0..source.tokens.len(), &source.statements[statement]);
    let mut around = source.enclosing(Some(statement));
    if source.grammar.is_indented {
        let is_global = |function: &&Statement| {
            let mut lines = source
                .statements
                .iter()
                .filter(|line| function.tokens().contains(&line.head.start));
            lines.any(|line| {
                matches!(source.word(line.head.start), "global" | "nonlocal")
                    && line.head.clone().any(|name| source.word(name) == source.word(at))
            })
        };
        return around
            .find(|outer| outer.role == Role::Function && !is_global(outer))
            .map_or(all, Statement::tokens);
    }
    match around.nth(usize::from(matches!(own.role, Role::Simple | Role::Label))) {
        Some(outer) if outer.role == Role::Type => outer.tokens(),
        outer => at..outer.map_or(all.end, |outer| outer.end),
    }
}
