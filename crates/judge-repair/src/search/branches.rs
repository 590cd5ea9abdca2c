//! An edit that works only because a branch no longer matters. The fix is then to delete the branch.

use super::{Proved, Search};
use crate::Result;
use crate::oracle::Check;
use crate::queue::Candidate;
use crate::syntax::{Role, Source, spliced};

impl<P> Search<'_, P> {
    /// If an edit has changed a test so that it never holds, the same source without that branch.
    pub(super) fn without_dead_branch(&self, candidate: &Candidate) -> Result<Option<Candidate>> {
        let source = Source::new(self.grammar, candidate.text.clone());
        let hang = if self.grammar.is_indented {
            "while True: pass"
        } else {
            "for (int never = 0; never == 0;) {}"
        };
        for index in self.edited_branches(candidate, &source) {
            let edited = |splices: &[_]| {
                spliced(&source.text, splices).map(|text| Candidate { text, ..candidate.clone() })
            };
            let trap = source
                .gaps_in(Some(index))
                .first()
                .and_then(|&gap| edited(&source.insertion(gap, hang)));
            if let Some(trapped) = trap
                && self.rescored(trapped)?.scores == candidate.scores
            {
                return Ok(edited(&[source.branch_removal(index)]));
            }
        }
        Ok(None)
    }

    /// A special case that was wrong is better gone than right. Where speed counts it may be a cut,
    /// unless what it does had to change too.
    pub(super) fn without_needless_branch(
        &self,
        candidate: &Candidate,
    ) -> Result<Option<Proved<P>>> {
        let source = Source::new(self.grammar, candidate.text.clone());
        let may_be_cut = |&index: &usize| {
            let branch = &source.statements[index];
            let start = source.tokens[branch.head.end - 1].span.start;
            self.probes.all.iter().any(|one| one.probe.is_for_speed)
                && self.saved.text.contains(&source.text[start..source.span(branch.tokens()).end])
        };
        let removals = self.edited_branches(candidate, &source).filter(|index| !may_be_cut(index));
        let shorter =
            removals.filter_map(|index| spliced(&source.text, &[source.branch_removal(index)]));
        let shorter = shorter.map(|text| Candidate { text, ..candidate.clone() }).collect();
        for Candidate { text, .. } in self.with_right_answers(shorter)? {
            if let Check::Passes(proof) = self.check(&text, false)? {
                return Ok(Some((text, proof)));
            }
        }
        Ok(None)
    }

    /// Those whose test is neither the user's nor a cure's, if a guess may have changed it.
    fn edited_branches(
        &self,
        candidate: &Candidate,
        source: &Source,
    ) -> impl Iterator<Item = usize> {
        (0..source.statements.len()).filter(|&index| {
            let branch = &source.statements[index];
            let test = source.code(branch.head.clone());
            candidate.edits > 0
                && branch.role == Role::Branch
                && test.contains("if")
                && !self.saved.text.contains(test)
                && !candidate.added.iter().any(|code| code.contains(test))
        })
    }
}
