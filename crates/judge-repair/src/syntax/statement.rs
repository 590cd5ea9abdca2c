//! One statement: its parts, and its place in the tree.

use super::parser::{Node, Role};
use super::{Source, Span, Statement, Token};

impl<'a> Statement<'a> {
    fn node(self) -> &'a Node {
        &self.source.nodes[self.index]
    }

    pub fn role(self) -> Role {
        self.node().role
    }

    pub fn is_simple(self) -> bool {
        self.role() == Role::Simple
    }

    pub fn is_branch(self) -> bool {
        self.role() == Role::Branch
    }

    pub fn is_loop(self) -> bool {
        self.role() == Role::Loop
    }

    pub fn is_function(self) -> bool {
        self.role() == Role::Function
    }

    /// Whether its body is in braces or indented, and not a bare statement.
    pub fn has_block(self) -> bool {
        self.node().has_block
    }

    /// All its tokens.
    pub fn span(self) -> Span<'a> {
        Span { source: self.source, start: self.node().head.start, end: self.node().end }
    }

    /// The tokens before its body, which are all of them if it has none.
    pub fn head(self) -> Span<'a> {
        Span { source: self.source, start: self.node().head.start, end: self.node().head.end }
    }

    /// The tokens after its head.
    pub fn body(self) -> Span<'a> {
        self.head().after().until(self.span().after())
    }

    /// Its head, less the semicolon or colon at the end.
    pub fn bare_head(self) -> Span<'a> {
        let head = self.head();
        if head.last().is_any(&[";", ":"]) { head.first().until(head.last()) } else { head }
    }

    pub fn first(self) -> Token<'a> {
        self.span().first()
    }

    /// The text of its first token.
    pub fn keyword(self) -> &'a str {
        self.first().text()
    }

    /// Whether it is an `if`, an `else if` or an `elif`.
    pub fn is_if(self) -> bool {
        self.head().tokens().take(2).any(|token| token.is_any(&["if", "elif"]))
    }

    /// Whether it is an `else` or the like, which cannot be parted from the statement before it.
    pub fn continues_chain(self) -> bool {
        matches!(self.keyword(), "else" | "elif" | "catch" | "except" | "finally")
    }

    pub fn is_jump(self) -> bool {
        matches!(self.keyword(), "break" | "continue" | "return")
    }

    /// Whether it is Python's `global` or `nonlocal`.
    pub fn names_outer_variables(self) -> bool {
        matches!(self.keyword(), "global" | "nonlocal")
    }

    pub fn parent(self) -> Option<Self> {
        self.node().parent.map(|index| Self { index, ..self })
    }

    /// The statements around it, the innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |outer| outer.parent())
    }

    pub fn with_ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain(self.ancestors())
    }

    /// The loops around it, the innermost first.
    pub fn loops_around(self) -> impl Iterator<Item = Self> {
        self.ancestors().filter(|outer| outer.is_loop())
    }

    /// The statements inside it, at any depth.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let later = self.source.statements().skip(self.index + 1);
        later.take_while(move |inner| inner.node().parent >= Some(self.index))
    }

    /// The statements directly inside it.
    pub fn children(self) -> Vec<Self> {
        self.descendants().filter(|inner| inner.parent() == Some(self)).collect()
    }

    /// The statements of its block, itself among them.
    pub fn siblings(self) -> Vec<Self> {
        self.parent().map_or_else(|| self.source.top_level(), Self::children)
    }

    /// The statement before it in its block.
    pub fn previous(self) -> Option<Self> {
        self.siblings().into_iter().rfind(|sibling| sibling.index < self.index)
    }

    /// The statement after it in its block.
    pub fn next(self) -> Option<Self> {
        self.siblings().into_iter().find(|sibling| sibling.index > self.index)
    }

    /// The `else`, `else if` or `elif` that goes with it.
    pub fn next_branch(self) -> Option<Self> {
        self.next().filter(|next| matches!(next.keyword(), "else" | "elif"))
    }

    /// The `if` that its chain of branches begins with, which may be itself.
    pub fn first_of_chain(self) -> Self {
        let mut earlier = std::iter::successors(Some(self), |branch| branch.previous());
        earlier.find(|branch| !branch.continues_chain()).unwrap_or(self)
    }
}

impl PartialEq for Statement<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Source {
    /// The statements that are inside no other.
    pub fn top_level(&self) -> Vec<Statement<'_>> {
        self.statements().filter(|statement| statement.parent().is_none()).collect()
    }
}

impl<'a> Token<'a> {
    /// The innermost statement that holds it.
    pub fn statement(self) -> Option<Statement<'a>> {
        let started = self.source.nodes.partition_point(|node| node.head.start <= self.index);
        let latest = Statement { source: self.source, index: started.checked_sub(1)? };
        latest.with_ancestors().find(|statement| statement.span().contains(self))
    }

    /// The head that it is in. No expression reaches beyond that.
    pub fn head_around(self) -> Span<'a> {
        let head = self.statement().map(Statement::head);
        head.filter(|head| head.contains(self)).unwrap_or(self.source.span())
    }

    /// The tokens after it, up to one that `is_boundary` or the end of its brackets or statement.
    pub(super) fn stretch_after(self, is_boundary: impl Fn(Token) -> bool) -> Span<'a> {
        let rest = self.next().until(self.head_around().after());
        let end =
            rest.outermost().find(|&token| token.is_any(&[")", "]", "}"]) || is_boundary(token));
        rest.first().until(end.unwrap_or(rest.after()))
    }

    /// The tokens before it, back to one that `is_boundary` or the start of its brackets or statement.
    pub(super) fn stretch_before(self, is_boundary: impl Fn(Token) -> bool) -> Span<'a> {
        let head = self.head_around();
        let mut before = self.previous();
        while head.contains(before) && !before.is_any(&["(", "[", "{"]) && !is_boundary(before) {
            before = before.previous_outside();
        }
        before.next().until(self)
    }
}
