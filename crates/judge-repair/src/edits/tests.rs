//! The edits alone, with no compiler.

use proptest::prelude::*;

use super::*;
use crate::languages::grammar;
use crate::syntax::spliced;
use judge_runner::Language::{self, C, Cpp, Java, Python};

const PROGRAMS: [(Language, &str); 4] = [
    (C, include_str!("../../../../xtask/slips/tuning/tempter/grid.c")),
    (Cpp, include_str!("../../../../xtask/slips/tuning/robot-motion/walk.cpp")),
    (Java, include_str!("../../../../xtask/slips/tuning/tempter/Main.java")),
    (Python, include_str!("../../../../xtask/slips/tuning/robot-motion/robot.py")),
];

const TEMPLATES: &[&str] = &[
    "search if $1 * $2 - $count(X, walls) > $3",
    "search if ($place(S, start) + $place(D, door) + $3) % 2 == 0",
    "turn back if $depth > $3",
    "turn back if $found",
    "stay inside $1, $2",
    "repeat until $1 == 0",
];

fn edited(language: Language, text: &str, error_line: Option<u32>) -> Vec<String> {
    let (source, mut vocabulary) =
        (Source::new(grammar(language).unwrap(), text.into()), Vocabulary::default());
    vocabulary.learn("SDX.NEW", "YES\nNO\n1 step(s) to exit\n");
    source.ticks("tick");
    let findings = [Purpose::Size, Purpose::Shrinking].map(|purpose| crate::Clue {
        name: String::new(),
        line: None,
        is_cause: true,
        calls_for: Some(purpose),
    });
    let clues =
        Clues { error_line, findings: findings.into(), is_only_slow: true, ..Clues::default() };
    let edits =
        all(&source, &vocabulary, &clues, &Rules { templates: TEMPLATES, ..Rules::default() });
    edits.iter().filter_map(|edit| spliced(text, &edit.splices)).collect()
}

/// Some one edit must bring all the `cured` pieces into the `text`.
fn assert_cured(language: Language, text: &str, cured: &[&str]) {
    let has_cure = |new: &String| cured.iter().all(|part| new.contains(part));
    assert!(
        !has_cure(&text.into()) && edited(language, text, None).iter().any(has_cure),
        "{cured:?}"
    );
}

#[test]
fn each_kind_of_slip_has_an_edit_that_undoes_it() {
    for (program, right, slip) in [
        (0, "cnt == t", "cnt = t"),
        (0, "cnt + 1", "cnt++"),
        (0, "{0, -1}", "{0, 1}"),
        (0, "map[nx][ny] = '.'", "map[x][y] = '.'"),
        (0, "map[8][8]", "map[6][6]"),
        (0, "&n, &m", "n, &m"),
        (0, "\" %c\"", "\"%c\""),
        (0, "        escape = 0;\n", ""),
        (0, "        map[si][sj] = 'X';\n", ""),
        (0, "            continue;\n", ""),
        (0, "'X') wall++", "'X'); wall++"),
        (0, "sj = j; }", "}"),
        (0, "        if (nx < 1 || nx > n || ny < 1 || ny > m) continue;\n", ""),
        (1, "go(1, start, 0)", "go(start, 1, 0)"),
        (1, "'E'", "'e'"),
        (1, " step(s) to exit", " steps to exit"),
        (
            2,
            "                dfs(a",
            "                System.out.println(a);\n                dfs(a",
        ),
        (2, "[n][m]", "[n - 1][m - 1]"),
        (3, "        steps += 1", "    steps += 1"),
        (3, "{steps - first}", "{first - steps}"),
        (3, "        c += dc\n", ""),
        (3, "        seen[(r, c)] = steps\n", ""),
    ] {
        let (language, text) = PROGRAMS[program];
        assert!(text.contains(right), "{right}");
        assert!(
            edited(language, &text.replacen(right, slip, 1), None).contains(&text.into()),
            "{slip} for {right}"
        );
    }
}

#[test]
fn lost_punctuation_is_put_back() {
    for (program, right, slip, line) in [
        (0, "escape = 0;", "escape = 0", 47),
        (0, "dfs(si, sj, 0);", "dfs(si, sj, 0;", 48),
        (
            2,
            "                        endY = j;\n                    }",
            "                        endY = j;",
            58,
        ),
        (3, "if rows == 0:", "if rows == 0", 30),
        (3, "        r += dr", "       r += dr", 16),
    ] {
        let (language, text) = PROGRAMS[program];
        assert!(
            edited(language, &text.replacen(right, slip, 1), Some(line)).contains(&text.into()),
            "{slip}"
        );
    }
}

#[test]
fn each_larger_fault_has_a_cure() {
    let scan = "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) { if (g[i][j] == 'S') { a = i; b = j; } }";
    let maze = format!(
        "int go(int x, int y, int s) {{ if (g[x - 1][y] != 'X') go(x - 1, y, s + 1); }}\n\
         int main() {{\n  int c; cin >> n >> m >> t; c++;\n  {scan} r = go(a, b, 0);\n  return 0;\n}}"
    );
    let maze = format!("int n, m, t; char g[5000][5000];\n{maze}");
    let python = "def go(x, s):\n  v[x] = 1\n  if s: return 1\n  for d in D:\n    x += d\n    go(x, s + 1)\n  v[x] = 0\n\
        n, m, t = map(int, input().split())\nprint(go(0, 0))";
    let walk = "int s[9][9];\nint main() {\n  freopen(a);\n  freopen(b);\n  memset(s, 0, 9);\n\
        while (!s[y][x] && x >= 0 && x < m && y >= 0 && y < n) { if (g[y][x] == 1) x++; if (g[y][x] == 2) y++; }\n\
        if (s[y][x] > 0) f();\n}";
    for (language, text, cured) in [
        (Cpp, walk, &["main() {\n  memset"][..]),
        (Cpp, walk, &["y < n && !s[y][x])", "y < n && s[y][x] > 0) f"]),
        (Cpp, walk, &["x++; else if"]),
        (Cpp, walk, &["memset(s, -1", "(s[y][x] == -1 &&", "(s[y][x] != -1) f"]),
        (
            Python,
            "# one\nq = deque(sys.stdin)",
            &["one\nimport sys\nfrom collections import deque\nq"],
        ),
        (
            Cpp,
            &*maze,
            &[
                "int walls = 0;\n  for",
                "{ if (g[i][j] == 'X') walls++;\n",
                "r = n * m - walls > t && go(a",
            ],
        ),
        (Cpp, &maze, &["'D') door = i + j;", "(a + b + door + t) % 2 == 0 && go(a"]),
        (Cpp, &maze, &["{ if (s > t) return 0;\n"]),
        (Cpp, &maze, &["if (x - 1 >= 0 && g[x - 1][y] != 'X')"]),
        (Cpp, &maze, &["'X') return go(x - 1, y, s + 1);"]),
        (Cpp, &maze, &["s + 1); return 0; }"]),
        (Cpp, &maze, &["int c = 0;"]),
        (Cpp, &maze, &["g[110][110]"]),
        (Cpp, &maze, &["for (;;) {\n  cin", "if (n == 0) break;", "}\n  return 0;"]),
        (
            C,
            "f(int x, int y) { if (v[x][y]) a(); else if (x < 0 || x == n) b(); }",
            &["n) b(); else if (v"],
        ),
        (
            C,
            "f(int x, int y) { x += a[g[x][y]]; y += b[g[x][y]]; }",
            &["int next_x = x + a", "]; x = next_x;"],
        ),
        (
            C,
            "f(int x) { v[x-1] = 1; f(x-1); v[x+1] = 1; f(x+1); }",
            &["f(x-1); v[x-1] = 0;", "f(x+1); v[x+1] = 0;"],
        ),
        (
            Java,
            "class A { static final List<T> p = q(); void f() { while (a) { p.add(1); } } }",
            &["p.clear();"],
        ),
        (
            Cpp,
            &maze.replace("r = go", "int door; if (t) go"),
            &["if (t && (a + b + door_place + t) % 2 == 0) go"],
        ),
        (
            Cpp,
            &maze.replace("int n,", "int k, n,").replace("s + 1);", "0); k++; k--;"),
            &["if (k > t) return 0;"],
        ),
        (
            Python,
            "def f(x, y):\n  for d in D:\n    x += d; y += d\n    f(x, y)",
            &["; ny = y + d\n    f(nx, ny)"],
        ),
        (Python, "print(a, 'steps to'); print('x steps', b)", &["'step(s) to'", "'x step(s)'"]),
        (Python, python, &["nx = x + d\n    go(nx, s + 1)\n  v[x]"]),
        (Python, python, &["if go(x, s + 1): return True"]),
        (Python, python, &["s):\n  if s: return 1\n  v[x] = 1\n"]),
        (Python, python, &["while True:\n  n, m, t = ", "\n  if n == 0: break\n  print"]),
    ] {
        assert_cured(language, text, cured);
    }
}

#[test]
fn cures_see_through_macros_containers_and_classes() {
    for (language, text, cured) in [
        (
            Cpp,
            "#define rep(i, n) for (int i = 0; i < n; i++)\nbool f(int x) { rep(k, 4) { f(x + 1); } return false; }",
            &["{ if (f(x + 1)) return true; }"][..],
        ),
        (Cpp, "map<int, int> at;\nint main() { while (a) { at[1] = 2; } }", &["at.clear();"]),
        (C, "struct P { int s; } g[9];\nf() { while (a) { g[1].s = 2; } }", &["memset(g, 0"]),
        (C, "f(P p) { for (;;) { p.x += d; f(p); } }", &["P np = p;", "np.x += d; f(np);"]),
        (
            Python,
            "def f(x):\n  v.add(x)\n  if x: return\n  f(x)\n  v.remove(x)",
            &["return\n  v.add(x)\n  f(x)"],
        ),
        (C, "f(P p) { P q = p; for (;;) { q.x += d; f(q); } }", &["q.x = p.x + d;"]),
        (
            Java,
            "class A { void f() { if (g[r][c] && r >= 0 && c < g[0].length) a(); } }",
            &["c < g[0].length && g[r][c])"],
        ),
        (
            C,
            "f() { while (a) { switch (b) { case 1: x++; } c(); d(); e(); g(); h(); } }",
            &["h(); switch"],
        ),
        (
            Cpp,
            "void read(string row) { cin >> row; }\n\
             struct M { int limit; M(int k) : limit(k) {} void go(int s) { go(s + 1); } void run() { go(0); } };\n\
             int main() { int n, m, t; cin >> n >> m >> t; M maze(t); }",
            &["if (s > limit) return;"],
        ),
    ] {
        assert_cured(language, text, cured);
    }
}

#[test]
fn with_tests_alone_only_printed_text_changes() {
    let text = "int main() { scanf(\"%d\", &n); if (n < 1) n = 2; printf(\"is %d\", n); }";
    let (source, mut vocabulary) =
        (Source::new(grammar(C).unwrap(), text.into()), Vocabulary::default());
    vocabulary.learn("1", "Sum 2");
    let edits = all(
        &source,
        &vocabulary,
        &Clues::default(),
        &Rules { has_tests_alone: true, ..Rules::default() },
    );
    let texts: Vec<_> = edits.iter().filter_map(|edit| spliced(text, &edit.splices)).collect();
    assert!(texts.contains(&text.replace("is", "Sum")));
    assert!(texts.iter().all(|new| new.starts_with(&text[..text.find(" printf").unwrap()])));
}

#[test]
fn a_tick_goes_into_the_body_of_each_kind_of_loop() {
    let source = Source::new(
        grammar(C).unwrap(),
        "f() { do a(); while (b); for (;;) if (c) d(); else e(); p = (P){1}; }".into(),
    );
    let ticked =
        "f() { T; do { T; a(); } while (b); for (;;) { T; if (c) d(); else e(); } p = (P){1}; }";
    assert_eq!(spliced(&source.text, &source.ticks("T;")).unwrap(), ticked);
}

#[test]
fn pasted_characters_are_cleaned_only_in_code() {
    let pasted = "#include &lt;cstdio＞\nputs（“a，”）； // 剪枝，\u{a0}\nputs(\"，\u{a0}\");";
    let clean = "#include <cstdio>\nputs(\"a,\"); // 剪枝，\u{a0}\nputs(\"， \");";
    assert_eq!(cleaned(grammar(Cpp).unwrap(), pasted), clean);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Pieces of programs with marks put in anywhere, read in every language.
    #[test]
    fn no_text_makes_an_edit_panic_or_leave_it(
        pieces in prop::collection::vec((0..4_usize, 0..1400_usize, 0..60_usize, "[(){}\\[\\]\"'#;:,=\\\\\n剪（ f-]{0,3}"), 0..5),
        error_line in prop::option::of(0..9_u32),
    ) {
        let piece = |(program, start, length, marks): &(usize, _, _, String)| {
            PROGRAMS[*program].1.chars().skip(*start).take(*length).chain(marks.chars()).collect::<String>()
        };
        let text: String = pieces.iter().map(piece).collect();
        for (language, _) in PROGRAMS {
            let grammar = grammar(language).unwrap();
            // Any token can at least have a mark put after it, where the compiler complains.
            let (text, line) = (cleaned(grammar, &text), error_line.unwrap_or(0));
            let is_due = Source::new(grammar, text.clone()).tokens.iter().any(|token| token.line == line);
            let all = edited(language, &text, error_line);
            prop_assert!(!is_due || !all.is_empty());
            prop_assert!(all.iter().all(|new| new.len() <= 20 * text.len() + 200));
        }
    }
}
