//! The program's own expressions for what a template needs to know of a maze and its search.

use super::scans::Scan;
use crate::edits::context::Context;
use crate::syntax::{Change, Recursion, Splice, Statement, Unpacking, Variable};

/// An expression, and the edits elsewhere that make it available.
pub struct Filling {
    pub code: String,
    pub needs: Vec<Splice>,
}

impl Filling {
    fn existing(code: String) -> Self {
        Self { code, needs: Vec::new() }
    }
}

pub struct Holes<'a> {
    context: &'a Context<'a>,
    search: &'a Recursion<'a>,
    scans: Vec<Scan<'a>>,
}

impl<'a> Holes<'a> {
    pub fn new(context: &'a Context<'a>, search: &'a Recursion<'a>) -> Self {
        Self { context, search, scans: Scan::all_outside(context.source, search) }
    }

    /// The variables that may count the search's steps: the parameters that each recursive call
    /// passes on with `step` added, and the outer variables that it both raises and lowers.
    pub fn step_counters(&self, step: i64) -> Vec<&'a str> {
        let variables = &self.context.variables;
        let function = self.search.function;
        let mut counters = Vec::new();
        for (place, parameter) in variables.parameters(function).enumerate() {
            let is_stepped = self.search.inner_calls.iter().all(|call| {
                let offset = call.arguments.get(place).and_then(|argument| argument.offset());
                offset.is_some_and(|offset| offset.base.is(parameter.name) && offset.amount == step)
            });
            if is_stepped {
                counters.push(parameter.name);
            }
        }
        let has_change = |variable: &Variable, change| {
            variable
                .assignments()
                .any(|one| one.change == change && function.span().covers(one.span()))
        };
        for variable in variables.all().filter(|one| one.rank == 0 && one.outlives(function)) {
            if has_change(variable, Change::Add) && has_change(variable, Change::Subtract) {
                counters.push(variable.name);
            }
        }
        counters
    }

    /// How many cells have `letter`. If the program does not count them, a variable `new_name` does.
    pub fn count_of(&self, letter: char, new_name: &str) -> Option<Filling> {
        let assignments = self.scans_for(letter).flat_map(|scan| scan.action().assignments());
        let mut counted = assignments.filter(|one| one.change == Change::Add).map(|one| one.target);
        if let Some(counter) = counted.find(|target| target.last().is_name()) {
            return Some(Filling::existing(counter.to_string()));
        }
        let name = self.free_name(new_name, "count");
        let update = format!("{name}{}", self.context.source.grammar.increment);
        self.new_variable(name, letter, &update)
    }

    /// The row plus the column of the cell with `letter`. If the program does not keep them, a
    /// variable `new_name` keeps their sum.
    pub fn place_of(&self, letter: char, new_name: &str) -> Option<Filling> {
        if let Some(sum) = self.scans_for(letter).find_map(kept_place) {
            return Some(Filling::existing(sum));
        }
        let name = self.free_name(new_name, "place");
        let [row, col] = self.scans.first()?.indexes()?;
        let update = format!("{name} = {row} + {col}");
        self.new_variable(name, letter, &update)
    }

    fn scans_for(&self, letter: char) -> impl Iterator<Item = &Scan<'a>> {
        self.scans.iter().filter(move |scan| scan.letter == letter)
    }

    /// `name`, with the `suffix` if the source has that name already.
    fn free_name(&self, name: &str, suffix: &str) -> String {
        if self.context.source.span().mentions(name) {
            format!("{name}_{suffix}")
        } else {
            name.into()
        }
    }

    /// A variable that is 0 before the first scan, and gets an `update` at each cell with `letter`.
    fn new_variable(&self, name: String, letter: char, update: &str) -> Option<Filling> {
        let source = self.context.source;
        let grammar = source.grammar;
        let scan = self.scans.first()?;
        let at_each_cell = grammar.conditional(&scan.test_for(letter), update);
        let mut needs = scan.test.first_of_chain().gap_before()?.insertion(&at_each_cell);

        let block = scan.row_loop.parent().map_or(source.span(), Statement::span);
        let is_local = self.search.outer_calls.iter().all(|call| block.contains(call.name));
        let target = if is_local { grammar.new_integer(&name) } else { name.clone() };
        needs.extend(
            scan.row_loop.gap_before()?.insertion(&grammar.statement(&format!("{target} = 0"))),
        );
        if !is_local && grammar.has_declarations {
            needs.push(source.global_integer(&name)?);
        }
        Some(Filling { code: name, needs })
    }
}

/// The sum of the two variables in which `scan` keeps the row and the column of its cell.
fn kept_place(scan: &Scan) -> Option<String> {
    if let Some(Unpacking { targets, values }) = scan.test.descendants().find_map(Unpacking::of)
        && let ([row, col], [_, _]) = (&targets[..], &values[..])
    {
        return Some(format!("{row} + {col}"));
    }
    let holder = |index: &str| {
        let mut copies = scan.action().assignments().filter(|one| one.sets(index));
        copies.find(|one| one.target.last().is_name()).map(|one| one.target)
    };
    let [row, col] = scan.indexes()?;
    Some(format!("{} + {}", holder(row)?, holder(col)?))
}
