//! What in a program each hole of a [template](crate::Rules::templates) could stand for.

use std::collections::BTreeSet;
use std::ops::Range;

use judge_runner::pattern;

use super::operand_end;
use crate::syntax::{Fit, Recursion, Role, Source, Splice, TokenKind, Variable, Variables};

/// An expression, and the edits that it needs elsewhere.
pub struct Filling {
    pub code: String,
    pub needs: Vec<Splice>,
}

pub struct Holes<'a> {
    source: &'a Source,
    variables: &'a Variables<'a>,
    /// The tokens at which the first three numbers are read.
    pub header: Vec<usize>,
}

/// A test of a cell for some letter, in a loop over the rows and one over the columns.
struct Scan {
    cell: Range<usize>,
    letter: usize,
    /// The statement of the test, and those of the two loops.
    test: usize,
    rows: usize,
    cols: usize,
}

impl<'a> Holes<'a> {
    pub fn new(source: &'a Source, variables: &'a Variables<'a>) -> Self {
        let is_read = |&at: &usize| {
            let is_number =
                variables.named(source.word(at), at).is_some_and(|one| one.fit == Fit::Number);
            let Some(own) = source
                .statement_at(at)
                .filter(|_| is_number)
                .map(|index| &source.statements[index])
            else {
                return false;
            };
            let sign = (at + 1..own.head.end)
                .find(|&next| source.word(next) != "," && !source.is(next, TokenKind::Name));
            let value = sign
                .filter(|&sign| source.word(sign) == "=")
                .and_then(|sign| source.split(sign + 1..own.head.end, &[","]).into_iter().next());
            let reads = pattern!(r"nextInt|parseInt|\bint ?[(,]|nval|[rR]ead(Int)?\(");
            source.before(at) == "&" && source.before(at - 1) == ","
                || source.before(at) == ">>" && source.code(own.head.clone()).contains("cin")
                || value.is_some_and(|value| reads.is_match(source.code(value)))
        };
        let reads: Vec<_> = (0..source.tokens.len()).filter(is_read).collect();
        let function = |at| source.function_at(at).map(|function| function.head.start);
        let first_three = |reads: &[usize]| {
            let mut names = BTreeSet::new();
            let distinct = reads.iter().copied().filter(|&at| names.insert(source.word(at)));
            distinct.take(3).collect::<Vec<_>>()
        };
        // An earlier function may read the rows.
        let mut headers =
            reads.chunk_by(|&one, &next| function(one) == function(next)).map(first_three);
        let header = headers.find(|one| one.len() == 3).unwrap_or_else(|| first_three(&reads));
        Self { source, variables, header }
    }

    /// A new variable, if one is needed, is called `name`, or if that is taken, after the `hole` too.
    pub fn fillings(
        &self,
        hole: &str,
        letter: &str,
        name: &str,
        recursion: Option<&Recursion>,
    ) -> Vec<Filling> {
        let plain = |codes: Vec<String>| {
            codes.into_iter().map(|code| Filling { code, needs: Vec::new() }).collect()
        };
        if let Ok(number) = hole.parse::<usize>() {
            let read = self.header.get(number.wrapping_sub(1));
            return plain(read.map_or_else(Vec::new, |&at| self.names_of(at, recursion)));
        }
        let Some(recursion) = recursion else { return Vec::new() };
        let is_taken = (0..self.source.tokens.len()).any(|at| self.source.word(at) == name);
        let name = &if is_taken { format!("{name}_{hole}") } else { name.into() };
        match hole {
            "count" => self.count(letter, name, recursion).into_iter().collect(),
            "place" => self.place(letter, name, recursion).into_iter().collect(),
            "depth" => plain([self.stepped(recursion, "+1"), self.counters(recursion)].concat()),
            "left" => plain([self.stepped(recursion, "-1"), self.counters(recursion)].concat()),
            "found" => plain(self.flags(recursion)),
            _ => Vec::new(),
        }
    }

    /// What the number that is read `at` is called in the search, and where that is begun.
    fn names_of(&self, at: usize, recursion: Option<&Recursion>) -> Vec<String> {
        let mut holders = Vec::from_iter(self.variables.named(self.source.word(at), at));
        let mut done = 0;
        while let Some(holder) = holders.get(done) {
            for next in holder.uses.iter().filter_map(|&at| self.receiver(at)) {
                if holders.iter().all(|known| known.declared_at != next.declared_at) {
                    holders.push(next);
                }
            }
            done += 1;
        }
        let calls = recursion.into_iter().flat_map(|one| [&one.outer_calls, &one.inner_calls]);
        let seen = calls.filter_map(|calls| {
            holders.iter().find(|one| calls.first().is_some_and(|call| one.scope.contains(call)))
        });
        let mut names: Vec<_> = seen.map(|holder| holder.name.to_owned()).collect();
        names.dedup();
        if names.is_empty() { vec![self.source.word(at).into()] } else { names }
    }

    /// The parameter, member or variable that is given the token `at`, as it is.
    fn receiver(&self, at: usize) -> Option<&Variable<'a>> {
        let source = self.source;
        let named = |at| self.variables.named(source.word(at), at);
        if source.before(at) == "=" && matches!(source.word(at + 1), ";" | ",") {
            return named(at.checked_sub(2)?);
        }
        let open = (1..at).rfind(|&open| source.word(open) == "(" && source.skip(open) > at)?;
        let arguments = source.split(open + 1..source.skip(open) - 1, &[","]);
        let place = arguments.iter().position(|tokens| *tokens == (at..at + 1))?;
        // An object's declaration calls the constructor of its type.
        let callees = [source.before(open), source.before(open - 1)];
        let is_parameter = |one: &&Variable| {
            let name = source.function_name(&source.statements[one.statement]);
            name.is_some_and(|name| callees.contains(&source.word(name)))
        };
        self.variables.all.iter().filter(is_parameter).nth(place).or_else(|| named(open - 1))
    }

    /// The parameters that every recursive call passes on with this `step`.
    fn stepped(&self, recursion: &Recursion, step: &str) -> Vec<String> {
        let source = self.source;
        let is_stepped = |&(place, parameter): &(usize, &Variable)| {
            recursion.inner_calls.iter().all(|&call| {
                let argument = source
                    .split(call + 2..source.skip(call + 1) - 1, &[","])
                    .into_iter()
                    .nth(place);
                argument.is_some_and(|tokens| {
                    source.code(tokens).replace(' ', "") == format!("{}{step}", parameter.name)
                })
            })
        };
        recursion
            .parameters(self.variables)
            .enumerate()
            .filter(is_stepped)
            .map(|(_, parameter)| parameter.name.into())
            .collect()
    }

    /// The outer variables that the search steps both up and down.
    fn counters(&self, recursion: &Recursion) -> Vec<String> {
        let (source, body) = (self.source, recursion.function.tokens());
        let is_stepped = |variable: &Variable, marks: [&str; 2]| {
            let mut uses = variable.uses.iter().filter(|at| body.contains(at));
            uses.any(|&at| marks.contains(&source.word(at + 1)) || source.before(at) == marks[0])
        };
        let outer = self.variables.all.iter().filter(|one| one.scope.end > body.end);
        let counters =
            outer.filter(|one| is_stepped(one, ["++", "+="]) && is_stepped(one, ["--", "-="]));
        counters.map(|one| one.name.into()).collect()
    }

    /// A test of each outer variable that the search sets to true or to 1.
    fn flags(&self, recursion: &Recursion) -> Vec<String> {
        let (source, body) = (self.source, recursion.function.tokens());
        let test = |at: usize| {
            let flag = self
                .variables
                .named(source.word(at), at)
                .filter(|flag| flag.scope.end > body.end && source.word(at + 1) == "=")?;
            match source.word(at + 2) {
                "1" => Some(format!("{} == 1", flag.name)),
                value => (value == source.grammar.truths[1]).then(|| flag.name.into()),
            }
        };
        body.clone().filter_map(test).collect()
    }

    /// How many cells have `letter`.
    fn count(&self, letter: &str, name: &str, recursion: &Recursion) -> Option<Filling> {
        let source = self.source;
        let counter = self.scans(letter, recursion).find_map(|scan| {
            self.body(&scan).find(|&at| {
                matches!(source.word(at + 1), "++" | "+=") && source.is(at, TokenKind::Name)
            })
        });
        match counter {
            Some(at) => Some(Filling { code: source.word(at).into(), needs: Vec::new() }),
            None => self.new_variable(letter, name, recursion, |_| {
                Some(if source.grammar.is_indented {
                    format!("{name} += 1")
                } else {
                    format!("{name}++")
                })
            }),
        }
    }

    /// The row plus the column of the cell that has `letter`.
    fn place(&self, letter: &str, name: &str, recursion: &Recursion) -> Option<Filling> {
        let source = self.source;
        let indexes = |scan: &Scan| {
            let index = |outer: usize| {
                source.statements[outer]
                    .head
                    .clone()
                    .skip(1)
                    .find(|&at| source.is(at, TokenKind::Name))
                    .map(|at| source.word(at))
            };
            index(scan.rows).zip(index(scan.cols))
        };
        let kept = |scan: Scan| {
            let ((row, col), body) = (indexes(&scan)?, source.code(self.body(&scan)));
            let sets = pattern!(r"(?m)([\w.]+) *= *(\w+) *(?:[;,]|$)");
            let holder = |index| {
                sets.captures_iter(body).find(|set| &set[2] == index).map(|set| set[1].to_owned())
            };
            match pattern!(r"(\w+), *(\w+) *= *\w+, *\w+")
                .captures(body)
                .filter(|_| source.grammar.is_indented)
            {
                Some(pair) => Some(format!("{} + {}", &pair[1], &pair[2])),
                None => Some(format!("{} + {}", holder(row)?, holder(col)?)),
            }
        };
        match self.scans(letter, recursion).find_map(kept) {
            Some(code) => Some(Filling { code, needs: Vec::new() }),
            None => self.new_variable(letter, name, recursion, |scan| {
                indexes(scan).map(|(row, col)| format!("{name} = {row} + {col}"))
            }),
        }
    }

    /// A variable that is 0 before the program looks at the cells, and gets an `update` at each `letter`.
    fn new_variable(
        &self,
        letter: &str,
        name: &str,
        recursion: &Recursion,
        update: impl Fn(&Scan) -> Option<String>,
    ) -> Option<Filling> {
        let (source, scan) = (self.source, self.scans("", recursion).next()?);
        let goes_on = |index: usize| {
            matches!(source.word(source.statements[index].head.start), "else" | "elif")
        };
        let chain = source
            .children(source.statements[scan.test].parent)
            .rfind(|&child| child <= scan.test && !goes_on(child))?;
        let quote = &source.word(scan.letter)[..1];
        let test = format!("{} == {quote}{letter}{quote}", source.code(scan.cell.clone()));
        let mut needs = source
            .insertion(source.gap_before(chain)?, &source.conditional(&test, &update(&scan)?));

        let block =
            source.statements[scan.rows].parent.map(|parent| source.statements[parent].tokens());
        let is_local =
            block.is_none_or(|block| recursion.outer_calls.iter().all(|call| block.contains(call)));
        let kind = if is_local && !source.grammar.is_indented { "int " } else { "" };
        needs.extend(source.insertion(
            source.gap_before(scan.rows)?,
            &format!("{kind}{name} = 0{}", source.grammar.terminator),
        ));
        if !is_local && !source.grammar.is_indented {
            let mut functions = source.statements.iter().filter(|one| one.role == Role::Function);
            let mut first = functions.clone().next()?;
            // Only Java has all its functions in classes, and no globals.
            if functions.any(|one| one.parent.is_none()) {
                first = source.enclosing(first.parent).last().unwrap_or(first);
            }
            let (at, blanks) =
                (source.tokens[first.head.start].span.start, source.indentation(first.head.start));
            let kind = if first.parent.is_some() { "static int" } else { "int" };
            needs.push((at..at, format!("{kind} {name};\n{blanks}")));
        }
        Some(Filling { code: name.into(), needs })
    }

    /// The tokens that are run when a scan meets its letter.
    fn body(&self, scan: &Scan) -> Range<usize> {
        let test = &self.source.statements[scan.test];
        let is_case = self.source.before(scan.letter) == "case";
        let end = (scan.letter..test.end).find(|&at| is_case && self.source.word(at) == "break");
        if is_case { scan.letter..end.unwrap_or(test.end) } else { test.head.end..test.end }
    }

    /// Those for `letter`, or for any if that is empty, outside the search.
    fn scans(&self, letter: &str, recursion: &Recursion) -> impl Iterator<Item = Scan> {
        let source = self.source;
        let is_wanted = move |&at: &usize| {
            let found = pattern!(r#"^['"]([A-Z.])['"]$"#).captures(source.word(at));
            found.is_some_and(|found| found[1].contains(letter))
                && !recursion.function.tokens().contains(&at)
        };
        (0..source.tokens.len()).filter(is_wanted).filter_map(move |letter| {
            let mut test = source.statement_at(letter)?;
            let cell = match (source.before(letter), source.word(letter + 1)) {
                ("case", _) => {
                    test = source.statements[test].parent?;
                    let head = &source.statements[test].head;
                    head.start + 2..head.end - 1
                }
                ("==", _) => {
                    (source.statements[test].head.start..letter).find(|&at| {
                        source.is(at, TokenKind::Name) && operand_end(source, at) == letter - 1
                    })?..letter - 1
                }
                (_, "==") if letter + 2 < source.tokens.len() => {
                    letter + 2..operand_end(source, letter + 2)
                }
                _ => return None,
            };
            let around = std::iter::successors(source.statements[test].parent, |&inner| {
                source.statements[inner].parent
            });
            let mut loops = around.filter(|&outer| source.statements[outer].role == Role::Loop);
            let (cols, rows) = (loops.next()?, loops.next()?);
            (source.statements[test].role == Role::Branch).then_some(Scan {
                cell,
                letter,
                test,
                rows,
                cols,
            })
        })
    }
}
