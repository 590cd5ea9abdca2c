//! Python. Nothing is built: a candidate that does not compile just fails its first job.

use crate::Result;

use super::Builder;
use crate::syntax::{Fit, Grammar, Source, spliced};
use judge_runner::files;
use judge_runner::languages::python::interpreter;
use judge_runner::pattern;
use judge_runner::{Launch, Scratch};

pub static GRAMMAR: Grammar = Grammar {
    comment_or_literal: || {
        pattern!(
            r#"#[^\n]*|((?:\b[fbr]{1,2})?(?:(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'))"#
        )
    },
    is_indented: true,
    keywords: "False None True and as break class continue def del elif else except finally for from global if \
        import in is lambda nonlocal not or pass raise return try while with yield",
    confusions: &[
        "break continue return pass",
        "True False",
        "if elif while",
        "and or",
        "/ //",
        "min max",
        "any all",
        "add remove",
        "is ==",
    ],
    terminator: "",
    truths: ["False", "True"],
    not: "not ",
    idioms: &[
        (Fit::Number, "$ += 1"),
        (Fit::Number, "$ -= 1"),
        (Fit::Number, "if $ == 0: break"),
        (Fit::Number, "global $"),
        (Fit::Number, "if $ < 0: return False"),
        (Fit::Flag, "global $"),
        (Fit::Flag, "if $: return"),
        (Fit::Object, "$.clear()"),
        (Fit::Object, "$.pop()"),
    ],
};

pub struct Python;

impl Builder for Python {
    fn build(
        &self,
        candidates: &[&Source],
        _: bool,
        folder: &Scratch,
    ) -> Result<Result<Launch, String>> {
        let driver = folder.path().join("driver.py");
        files::write(&driver, include_str!("../../drivers/driver.py"))?;
        for (index, source) in candidates.iter().enumerate() {
            let text = spliced(&source.text, &source.ticks("driver_tick()")).unwrap_or_default();
            files::write(&folder.path().join(format!("c{index}.py")), text)?;
        }
        Ok(Ok(Launch::of(&interpreter()?, &["-Wignore", &driver.to_string_lossy()])))
    }
}
