//! The one way in which whole programs are timed. Several run in turns, so that all meet the same noise.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// The exit code of a solver that has left a case undecided.
const UNDECIDED: i32 = 3;

/// A command line, and how it is run.
#[derive(Clone)]
pub struct Program {
    pub name: String,
    words: Vec<OsString>,
    input: Input,
    folder: PathBuf,
    /// Its last word of output is its own seconds, which leave out Python's start.
    times_itself: bool,
}

#[derive(Clone)]
enum Input {
    Nothing,
    File(PathBuf),
    Pipe(PathBuf),
}

/// What a program printed, and its seconds.
pub struct Run {
    pub answer: String,
    pub seconds: f64,
}

impl Program {
    pub fn new(name: &str, path: impl AsRef<OsStr>, arguments: &[&str]) -> Self {
        let mut words = vec![path.as_ref().into()];
        words.extend(arguments.iter().map(Into::into));
        Self {
            name: name.into(),
            words,
            input: Input::Nothing,
            folder: ".".into(),
            times_itself: false,
        }
    }

    /// A peer's `script`, or a note and `None` if Python lacks its `module`.
    pub fn python(name: &str, module: &str, script: &str, arguments: &[&str]) -> Option<Self> {
        let probe = Command::new("python3").args(["-c", &format!("import {module}")]).output();
        if !probe.is_ok_and(|probe| probe.status.success()) {
            println!("{name} is left out: `pip install {module}` adds it");
            return None;
        }
        let python = Self::new(name, "python3", &[&["-c", script], arguments].concat());
        Some(Self { times_itself: true, ..python })
    }

    /// The same, with `file` as its standard input.
    pub fn reading(&self, file: &Path) -> Self {
        Self { input: Input::File(file.into()), ..self.clone() }
    }

    /// The same, with `file` sent through a pipe.
    pub fn piped(&self, file: &Path) -> Self {
        Self { input: Input::Pipe(file.into()), ..self.clone() }
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Runs it once, and keeps its output.
    pub fn run(&self) -> Result<Run> {
        self.run_to(Stdio::piped())
    }

    fn run_to(&self, output: Stdio) -> Result<Run> {
        let (input, to_send) = match &self.input {
            Input::Nothing => (Stdio::null(), Vec::new()),
            Input::File(path) => (File::open(path)?.into(), Vec::new()),
            Input::Pipe(path) => (Stdio::piped(), fs::read(path)?),
        };
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&self.folder);
        command.stdin(input).stdout(output).stderr(Stdio::piped());

        let began = Instant::now();
        let mut child = command.spawn().with_context(|| format!("cannot start {}", self.name))?;
        let output = std::thread::scope(|scope| {
            if let Some(mut pipe) = child.stdin.take() {
                let to_send = &to_send;
                scope.spawn(move || pipe.write_all(to_send));
            }
            child.wait_with_output()
        })?;
        let seconds = began.elapsed().as_secs_f64();

        let [text, errors] =
            [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        ensure!(
            matches!(output.status.code(), Some(0 | UNDECIDED)),
            "{} has failed: {errors}",
            self.name
        );
        let text = text.trim_end();
        if !self.times_itself {
            return Ok(Run { answer: text.into(), seconds });
        }
        let (answer, seconds) =
            text.rsplit_once(char::is_whitespace).context("no time was printed")?;
        Ok(Run { answer: answer.trim_end().into(), seconds: seconds.parse()? })
    }
}

/// The median seconds of each program, with its output discarded.
pub fn medians(programs: &[Program], runs: u16) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); programs.len()];
    for _ in 0..runs {
        for (program, times) in programs.iter().zip(&mut times) {
            let output = if program.times_itself { Stdio::piped() } else { Stdio::null() };
            times.push(program.run_to(output)?.seconds);
        }
    }
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    Ok(times.into_iter().map(median).collect())
}

/// What each program prints.
pub fn answers(programs: &[Program]) -> Result<Vec<String>> {
    programs.iter().map(|program| Ok(program.run()?.answer)).collect()
}

/// Prints how many times as long each program takes as the first.
pub fn compare(title: &str, programs: &[Program], runs: u16) -> Result<()> {
    let times = medians(programs, runs)?;
    println!("{title}");
    for (Program { name, .. }, time) in programs.iter().zip(&times) {
        println!("  {name:<24}{:>10.1} ms{:>9.2} times as long", time * 1e3, time / times[0]);
    }
    Ok(())
}
