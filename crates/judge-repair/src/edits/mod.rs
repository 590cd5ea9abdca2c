//! The edits that might mend a source, each with a cost: about how many bits of surprise it would
//! be if this were the fault. Cheaper edits are tried first.
//!
//! A *cure* mends a whole fault whose shape the source shows. A *guess* undoes a slip, which could
//! be anywhere. Each edit belongs to a *family*, which is one row of [`CURES`] or [`GUESSES`], and
//! `cargo xtask bench --fix` counts the wins of each.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `context` | what an edit may know |
//! | `costs` | the cost of every edit |
//! | `effects` | what each family does, as the user is told |
//! | `cures` | the cures for a program on any problem |
//! | `reading`, `resets`, `results`, `sharing` | more such cures: of input, of leftovers from a case, of a search's result, of scope |
//! | `guesses` | the guesses for a program on any problem |
//! | `grids` | the cures and guesses for a walk over a grid |
//! | `pasted` | the cleaning of pasted text, which comes before any edit |
//!
//! To add an edit, write one function on the views in `syntax`; `cures::use_results` is a short model.
//! Give it a row below, and a [`Template`] if it is sound only in some problems. A cure also says what it
//! does, in `effects`. Its case in `tests/cases.rs` must give back a program that builds and is right.
//! A family stays only while it wins, in the benchmark or on real programs.

mod context;
pub mod costs;
mod cures;
mod effects;
mod grids;
mod guesses;
mod pasted;
mod reading;
mod resets;
mod results;
mod rules;
mod sharing;
mod vocabulary;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub use self::context::Context;
pub use self::effects::{SLIP, effect_of};
pub use self::guesses::operands::without_operand;
pub use self::pasted::{cleaned, with_imports};
pub use self::rules::{GridRules, Rules, Template};
pub use self::vocabulary::Vocabulary;

use self::context::{Cure, Guesses};
use self::costs::cure as cost;
use self::grids::{
    bounds, clock, cuts, door, edges, first_cell, lost_marks, lost_tests, marks, moves, own_cuts,
    step_numbers, templates,
};
use self::guesses::{
    jumps, literals, lost, names, numbers, operands, operators, printed, punctuation, sizes,
    statements, swaps,
};
use crate::syntax::Splice;

/// One change to a source.
pub struct Edit {
    pub family: &'static str,
    pub splices: Vec<Splice>,
    pub cost: f32,
    /// Whether it mends a whole fault, and is no guess at a slip.
    pub is_cure: bool,
}

impl Edit {
    /// A hash of what it writes, and of the rest of each line of `text` where it does. That is the
    /// same whichever other edits have been made.
    pub fn key(&self, text: &str) -> u64 {
        let rest_of_line = |byte: usize| text[byte..].lines().find(|line| !line.is_empty());
        let parts =
            self.splices.iter().map(|splice| (rest_of_line(splice.bytes.start), &splice.text));
        BuildHasherDefault::<DefaultHasher>::new().hash_one(parts.collect::<Vec<_>>())
    }

    /// The place of its family among the cures. One that prepares for another comes before it.
    pub fn rank(&self) -> usize {
        CURES.iter().take_while(|row| row.0 != self.family).count()
    }
}

type FindCures = fn(&Context) -> Vec<Cure>;
type AddGuesses = fn(&Context, &mut Guesses);

/// Each family's name and cost, and the function that finds its cures.
const CURES: &[(&str, f32, FindCures)] = &[
    ("use-result", cost::USE_RESULT, cures::use_results),
    ("own-neighbour", cost::OWN_NEIGHBOUR, moves::from_own_cell),
    ("letter-case", cost::LETTER_CASE, reading::match_letter_case),
    ("read-header", cost::READ_HEADER, reading::read_before_continue),
    ("bracket-sum", cost::BRACKET_SUM, cures::bracket_sums),
    ("count-back", cost::COUNT_BACK, clock::count_back),
    ("mark", cost::MARK, marks::mark),
    ("mark-entry", cost::MARK_ENTRY, first_cell::mark_entry),
    ("test-key", cost::TEST_KEY, step_numbers::test_for_key),
    ("mark-later", cost::MARK_LATER, marks::mark_later),
    ("unmark", cost::UNMARK, marks::unmark),
    ("mark-start", cost::MARK_START, first_cell::mark_start),
    ("stop-at-door", cost::STOP_AT_DOOR, door::stop_at_door),
    ("exact-time", cost::EXACT_TIME, door::exact_time),
    ("clock-from-zero", cost::CLOCK_FROM_ZERO, clock::start_at_zero),
    ("door-is-floor", cost::DOOR_IS_FLOOR, door::take_door_for_floor),
    ("every-move", cost::EVERY_MOVE, results::try_every_move),
    ("keep-success", cost::KEEP_SUCCESS, results::keep_success),
    ("line-ends", cost::LINE_ENDS, reading::skip_line_ends),
    ("stray-read", cost::STRAY_READ, reading::drop_nothing),
    ("row-of-letters", cost::ROW_OF_LETTERS, reading::rows_of_letters),
    ("row-from-one", cost::ROW_FROM_ONE, reading::rows_from_one),
    ("own-variable", cost::OWN_VARIABLE, sharing::own_variables),
    ("share-variable", cost::SHARE_VARIABLE, sharing::share_variables),
    ("shared-rows", cost::SHARED_ROWS, sharing::own_rows),
    ("own-default", cost::OWN_DEFAULT, sharing::own_defaults),
    ("append-copy", cost::APPEND_COPY, sharing::append_copies),
    ("queue-front", cost::QUEUE_FRONT, cures::read_front),
    ("reset", cost::RESET, resets::reset_each_case),
    ("whole-table", cost::WHOLE_TABLE, resets::clear_whole_tables),
    ("count-from-one", cost::COUNT_FROM_ONE, step_numbers::count_from_one),
    ("edges", cost::EDGES, edges::check_each_edge),
    ("negative-index", cost::NEGATIVE_INDEX, edges::refuse_negative_indexes),
    ("stop-at-zeros", cost::STOP_AT_ZEROS, templates::stop_at_zeros),
    ("last-return", cost::LAST_RETURN, cures::end_with_return),
    ("standard-streams", cost::STANDARD_STREAMS, reading::use_standard_streams),
    ("start-at-zero", cost::START_AT_ZERO, cures::start_at_zero),
    ("import", cost::IMPORT, cures::import_modules),
    ("smaller-tables", cost::SMALLER_TABLES, cures::shrink_tables),
    ("bounds-first", cost::BOUNDS_FIRST, bounds::check_first),
    ("one-move", cost::ONE_MOVE, moves::one_at_a_time),
    ("guard-cell", cost::GUARD_CELL, bounds::repeat_own_check),
    ("open-cell-cut", cost::NEW_CUT, cuts::open_cell_cut),
    ("parity-cut", cost::NEW_CUT, cuts::parity_cut),
    ("time-cut", cost::NEW_CUT, cuts::time_cut),
    ("early-exit", cost::NEW_CUT, results::exit_early),
    ("stay-inside", cost::STAY_INSIDE, templates::stay_inside),
    ("each-case", cost::EACH_CASE, templates::each_case),
    ("tighter-cut", cost::TIGHTER_CUT, own_cuts::shift_by_one),
    ("cut-brackets", cost::CUT_BRACKETS, own_cuts::add_brackets),
    ("cut-count", cost::CUT_COUNT, own_cuts::count_cells),
    ("cut-first", cost::CUT_FIRST, own_cuts::test_before_search),
    ("recount-cut", cost::REWRITE_CUT, own_cuts::rewrite_open_cells),
    ("recolour-cut", cost::REWRITE_CUT, own_cuts::rewrite_parity),
];

/// Each family's name, and the function that adds its guesses.
const GUESSES: &[(&str, AddGuesses)] = &[
    ("operator", operators::confused),
    ("not-zero", operators::not_zero),
    ("equals", operators::equals_signs),
    ("else", operators::lost_or_stray_else),
    ("prefix", operators::prefixes),
    ("increment", operators::increments),
    ("constant", numbers::constants),
    ("off-by-one", numbers::off_by_one),
    ("return-if", numbers::conditional_success),
    ("variable", names::variables),
    ("pair", names::pairs),
    ("misspelling", names::misspellings),
    ("swap-variables", swaps::variables),
    ("swap-parts", swaps::parts),
    ("checks-first", bounds::checks_before_reads),
    ("size", sizes::too_small),
    ("letter", literals::letters),
    ("format", literals::formats),
    ("wording", literals::wording),
    ("stray", statements::stray),
    ("stray-test", operands::stray),
    ("lost-test", lost_tests::guess),
    ("printed-numbers", printed::numbers),
    ("move", statements::misplaced),
    ("lost-idiom", lost::idioms),
    ("lost-assignment", lost::assignments),
    ("lost-cell", lost_marks::guess),
    ("lost-copy", lost::copies),
    ("lost-jump", jumps::lost),
    ("far-jump", jumps::too_far),
    ("lost-bounds", bounds::lost_checks),
    ("punctuation", punctuation::marks),
    ("blocks", punctuation::blocks),
];

/// The family of what [`cleaned`] and [`with_imports`] do.
pub const CLEANING: &str = "pasted";

/// The name of every family.
pub fn families() -> impl Iterator<Item = &'static str> {
    CURES.iter().map(|row| row.0).chain(GUESSES.iter().map(|row| row.0)).chain([CLEANING])
}

/// Every cure that is worth a try.
pub fn cures(context: &Context) -> Vec<Edit> {
    let mut edits = Vec::new();
    if context.can_judge_any_edit() {
        for &(family, cost, find) in CURES {
            let is_last_resort = cost >= cost::REWRITE_CUT && !context.clues.is_only_slow;
            let cost = if is_last_resort { cost::REWRITE_UNSOUND_CUT } else { cost };
            let cures = find(context).into_iter().filter(|splices| !splices.is_empty());
            edits.extend(cures.map(|splices| Edit { family, splices, cost, is_cure: true }));
        }
    }
    edits
}

/// Every edit that is worth a try.
pub fn all(context: &Context) -> Vec<Edit> {
    let mut edits = cures(context);
    let mut guessed = Vec::new();
    for &(family, add) in GUESSES {
        let mut guesses = Guesses::new(context);
        add(context, &mut guesses);
        let edit = |(splices, cost)| Edit { family, splices, cost, is_cure: false };
        guessed.extend(guesses.into_found().into_iter().map(edit));
    }
    let repeated = in_several_places(context, &guessed);
    edits.extend(guessed);
    edits.extend(repeated);
    edits
}

/// One misunderstanding is often written several times. So the likely guesses that make the same
/// change before the same token are also tried all at once.
fn in_several_places(context: &Context, guesses: &[Edit]) -> Vec<Edit> {
    let source = context.source;
    let mut groups = BTreeMap::<_, Vec<&Edit>>::new();
    for guess in guesses.iter().filter(|guess| guess.cost <= costs::several::MOST_EACH) {
        let [Splice { bytes, text }] = &guess.splices[..] else { continue };
        let key = (&source.text[bytes.clone()], text, source.token_from(bytes.end).text());
        let group = groups.entry(key).or_default();
        if group.iter().all(|known| known.splices != guess.splices) {
            group.push(guess);
        }
    }
    let joined = |group: Vec<&Edit>| Edit {
        family: group[0].family,
        splices: group.iter().flat_map(|guess| guess.splices.clone()).collect(),
        cost: group[0].cost + costs::several::EXTRA,
        is_cure: false,
    };
    groups.into_values().filter(|group| group.len() > 1).map(joined).collect()
}

#[cfg(test)]
mod tests;
