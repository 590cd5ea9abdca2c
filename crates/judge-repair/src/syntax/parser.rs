//! Builds the tree of statements, by braces or by indentation. An `else` is a sibling of its `if`.

use std::ops::Range;

use super::grammar::Blocks;
use super::{Source, Span, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Simple,
    /// A `case`, or a preprocessor's line.
    Label,
    /// An `if`, an `else`, a `switch`, or any other block that runs at most once.
    Branch,
    Loop,
    Function,
    /// A class, a struct or a namespace.
    Type,
}

/// What is stored of one statement. Tokens and statements are given by their indexes.
pub struct Node {
    pub role: Role,
    /// The tokens before its body, which are all of them if it has none.
    pub head: Range<isize>,
    /// The token after its last.
    pub end: isize,
    pub parent: Option<usize>,
    /// Whether its body is in braces or indented, and not a bare statement.
    pub has_block: bool,
}

pub fn read(source: &Source) -> Vec<Node> {
    let defines_loop =
        |name: &Token| name.previous().is("define") && name.next().next_outside().is("for");
    let loop_macros = source.tokens().filter(defines_loop).map(Token::text).collect();
    let mut parser = Parser { loop_macros, nodes: Vec::new() };
    match source.grammar.blocks {
        Blocks::Braces => parser.read_sequence(source.span(), None),
        Blocks::Indentation => parser.read_indented(source.span()),
    }
    parser.nodes
}

struct Parser<'a> {
    /// Such as contestants' `rep(i, 0, n)`.
    loop_macros: Vec<&'a str>,
    nodes: Vec<Node>,
}

impl<'a> Parser<'a> {
    /// Adds a statement that has no body yet, and returns its index.
    fn push(&mut self, role: Role, head: Span, parent: Option<usize>) -> usize {
        let Span { start, end, .. } = head;
        self.nodes.push(Node { role, head: start..end, end, parent, has_block: false });
        self.nodes.len() - 1
    }

    fn read_sequence(&mut self, mut rest: Span<'a>, parent: Option<usize>) {
        while !rest.is_empty() {
            rest = self.read_statement(rest, parent).until(rest.after());
        }
    }

    /// Reads the first statement of `tokens`, and returns the token after it.
    fn read_statement(&mut self, tokens: Span<'a>, parent: Option<usize>) -> Token<'a> {
        let limit = tokens.after();
        let (role, after_head) = self.head_of(tokens);
        let mut end = after_head.min(limit);
        let own = self.push(role, tokens.first().until(end), parent);
        if end.is("{") && !matches!(role, Role::Simple | Role::Label) {
            let close = end.partner().unwrap_or(limit);
            self.read_sequence(end.next().until(close), Some(own));
            self.nodes[own].has_block = true;
            end = close.next().min(limit);
        } else if matches!(role, Role::Branch | Role::Loop) {
            end = self.read_bare_body(end.until(limit), own);
        }
        if tokens.first().is("do") && end.is("while") {
            let semicolon = end.next().next_outside();
            end = semicolon.next().min(limit);
        }
        self.nodes[own].end = end.index;
        end
    }

    /// A body with no braces is one statement, or an `if` with all its `else` branches.
    fn read_bare_body(&mut self, tokens: Span<'a>, parent: usize) -> Token<'a> {
        let mut next = tokens.first();
        while next < tokens.after() {
            let is_if = next.is("if") || next.is("else") && next.next().is("if");
            next = self.read_statement(next.until(tokens.after()), Some(parent));
            if !(is_if && next.is("else")) {
                break;
            }
        }
        next
    }

    /// The role of the statement that `tokens` begin with, and the token after its head.
    fn head_of(&self, tokens: Span<'a>) -> (Role, Token<'a>) {
        let first = tokens.first();
        let second = first.next();
        match (first.text(), second.text()) {
            ("{", _) if first.partner().is_some() => (Role::Branch, first),
            ("for" | "while", "(") => (Role::Loop, second.next_outside()),
            (name, "(") if self.loop_macros.contains(&name) => (Role::Loop, second.next_outside()),
            ("do", _) => (Role::Loop, second),
            ("if" | "switch" | "catch" | "try", "(") => (Role::Branch, second.next_outside()),
            ("else", "if") => (Role::Branch, second.next().next_outside()),
            ("else" | "try" | "finally", _) => (Role::Branch, second),
            ("case", _) | ("default" | "public" | "private", ":" | "->") => {
                let colon = tokens.outermost().find(|token| token.is_any(&[":", "->"]));
                (Role::Label, colon.unwrap_or(first).next())
            }
            ("#", _) => (Role::Label, logical_line(first).after()),
            _ => head_of_definition(tokens),
        }
    }

    fn read_indented(&mut self, all: Span<'a>) {
        // The blocks that are open, each with the depth of its head.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut first = all.first();
        while first < all.after() {
            let line = logical_line(first);
            let depth = first.indentation().len();
            open.retain(|&(_, outer_depth)| outer_depth < depth);
            for &(block, _) in &open {
                self.nodes[block].end = line.end;
            }
            let role = match first.text() {
                "for" | "while" => Role::Loop,
                "if" | "elif" | "else" | "try" | "except" | "finally" | "with" => Role::Branch,
                "def" => Role::Function,
                "class" => Role::Type,
                _ => Role::Simple,
            };
            let head = match line.outermost().find(|token| token.is(":")) {
                Some(colon) if role != Role::Simple => first.through(colon),
                _ => line,
            };
            let own = self.push(role, head, open.last().map(|&(block, _)| block));
            self.nodes[own].end = line.end;
            if head != line {
                self.push(Role::Simple, head.after().until(line.after()), Some(own));
            } else if role != Role::Simple {
                self.nodes[own].has_block = true;
                open.push((own, depth));
            }
            first = line.after();
        }
    }
}

/// With no keyword to go by, a statement is a function or a type if a body comes before a semicolon.
fn head_of_definition(tokens: Span<'_>) -> (Role, Token<'_>) {
    for token in tokens.outermost() {
        if token.is(";") {
            return (Role::Simple, token.next());
        }
        if token.is("{") && !opens_initializer(token) {
            let head = tokens.first().until(token);
            if head.outermost().any(|token| token.is("(")) {
                return (Role::Function, token);
            } else if head.mentions_any(&["class", "struct", "namespace"]) {
                return (Role::Type, token);
            }
        }
    }
    (Role::Simple, tokens.after())
}

/// Whether a brace opens a value, as in `= {1, 2}` or `return (Point){x, y}`.
fn opens_initializer(brace: Token) -> bool {
    let before = brace.previous();
    let follows_cast =
        before.partner().is_some_and(|open| open.previous().is_any(&["=", "return"]));
    follows_cast || before.is_any(&["=", ",", "]", "return"])
}

/// The tokens from `first` to a line end that is outside brackets and follows no backslash.
fn logical_line(first: Token<'_>) -> Span<'_> {
    let starts_next_line = |token: &Token| {
        let between = &first.source.text[token.previous().bytes().end..token.bytes().start];
        between.contains('\n') && !between.contains("\\\n")
    };
    match first.onward().outermost().skip(1).find(starts_next_line) {
        Some(next) => first.until(next),
        None => first.onward(),
    }
}
