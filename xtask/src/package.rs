//! `cargo xtask package`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::problems::{self, Problem};
use crate::{Checks, say, verify, workspace};

/// Lists what was written, with checksums, so that nothing else is ever replaced.
const RECEIPT: &str = "written-by-xtask.txt";

#[derive(clap::Args)]
pub struct Package {
    #[arg(value_parser = problems::parser())]
    problem: &'static Problem,
    /// The package goes in a folder below this one, named as the problem without hyphens
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The version of the ICPC problem package format
    #[arg(long, default_value = "2025-09")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(name = "2025-09")]
    Current,
    Legacy,
}

impl Package {
    pub fn run(self) -> Result<Checks> {
        let folder = self.out.join(self.problem.name.replace('-', ""));
        let files = self.files()?;
        clear(&folder)?;
        let receipt: String = files.iter().map(|(path, bytes)| receipt_line(path, bytes)).collect();
        workspace::write(&folder.join(RECEIPT), receipt)?;
        for (path, bytes) in files {
            workspace::write(&folder.join(path), bytes)?;
        }
        say!("wrote {}", folder.display());
        Ok(Checks::Passed)
    }

    fn files(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let Problem { title, uuid, .. } = self.problem;
        let fixtures = self.problem.fixtures();
        let own = |name| fixtures.join("package").join(name);
        let mut copies = vec![("input_validators/validate.py".into(), own("input_validator.py"))];
        let settings = match self.format {
            Format::Current => {
                copies.push(("statement/problem.en.tex".into(), own("statement.tex")));
                copies.push(("answer_validators/validate.py".into(), own("answer_validator.py")));
                "problem_format_version: 2025-09\nlimits:\n  time_limit: 1.0\n"
            }
            Format::Legacy => {
                copies.push(("problem_statement/problem.en.tex".into(), own("statement.tex")));
                "validator_flags: case_sensitive\n"
            }
        };
        for input in verify::inputs_under(&fixtures.join("judge"))? {
            let name = Path::new(input.file_name().unwrap_or_default());
            let group = if name == Path::new("sample.in") { "data/sample" } else { "data/secret" };
            let path = Path::new(group).join(name);
            copies.push((path.with_extension("ans"), input.with_extension("out")));
            copies.push((path, input));
        }
        let solutions = fixtures.join("solutions");
        for solution in workspace::files_under(&solutions)? {
            copies.push((
                Path::new("submissions").join(solution.strip_prefix(&solutions)?),
                solution,
            ));
        }

        let yaml = format!(
            "name: {title}\nuuid: {uuid}\nlicense: permission\nrights_owner: The grid-walk contributors\n{settings}"
        );
        let copies = copies.into_iter().map(|(path, source)| Ok((path, workspace::read(&source)?)));
        copies.chain([Ok(("problem.yaml".into(), yaml.into()))]).collect()
    }
}

/// Removes `folder` if it holds only what an earlier run wrote, unchanged.
fn clear(folder: &Path) -> Result<()> {
    if folder.symlink_metadata().is_err() {
        return Ok(());
    }
    let refusal = format!("{} is left as it is; move it or choose another --out", folder.display());
    let receipt = fs::read_to_string(folder.join(RECEIPT)).unwrap_or_default();
    ensure!(
        !receipt.is_empty() && !folder.is_symlink(),
        "this command did not write it, so {refusal}"
    );
    for file in workspace::files_under(folder)? {
        let path = file.strip_prefix(folder)?;
        let ours = path == Path::new(RECEIPT)
            || receipt.contains(&receipt_line(path, &workspace::read(&file)?));
        ensure!(ours, "{} was added or changed, so {refusal}", path.display());
    }
    Ok(fs::remove_dir_all(folder)?)
}

/// The checksum is FNV-1a, which unlike the standard hasher stays the same between releases.
fn receipt_line(path: &Path, bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x} {}\n", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix), path.display())
}
