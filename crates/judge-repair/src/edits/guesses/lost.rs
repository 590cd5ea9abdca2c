//! A statement that is missing. What it could be is guessed from what the source does elsewhere.

use std::collections::BTreeSet;

use crate::clues::Purpose;
use crate::edits::context::{Context, Guesses};
use crate::edits::costs::{lost as cost, when};
use crate::syntax::{Fit, Gap, IdiomKind, Span, Statement, Token, Variable};

/// A statement that could be missing anywhere.
pub struct Missing<'a> {
    /// With no terminator.
    pub code: String,
    pub cost: f32,
    /// The variables that must be in scope. It fits best beside a statement that has the first.
    pub names: Vec<&'a str>,
    pub purpose: Purpose,
}

/// Guesses each of the `missing` statements in each gap where its variables can be seen.
pub fn guess_in_every_gap(context: &Context, guesses: &mut Guesses, missing: &[Missing]) {
    let source = context.source;
    let functions = source.function_names();
    for gap in source.gaps() {
        let visible = names_visible_in(context, gap);
        let words = words_beside(gap);
        let is_beside_call = gap.neighbours().any(|one| one.span().mentions_any(&functions));
        // Each case begins in the outermost loop, so that is where a reset belongs.
        let is_in_case_loop = gap.loop_depth() == 1
            && gap.next.is_some()
            && !gap.parent.is_some_and(Statement::is_branch);
        for statement in missing {
            if !statement.names.iter().all(|name| visible.contains(name)) {
                continue;
            }
            let is_related = statement.names.first().is_none_or(|name| words.contains(name));
            let is_reset = statement.purpose == Purpose::Reset;
            let misfit = if is_reset && is_in_case_loop {
                when(!is_related && !is_beside_call, cost::RESET_APART_EXTRA)
            } else if !is_related {
                cost::UNRELATED_PLACE_EXTRA
            } else if is_reset {
                cost::RESET_ELSEWHERE_EXTRA
            } else {
                when(!is_beside_call, cost::NO_CALL_BESIDE_EXTRA)
            };
            guesses.set_purpose(statement.purpose);
            guesses.add(gap.after, statement.cost + misfit, || {
                gap.insertion(&source.grammar.statement(&statement.code))
            });
        }
    }
}

fn names_visible_in<'a>(context: &'a Context, gap: Gap<'a>) -> BTreeSet<&'a str> {
    // The token before the gap may close a block, whose variables are gone after it.
    let lasts = |variable: &&Variable| {
        !context.source.grammar.has_declarations
            || gap.parent.is_none_or(|parent| variable.scope.contains(parent.span().last()))
    };
    context.variables.visible(gap.after).filter(lasts).map(|variable| variable.name).collect()
}

/// The words of the statements on either side of `gap`, and at a block's end those of its head.
fn words_beside(gap: Gap<'_>) -> BTreeSet<&str> {
    let mut spans: Vec<_> = gap.neighbours().map(Statement::span).collect();
    if gap.previous.is_none() || gap.next.is_none() {
        spans.extend(gap.parent.map(Statement::head));
    }
    spans.into_iter().flat_map(Span::tokens).map(Token::text).collect()
}

/// Whether it is a flag, or a number that is used as one.
fn serves_as_flag(variable: &Variable) -> bool {
    variable.fit == Fit::Flag
        || variable.is_number() && variable.is_idle && variable.constants().contains("1")
}

/// One of the language's idioms, such as a `memset` or an early `return`.
pub fn idioms(context: &Context, guesses: &mut Guesses) {
    let mut missing = Vec::new();
    for idiom in context.source.grammar.idioms {
        let (cost, purpose) = match idiom.kind {
            IdiomKind::Reset => (cost::CLEAR, Purpose::Reset),
            IdiomKind::Exit => (cost::IDIOM, Purpose::Cut),
            IdiomKind::Other => (cost::IDIOM, Purpose::Other),
        };
        let Some(fit) = idiom.fit else {
            missing.push(Missing { code: idiom.code.into(), cost, names: Vec::new(), purpose });
            continue;
        };
        let fits = |variable: &&Variable| match fit {
            Fit::Flag => serves_as_flag(variable),
            // A map or a vector may have subscripts, and then looks like an array.
            Fit::Object => variable.fit == fit || variable.is_container(),
            Fit::Number | Fit::Array => variable.fit == fit,
        };
        for variable in context.variables.all().filter(fits) {
            let cost = cost
                - when(fit == Fit::Number && variable.is_idle, cost::IDLE_STEP_DISCOUNT)
                + when(variable.is_given(), cost::IDIOM_ON_PARAMETER_EXTRA);
            let code = idiom.code.replace('$', variable.name);
            missing.push(Missing { code, cost, names: vec![variable.name], purpose });
        }
    }
    guess_in_every_gap(context, guesses, &missing);
}

/// An assignment to a variable: of its first value again, of 0 or 1, or of another variable.
pub fn assignments(context: &Context, guesses: &mut Guesses) {
    let source = context.source;
    let mut missing = Vec::new();
    for variable in context.variables.all() {
        let name = variable.name;
        let code = |operator, value| format!("{name}{}", source.spaced(operator, value));
        let mut set = |value, cost, purpose| {
            missing.push(Missing { code: code("=", value), cost, names: vec![name], purpose });
        };
        if let Some(value) = variable.first_value() {
            // A list in braces can only be given in a declaration.
            let is_initializer = source.grammar.has_declarations && value.first().is("{");
            if !variable.is_given() && !is_initializer {
                set(value.code(), cost::FIRST_VALUE, Purpose::Reset);
            }
        }

        let (no, yes) = match variable.fit {
            Fit::Flag => (source.grammar.false_word, source.grammar.true_word),
            Fit::Number => ("0", "1"),
            Fit::Array | Fit::Object => continue,
        };
        let cost = cost::SET_ZERO - when(variable.is_idle, cost::IDLE_CONSTANT_DISCOUNT)
            + when(variable.is_given(), cost::SET_PARAMETER_EXTRA)
            - when(serves_as_flag(variable), cost::FLAG_DISCOUNT);
        set(no, cost, Purpose::Reset);
        set(yes, cost + cost::SET_ONE_EXTRA, Purpose::Other);

        let is_source =
            |other: &&Variable| variable.is_number() && other.is_number() && other.name != name;
        for other in context.variables.all().filter(is_source) {
            missing.push(Missing {
                code: code("=", other.name),
                cost: cost::FROM_VARIABLE - when(variable.is_idle, cost::IDLE_COPY_DISCOUNT),
                names: vec![other.name, name],
                purpose: Purpose::Other,
            });
            missing.push(Missing {
                code: code("+=", other.name),
                cost: cost::FROM_VARIABLE - when(variable.is_idle, cost::IDLE_STEP_DISCOUNT),
                names: vec![name, other.name],
                purpose: Purpose::Other,
            });
        }
    }
    guess_in_every_gap(context, guesses, &missing);
}

/// A second copy of one of the source's own simple statements.
pub fn copies(context: &Context, guesses: &mut Guesses) {
    let source = context.source;
    let mut missing = Vec::new();
    for statement in source.statements().filter(|one| one.is_simple() && one.keyword() != "return")
    {
        let declares = source.grammar.has_declarations
            && context.variables.all().any(|variable| variable.statement == statement);
        let names = context.variables.names_in(statement.span());
        let has_effect = !names.is_empty() || statement.span().calls().next().is_some();
        if has_effect && !declares {
            let code = statement.bare_head().to_string();
            missing.push(Missing { code, cost: cost::COPY, names, purpose: Purpose::Other });
        }
    }
    guess_in_every_gap(context, guesses, &missing);
}
