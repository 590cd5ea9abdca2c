//! A change to a variable or an element: `x = 1`, `x += dx[i]`, `steps++`, and Python's `x, y = 0, 0`.

use super::splice::Splice;
use super::{Span, Statement, Token};

#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub target: Span<'a>,
    pub operator: Token<'a>,
    pub change: Change,
    /// Empty after `++` or `--`.
    pub value: Span<'a>,
}

/// What an assignment does to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// `=`
    Set,
    /// `+=` or `++`
    Add,
    /// `-=` or `--`
    Subtract,
    /// `*=`, or the like.
    Other,
}

impl<'a> Assignment<'a> {
    /// The one whose operator is this token.
    pub fn around(operator: Token<'a>) -> Option<Self> {
        let change = match operator.text() {
            "=" => Change::Set,
            "+=" | "++" => Change::Add,
            "-=" | "--" => Change::Subtract,
            "*=" | "/=" | "//=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" => Change::Other,
            _ => return None,
        };
        let is_increment = operator.is_any(&["++", "--"]);
        // In `if (a) ++b`, the parenthesis is another statement's.
        let follows_target =
            operator.follows_operand() && operator.head_around().contains(operator.previous());
        let target = if follows_target {
            operator.previous().operand_ending_here()
        } else if is_increment && operator.next().is_name() {
            operator.next().operand()
        } else {
            return None;
        };
        let value = operator.stretch_after(|token| is_increment || token.is_any(&[",", ";"]));
        Some(Self { target, operator, change, value })
    }

    /// The one that changes `target`.
    pub fn to(target: Span<'a>) -> Option<Self> {
        let mut beside = [target.after(), target.before()].into_iter().filter_map(Self::around);
        beside.find(|assignment| assignment.target == target)
    }

    /// From its first token to its last.
    pub fn span(self) -> Span<'a> {
        let first = self.target.first().min(self.operator);
        first.until(self.target.after().max(self.value.after()))
    }

    /// Whether it is `++` or `--`.
    pub fn is_increment(self) -> bool {
        self.operator.is_any(&["++", "--"])
    }

    /// Whether it adds to its target or subtracts from it.
    pub fn is_step(self) -> bool {
        matches!(self.change, Change::Add | Change::Subtract)
    }

    /// Whether its operator is `=` and its value is written as `value`.
    pub fn sets(self, value: &str) -> bool {
        self.change == Change::Set && self.value.is(value)
    }

    /// Whether it starts a statement or a clause of a `for`, so that its own value is not used.
    pub fn stands_alone(self) -> bool {
        let first = self.span().first();
        first.previous().is(";") || first.head_around().first() == first
    }

    /// Makes `x = v` or `x += v` set a new whole number called `name`, and leave `x` as it is.
    pub fn redirected_to_new(self, name: &str) -> Splice {
        let declaration = self.operator.source.grammar.new_integer(name);
        let left_side = self.target.first().through(self.operator);
        if self.change == Change::Add {
            left_side.replaced(format!("{declaration} = {} +", self.target))
        } else {
            left_side.replaced(format!("{declaration} ="))
        }
    }
}

/// Python's assignment to several targets.
pub struct Unpacking<'a> {
    pub targets: Vec<Span<'a>>,
    /// One for each target, or one that is unpacked into them all.
    pub values: Vec<Span<'a>>,
}

impl<'a> Unpacking<'a> {
    pub fn of(statement: Statement<'a>) -> Option<Self> {
        let [left, right] = statement.head().split(&[";"])[0].split(&["="])[..] else {
            return None;
        };
        let targets = left.without_parentheses().split(&[","]);
        if statement.source.grammar.has_declarations || !statement.is_simple() || targets.len() < 2
        {
            return None;
        }
        Some(Self { targets, values: right.split(&[","]) })
    }

    /// What `target` is set to, or is unpacked from.
    pub fn value_of(&self, target: Span) -> Option<Span<'a>> {
        let place = self.targets.iter().position(|&one| one == target)?;
        self.values.get(place).or(self.values.first()).copied()
    }
}

impl<'a> Span<'a> {
    /// The assignments in it, at any depth.
    pub fn assignments(self) -> impl Iterator<Item = Assignment<'a>> {
        self.tokens().filter_map(Assignment::around)
    }

    /// What it is set to where it stands, alone or among the targets of an unpacking.
    pub fn assigned_value(self) -> Option<Self> {
        let unpacking = self.first().statement().and_then(Unpacking::of);
        if let Some(value) = unpacking.and_then(|unpacking| unpacking.value_of(self)) {
            return Some(value);
        }
        let assignment = Assignment::to(self)?;
        if assignment.change == Change::Set { Some(assignment.value) } else { None }
    }
}

impl<'a> Statement<'a> {
    /// The assignment that it begins with. A declaration begins with none.
    pub fn assignment(self) -> Option<Assignment<'a>> {
        self.head().assignments().find(|one| one.span().first() == self.first())
    }
}
