//! What a problem tells the search for causes, which itself knows no problem.

use std::ops::Range;
use std::rc::Rc;

use crate::case::Case;
use crate::random::Rng;

/// How programs for one problem go wrong.
pub struct Knowledge {
    /// Everything in an output that looks like an answer, however it is worded.
    pub answers_in: fn(&str) -> Vec<Spotted>,
    /// A mistake comes after those whose failures are a part of its own.
    pub mistakes: fn() -> Vec<Mistake>,
    /// What failing cases may have in common.
    pub traits: &'static [Trait],
    /// Numbers that failing cases may have in common.
    pub measures: &'static [Measure],
    /// Each comes after any that it presumes.
    pub cuts: &'static [Cut],
    /// The edits that cure a missing cut or loop, with holes for a program's own names. `judge-repair`
    /// defines their form.
    pub templates: &'static [&'static str],
    /// `None` if no legal case takes much work.
    pub costly: Option<Costly>,
}

/// A place in an output, and the judge's line for what stands there.
pub type Spotted = (Range<usize>, String);
pub type CaseTest = Rc<dyn Fn(&Case) -> bool>;
/// Whether a program gets through some cases in next to no time.
pub type IsQuick<'a> = &'a dyn Fn(&[Case]) -> bool;

/// A classic mistake, known by which cases it fails. One that takes several forms is listed once
/// for each, under the same id.
#[derive(Clone)]
pub struct Mistake {
    /// As `docs/causes.md` lists it.
    pub id: &'static str,
    /// What is wrong and what to change.
    pub text: &'static str,
    /// The only cases that it can make a program fail.
    pub may_fail: CaseTest,
    /// The cases that it makes a program fail, however the rest of that is written.
    pub must_fail: CaseTest,
    /// How many in a hundred of those a program must fail for it to be named.
    pub percent: usize,
    /// Whether it could lead to this wrong line, which is empty if the program printed none.
    pub could_print: fn(&Case, &str) -> bool,
    /// Cases that it leaves right, and that a similar mistake does not.
    pub must_pass: Option<fn(&Case) -> bool>,
    /// Tells it apart, by timing, from a mistake that gives the same answers.
    pub timing_test: Option<fn(IsQuick) -> bool>,
    /// If there are any, one of these must tell which cases the program fails.
    pub models: Vec<CaseTest>,
    /// A program has at most one form of it, so where several fit, it is none of them.
    pub is_exclusive: bool,
}

impl Mistake {
    /// A mistake that fails nearly all the cases of `must_fail`, and no others.
    pub(crate) fn new(
        id: &'static str,
        text: &'static str,
        must_fail: impl Fn(&Case) -> bool + 'static,
    ) -> Self {
        let must_fail: CaseTest = Rc::new(must_fail);
        let could_print = |_: &Case, line: &str| !line.is_empty();
        Self {
            id,
            text,
            may_fail: must_fail.clone(),
            must_fail,
            percent: 90,
            could_print,
            must_pass: None,
            timing_test: None,
            models: Vec::new(),
            is_exclusive: false,
        }
    }

    pub(crate) fn may_fail_on(self, may_fail: impl Fn(&Case) -> bool + 'static) -> Self {
        Self { may_fail: Rc::new(may_fail), ..self }
    }

    /// Whether it could be why a program prints `wrong_line` for `case`.
    pub fn explains(&self, case: &Case, wrong_line: &str) -> bool {
        (self.could_print)(case, wrong_line) && (self.may_fail)(case)
    }
}

/// Some words, in the language of the moment.
type Words = fn() -> &'static str;

/// A fact about a case, as a sentence.
pub struct Trait(pub Words, pub fn(&Case) -> bool);

/// A named number that a case may have.
pub struct Measure(pub Words, pub fn(&Case) -> Option<usize>);

/// A way to spare a search, without which a right program is too slow.
pub struct Cut {
    /// As `docs/causes.md` lists it.
    pub id: &'static str,
    /// What is missing, and how to add it.
    pub text: Words,
    /// Whether it settles this case.
    pub applies: fn(&Case) -> bool,
    /// Another cut, without which these cases are slow too.
    pub presumes: Option<&'static str>,
    /// Cases that take a moment with it and many seconds without, whatever other cuts are made.
    pub cases: fn() -> Vec<Case>,
    /// The textbook's visits on a case, without it and with it.
    pub visits: fn(&Case) -> [u64; 2],
}

/// Cases that take much work, on which a program may give up.
pub struct Costly {
    /// A case of that kind.
    pub make: fn(&mut Rng) -> Case,
    /// Cases with the same size and answer, of which some take far less work.
    pub twins: fn(&Case) -> Vec<Case>,
}
