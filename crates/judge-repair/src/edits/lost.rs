//! A statement that is missing. What it could be is guessed from what the source does elsewhere.

use std::collections::BTreeSet;

use super::costs::{lost as cost, when};
use super::names::{AXES, mirrors};
use super::{EditList, Purpose, Vocabulary};
use crate::syntax::{Fit, Gap, Role, Source, TokenKind, Variable, Variables, spliced};

/// A statement that could be missing, with no terminator.
struct Guess<'a> {
    code: String,
    cost: f32,
    /// The names that must be in scope. It fits best beside a statement that has the first.
    names: Vec<&'a str>,
    purpose: Purpose,
}

pub fn list(list: &mut EditList, variables: &Variables, vocabulary: &Vocabulary) {
    let source = list.source;
    let mut guesses = Vec::new();
    for variable in &variables.all {
        guesses.extend(about(list, variable, variables, vocabulary));
    }
    guesses.extend(copies(source, variables));
    for gap in source.gaps() {
        // A token inside the gap's block, and after all that is declared before it.
        let at = gap.after;
        let visible: BTreeSet<_> = variables
            .visible(at)
            .filter(|one| {
                gap.parent.is_none_or(|parent| {
                    source.grammar.is_indented || one.scope.end >= source.statements[parent].end
                })
            })
            .map(|one| one.name)
            .collect();
        let (beside, calls) = neighbourhood(source, gap, variables);
        for guess in
            guesses.iter().filter(|guess| guess.names.iter().all(|name| visible.contains(name)))
        {
            let fits = guess.names.first().is_none_or(|name| beside.contains(name));
            let is_reset = guess.purpose == Purpose::Reset;
            let loops =
                source.enclosing(gap.parent).filter(|outer| outer.role == Role::Loop).count();
            let in_branch =
                gap.parent.is_some_and(|parent| source.statements[parent].role == Role::Branch);
            let misfit = match (is_reset, fits) {
                // Each case begins in the outermost loop.
                (true, _) if loops == 1 && !in_branch && gap.next.is_some() => {
                    when(!(fits || calls), cost::RESET_APART_EXTRA)
                }
                (true, true) => cost::RESET_ELSEWHERE_EXTRA,
                (false, true) => when(!calls, cost::NO_CALL_BESIDE_EXTRA),
                _ => cost::UNRELATED_PLACE_EXTRA,
            };
            let code = || guess.code.clone() + source.grammar.terminator;
            list.for_purpose(guess.purpose, |list| {
                list.add(at, guess.cost + misfit, || source.insertion(gap, &code()));
            });
        }
    }
    mirrored(list);
}

/// The words of the statements on either side of a gap, and whether one calls the source's own function.
fn neighbourhood<'a>(
    source: &'a Source,
    gap: Gap,
    variables: &Variables,
) -> (BTreeSet<&'a str>, bool) {
    let siblings = [gap.previous, gap.next]
        .into_iter()
        .flatten()
        .map(|index| source.statements[index].tokens());
    let head = gap
        .parent
        .filter(|_| gap.previous.is_none() || gap.next.is_none())
        .map(|parent| source.statements[parent].head.clone());
    let words: BTreeSet<_> =
        siblings.clone().chain(head).flatten().map(|at| source.word(at)).collect();
    let calls = siblings.flatten().any(|at| variables.functions.contains(&source.word(at)));
    (words, calls)
}

/// What a cell of `variable` may be set to, each with its extra cost.
fn cell_values<'a, 'b: 'a>(
    source: &Source,
    variable: &Variable,
    numbers: impl Iterator<Item = &'a Variable<'b>>,
    vocabulary: &Vocabulary,
) -> Vec<(String, f32)> {
    let mut values: Vec<_> =
        variable.constants(source).into_iter().map(|value| (value, 0.0)).collect();
    if values.iter().any(|value| value.0.starts_with(['\'', '"'])) {
        // A cell that is put back gets the letter that most cells have.
        let most = vocabulary.letters.values().max();
        let cost = |count| {
            if Some(count) == most {
                -cost::COMMONEST_LETTER_DISCOUNT
            } else {
                cost::RARER_LETTER_EXTRA
            }
        };
        values.extend(
            vocabulary.letters.iter().map(|(letter, count)| (format!("'{letter}'"), cost(count))),
        );
    } else {
        let (truths, is_boolean) = (
            source.grammar.truths,
            source.code(source.statements[variable.statement].head.clone()).to_lowercase(),
        );
        let is_boolean = is_boolean.contains("bool") || is_boolean.contains("false");
        values
            .extend(if is_boolean { truths } else { ["0", "1"] }.map(|value| (value.into(), 0.0)));
        values.extend(
            numbers
                .filter(|_| !is_boolean)
                .map(|other| (other.name.into(), cost::CELL_FROM_VARIABLE_EXTRA)),
        );
    }
    values
}

fn about<'a>(
    list: &EditList<'a>,
    variable: &Variable<'a>,
    variables: &Variables<'a>,
    vocabulary: &Vocabulary,
) -> Vec<Guess<'a>> {
    let (source, name, mut guesses) = (list.source, variable.name, Vec::new());
    let is_parameter = source.statements[variable.statement].role != Role::Simple;
    let idle = when(variable.is_idle, cost::IDLE_DISCOUNT);
    let mut guess = |code: String, cost: f32, names: Vec<&'a str>, purpose| {
        guesses.push(Guess { code, cost, names, purpose });
    };
    let set =
        |target: &str, operator, value: &str| target.to_owned() + &list.spaced(operator, value);
    let is_flag = variable.fit == Fit::Flag
        || variable.fit == Fit::Number
            && variable.constants(source).contains("1")
            && variable.is_idle;
    // A map or a vector has subscripts too.
    let is_container = matches!(source.before(variable.declared_at), ">" | ">>");
    let fits = |fit| {
        fit == variable.fit || fit == Fit::Flag && is_flag || fit == Fit::Object && is_container
    };
    for &(fit, idiom) in source.grammar.idioms.iter().filter(|idiom| fits(idiom.0)) {
        let is_reset =
            idiom.contains("memset") || idiom.contains("clear") || idiom.contains("fill");
        let (cost, purpose) = if is_reset {
            (cost::CLEAR, Purpose::Reset)
        } else {
            let purpose = if idiom.contains("return") { Purpose::Cut } else { Purpose::Other };
            (cost::IDIOM - idle * f32::from(fit == Fit::Number), purpose)
        };
        guess(
            idiom.replace('$', name),
            cost + when(is_parameter, cost::IDIOM_ON_PARAMETER_EXTRA),
            vec![name],
            purpose,
        );
    }
    if let Some(initial) = initial(source, variable) {
        guess(set(name, "=", initial), cost::FIRST_VALUE, vec![name], Purpose::Reset);
    }
    let numbers =
        || variables.all.iter().filter(|other| other.fit == Fit::Number && other.name != name);
    if matches!(variable.fit, Fit::Number | Fit::Flag) {
        let [no, yes] = if variable.fit == Fit::Flag { source.grammar.truths } else { ["0", "1"] };
        let cost = cost::SET_ZERO - idle / 2.0 + when(is_parameter, cost::SET_PARAMETER_EXTRA)
            - when(is_flag, cost::FLAG_DISCOUNT);
        guess(set(name, "=", no), cost, vec![name], Purpose::Reset);
        guess(set(name, "=", yes), cost + cost::SET_ONE_EXTRA, vec![name], Purpose::Other);
        for other in numbers().filter(|_| variable.fit == Fit::Number) {
            guess(
                set(name, "=", other.name),
                cost::FROM_VARIABLE - 2.0 * idle,
                vec![other.name, name],
                Purpose::Other,
            );
            guess(
                set(name, "+=", other.name),
                cost::FROM_VARIABLE - idle,
                vec![name, other.name],
                Purpose::Other,
            );
        }
    }
    let values = cell_values(source, variable, numbers(), vocabulary);
    for (index, names) in indices(source, variable, variables) {
        for (value, cost) in &values {
            let needed = variables.all.iter().map(|other| other.name).find(|other| other == value);
            let names = names.iter().copied().chain([name]).chain(needed).collect();
            guess(
                set(&format!("{name}{index}"), "=", value),
                cost::SET_CELL + cost - idle / 2.0,
                names,
                Purpose::Other,
            );
        }
        if let Some(key) = index
            .strip_prefix('[')
            .and_then(|key| key.strip_suffix(']'))
            .filter(|_| variable.rank == 0)
        {
            for method in ["add", "remove"] {
                guess(
                    format!("{name}.{method}({key})"),
                    cost::SET_CELL,
                    [&names[..], &[name]].concat(),
                    Purpose::Other,
                );
            }
        }
    }
    guesses
}

/// What it is declared with, if that can be assigned again.
fn initial<'a>(source: &'a Source, variable: &Variable) -> Option<&'a str> {
    let (statement, value) = (&source.statements[variable.statement], variable.declared_at + 2);
    let has_value = statement.role == Role::Simple
        && source.before(value) == "="
        && (source.word(value) != "{" || source.grammar.is_indented);
    has_value.then(|| source.code(source.split(value..statement.end, &[",", ";"]).swap_remove(0)))
}

/// The subscripts that could follow `array`, each with the variables in it: those that the source
/// gives any array of its rank, the first arguments of its own functions, and keys that it tests.
fn indices<'a>(
    source: &'a Source,
    array: &Variable,
    variables: &Variables<'a>,
) -> BTreeSet<(String, Vec<&'a str>)> {
    let names = |tokens: std::ops::Range<usize>| {
        tokens.filter_map(|at| Some(variables.named(source.word(at), at)?.name)).collect::<Vec<_>>()
    };
    let mut indices = BTreeSet::new();
    for at in
        variables.all.iter().filter(|other| other.rank == array.rank).flat_map(|other| &other.uses)
    {
        let (rank, end) = Variable::subscripts(source, *at);
        if rank == array.rank && rank > 0 {
            indices.insert((source.code(at + 1..end).into(), names(at + 1..end)));
            // The members of one point may stand for those of another.
            if source.word(at + 3) == "." {
                let (index, own) = (source.code(at + 1..end), format!("[{}.", source.word(at + 2)));
                let points = variables.all.iter().filter(|other| other.fit == Fit::Object);
                indices.extend(points.map(|point| {
                    (index.replace(&own, &format!("[{}.", point.name)), vec![point.name])
                }));
            }
        }
    }
    for &at in array.uses.iter().filter(|&&at| source.before(at) == "in" && at > 2) {
        let last = at - 2 - usize::from(source.before(at - 1) == "not");
        let key = source.tokens[last].partner.map_or(last, |open| open.min(last))..last + 1;
        indices.insert((format!("[{}]", source.code(key.clone())), names(key)));
    }
    for open in (1..source.tokens.len())
        .filter(|&at| source.word(at) == "(" && variables.functions.contains(&source.before(at)))
    {
        let arguments = source.split(open + 1..source.skip(open).max(open + 2) - 1, &[","]);
        let last_names = arguments
            .iter()
            .flat_map(|argument| names(argument.end.saturating_sub(1)..argument.end));
        let numbers: Vec<_> = last_names
            .filter(|name| {
                variables.all.iter().any(|one| one.name == *name && one.fit == Fit::Number)
            })
            .collect();
        if let (2, [row, col, ..]) = (array.rank, &numbers[..]) {
            indices.insert((format!("[{row}][{col}]"), vec![row, col]));
        }
    }
    indices.retain(|(_, names)| !names.is_empty());
    indices
}

/// The source's own simple statements, and its language's idioms that need no variable.
fn copies<'a>(source: &'a Source, variables: &Variables<'a>) -> Vec<Guess<'a>> {
    let idioms = source.grammar.idioms.iter().filter(|idiom| idiom.0 == Fit::Alone);
    let mut guesses: Vec<_> = idioms
        .map(|idiom| Guess {
            code: idiom.1.into(),
            cost: cost::IDIOM,
            names: Vec::new(),
            purpose: Purpose::Other,
        })
        .collect();
    for (index, statement) in
        source.statements.iter().enumerate().filter(|(_, one)| one.role == Role::Simple)
    {
        let declares = !source.grammar.is_indented
            && variables.all.iter().any(|variable| variable.statement == index);
        let names: Vec<_> = statement
            .tokens()
            .filter_map(|at| Some(variables.named(source.word(at), at)?.name))
            .collect();
        let is_call = source.code(statement.tokens()).contains('(');
        if !declares
            && (is_call || !names.is_empty())
            && source.word(statement.head.start) != "return"
        {
            let code = source.code(statement.tokens()).trim_end_matches(';').into();
            guesses.push(Guess { code, cost: cost::COPY, names, purpose: Purpose::Other });
        }
    }
    guesses
}

/// A statement about one axis, such as `nx = x + dx`, has a twin about the other beside it.
fn mirrored(list: &mut EditList) {
    let source = list.source;
    let words: BTreeSet<_> = (0..source.tokens.len()).map(|at| source.word(at)).collect();
    let mirror = |word| {
        AXES.iter().flat_map(|&axes| mirrors(word, axes)).find(|twin| words.contains(twin.as_str()))
    };
    for gap in source.gaps() {
        for own in [gap.previous, gap.next]
            .into_iter()
            .flatten()
            .map(|index| &source.statements[index])
            .filter(|own| own.role == Role::Simple)
        {
            let bytes = source.span(own.tokens());
            let names = own.tokens().filter(|&at| source.is(at, TokenKind::Name));
            let twin = |at: usize| {
                Some((
                    source.tokens[at].span.start - bytes.start
                        ..source.tokens[at].span.end - bytes.start,
                    mirror(source.word(at))?,
                ))
            };
            let splices: Vec<_> = names.filter_map(twin).collect();
            let code = spliced(&source.text[bytes.clone()], &splices)
                .filter(|code| !source.text.contains(code));
            if let Some(code) = code {
                list.add(gap.after, cost::MIRROR, || source.insertion(gap, &code));
            }
        }
    }
}
