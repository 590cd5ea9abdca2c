//! Sentences as paragraphs, in scripts with and without spaces.

use textwrap::core::{Word, display_width};
use textwrap::{Options, WordSeparator, WordSplitter};

use crate::Language;

/// How to wrap prose in `width` columns, of which a Chinese character takes two.
pub fn wrapping<'a>(width: usize) -> Options<'a> {
    Options::new(width)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation)
}

/// Breaks at spaces, and beside wide characters where Unicode allows it. Unicode would also break
/// after `/` and `-`, and so tear a path or an option.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut start = 0;
    Box::new(unicode_linebreak::linebreaks(line).filter_map(move |(end, _)| {
        let (last, next) = (line[..end].chars().next_back()?, line[end..].chars().next());
        let may_break = last == ' ' || is_wide(last) || next.is_none_or(is_wide);
        may_break.then(|| Word::from(&line[std::mem::replace(&mut start, end)..end]))
    }))
}

/// Whole sentences, one after another. A Chinese full stop brings its own space.
pub fn joined(sentences: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut paragraph = String::new();
    for sentence in sentences {
        let sentence = sentence.as_ref();
        if !sentence.is_empty() && paragraph.chars().next_back().is_some_and(|last| !is_wide(last))
        {
            paragraph.push(' ');
        }
        paragraph += sentence;
    }
    paragraph
}

/// With the language's comma between them.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let comma = if Language::current() == Language::Chinese { "、" } else { ", " };
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(comma)
}

/// With spaces after it, up to `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(display_width(text)))
}

fn is_wide(character: char) -> bool {
    display_width(character.encode_utf8(&mut [0; 4])) > 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_wraps_by_columns_and_no_line_starts_with_a_stop() {
        let lines = textwrap::wrap("每走一步，颜色改变。", wrapping(8));
        assert_eq!(lines, ["每走一", "步，颜色", "改变。"]);
    }

    #[test]
    fn an_option_or_a_path_stays_whole() {
        let lines = textwrap::wrap("请加上 --no-sandbox or a/b.c", wrapping(17));
        assert_eq!(lines, ["请加上", "--no-sandbox or", "a/b.c"]);
    }

    #[test]
    fn only_english_sentences_need_a_space_between_them() {
        assert_eq!(joined(["Odd.", "", "So no."]), "Odd. So no.");
        assert_eq!(joined(["奇数。", "所以无解。"]), "奇数。所以无解。");
    }
}
