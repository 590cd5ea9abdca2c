//! How each language spells what reading and editing need.

use judge_runner::{Language, pattern};
use regex::Regex;

pub struct Grammar {
    pub language: Language,
    /// Matches a comment, or else a literal as its first group.
    pub comment_or_literal: fn() -> &'static Regex,
    pub blocks: Blocks,
    /// Whether a variable is declared with a type, and not by its first assignment.
    pub has_declarations: bool,
    /// Separated by spaces.
    pub keywords: &'static str,
    /// What ends a statement.
    pub terminator: &'static str,
    pub true_word: &'static str,
    pub false_word: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    /// With the blank that it needs before its operand.
    pub not: &'static str,
    pub else_if: &'static str,
    /// What follows a variable to raise it by 1.
    pub increment: &'static str,
    pub abs: &'static str,
    /// A statement that never ends, and that no compiler sees through.
    pub endless_loop: &'static str,
    /// The functions and methods that print.
    pub output_calls: &'static [&'static str],
    /// The streams that print what `<<` gives them.
    pub output_streams: &'static [&'static str],
    /// Groups of words that are easily written for each other, separated by spaces.
    pub confusions: &'static [&'static str],
    pub idioms: &'static [Idiom],
}

/// How a block is marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    Braces,
    Indentation,
}

/// A statement that is often forgotten.
pub struct Idiom {
    /// With `$` for a variable, and no terminator.
    pub code: &'static str,
    /// The variables that `$` may stand for. `None` if the code has no `$`.
    pub fit: Option<Fit>,
    pub kind: IdiomKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IdiomKind {
    /// It empties a table or a container.
    Reset,
    /// It returns early.
    Exit,
    Other,
}

/// What a variable seems to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Number,
    Flag,
    Array,
    /// Something whose members or methods are used.
    Object,
}

impl Grammar {
    /// `None` for a language that cannot be mended.
    pub fn of(language: Language) -> Option<&'static Self> {
        [&C, &CPP, &JAVA, &PYTHON].into_iter().find(|grammar| grammar.language == language)
    }

    pub fn is_truth(&self, word: &str) -> bool {
        word == self.true_word || word == self.false_word
    }

    /// A statement that runs `action` if `test` holds.
    pub fn conditional(&self, test: &str, action: &str) -> String {
        match self.blocks {
            Blocks::Braces => format!("if ({test}) {action};"),
            Blocks::Indentation => format!("if {test}: {action}"),
        }
    }

    /// `code` with its terminator.
    pub fn statement(&self, code: &str) -> String {
        format!("{code}{}", self.terminator)
    }

    /// What stands before the `=` that gives a new whole number its first value.
    pub fn new_integer(&self, name: &str) -> String {
        if self.has_declarations { format!("int {name}") } else { name.into() }
    }
}

const fn idiom(fit: Fit, kind: IdiomKind, code: &'static str) -> Idiom {
    Idiom { code, fit: Some(fit), kind }
}

static CPP: Grammar = Grammar {
    language: Language::Cpp,
    // Every directive but `#define` is read as a comment.
    comment_or_literal: || {
        pattern!(
            r#"//[^\n]*|(?s:/\*.*?\*/)|(?m:^[ \t]*#[ \t]*[eipu][^\n]*)|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')"#
        )
    },
    blocks: Blocks::Braces,
    has_declarations: true,
    keywords: "auto bool break case char class const constexpr continue default define do double else enum \
        extern false float for if inline int long namespace new operator private public register return short \
        signed sizeof static struct switch template this true typedef typename union unsigned using void while",
    terminator: ";",
    true_word: "true",
    false_word: "false",
    and: "&&",
    or: "||",
    not: "!",
    else_if: "else if",
    increment: "++",
    abs: "abs",
    endless_loop: "for (int never = 0; never == 0;) {}",
    output_calls: &[
        "printf", "printf_s", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "fwrite",
        "write", "print", "println",
    ],
    output_streams: &["cout", "cerr", "clog"],
    confusions: &[
        "break continue return",
        "true false",
        "if while",
        "min max",
        "bool char int",
        "puts printf",
        "front back",
    ],
    idioms: &[
        Idiom { code: "getchar()", fit: None, kind: IdiomKind::Other },
        idiom(Fit::Number, IdiomKind::Other, "$++"),
        idiom(Fit::Number, IdiomKind::Other, "$--"),
        idiom(Fit::Number, IdiomKind::Other, "if ($ == 0) break"),
        idiom(Fit::Number, IdiomKind::Exit, "if ($ < 0) return"),
        idiom(Fit::Number, IdiomKind::Exit, "if ($ < 0) return 0"),
        idiom(Fit::Flag, IdiomKind::Exit, "if ($) return"),
        idiom(Fit::Array, IdiomKind::Reset, "memset($, 0, sizeof($))"),
        idiom(Fit::Array, IdiomKind::Reset, "memset($, -1, sizeof($))"),
        idiom(Fit::Object, IdiomKind::Reset, "$.clear()"),
        idiom(Fit::Object, IdiomKind::Other, "$.pop()"),
    ],
};

static C: Grammar = Grammar {
    language: Language::C,
    keywords: "bool break case char const continue default define do double else enum extern false float for if \
        inline int long register return short signed sizeof static struct switch true typedef union unsigned void while",
    output_streams: &[],
    ..CPP
};

static JAVA: Grammar = Grammar {
    language: Language::Java,
    comment_or_literal: || {
        pattern!(r#"//[^\n]*|(?s:/\*.*?\*/)|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')"#)
    },
    keywords: "boolean break byte case catch char class continue default do double else extends false final \
        finally float for if implements import int long new null package private public return short static \
        switch this throw throws true try var void while",
    abs: "Math.abs",
    output_calls: &["print", "println", "printf", "write", "newLine"],
    output_streams: &[],
    confusions: &[
        "break continue return",
        "true false",
        "if while",
        "min max",
        "print println",
        "next nextLine",
        "peek poll",
    ],
    idioms: &[
        idiom(Fit::Number, IdiomKind::Other, "$++"),
        idiom(Fit::Number, IdiomKind::Other, "$--"),
        idiom(Fit::Number, IdiomKind::Other, "if ($ == 0) break"),
        idiom(Fit::Number, IdiomKind::Exit, "if ($ < 0) return"),
        idiom(Fit::Number, IdiomKind::Exit, "if ($ < 0) return false"),
        idiom(Fit::Flag, IdiomKind::Exit, "if ($) return"),
        idiom(Fit::Array, IdiomKind::Reset, "for (int[] line : $) java.util.Arrays.fill(line, 0)"),
        idiom(Fit::Array, IdiomKind::Reset, "for (int[] line : $) java.util.Arrays.fill(line, -1)"),
        idiom(
            Fit::Array,
            IdiomKind::Reset,
            "for (boolean[] line : $) java.util.Arrays.fill(line, false)",
        ),
        idiom(Fit::Object, IdiomKind::Reset, "$.clear()"),
        idiom(Fit::Object, IdiomKind::Other, "$.flush()"),
        idiom(Fit::Object, IdiomKind::Other, "$.nextLine()"),
    ],
    ..CPP
};

static PYTHON: Grammar = Grammar {
    language: Language::Python,
    comment_or_literal: || {
        pattern!(
            r#"#[^\n]*|((?:\b[fbr]{1,2})?(?:(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'))"#
        )
    },
    blocks: Blocks::Indentation,
    has_declarations: false,
    keywords: "False None True and as break class continue def del elif else except finally for from global if \
        import in is lambda nonlocal not or pass raise return try while with yield",
    terminator: "",
    true_word: "True",
    false_word: "False",
    and: "and",
    or: "or",
    not: "not ",
    else_if: "elif",
    increment: " += 1",
    abs: "abs",
    endless_loop: "while True: pass",
    output_calls: &["print", "pprint", "write", "writelines"],
    output_streams: &[],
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
    idioms: &[
        idiom(Fit::Number, IdiomKind::Other, "$ += 1"),
        idiom(Fit::Number, IdiomKind::Other, "$ -= 1"),
        idiom(Fit::Number, IdiomKind::Other, "if $ == 0: break"),
        idiom(Fit::Number, IdiomKind::Other, "global $"),
        idiom(Fit::Number, IdiomKind::Exit, "if $ < 0: return False"),
        idiom(Fit::Flag, IdiomKind::Other, "global $"),
        idiom(Fit::Flag, IdiomKind::Exit, "if $: return"),
        idiom(Fit::Object, IdiomKind::Reset, "$.clear()"),
        idiom(Fit::Object, IdiomKind::Other, "$.pop()"),
    ],
};
