//! Adds and removes statements, laid out as their neighbours are.

use std::ops::Range;

use super::{Role, Source};

/// Bytes of a source, and the text that replaces them.
pub type Splice = (Range<usize>, String);

/// `text` with the `splices` made, unless two of them overlap.
pub fn spliced(text: &str, splices: &[Splice]) -> Option<String> {
    let mut splices: Vec<_> = splices.iter().collect();
    splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut result, mut done) = (String::new(), 0);
    for (bytes, new) in splices {
        result = result + text.get(done..bytes.start)? + new;
        done = bytes.end;
    }
    Some(result + &text[done..])
}

/// A place for a statement: inside `parent`, between two of its children or at either end.
#[derive(Clone, Copy)]
pub struct Gap {
    pub parent: Option<usize>,
    pub previous: Option<usize>,
    pub next: Option<usize>,
    /// The token before it.
    pub after: usize,
}

impl Source {
    /// The gaps inside `parent`, in order.
    pub fn gaps_in(&self, parent: Option<usize>) -> Vec<Gap> {
        let children: Vec<_> = self.children(parent).map(Some).collect();
        let neighbours =
            [None].into_iter().chain(children.clone()).zip(children.into_iter().chain([None]));
        let gap = |(previous, next): (Option<usize>, Option<usize>)| {
            let opening = parent.map(|parent| {
                let outer = &self.statements[parent];
                outer.head.end + usize::from(outer.has_block && !self.grammar.is_indented)
            });
            let after = previous.map(|previous| self.statements[previous].end).or(opening)? - 1;
            let first = next.map_or("", |next| self.word(self.statements[next].head.start));
            let parts_a_chain = matches!(first, "else" | "elif" | "catch" | "except" | "finally");
            (!parts_a_chain).then_some(Gap { parent, previous, next, after })
        };
        neighbours.filter_map(gap).collect()
    }

    pub fn gap_before(&self, statement: usize) -> Option<Gap> {
        self.gaps_in(self.statements[statement].parent)
            .into_iter()
            .find(|gap| gap.next == Some(statement))
    }

    pub fn gap_after(&self, statement: usize) -> Option<Gap> {
        self.gaps_in(self.statements[statement].parent)
            .into_iter()
            .find(|gap| gap.previous == Some(statement))
    }

    /// A statement that runs `action` if `test` holds.
    pub fn conditional(&self, test: &str, action: &str) -> String {
        if self.grammar.is_indented {
            format!("if {test}: {action}")
        } else {
            format!("if ({test}) {action};")
        }
    }

    /// Every gap where a statement would be run.
    pub fn gaps(&self) -> Vec<Gap> {
        let runs = |&index: &usize| {
            matches!(self.statements[index].role, Role::Branch | Role::Loop | Role::Function)
        };
        let parents = (0..self.statements.len()).filter(runs).map(Some);
        parents
            .chain(self.grammar.is_indented.then_some(None))
            .flat_map(|parent| self.gaps_in(parent))
            .collect()
    }

    /// The blanks at the start of the line of the token `at`.
    pub fn indentation(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(self.tokens[at].span.start)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn line_start(&self, byte: usize) -> usize {
        self.text[..byte].rfind('\n').map_or(0, |end| end + 1)
    }

    pub fn line_end(&self, at: usize) -> usize {
        let byte = self.tokens[at].span.end;
        self.text[byte..].find('\n').map_or(self.text.len(), |rest| byte + rest)
    }

    pub fn ends_line(&self, at: usize) -> bool {
        self.tokens.get(at + 1).is_none_or(|next| next.span.start > self.line_end(at))
    }

    /// One level of this source's indentation.
    pub fn step(&self) -> &str {
        let all = self.statements.iter().map(|statement| self.indentation(statement.head.start));
        all.filter(|blanks| !blanks.is_empty()).min_by_key(|blanks| blanks.len()).unwrap_or("    ")
    }

    /// The text of a statement, less its own indentation on each line.
    pub fn dedented(&self, statement: usize) -> String {
        let tokens = self.statements[statement].tokens();
        self.code(tokens.clone()).replace(&format!("\n{}", self.indentation(tokens.start)), "\n")
    }

    /// Puts `code` into `gap`, adding braces if the body has none.
    pub fn insertion(&self, gap: Gap, code: &str) -> Vec<Splice> {
        let at = |byte: usize, text: String| (byte..byte, text);
        let after_token = |token: usize, text: String| at(self.tokens[token].span.end, text);
        let on_new_line = |token, blanks: &str, code: &str| {
            at(self.line_end(token), format!("\n{code}").replace('\n', &format!("\n{blanks}")))
        };
        let parent = gap.parent.map(|parent| &self.statements[parent]);
        let outer = parent.map_or("", |parent| self.indentation(parent.head.start));
        let mut siblings =
            [gap.previous, gap.next].into_iter().flatten().map(|index| &self.statements[index]);
        let own_line = siblings.find(|one| {
            one.role != Role::Label && (one.head.start == 0 || self.ends_line(one.head.start - 1))
        });
        let blanks = own_line.map_or_else(
            || outer.to_owned() + self.step(),
            |one| self.indentation(one.head.start).into(),
        );
        let bare = parent.filter(|parent| !parent.has_block);

        if self.grammar.is_indented && bare.is_some() {
            let text =
                if gap.previous.is_some() { format!("; {code}") } else { format!(" {code};") };
            return vec![after_token(gap.after, text)];
        }
        // A `do` goes on after its body.
        let last = self
            .children(gap.parent)
            .next_back()
            .map_or(gap.after, |last| self.statements[last].end - 1);
        let is_inline = bare.map_or(!self.ends_line(gap.after), |bare| {
            !self.ends_line(bare.head.end - 1) || !self.ends_line(last)
        });
        let new = if is_inline && gap.next.is_some() && code.starts_with("if ") {
            // On the same line, the next statement would seem to be guarded too.
            after_token(gap.after, format!(" {code}\n{blanks}"))
        } else if is_inline {
            after_token(gap.after, format!(" {code}"))
        } else {
            on_new_line(gap.after, &blanks, code)
        };
        let Some(bare) = bare else { return vec![new] };
        let close =
            if is_inline { after_token(last, " }".into()) } else { on_new_line(last, outer, "}") };
        vec![after_token(bare.head.end - 1, " {".into()), new, close]
    }

    /// Takes a statement out, with its lines if it has them to itself.
    pub fn removal(&self, statement: usize) -> Splice {
        let tokens = self.statements[statement].tokens();
        let bytes = self.span(tokens.clone());
        let previous = tokens.start.checked_sub(1).filter(|&previous| !self.ends_line(previous));
        let bytes = match previous {
            Some(previous) => self.tokens[previous].span.end..bytes.end,
            None if self.ends_line(tokens.end - 1) => {
                self.line_start(bytes.start).saturating_sub(1)..self.line_end(tokens.end - 1)
            }
            None => bytes.start..self.tokens[tokens.end].span.start,
        };
        (bytes, String::new())
    }

    /// Takes out a branch. If an `else` follows the first of a chain, that takes its place.
    pub fn branch_removal(&self, branch: usize) -> Splice {
        let own = &self.statements[branch];
        let (start, next) = (self.tokens[own.head.start].span.start, self.tokens.get(own.end));
        match (self.word(own.head.start), self.word(own.end), next) {
            ("if", "elif", Some(next)) => (start..next.span.end, "if".into()),
            ("if", "else", _) if own.end + 1 < self.tokens.len() && !self.grammar.is_indented => {
                (start..self.tokens[own.end + 1].span.start, String::new())
            }
            _ => self.removal(branch),
        }
    }

    /// The splices that run `code` first in each round of a loop and each call of a function.
    pub fn ticks(&self, code: &str) -> Vec<Splice> {
        let repeats = |&index: &usize| {
            let head = self.statements[index].head.clone();
            matches!(self.statements[index].role, Role::Loop | Role::Function)
                && !self.code(head).contains("constexpr")
        };
        let first_gaps = (0..self.statements.len())
            .filter(repeats)
            .filter_map(|index| self.gaps_in(Some(index)).first().copied());
        // A constructor must call another before anything else.
        let is_free = |gap: &Gap| {
            !matches!((self.word(gap.after + 1), self.word(gap.after + 2)), ("super" | "this", "("))
        };
        first_gaps.filter(is_free).flat_map(|gap| self.insertion(gap, code)).collect()
    }
}
