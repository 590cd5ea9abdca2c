//! A call of a function or a method: `search(x, y)`, `seen.add(cell)`.

use super::{Span, Statement, Token};

/// A function's own head reads as a call too, with its parameters as the arguments.
#[derive(Clone)]
pub struct Call<'a> {
    pub name: Token<'a>,
    pub arguments: Vec<Span<'a>>,
    /// From the name to the closing parenthesis.
    pub span: Span<'a>,
}

impl<'a> Call<'a> {
    /// The call of the function whose name is the token `name`.
    pub fn at(name: Token<'a>) -> Option<Self> {
        let open = name.next();
        if !name.is_name() || !open.is("(") {
            return None;
        }
        let inside = open.inside()?;
        let arguments = if inside.is_empty() { Vec::new() } else { inside.split(&[","]) };
        Some(Self { name, arguments, span: name.through(inside.after()) })
    }

    /// The call that has `argument` among its arguments, and the argument's place there, from 0.
    pub fn taking(argument: Span<'a>) -> Option<(Self, usize)> {
        let call = Self::at(argument.first().brackets_around().next()?.previous())?;
        let place = call.arguments.iter().position(|&one| one == argument)?;
        Some((call, place))
    }

    /// The object whose method it calls.
    pub fn receiver(&self) -> Option<Span<'a>> {
        let dot = self.name.previous();
        if dot.is_any(&[".", "->"]) { Some(dot.previous().operand_ending_here()) } else { None }
    }

    /// The statement that is nothing but this call, and so drops its result.
    pub fn as_statement(&self) -> Option<Statement<'a>> {
        self.name.statement().filter(|own| own.is_simple() && own.bare_head() == self.span)
    }
}

impl<'a> Span<'a> {
    /// The calls in it, at any depth.
    pub fn calls(self) -> impl Iterator<Item = Call<'a>> {
        self.tokens().filter_map(Call::at)
    }

    pub fn calls_any(self, names: &[&str]) -> bool {
        self.tokens().any(|name| name.is_any(names) && Call::at(name).is_some())
    }
}
