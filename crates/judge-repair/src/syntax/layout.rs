//! Adds, moves and removes statements, laid out as their neighbours are.

use std::ops::Range;

use super::grammar::Blocks;
use super::parser::Role;
use super::splice::Splice;
use super::{Source, Span, Statement, Token};

/// A place for a statement: between two statements of a block, or at either end of it.
#[derive(Clone, Copy)]
pub struct Gap<'a> {
    /// The statement whose block it is in. `None` at the top of a source.
    pub parent: Option<Statement<'a>>,
    pub previous: Option<Statement<'a>>,
    pub next: Option<Statement<'a>>,
    /// The token before it.
    pub after: Token<'a>,
}

impl Source {
    /// Every gap where a statement would be run.
    pub fn gaps(&self) -> Vec<Gap<'_>> {
        let runs = |one: &Statement| one.is_branch() || one.is_loop() || one.is_function();
        let mut gaps: Vec<_> = self.statements().filter(runs).flat_map(Statement::gaps).collect();
        if self.grammar.blocks == Blocks::Indentation {
            gaps.extend(gaps_among(&self.top_level(), None));
        }
        gaps
    }

    /// One level of this source's indentation.
    pub fn indent_unit(&self) -> &str {
        let all = self.statements().map(|statement| statement.first().indentation());
        all.filter(|blanks| !blanks.is_empty()).min_by_key(|blanks| blanks.len()).unwrap_or("    ")
    }

    /// An operator and its operand, spaced as this source spaces an `=`.
    pub fn spaced(&self, operator: &str, operand: &str) -> String {
        let blank = if self.text.contains(" = ") { " " } else { "" };
        format!("{blank}{operator}{blank}{operand}")
    }

    /// Declares a whole number that every function can see.
    pub fn global_integer(&self, name: &str) -> Option<Splice> {
        let first = self.functions().next()?;
        let has_free_functions = self.functions().any(|function| function.parent().is_none());
        let (place, declaration) = if has_free_functions {
            (first.with_ancestors().last()?, format!("int {name};"))
        } else {
            (first, format!("static int {name};"))
        };
        Some(place.span().prefixed(format!("{declaration}\n{}", place.first().indentation())))
    }
}

fn gaps_among<'a>(statements: &[Statement<'a>], parent: Option<Statement<'a>>) -> Vec<Gap<'a>> {
    let mut gaps = Vec::new();
    if let Some(outer) = parent {
        let has_brace = outer.has_block() && outer.source.grammar.blocks == Blocks::Braces;
        let after = if has_brace { outer.body().first() } else { outer.head().last() };
        gaps.push(Gap { parent, previous: None, next: statements.first().copied(), after });
    }
    for (place, &previous) in statements.iter().enumerate() {
        let next = statements.get(place + 1).copied();
        gaps.push(Gap { parent, previous: Some(previous), next, after: previous.span().last() });
    }
    gaps.retain(|gap| !gap.next.is_some_and(Statement::continues_chain));
    gaps
}

impl<'a> Statement<'a> {
    /// The gaps of its body, in order.
    pub fn gaps(self) -> Vec<Gap<'a>> {
        gaps_among(&self.children(), Some(self))
    }

    /// The first gap of its body where any statement may stand.
    pub fn first_gap(self) -> Option<Gap<'a>> {
        self.gaps().into_iter().find(|gap| !gap.next.is_some_and(Statement::names_outer_variables))
    }

    pub fn gap_before(self) -> Option<Gap<'a>> {
        gaps_among(&self.siblings(), self.parent()).into_iter().find(|gap| gap.next == Some(self))
    }

    pub fn gap_after(self) -> Option<Gap<'a>> {
        let gaps = gaps_among(&self.siblings(), self.parent());
        gaps.into_iter().find(|gap| gap.previous == Some(self))
    }

    /// The bytes of its lines, less the last line end, if no other code is on them.
    fn own_lines(self) -> Option<Range<usize>> {
        let (first, last) = (self.span().first(), self.span().last());
        let lines = first.line_start()..last.line_end();
        let starts_in_comment = lines.start > 0 && self.source.is_in_comment(lines.start - 1);
        (first.starts_line() && last.ends_line() && !starts_in_comment).then_some(lines)
    }

    /// Takes it out. If it has its lines to itself they go too, with their comments.
    pub fn removal(self) -> Splice {
        let span = self.span();
        let is_blank = |bytes: &Range<usize>| self.source.text[bytes.clone()].trim().is_empty();
        let with_blanks_before = span.before().bytes().end..span.bytes().start;
        let with_blanks_after = span.bytes().end..span.after().bytes().start;
        Splice::deletion(match self.own_lines() {
            Some(lines) => lines.start.saturating_sub(1)..lines.end,
            None if !span.first().starts_line() && is_blank(&with_blanks_before) => {
                with_blanks_before.start..span.bytes().end
            }
            None if is_blank(&with_blanks_after) => span.bytes().start..with_blanks_after.end,
            None => span.bytes(),
        })
    }

    /// The same, but where an `if` goes, its `else` takes its place.
    pub fn branch_removal(self) -> Splice {
        let start = self.span().bytes().start;
        let Some(next) = self.next_branch() else { return self.removal() };
        match (self.keyword(), next.keyword(), self.source.grammar.blocks) {
            ("if", "elif", _) => Splice::new(start..next.first().bytes().end, "if"),
            ("if", _, Blocks::Braces) => Splice::deletion(start..next.first().next().bytes().start),
            _ => self.removal(),
        }
    }

    /// Moves it to `gap`, with the comments on its lines.
    pub fn moved_to(self, gap: Gap) -> Vec<Splice> {
        let text = &self.source.text;
        let code = self.span().bytes();
        let taken = self.own_lines().unwrap_or(code.clone());
        let line_start = format!("\n{}", self.first().indentation());
        let dedented = text[taken.start..code.end].trim_start().replace(&line_start, "\n");
        let comment = text[code.end..taken.end].trim_end();
        [vec![self.removal()], gap.insertion_with_comment(&dedented, comment)].concat()
    }
}

impl Span<'_> {
    /// Puts these whole statements into a loop that only a `break` ends, with that `break` after
    /// the statement `last_read`.
    pub fn repeated_until(self, test: &str, last_read: Statement) -> Option<Splice> {
        let source = self.source;
        let new_line = format!("\n{}", self.first().indentation());
        let bytes = self.bytes().start..self.last().line_end().min(self.after().bytes().start);
        let cut = last_read.span().last().line_end();
        let reading = source.text.get(bytes.start..cut)?;
        let rest = source.text.get(cut..bytes.end)?;
        let stop = source.grammar.conditional(test, "break");
        let body = format!("{new_line}{reading}{new_line}{stop}{rest}");
        let code = match source.grammar.blocks {
            // The body is not indented anew, as that would change every line.
            Blocks::Braces => format!("for (;;) {{{body}{new_line}}}"),
            Blocks::Indentation => {
                format!("while True:{}", body.replace('\n', &format!("\n{}", source.indent_unit())))
            }
        };
        Some(Splice::new(bytes, code))
    }
}

impl<'a> Gap<'a> {
    /// The statements around it, the innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Statement<'a>> {
        self.parent.into_iter().flat_map(Statement::with_ancestors)
    }

    /// The statements on either side of it.
    pub fn neighbours(self) -> impl Iterator<Item = Statement<'a>> + Clone {
        self.previous.into_iter().chain(self.next)
    }

    pub fn loop_depth(self) -> usize {
        self.ancestors().filter(|outer| outer.is_loop()).count()
    }

    /// Puts `code` here, adding braces if the body has none.
    pub fn insertion(self, code: &str) -> Vec<Splice> {
        self.insertion_with_comment(code, "")
    }

    /// The `comment` goes to the end of the line that `code` ends on, so that it hides no code.
    fn insertion_with_comment(self, code: &str, comment: &str) -> Vec<Splice> {
        let blanks = self.indentation();
        let bare_parent = self.parent.filter(|parent| !parent.has_block());
        let blocks = self.after.source.grammar.blocks;
        // A `do` has its `while` after its body, so the body ends with the last child.
        let last_child = bare_parent.and_then(|parent| parent.children().pop());
        let body_end = last_child.map_or(self.after, |child| child.span().last());
        let is_inline = match bare_parent {
            Some(parent) => !parent.head().last().ends_line() || !body_end.ends_line(),
            None => !self.after.ends_line(),
        };

        let here = self.after.span();
        let mut late_comment = "";
        let new = if blocks == Blocks::Indentation && bare_parent.is_some() {
            late_comment = comment;
            here.suffixed(if self.previous.is_some() {
                format!("; {code}")
            } else {
                format!(" {code};")
            })
        } else if !is_inline {
            on_new_line(self.after, &blanks, &format!("{code}{comment}"))
        } else if self.next.is_some() && code.starts_with("if ") {
            // On the same line, the next statement would seem to be guarded too.
            here.suffixed(format!(" {code}{comment}\n{blanks}"))
        } else {
            late_comment = comment;
            here.suffixed(format!(" {code}"))
        };

        let mut splices = vec![new];
        if let (Some(parent), Blocks::Braces) = (bare_parent, blocks) {
            splices.insert(0, parent.head().suffixed(" {"));
            splices.push(if is_inline {
                body_end.span().suffixed(" }")
            } else {
                on_new_line(body_end, parent.first().indentation(), "}")
            });
        }
        if !late_comment.is_empty() {
            splices.push(Splice::insertion(self.after.line_end(), late_comment));
        }
        splices
    }

    /// The blanks before a statement that has a line of its own here.
    fn indentation(self) -> String {
        let model =
            self.neighbours().find(|one| one.role() != Role::Label && one.first().starts_line());
        if let Some(model) = model {
            return model.first().indentation().into();
        }
        let outer = self.parent.map_or("", |parent| parent.first().indentation());
        format!("{outer}{}", self.after.source.indent_unit())
    }
}

/// Puts `code` below the line of `token`, with `blanks` before each of its lines.
fn on_new_line(token: Token, blanks: &str, code: &str) -> Splice {
    Splice::insertion(token.line_end(), format!("\n{code}").replace('\n', &format!("\n{blanks}")))
}
