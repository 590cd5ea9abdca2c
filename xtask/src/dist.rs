//! `cargo xtask dist`: an archive and a Python wheel for one platform, for people with no Rust.

use std::fmt::Write;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use crate::web;
use crate::workspace::{self, PROBLEMS, root};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMMANDS: [&str; 3] = ["tempter", "robot-motion", "grid-judge"];
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
/// The oldest that Rust supports, from 2012.
const GLIBC: &str = "2.17";
/// The name of that glibc in a wheel's tag before PEP 600. A pip older than 20.3 knows no other.
const OLD_MANYLINUX: &str = "manylinux2014";
const TOOLS_HINT: &str = "`pip install -r xtask/dist-tools.txt` adds the tools";

#[derive(clap::Args)]
pub struct Dist {
    /// [default: this machine's]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// [default: target/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Dist {
    pub fn run(self) -> Result<bool> {
        let triple = self.target.map_or_else(|| workspace::rustc_prints(&["host-tuple"]), Ok)?;
        let platform = Platform::of(triple)?;
        let out = path::absolute(self.out.unwrap_or_else(|| root().join("target/dist")))?;
        fs::create_dir_all(&out).with_context(|| format!("cannot make {}", out.display()))?;
        // A missing tool should not wait for minutes of compiling.
        run(python("wheel").arg("version")).context(TOOLS_HINT)?;

        let page = web::page()?;
        let commands = platform.build()?;
        for file in
            [archive(&platform, &commands, &page, &out)?, wheel(&platform, &commands, &out)?]
        {
            println!("wrote {} ({} kB)", file.display(), fs::metadata(&file)?.len() / 1000);
        }
        Ok(true)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum System {
    Linux,
    Mac,
    Windows,
}

struct Platform {
    triple: String,
    system: System,
    /// The platform tags of its wheel, sorted as in the wheel's name.
    tags: Vec<String>,
}

impl Platform {
    fn of(triple: String) -> Result<Self> {
        let (system, tags) = match triple.split('-').collect::<Vec<_>>()[..] {
            [processor @ ("x86_64" | "aarch64"), _, "linux", "gnu"] => {
                let names = [OLD_MANYLINUX, &format!("manylinux_{}", GLIBC.replace('.', "_"))];
                (System::Linux, names.map(|name| format!("{name}_{processor}")).into())
            }
            ["x86_64", "apple", "darwin"] => (System::Mac, vec!["macosx_10_12_x86_64".into()]),
            ["aarch64", "apple", "darwin"] => (System::Mac, vec!["macosx_11_0_arm64".into()]),
            ["x86_64", _, "windows", _] => (System::Windows, vec!["win_amd64".into()]),
            _ => bail!("{triple} is not one of the platforms in docs/releasing.md"),
        };
        Ok(Self { triple, system, tags })
    }

    /// Builds the commands, and returns their paths.
    fn build(&self) -> Result<[PathBuf; 3]> {
        let (triple, folder) = (&self.triple, root().join("target/dist-build"));
        let mut cargo = workspace::cargo();
        match self.system {
            System::Linux => cargo.args(["zigbuild", "--target", &format!("{triple}.{GLIBC}")]),
            System::Mac => cargo.args(["build", "--target", triple]),
            // Windows comes without the DLL of Visual C++'s runtime.
            System::Windows => cargo
                .args(["build", "--target", triple])
                .env("RUSTFLAGS", "-C target-feature=+crt-static"),
        };
        cargo.args(["--locked", "--profile", "dist", "--target-dir"]).arg(&folder);
        cargo.args(COMMANDS.map(|name| format!("--package={name}")));
        ensure!(cargo.status()?.success(), "the commands do not build; {TOOLS_HINT}");
        let ending = if self.system == System::Windows { ".exe" } else { "" };
        Ok(COMMANDS.map(|name| folder.join(triple).join("dist").join(format!("{name}{ending}"))))
    }
}

/// The manual and all that it links to keep their places, so its links work in the archive.
fn archive(platform: &Platform, commands: &[PathBuf], page: &str, out: &Path) -> Result<PathBuf> {
    let (stage, name) = (
        workspace::fresh_folder("dist-stage")?,
        format!("grid-walk-{VERSION}-{}", platform.triple),
    );
    let top = stage.join(&name);
    workspace::write(&top.join("grid-walk.html"), page)?;
    copy_into(&top, commands)?;
    let of_each_problem = PROBLEMS.iter().flat_map(|problem| {
        ["solutions/accepted", "judge/sample.in", "judge/sample.out"]
            .map(|part| format!("fixtures/{problem}/{part}"))
            .into_iter()
            .chain([format!("crates/{problem}/src/plain.rs")])
    });
    let general =
        ["README.md", "README.zh-CN.md", "CHANGELOG.md", "docs"].into_iter().chain(LICENCES);
    for part in general.map(String::from).chain(of_each_problem) {
        for entry in WalkDir::new(root().join(part)) {
            let source = entry?.into_path();
            if source.is_file() {
                workspace::write(&top.join(source.strip_prefix(root())?), fs::read(&source)?)?;
            }
        }
    }

    let (packer, ending) =
        if platform.system == System::Windows { ("zipfile", "zip") } else { ("tarfile", "tar.gz") };
    let file = out.join(format!("{name}.{ending}"));
    run(python(packer).arg("--create").arg(&file).arg(&name).current_dir(&stage))?;
    Ok(file)
}

/// An installer puts what is in a wheel's `scripts` on `PATH`, so no Python code is needed.
fn wheel(platform: &Platform, commands: &[PathBuf], out: &Path) -> Result<PathBuf> {
    let (stage, name) = (workspace::fresh_folder("dist-stage")?, format!("grid_walk-{VERSION}"));
    let info = stage.join(format!("{name}.dist-info"));
    copy_into(&stage.join(format!("{name}.data/scripts")), commands)?;
    copy_into(&info.join("licenses"), &LICENCES.map(|licence| root().join(licence)))?;
    let link = match env!("CARGO_PKG_REPOSITORY") {
        "" => String::new(),
        address => format!("Project-URL: Repository, {address}\n"),
    };
    let metadata = include_str!("dist-metadata.txt").replace("{version}", VERSION);
    workspace::write(&info.join("METADATA"), metadata.replace("{link}\n", &link))?;
    let mut layout = String::from("Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\n");
    for tag in &platform.tags {
        writeln!(layout, "Tag: py3-none-{tag}")?;
    }
    workspace::write(&info.join("WHEEL"), layout)?;

    run(python("wheel").arg("pack").arg(&stage).arg("--dest-dir").arg(out))?;
    Ok(out.join(format!("{name}-py3-none-{}.whl", platform.tags.join("."))))
}

/// Keeps the permission to execute.
fn copy_into(folder: &Path, files: &[PathBuf]) -> Result<()> {
    fs::create_dir_all(folder)?;
    for file in files {
        fs::copy(file, folder.join(file.file_name().unwrap_or_default()))
            .with_context(|| format!("cannot copy {}", file.display()))?;
    }
    Ok(())
}

fn python(module: &str) -> Command {
    let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
    python.args(["-m", module]);
    python
}

fn run(python: &mut Command) -> Result<()> {
    let output = python.output().context("cannot run Python")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}
