//! An edit that works only because a branch no longer matters. The fix is then to delete the branch.

use super::candidate::Candidate;
use super::{Proved, Search};
use crate::error::Result;
use crate::oracle::Speed;
use crate::syntax::{Source, Splice, Statement, spliced};

fn edited(candidate: &Candidate, splices: &[Splice]) -> Option<Candidate> {
    Some(Candidate { text: spliced(&candidate.text, splices)?, ..candidate.clone() })
}

impl<P> Search<'_, P> {
    /// If a guess has changed a test so that it never holds, the same source without that branch.
    /// A branch is never taken if an endless loop in it changes no score.
    pub(super) fn without_dead_branch(&self, candidate: &Candidate) -> Result<Option<Candidate>> {
        let source = Source::new(self.setting.grammar, candidate.text.clone());
        for branch in self.guessed_branches(candidate, &source) {
            let trap = branch.first_gap().map(|gap| gap.insertion(source.grammar.endless_loop));
            if let Some(trapped) = trap.and_then(|trap| edited(candidate, &trap))
                && self.rescored(trapped)?.scores == candidate.scores
            {
                return Ok(edited(candidate, &[branch.branch_removal()]));
            }
        }
        Ok(None)
    }

    /// A special case that was wrong is better gone than right, so the source is tried without it.
    pub(super) fn without_needless_branch(
        &self,
        candidate: &Candidate,
    ) -> Result<Option<Proved<P>>> {
        let source = Source::new(self.setting.grammar, candidate.text.clone());
        // Where speed counts, a branch may be a cut, unless its body had to be changed too.
        let may_be_cut = |branch: Statement| {
            let body = branch.head().last().through(branch.span().last());
            self.probes.test_speed() && self.setting.saved.text.contains(body.code())
        };
        let mut branches = self.guessed_branches(candidate, &source);
        branches.retain(|&branch| !may_be_cut(branch));
        let shorter =
            branches.iter().filter_map(|branch| edited(candidate, &[branch.branch_removal()]));
        for shorter in self.with_right_answers(shorter.collect())? {
            if let Some(proved) = self.proved(shorter, Speed::Required)? {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    /// The branches whose tests a guess has changed: those that are neither the user's nor a cure's.
    fn guessed_branches<'s>(
        &self,
        candidate: &Candidate,
        source: &'s Source,
    ) -> Vec<Statement<'s>> {
        if candidate.guesses == 0 {
            return Vec::new();
        }
        let is_new = |head: &str| {
            !self.setting.saved.text.contains(head)
                && !candidate.inserted.iter().any(|code| code.contains(head))
        };
        source.statements().filter(|one| one.is_if() && is_new(one.head().code())).collect()
    }
}
