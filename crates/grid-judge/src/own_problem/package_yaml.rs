//! The settings files of an ICPC package.

use std::collections::BTreeMap;

use judge_runner::pattern;
use serde::Deserialize;
use serde_norway::Value;

/// `problem.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ProblemYaml {
    pub problem_format_version: Words,
    pub r#type: Words,
    pub validation: Words,
    pub validator_flags: Words,
    pub languages: Words,
    /// The problem's name, or a map with a name for each language.
    pub name: Value,
    pub limits: Option<LimitsYaml>,
    constants: Option<BTreeMap<String, Value>>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct LimitsYaml {
    pub memory: Option<f64>,
    pub output: Option<f64>,
    pub time_limit: Words,
    pub time_multiplier: Option<f64>,
    pub time_multipliers: Option<BTreeMap<String, f64>>,
    pub time_resolution: Option<f64>,
}

/// The settings of a test, or of a group of tests.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TestYaml {
    pub args: Words,
    pub grading: Words,
    pub grader_flags: Words,
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<ValidatorArgs>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "words, or a `name` and `flags`")]
pub enum ValidatorArgs {
    Plain(Words),
    Named {
        name: Option<String>,
        #[serde(default)]
        flags: Words,
    },
}

/// A list's items, or the words of a string.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Words(pub Vec<String>);

impl TryFrom<Value> for Words {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let words = match &value {
            Value::Null => Some(Vec::new()),
            Value::Sequence(items) => items.iter().map(scalar).collect(),
            _ => scalar(&value).map(|text| text.split_whitespace().map(Into::into).collect()),
        };
        words.map(Self).ok_or("expected words, or a list of them")
    }
}

impl ProblemYaml {
    /// `text` with a constant's value for each `{{name}}` or `{{name.variant}}`.
    pub fn with_constants(&self, text: &str) -> String {
        let value = |found: &regex::Captures| {
            let constant = self.constants.as_ref()?.get(&found[1])?;
            match found.get(2).map_or("value", |variant| variant.as_str()) {
                "value" if !constant.is_mapping() => scalar(constant),
                variant => scalar(constant.get(variant)?),
            }
        };
        let uses = pattern!(r"\{\{(\w+)(?:\.(\w+))?\}\}");
        uses.replace_all(text, |found: &regex::Captures| {
            value(found).unwrap_or_else(|| found[0].into())
        })
        .into()
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

#[test]
fn a_constant_may_have_variants() {
    let yaml: ProblemYaml =
        serde_norway::from_str("constants: {a: 1, b: {value: 2.5, tex: two}}").unwrap();
    assert_eq!(
        yaml.with_constants("{{a}} {{a.value}} {{b}} {{b.tex}} {{a.tex}} {{c}}"),
        "1 1 2.5 two {{a.tex}} {{c}}"
    );
}
