//! One crate's messages.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::Language;

/// Messages in every language. Nothing is parsed until one is needed.
pub struct Catalogue {
    english: Translation,
    chinese: Translation,
}

struct Translation {
    source: &'static str,
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

impl Catalogue {
    /// Takes the text of two Fluent files.
    pub const fn new(english: &'static str, chinese: &'static str) -> Self {
        Self {
            english: Translation { source: english, bundle: OnceLock::new() },
            chinese: Translation { source: chinese, bundle: OnceLock::new() },
        }
    }

    /// The message `id` in the current language, or `id` itself if there is none.
    pub fn message(&self, id: &str, arguments: &[(&str, &dyn Display)]) -> String {
        self.find(Language::current(), id, arguments).unwrap_or_else(|| id.into())
    }

    /// The same for a message that is one piece of text.
    pub fn phrase(&'static self, id: &'static str) -> &'static str {
        let bundle = self.bundle(Language::current());
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        match pattern.map(|pattern| bundle.format_pattern(pattern, None, &mut Vec::new())) {
            Some(Cow::Borrowed(text)) => text,
            _ => id,
        }
    }

    /// The message `id` in `language`.
    pub fn find(
        &self,
        language: Language,
        id: &str,
        arguments: &[(&str, &dyn Display)],
    ) -> Option<String> {
        let bundle = self.bundle(language);
        let pattern = bundle.get_message(id)?.value()?;
        let arguments: FluentArgs =
            arguments.iter().map(|&(name, shown)| (name, value(shown.to_string()))).collect();
        Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
    }

    /// A test parses every catalogue, so errors need no handling here.
    fn bundle(&self, language: Language) -> &FluentBundle<FluentResource> {
        let Translation { source, bundle } = match language {
            Language::English => &self.english,
            Language::Chinese => &self.chinese,
        };
        bundle.get_or_init(|| {
            let mut bundle =
                FluentBundle::new_concurrent(language.tag().parse().into_iter().collect());
            // Terminals show Unicode's isolation marks as junk.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(source.replace("\r\n", "\n"));
            bundle.add_resource_overriding(resource.unwrap_or_else(|(sound_part, _)| sound_part));
            bundle
        })
    }
}

/// A small count becomes a number, which can select a plural. Fluent's numbers are floats, so all
/// else stays text, digit for digit.
fn value(text: String) -> FluentValue<'static> {
    match text.parse::<u32>() {
        Ok(count) if count.to_string() == text => count.into(),
        _ => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_selects_its_plural_and_any_argument_is_shown_as_it_is() {
        let catalogue = Catalogue::new(
            "steps = { $count ->\n [one] one step\n *[other] { $count } steps\n}",
            "steps = { $count } 步",
        );
        let steps = |language, count: &str| catalogue.find(language, "steps", &[("count", &count)]);
        assert_eq!(steps(Language::English, "1").unwrap(), "one step");
        assert_eq!(steps(Language::Chinese, "1").unwrap(), "1 步");
        for count in ["0", "01", "+1", "4294967295", "18446744073709551615", "{ $count }"] {
            assert_eq!(steps(Language::English, count).unwrap(), format!("{count} steps"));
        }
    }
}
