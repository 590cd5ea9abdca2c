//! The tree of statements, by braces or by indentation. An `else` is a sibling of its `if`.

use std::ops::Range;

use super::{Source, TokenKind};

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

pub struct Statement {
    pub role: Role,
    /// Its tokens before its body, which are all of them if it has none.
    pub head: Range<usize>,
    /// The token after its last.
    pub end: usize,
    pub parent: Option<usize>,
    /// Whether its body is in braces or indented, and not a bare statement.
    pub has_block: bool,
}

impl Statement {
    pub fn tokens(&self) -> Range<usize> {
        self.head.start..self.end
    }
}

pub fn of(source: &Source) -> Vec<Statement> {
    let defines_loop =
        |&at: &usize| source.before(at) == "define" && source.word(source.skip(at + 1)) == "for";
    let loop_macros = (0..source.tokens.len()).filter(defines_loop).map(|at| source.word(at));
    let mut parser = Parser { source, loop_macros: loop_macros.collect(), statements: Vec::new() };
    if source.grammar.is_indented {
        parser.by_indentation();
    } else {
        parser.sequence(0..source.tokens.len(), None);
    }
    parser.statements
}

struct Parser<'a> {
    source: &'a Source,
    /// Such as contestants' `rep(i, 0, n)`.
    loop_macros: Vec<&'a str>,
    statements: Vec<Statement>,
}

impl Parser<'_> {
    fn push(&mut self, role: Role, head: Range<usize>, parent: Option<usize>) -> usize {
        self.statements.push(Statement { role, end: head.end, head, parent, has_block: false });
        self.statements.len() - 1
    }

    fn sequence(&mut self, mut tokens: Range<usize>, parent: Option<usize>) {
        while !tokens.is_empty() {
            tokens.start = self.statement(tokens.clone(), parent);
        }
    }

    /// Reads the first statement of `tokens`, and returns its end.
    fn statement(&mut self, tokens: Range<usize>, parent: Option<usize>) -> usize {
        let (source, (role, head_end)) = (self.source, self.head(tokens.clone()));
        let mut end = head_end.min(tokens.end);
        let own = self.push(role, tokens.start..end, parent);
        if source.word(end) == "{" && role != Role::Simple && role != Role::Label {
            let close = source.tokens[end].partner.unwrap_or(tokens.end);
            self.sequence(end + 1..close, Some(own));
            (self.statements[own].has_block, end) = (true, tokens.end.min(close + 1));
        } else if matches!(role, Role::Branch | Role::Loop) {
            let mut goes_on = true;
            while goes_on && end < tokens.end {
                let is_if = source.word(end) == "if"
                    || source.word(end) == "else" && source.word(end + 1) == "if";
                end = self.statement(end..tokens.end, Some(own));
                goes_on = is_if && source.word(end) == "else";
            }
        }
        if source.word(tokens.start) == "do" && source.word(end) == "while" {
            end = tokens.end.min(source.skip(end + 1) + 1);
        }
        self.statements[own].end = end;
        end
    }

    /// The role of the statement that `tokens` begin with, and the end of its head.
    fn head(&self, tokens: Range<usize>) -> (Role, usize) {
        let (source, at) = (self.source, tokens.start);
        let until = |is_last: &dyn Fn(usize) -> bool| {
            source.outermost(tokens.clone()).find(|&at| is_last(at))
        };
        match (source.word(at), source.word(at + 1)) {
            ("{", _) if source.tokens[at].partner.is_some() => (Role::Branch, at),
            ("for" | "while", "(") => (Role::Loop, source.skip(at + 1)),
            (name, "(") if self.loop_macros.contains(&name) => (Role::Loop, source.skip(at + 1)),
            ("do", _) => (Role::Loop, at + 1),
            ("if" | "switch" | "catch" | "try", "(") => (Role::Branch, source.skip(at + 1)),
            ("else", "if") => (Role::Branch, source.skip(at + 2)),
            ("else" | "try" | "finally", _) => (Role::Branch, at + 1),
            ("case", _) | ("default" | "public" | "private", ":" | "->") => {
                (Role::Label, until(&|at| matches!(source.word(at), ":" | "->")).unwrap_or(at) + 1)
            }
            ("#", _) => (Role::Label, self.line_end(at)),
            _ => {
                let is_type = |end| {
                    (at..end).any(|at| matches!(source.word(at), "class" | "struct" | "namespace"))
                };
                let has_parameters =
                    |end| source.outermost(at..end).any(|at| source.word(at) == "(");
                let follows_cast = |brace: usize| {
                    let open = source.tokens[brace.saturating_sub(1)].partner;
                    open.is_some_and(|open| matches!(source.before(open), "=" | "return"))
                };
                let opens_body = |brace| {
                    source.word(brace) == "{"
                        && !follows_cast(brace)
                        && !matches!(source.before(brace), "=" | "," | "]" | "return")
                        && (has_parameters(brace) || is_type(brace))
                };
                match until(&|at| source.word(at) == ";" || opens_body(at)) {
                    Some(last) if source.word(last) == ";" => (Role::Simple, last + 1),
                    Some(brace) if has_parameters(brace) => (Role::Function, brace),
                    Some(brace) => (Role::Type, brace),
                    None => (Role::Simple, tokens.end),
                }
            }
        }
    }

    /// The end of the logical line that `at` is on.
    fn line_end(&self, at: usize) -> usize {
        let source = self.source;
        let starts_line = |&next: &usize| {
            let between =
                &source.text[source.tokens[next - 1].span.end..source.tokens[next].span.start];
            between.contains('\n') && !between.contains("\\\n")
        };
        source
            .outermost(at..source.tokens.len())
            .skip(1)
            .find(starts_line)
            .unwrap_or(source.tokens.len())
    }

    fn by_indentation(&mut self) {
        let source = self.source;
        // The blocks that are open, each with the indentation of its head.
        let (mut open, mut at) = (Vec::<(usize, usize)>::new(), 0);
        while at < source.tokens.len() {
            let (end, depth) = (self.line_end(at), source.indentation(at).len());
            open.retain(|&(_, outer)| outer < depth);
            open.iter().for_each(|&(block, _)| self.statements[block].end = end);
            let role = match source.word(at) {
                "for" | "while" => Role::Loop,
                "if" | "elif" | "else" | "try" | "except" | "finally" | "with" => Role::Branch,
                "def" => Role::Function,
                "class" => Role::Type,
                _ => Role::Simple,
            };
            let is_colon = |&at: &usize| {
                role != Role::Simple && source.is(at, TokenKind::Mark) && source.word(at) == ":"
            };
            let body = source.outermost(at..end).find(is_colon).map_or(end, |colon| colon + 1);
            let own = self.push(role, at..body, open.last().map(|&(block, _)| block));
            self.statements[own].end = end;
            if body < end {
                self.push(Role::Simple, body..end, Some(own));
            } else if role != Role::Simple {
                self.statements[own].has_block = true;
                open.push((own, depth));
            }
            at = end;
        }
    }
}
