//! The statement as a web page for DOMjudge, and as Markdown for Hydro.

use html_escape::encode_text as escape;

use crate::pattern;

/// What a contestant is told.
pub struct ProblemStatement<'a> {
    /// The statement in LaTeX. It may use only the few commands that this module converts.
    pub tex: &'a str,
    /// A sentence or two on the limits of time and memory.
    pub limits: &'a str,
    /// An input and its output.
    pub sample: &'a [String; 2],
}

impl ProblemStatement<'_> {
    /// The statement as a whole HTML page.
    pub fn html(&self, title: &str) -> String {
        let body: String = self.paragraphs().map(block).collect();
        let limits = self.limits;
        let [input, output] = self.sample.each_ref().map(escape);
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
             <h1>{title}</h1>\n<p>{limits}</p>\n{body}\
             <h2>Sample Input</h2>\n<pre>{input}</pre>\n<h2>Sample Output</h2>\n<pre>{output}</pre>\n</html>\n"
        )
    }

    /// The statement as Markdown for Hydro. Hydro shows the title and the limits itself, typesets
    /// formulas, and takes code blocks marked `input1` and `output1` for a sample.
    pub fn markdown(&self) -> String {
        let lines: Vec<_> =
            self.paragraphs().map(|paragraph| paragraph.trim().replace('\n', " ")).collect();
        let body = lines.join("\n\n");
        let body = pattern!(r"\\section\*\{(.*?)\}").replace_all(&body, "## $1");
        let body = pattern!(r"\\texttt\{(.*?)\}").replace_all(&body, "`$1`");
        let [input, output] = self.sample;
        format!("{body}\n\n```input1\n{input}```\n\n```output1\n{output}```\n")
    }

    fn paragraphs(&self) -> impl Iterator<Item = &str> {
        self.tex.split("\n\n").filter(|paragraph| !paragraph.starts_with("\\problemname"))
    }
}

fn block(paragraph: &str) -> String {
    let text = escape(paragraph.trim());
    if let Some(heading) = text.strip_prefix("\\section*{") {
        return format!("<h2>{}</h2>\n", heading.trim_end_matches('}'));
    }
    let text = text.replace("\\texttt{", "<code>").replace('}', "</code>").replace("\\le", "≤");
    // Every other piece between dollar signs is a formula.
    let tags = [("", ""), ("<i>", "</i>")].into_iter().cycle();
    let pieces = text.split('$').zip(tags).flat_map(|(piece, (open, close))| [open, piece, close]);
    format!("<p>{}</p>\n", pieces.collect::<String>())
}
