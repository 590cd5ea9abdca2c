//! What the page asks of the solvers. Requests and replies are JSON, and a case is judge input.

mod cases;
mod picture;
mod questions;

use std::collections::BTreeMap;
use std::fmt::Display;

use anyhow::Result;
use grid_messages::Language;
use serde::Deserialize;

use cases::Problem;
use questions::Question;

grid_messages::catalogue!();

#[derive(Deserialize)]
struct Request {
    /// The language of the reply, such as `zh-CN`.
    #[serde(default)]
    language: String,
    problem: Problem,
    /// As a case has it.
    #[serde(default)]
    thin: String,
    #[serde(flatten)]
    question: Question,
}

/// Answers `request` about the case or cases in `input`.
///
/// # Errors
/// A message for the user.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn reply(request: &str, input: &[u8]) -> Result<String, String> {
    let answer = || -> Result<String> {
        let Request { language, problem, thin, question } = serde_json::from_str(request)?;
        Language::of_locale(&language).make_current();
        Ok(question.answer(problem, input, &thin)?.to_string())
    };
    answer().map_err(|error| format!("{error:#}"))
}

/// The page's message `id`. Its `arguments` are a JSON object of strings.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn message(language: &str, id: &str, arguments: &str) -> Option<String> {
    let arguments: BTreeMap<String, String> = serde_json::from_str(arguments).ok()?;
    let arguments: Vec<_> =
        arguments.iter().map(|(name, value)| (name.as_str(), value as &dyn Display)).collect();
    CATALOGUE.find(Language::of_locale(language), id, &arguments)
}

#[cfg(test)]
mod tests {
    use super::reply;

    #[test]
    fn cases_before_a_fault_are_kept_and_a_large_grid_is_refused() {
        let read = |text: &str| {
            reply(r#"{"problem":"tempter","ask":"read","any":true}"#, text.as_bytes()).unwrap()
        };
        let told = read("1 2 18446744073709551615 sd\n1 2 1\nS#");
        assert!(
            told.contains(r#"{"number":"18446744073709551615","rows":["SD"]}"#)
                && told.contains("3:2: case 2"),
            "{told}"
        );
        assert!(read(&format!("1 999 1 SD{}", ".".repeat(997))).contains("1×999"));
        assert!(reply(r#"{"problem":"tempter","ask":"answer"}"#, b"").is_err());
    }
}
