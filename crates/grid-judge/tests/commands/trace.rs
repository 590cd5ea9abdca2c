//! A program's own run, in `trace` and in the other commands.

use serde_json::{Value, json};

use crate::{Home, ids, solution, spoiled};

/// An accepted solution with a slip, an input that shows it, and the run that must be told.
struct Told {
    file: &'static str,
    slip: [&'static str; 2],
    input: &'static str,
    fault: &'static str,
    line: u32,
    /// Each cell as its row and its column, with no sign between them.
    route: &'static str,
}

const fn told(
    file: &'static str,
    slip: [&'static str; 2],
    input: &'static str,
    (fault, line, route): (&'static str, u32, &'static str),
) -> Told {
    Told { file, slip, input, fault, line, route }
}

#[rustfmt::skip]
const SEARCHES: &[Told] = &[
    told("search.cpp", ["    maze[row][col] = '.';\n", ""], "2 3 4 .S. ..D", ("gave-up", 18, "12 11")),
    told("search.cpp", ["return left == 0", "return left >= 0"], "2 3 3 SD. X..", ("wrong-time", 12, "11 12")),
    told("search.cpp", [" || maze[r][c] == 'X'", ""], "2 3 2 SXD .X.", ("illegal-step", 19, "11 12")),
    told("search.cpp", ["cells > t", "cells > t + 1"], "2 2 1 SD XX", ("not-searched", 36, "")),
    told("search.cpp", ["startRow = r; startCol = c", "startRow = c; startCol = r"], "3 3 1 .SD X.. ...", ("wrong-start", 38, "21")),
    told("search.cpp", ["way < 4", "way < 3"], "2 2 1 DS ..", ("gave-up", 16, "12")),
    told("search.cpp", ["int r = 0; r < n &&", "int r = 0; r < n - 1 &&"], "2 2 1 .. SD", ("misread", 29, "")),
    told("Main.java", ["row >= maze.length", "row > maze.length"], "2 2 1 .X DS", ("illegal-step", 11, "22 32")),
    told("Main.java", ["> left) return", ">= left) return"], "2 2 1 SD ..", ("gave-up", 13, "11")),
];

#[rustfmt::skip]
const WALKS: &[Told] = &[
    told("Main.java", ["case 'S': row++; break;", "case 'S': row++;"], "2 2 2 NS NE", ("wrong-move", 19, "12 22 21")),
    told("Main.java", ["entry - 1", "entry"], "1 2 1 EE", ("wrong-start", 34, "12")),
    told("Main.java", ["row >= grid.length", "row > grid.length"], "1 1 1 S", ("illegal-step", 8, "11 21")),
    told("Main.java", ["[col] - 1;", "[col];"], "1 2 1 EW", ("wrong-report", 13, "11 12 11")),
    told("walk.py", ["(0, -1), \"E\": (0, 1)", "(0, 1), \"E\": (0, -1)"], "1 2 1 EE", ("wrong-move", 17, "11 10")),
    told("walk.py", ["0 <= col < m", "0 < col < m"], "1 2 2 SW", ("gave-up", 14, "12 11")),
];

fn traced(problem: &str, file: &str, source: &str, input: &str) -> Value {
    let home = Home::with(&[(file, source.as_bytes()), ("in", input.as_bytes())]);
    home.json("trace --input in", &[problem, file]).1.remove(0)
}

fn route_of(own_run: &Value) -> String {
    let cells = own_run["route"].as_array().into_iter().flatten();
    cells.map(|cell| format!("{}{}", cell[0], cell[1])).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs g++, Java and Python"]
fn the_first_wrong_step_is_told_with_its_line_and_its_route() {
    let mut missed = Vec::new();
    for (problem, all) in [("tempter", SEARCHES), ("robot-motion", WALKS)] {
        for Told { file, slip: [right, wrong], input, fault, line, route } in all {
            let source = spoiled(&solution(problem, &format!("accepted/{file}")), right, wrong);
            let own_run = &traced(problem, file, &source, input)["own_run"];
            if (&own_run["fault"], &own_run["line"], route_of(own_run))
                != (&json!(fault), &json!(line), (*route).into())
            {
                missed.push(format!("{file}, `{wrong}`: {own_run}"));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
#[ignore = "needs g++, Java and Python"]
fn a_right_run_has_its_route_and_no_fault() {
    for (problem, file, input, route) in [
        ("tempter", "search.cpp", "2 2 3 SD ..", "11 21 22 12"),
        ("tempter", "Main.java", "2 2 3 SD ..", "11 21 22 12"),
        ("robot-motion", "walk.py", "2 2 1 SW EN", "11 21 22 12 11"),
    ] {
        let report = traced(problem, file, &solution(problem, &format!("accepted/{file}")), input);
        assert_eq!(
            (&report["own_run"]["fault"], route_of(&report["own_run"])),
            (&Value::Null, route.into())
        );
        assert_eq!(report["steps"][0]["cell"], json!([1, 1]));
    }
}

#[test]
#[ignore = "needs g++"]
fn nothing_is_said_where_the_recorded_build_does_something_else() {
    let wrong = spoiled(&solution("tempter", "accepted/search.cpp"), "cells > t", "cells > t + 1");
    let two_faced = spoiled(
        &wrong,
        "int t;",
        "int t;\n#ifndef __OPTIMIZE__\nputs(\"\");\nputs(\"NO\");\n#endif",
    );
    let report = traced("tempter", "a.cpp", &two_faced, "2 2 1 SD XX");
    assert_eq!((&report["verdict"], &report["own_run"]), (&json!("WA"), &Value::Null));
}

const READS_LINE_ENDS: &str = r#"#include <stdio.h>
int main(void) {
    int n, m, col;
    while (scanf("%d%d%d", &n, &m, &col) == 3 && n) {
        char grid[12][12];
        int seen[12][12] = {{0}}, row = 1, steps = 0;
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= m; j++) scanf("%c", &grid[i][j]);
        while (row >= 1 && row <= n && col >= 1 && col <= m && !seen[row][col]) {
            char arrow = grid[row][col];
            seen[row][col] = ++steps;
            row += (arrow == 'S') - (arrow == 'N');
            col += (arrow == 'E') - (arrow == 'W');
        }
        if (!seen[row][col]) printf("%d step(s) to exit\n", steps);
        else printf("%d step(s) before a loop of %d step(s)\n", seen[row][col] - 1, steps - seen[row][col] + 1);
    }
}
"#;

#[test]
#[ignore = "needs gcc and Landlock"]
fn a_misread_grid_is_shown_explained_and_mended_at_its_read() {
    let home = Home::with(&[("class/li.c", READS_LINE_ENDS.as_bytes())]);
    let (_, reports) = home.json("fix --seconds 240 robot-motion class/li.c", &[]);
    assert_eq!(
        (ids(&reports[0], "causes"), &reports[0]["own_run"]["line"]),
        (vec!["misread"], &json!(8))
    );
    let edit = &reports[0]["fix"]["edits"][0];
    assert!(edit["reason"] == "misread" && edit["after"].as_str().unwrap().contains("\" %c\""));

    let (_, chinese) = home.run("stress robot-motion class/li.c --lang zh", &[]);
    assert!(
        chinese.contains("换行") && chinese.contains(r"\n") && chinese.contains("   8 | "),
        "{chinese}"
    );

    home.write("class/wu.c", spoiled(READS_LINE_ENDS, "%c", " %c").as_bytes());
    let (_, graded) = home.json("grade robot-motion class --feedback pages", &[]);
    let faults: Vec<_> = graded.iter().map(|report| &report["own_run"]["fault"]).collect();
    assert_eq!(faults, [&json!("misread"), &Value::Null]);
    let page = home.read("pages/li.html");
    assert!(page.contains("Your program holds") && page.contains("&amp;grid[i][j]"), "{page}");
}

#[test]
#[ignore = "needs g++"]
fn a_cut_that_never_fires_is_named_at_its_line_and_mended_there() {
    let source = spoiled(
        &solution("tempter", "accepted/search.cpp"),
        "(startRow + startCol + doorRow + doorCol + t) % 2 == 0",
        "(startRow + startCol + doorRow + doorCol + t) % 2 <= 1",
    );
    let home = Home::with(&[("a.cpp", source.as_bytes())]);
    let (_, reports) = home.json("fix --seconds 240 tempter a.cpp", &[]);
    let cause = &reports[0]["causes"][0];
    assert!(
        cause["id"] == "no-parity-cut" && cause["text"].as_str().unwrap().contains("does not fire"),
        "{cause}"
    );
    let lines: Vec<_> =
        reports[0]["fix"]["edits"].as_array().unwrap().iter().map(|edit| &edit["line"]).collect();
    assert_eq!(lines, [&json!(37)]);
}

#[test]
#[ignore = "needs Python"]
fn each_step_that_goes_somewhere_gets_a_picture() {
    let source = solution("robot-motion", "accepted/walk.py");
    let home = Home::with(&[("a.py", source.as_bytes()), ("in", b"1 2 1 EE")]);
    let (code, said) = home.run("trace robot-motion a.py --input in --svg out", &[]);
    assert!(code == 0 && said.contains("3 pictures"), "{said}");
    assert!(home.read("out/step-002.svg").contains("Step 2, at line 17"));
}

#[test]
#[ignore = "needs Python"]
fn a_success_that_is_kept_in_a_local_variable_is_lost_and_not_refused() {
    let source = "\
def search(x, y, left):
    if maze[x][y] == 'D':
        if left == 0:
            found = True
        return
    for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if left and 0 <= a < n and 0 <= b < m and maze[a][b] in '.D':
            search(a, b, left - 1)
n, m, t = map(int, input().split())
maze = [input() for _ in range(n)]
found = False
search(*divmod(''.join(maze).index('S'), m), t)
print('YES' if found else 'NO')
";
    let own_run = &traced("tempter", "a.py", source, "2 2 1 SD ..")["own_run"];
    assert_eq!((&own_run["fault"], route_of(own_run)), (&json!("wrong-report"), "11 12".into()));
}
