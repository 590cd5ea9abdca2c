use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of the command line")]
pub(super) struct Options {
    /// Inputs, read in turn; none or `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Draw the grid and give the reason in plain words
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    pub explain: bool,

    /// Print one JSON object per case
    #[arg(long, help_heading = "Output")]
    pub json: bool,

    /// Also write DIR/case-N.svg for each case
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub svg: Option<PathBuf>,

    /// With --svg: draw the question alone, for a slide or a worksheet
    #[arg(long, requires = "svg", help_heading = "Output")]
    pub blank: bool,

    /// Answer only case N, counted from 1 through all the input
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub case: Option<NonZeroU64>,

    /// Use up to N threads [default: as many as the input repays]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub jobs: Option<NonZeroUsize>,

    /// Solve nothing; check the statement's exact format and limits
    #[arg(long, conflicts_with_all = ["explain", "json", "svg", "case"], help_heading = "Input")]
    pub validate: bool,
}

impl Options {
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.explain && !self.json && self.svg.is_none()
    }

    pub fn most_jobs(&self) -> usize {
        self.jobs.map_or(usize::MAX, NonZeroUsize::get)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Path> + Send {
        let default = self.files.is_empty().then_some(Path::new("-"));
        self.files.iter().map(PathBuf::as_path).chain(default)
    }
}
