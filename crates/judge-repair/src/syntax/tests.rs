//! Each view, in all four languages.

use judge_runner::Language::{self, C, Cpp, Java, Python};

use super::*;

const WITH_BRACES: [Language; 3] = [C, Cpp, Java];

fn read(language: Language, text: &str) -> Source {
    Source::new(Grammar::of(language).unwrap(), text.into())
}

/// The same function in each language: `braces` is its body in three of them, and `python` in the fourth.
fn in_all(braces: &str, python: &str) -> Vec<Source> {
    let mut sources: Vec<_> =
        WITH_BRACES.map(|one| read(one, &format!("int f() {{\n{braces}\n}}"))).into();
    sources.push(read(Python, &format!("def f():\n    {}", python.replace('\n', "\n    "))));
    sources
}

/// The statements of the function that [`in_all`] makes.
fn body(source: &Source) -> Vec<Statement<'_>> {
    source.top_level()[0].children()
}

fn codes<'a>(spans: impl IntoIterator<Item = Span<'a>>) -> Vec<&'a str> {
    spans.into_iter().map(Span::code).collect()
}

fn after(source: &Source, splices: &[Splice]) -> String {
    spliced(&source.text, splices).unwrap()
}

#[test]
fn a_condition_has_the_operands_of_its_outermost_junction() {
    let braces =
        "if (a < 0 || (b && c) || f(d, e)) g(); else if (a && b) g(); else g(); while (a) g();";
    let python =
        "if a < 0 or (b and c) or f(d, e): g()\nelif a and b: g()\nelse: g()\nwhile a: g()";
    for source in in_all(braces, python) {
        let read = |statement: Statement| {
            statement.condition().map(|condition| (condition.junction, condition.operands.len()))
        };
        let all: Vec<_> = body(&source).into_iter().map(read).collect();
        assert_eq!(
            all,
            [Some((Junction::Or, 3)), Some((Junction::And, 2)), None, Some((Junction::And, 1))]
        );
        let operands = body(&source)[0].condition().unwrap().operands;
        assert_eq!([operands[0].code(), operands[2].code()], ["a < 0", "f(d, e)"]);
    }
    let spelt_out = read(Cpp, "if (a or b and c) d();");
    assert_eq!(codes(spelt_out.top_level()[0].condition().unwrap().operands), ["a", "b and c"]);
}

#[test]
fn a_condition_is_extended_with_the_parentheses_that_it_needs() {
    for source in in_all("if (a || b) g(); if (a && b) g();", "if a or b: g()\nif a and b: g()") {
        let Grammar { and, or, .. } = source.grammar;
        let [either, both] = [0, 1].map(|index| body(&source)[index].condition().unwrap());
        assert_eq!(either.preceded_by("t", Junction::And).text, format!("t {and} (a {or} b)"));
        assert_eq!(either.preceded_by("t", Junction::Or).text, format!("t {or} a {or} b"));
        assert_eq!(both.followed_by("t", Junction::And).text, format!("a {and} b {and} t"));
    }
}

#[test]
fn operands_are_reordered_around_their_comments() {
    let source = read(C, "if (g[x] && // wall\n    x < n) f();");
    let condition = source.top_level()[0].condition().unwrap();
    let splices = condition.reordered(|operand| !operand.mentions("["));
    assert_eq!(after(&source, &splices), "if (x < n && // wall\n    g[x]) f();");
    assert!(condition.reordered(|operand| operand.mentions("[")).is_empty());
}

#[test]
fn a_subscript_has_each_of_its_indexes() {
    for source in in_all("a = g[x + d[i]][p.y] + b;", "a = g[x + d[i]][p.y] + b") {
        let all: Vec<_> =
            source.span().subscripts().map(|one| (one.table.text(), codes(one.indexes))).collect();
        assert_eq!(all, [("g", vec!["x + d[i]", "p.y"]), ("d", vec!["i"])]);
        assert_eq!(codes(source.span().first_cell().unwrap()), ["x + d[i]", "p.y"]);
    }
    let made = read(Java, "g = new char[n][m + 1];");
    assert_eq!(codes(made.span().first_cell().unwrap()), ["n", "m + 1"]);
    assert_eq!(read(Python, "for a in [1, 2]: b = [[0]]").span().subscripts().count(), 0);
}

#[test]
fn an_assignment_has_its_target_and_its_value() {
    let braces = "g[x][y] = f(a, b); p.x += d[i]; if (a) n -= 1; k *= 2;";
    let python = "g[x][y] = f(a, b); p.x += d[i]\nif a: n -= 1\nk *= 2";
    for source in in_all(braces, python) {
        let read = |one: Assignment| {
            format!("{} {:?} {} {}", one.target, one.change, one.value, one.stands_alone())
        };
        assert_eq!(
            source.span().assignments().map(read).collect::<Vec<_>>(),
            [
                "g[x][y] Set f(a, b) true",
                "p.x Add d[i] true",
                "n Subtract 1 true",
                "k Other 2 true"
            ]
        );
    }
}

#[test]
fn an_increment_is_an_assignment_on_either_side_of_its_target() {
    for language in WITH_BRACES {
        let source = read(language, "f() { if (a) ++n; g[i]--; h(p.k++); int a = 1, b = 2; }");
        let read =
            |one: Assignment| (one.span().to_string(), one.target.to_string(), one.stands_alone());
        let all: Vec<_> = source.span().assignments().map(read).collect();
        let expected = [
            ("++n", "n", true),
            ("g[i]--", "g[i]", true),
            ("p.k++", "p.k", false),
            ("a = 1", "a", false),
            ("b = 2", "b", false),
        ];
        assert_eq!(
            all,
            expected.map(|(span, target, is_alone)| (span.into(), target.into(), is_alone))
        );
    }
}

#[test]
fn each_target_of_an_unpacking_has_its_value() {
    let source = read(Python, "a, b = i, j + 1\nn, m = map(int, words)");
    let value = |name| {
        source.tokens().find(|token| token.is(name))?.span().assigned_value().map(Span::code)
    };
    assert_eq!(
        ["a", "b", "m", "i"].map(value),
        [Some("i"), Some("j + 1"), Some("map(int, words)"), None]
    );
}

#[test]
fn a_call_has_its_arguments_and_its_receiver() {
    for source in
        in_all("go(x + 1, h(y, z)); a = seen[x].add();", "go(x + 1, h(y, z))\na = seen[x].add()")
    {
        let calls: Vec<_> = source.top_level()[0].body().calls().collect();
        assert_eq!(codes(calls[0].arguments.clone()), ["x + 1", "h(y, z)"]);
        assert!(calls[2].arguments.is_empty() && calls[2].receiver().unwrap().is("seen[x]"));
        let are_statements: Vec<_> =
            calls.iter().map(|call| call.as_statement().is_some()).collect();
        assert_eq!(are_statements, [true, false, false]);
        let (outer, place) = Call::taking(calls[1].span).unwrap();
        assert_eq!((outer.name.text(), place), ("go", 1));
    }
}

#[test]
fn a_comparison_has_both_its_sides() {
    let braces = "if (x + 1 < n && g[x] != 'X') return abs(a - b) <= t;";
    let python = "if x + 1 < n and g[x] != 'X': return abs(a - b) <= t";
    for source in in_all(braces, python) {
        let sides: Vec<_> =
            source.span().comparisons().map(|one| codes([one.left, one.right])).collect();
        assert_eq!(sides, [["x + 1", "n"], ["g[x]", "'X'"], ["abs(a - b)", "t"]]);
        let others: Vec<_> =
            source.span().comparisons().filter_map(Comparison::with_other_strictness).collect();
        assert!(others.iter().map(|splice| &splice.text).eq(["<=", "<"]));
    }
}

#[test]
fn a_comparison_binds_as_its_language_says() {
    let lefts = |source: Source| -> Vec<_> {
        source.span().comparisons().map(|one| one.left.to_string()).collect()
    };
    assert_eq!(lefts(read(C, "a = x & 1 == 0;")), ["1"]);
    assert_eq!(lefts(read(Python, "a = x & 1 == 0")), ["x & 1"]);
    assert_eq!(lefts(read(Python, "a = 0 <= x < n")), ["0", "x"]);
}

#[test]
fn a_statement_prints_only_if_it_calls_for_output() {
    let c = "void show() { int i; for (;;) putchar(1); } void solve() { n = 1; puts(a); }\nint main() { $ }";
    let java = "class A { void main() { $ } }";
    for (language, frame, code, prints) in [
        (C, c, "putchar('\\n');", true),
        (C, c, "if (a) { printf(b); }", true),
        (C, c, "show();", true),
        (C, c, "solve();", false),
        (C, c, "inputs[0] = f(\"print\");", false),
        (Cpp, c, "std::cout << a;", true),
        (Cpp, c, "scout = a << 1;", false),
        (Java, java, "System.out.println(a);", true),
        (Java, java, "footprint.add(a);", false),
        (Python, "def main():\n  $", "sys.stdout.write(a)", true),
        (Python, "def main():\n  $", "outputs.append(x)", false),
    ] {
        let source = read(language, &frame.replace('$', code));
        assert_eq!(
            source.function_named_any(&["main"]).unwrap().children()[0].prints(),
            prints,
            "{code}"
        );
    }
}

#[test]
fn a_variable_is_known_by_its_uses() {
    let braces = "int n = g(), idle = 0; int t[9][9]; t[n][n] = 5; if (t[0][0] == -1) idle = 1;";
    let python = "n = g()\nidle = 0\nt = h()\nt[n][n] = 5\nif t[0][0] == -1: idle = 1";
    for source in in_all(braces, python) {
        let variables = Variables::of(&source);
        let all: Vec<_> = variables.all().map(|one| (one.name, one.fit, one.is_idle)).collect();
        assert_eq!(
            all,
            [("n", Fit::Number, false), ("idle", Fit::Number, true), ("t", Fit::Array, false)]
        );
        assert_eq!(variables.all().last().unwrap().constants(), ["-1", "5"].into());
    }
}

#[test]
fn a_recursion_has_its_inner_and_its_outer_calls() {
    for (language, text, no) in [
        (C, "int go(int); int go(int x) { go(1); go(2); } int main() { go(0); }", "return 0"),
        (Cpp, "bool go(int x) { return go(1) || go(2); } int main() { go(0); }", "return false"),
        (Java, "class A { void go(int x) { go(1); go(2); } void main() { go(0); } }", "return"),
        (Python, "def go(x):\n  return go(1) or go(2)\ngo(0)", "return False"),
    ] {
        let source = read(language, text);
        let [search] = &source.recursions()[..] else { panic!("{text}") };
        assert_eq!((search.inner_calls.len(), search.outer_calls.len()), (2, 1));
        assert_eq!(search.failing_return(), no);
    }
}

#[test]
fn a_statement_is_inserted_as_its_neighbours_are_laid_out() {
    for (language, text, expected) in [
        (C, "for (;;) {\n\ta(); /* x\n y */\n}", "for (;;) {\n\ta(); /* x\n y */\n\tb();\n}"),
        (Cpp, "for (;;)\n  a();", "for (;;) {\n  a();\n  b();\n}"),
        (Java, "for (;;) a();", "for (;;) { a(); b(); }"),
        (Python, "while x:\n  a()  # x", "while x:\n  a()  # x\n  b()"),
        (Python, "while x: a()", "while x: a(); b()"),
    ] {
        let source = read(language, text);
        let end = source.top_level()[0].gaps().pop().unwrap();
        assert_eq!(after(&source, &end.insertion(&source.grammar.statement("b()"))), expected);
    }
}

#[test]
fn a_statement_that_moves_takes_its_comments_along() {
    for (language, text, expected) in [
        (C, "if (x) {\n  a();\n}\n/* 1 */ b(); // 2", "if (x) {\n  a();\n  /* 1 */ b(); // 2\n}"),
        (Cpp, "if (x) { a(); }\nb(); // 2", "if (x) { a(); b(); } // 2"),
        (Java, "if (x) a();\nb(); /* 2\n 3 */", "if (x) { a(); b(); } /* 2\n 3 */"),
        (Python, "if x:\n  a()\nb()  # 2", "if x:\n  a()\n  b()  # 2"),
        (Python, "if x: a()\nb()  # 2", "if x: a(); b()  # 2"),
    ] {
        let source = read(language, text);
        let [branch, last] = source.top_level()[..] else { panic!("{text}") };
        assert_eq!(after(&source, &last.moved_to(branch.gaps().pop().unwrap())), expected);
    }
}
