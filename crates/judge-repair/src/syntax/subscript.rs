//! An element of a table: `maze[row][col]`.

use super::{Span, Token};

#[derive(Clone)]
pub struct Subscript<'a> {
    /// The name before the first bracket. In `new int[n]`, that is the type.
    pub table: Token<'a>,
    /// What is in each pair of brackets. There is at least one.
    pub indexes: Vec<Span<'a>>,
    /// From the table's name to the last bracket.
    pub span: Span<'a>,
}

impl<'a> Subscript<'a> {
    /// The one that starts with the token `table`.
    pub fn at(table: Token<'a>) -> Option<Self> {
        if !table.is_name() && !table.previous().is("new") {
            return None;
        }
        let mut indexes = Vec::new();
        let mut open = table.next();
        while open.is("[")
            && let Some(index) = open.inside()
        {
            indexes.push(index);
            open = open.next_outside();
        }
        if indexes.is_empty() {
            None
        } else {
            Some(Self { table, indexes, span: table.until(open) })
        }
    }

    /// Its first two indexes, which in a grid are a row and a column.
    pub fn cell(&self) -> Option<[Span<'a>; 2]> {
        self.indexes.first_chunk().copied()
    }

    /// Its brackets, with what is in them.
    pub fn brackets(&self) -> Span<'a> {
        self.table.next().until(self.span.after())
    }
}

impl<'a> Span<'a> {
    /// The subscripts in it, at any depth.
    pub fn subscripts(self) -> impl Iterator<Item = Subscript<'a>> {
        self.tokens().filter_map(Subscript::at)
    }

    /// The row and the column of the first `table[row][col]` in it.
    pub fn first_cell(self) -> Option<[Span<'a>; 2]> {
        self.subscripts().find_map(|subscript| subscript.cell())
    }
}

impl<'a> Token<'a> {
    /// This name with its subscripts, if it has any.
    pub fn element(self) -> Span<'a> {
        Subscript::at(self).map_or(self.span(), |subscript| subscript.span)
    }
}
