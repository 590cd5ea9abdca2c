//! Which submissions of a package set its time limit, by `submissions/submissions.yaml`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use regex::Regex;
use serde::Deserialize;
use serde_norway::Value;

/// The folders whose submissions may not time out, unless the package says otherwise.
const QUICK_FOLDERS: [&str; 3] = ["accepted", "wrong_answer", "run_time_error"];

/// What a package requires of its submissions.
pub struct Requirements(Vec<Rule>);

struct Rule {
    /// The rule's key in the file, which is a glob of submissions.
    glob: String,
    submissions: Regex,
    /// The tests that the rule applies to, or `None` for all.
    tests: Option<Regex>,
    permitted: Option<Vec<String>>,
    use_for_time_limit: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RuleYaml {
    permitted: Option<Vec<String>>,
    use_for_time_limit: Value,
    /// All other keys. Those whose values are maps, but for `authors`, are globs of tests with a
    /// rule of their own.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

impl Requirements {
    pub fn parse(yaml: &str) -> Result<Self> {
        let all: Option<BTreeMap<String, Option<RuleYaml>>> = serde_norway::from_str(yaml)?;
        let mut rules = Vec::new();
        for (glob, outer) in all.unwrap_or_default() {
            let outer = outer.unwrap_or_default();
            for (tests, inner) in &outer.others {
                if inner.is_mapping() && tests != "authors" {
                    let mut inner: RuleYaml = serde_norway::from_value(inner.clone())?;
                    if inner.use_for_time_limit.is_null() {
                        inner.use_for_time_limit = outer.use_for_time_limit.clone();
                    }
                    rules.push(Rule::new(&glob, Some(tests), inner)?);
                }
            }
            rules.push(Rule::new(&glob, None, outer)?);
        }
        Ok(Self(rules))
    }

    /// Whether the time limit must be long enough for a `submission` on a `test`. The two are named
    /// by their paths below `submissions` and `data`.
    pub fn bounds_limit(&self, submission: &str, test: &str) -> bool {
        let applies = |rule: &&Rule| {
            rule.submissions.is_match(submission)
                && rule.tests.as_ref().is_none_or(|tests| tests.is_match(test))
        };
        let rules: Vec<_> = self.0.iter().filter(applies).collect();
        let folder = submission.split('/').next().unwrap_or_default();
        let replaces_default = |rule: &&Rule| {
            rule.use_for_time_limit == false
                || rule.glob == folder && rule.tests.is_none() && rule.permitted.is_some()
        };
        rules.iter().any(|rule| rule.bounds_limit())
            || QUICK_FOLDERS.contains(&folder) && !rules.iter().any(replaces_default)
    }
}

impl Rule {
    fn new(glob: &str, tests: Option<&String>, yaml: RuleYaml) -> Result<Self> {
        Ok(Self {
            glob: glob.into(),
            submissions: matcher(glob)?,
            tests: tests.map(|glob| matcher(glob)).transpose()?,
            permitted: yaml.permitted,
            use_for_time_limit: yaml.use_for_time_limit,
        })
    }

    fn bounds_limit(&self) -> bool {
        let forbids_timeout =
            self.permitted.as_ref().is_some_and(|all| !all.contains(&"TLE".into()));
        self.use_for_time_limit == "lower" || forbids_timeout && self.use_for_time_limit != false
    }
}

/// Compiles a `glob`, which may use `*` and `{a,b}`. A glob that matches a folder also matches all
/// that is below the folder.
fn matcher(glob: &str) -> Result<Regex> {
    let mut pattern = regex::escape(glob);
    for (sign, meaning) in [(r"\*", "[^/]*"), (r"\{", "(?:"), (",", "|"), (r"\}", ")")] {
        pattern = pattern.replace(sign, meaning);
    }
    Regex::new(&format!("^(?:{pattern})(/|$)")).ok().context("a glob's braces do not match")
}

#[test]
fn a_submission_sets_the_limit_where_it_may_not_time_out() {
    let requirements = Requirements::parse(
        "accepted/{slow,slower}.*: {use_for_time_limit: false, authors: {name: A}}\n\
         run_time_error: {permitted: [AC, RTE, TLE]}\n\
         rejected/a.py: {use_for_time_limit: lower}\n\
         time_limit_exceeded/*: {secret/*-easy: {permitted: [AC]}}",
    )
    .unwrap();
    for (submission, test, bounds) in [
        ("accepted/quick.py", "secret/1", true),
        ("accepted/slower.py", "secret/1", false),
        ("wrong_answer/a/main.c", "sample/1", true),
        ("run_time_error/a.py", "secret/1", false),
        ("rejected/a.py", "secret/1", true),
        ("rejected/b.py", "secret/1", false),
        ("time_limit_exceeded/a.py", "secret/1-easy", true),
        ("time_limit_exceeded/a.py", "secret/2-hard", false),
    ] {
        assert_eq!(requirements.bounds_limit(submission, test), bounds, "{submission} {test}");
    }
}
