//! Confines a program that is not trusted, and its compiler, with no root and no set-up.
//!
//! The supervisor starts this program once more. That copy gives up its rights, which can never be
//! taken back, and then becomes the program under test.
//!
//! | It cannot | Because of |
//! | --- | --- |
//! | open any file but its own and the toolchains' | Landlock |
//! | open a socket, signal or start a process, or change a file's mode or times | a seccomp allowlist |
//! | see the user's variables | an empty environment; Landlock guards `/proc/PID/environ` |
//! | fill the disk or the process table | resource limits, and the supervisor's watch |

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod system_calls;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::protocol::{Job, MIB};

/// What a run may leave in its own folder.
pub const MOST_FILES: usize = 100;
pub const MOST_BYTES: u64 = 64 * MIB;
/// Several times what Java's runtime starts.
pub const MOST_THREADS: u64 = 256;

/// What the dynamic linker and the runtimes read, outside their own prefixes.
const SYSTEM: &str = "/proc /sys/devices/system /sys/fs/cgroup /sys/kernel/mm /dev/zero /dev/random \
    /dev/urandom /etc/ld.so.cache /etc/localtime /usr/share /nix/store /gnu/store";
/// The beginnings of the names in `/etc` that toolchains link to.
const SETTINGS: &str = "java python pypy clang crypto-policies ld-musl";
/// The parts of a prefix that hold a toolchain. A prefix may be a home folder, so no more is read.
const PARTS: &str = "bin sbin lib lib32 lib64 libexec include conf jre release pyvenv.cfg Cellar";

/// Which guards this machine has, and what every confined program may read.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sandbox {
    readable: Vec<PathBuf>,
    prefixes: Vec<PathBuf>,
    has_landlock: bool,
    has_seccomp: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A compiler, which starts other programs and writes in the workspace, but never runs the source.
    Build,
    Run,
}

/// The sandbox, as one job has it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    pub sandbox: Sandbox,
    /// Holds all that was built for this program, and nothing of any other.
    pub workspace: PathBuf,
}

impl Sandbox {
    /// Programs may use the `tools`, and the toolchain in the prefix of each, as `/usr` is that of
    /// `/usr/bin/g++`. `None` where nothing can be confined.
    pub fn new(tools: &[PathBuf]) -> Option<Self> {
        #[cfg(target_os = "linux")]
        let (has_landlock, has_seccomp) = linux::guards();
        #[cfg(not(target_os = "linux"))]
        let (has_landlock, has_seccomp) = (false, false);

        let mut prefixes = Vec::new();
        let own = tools.iter().filter_map(|tool| tool.parent()?.parent());
        for prefix in own.chain(["/usr/local", "/usr", "/"].map(Path::new)) {
            prefixes.extend(prefix.canonicalize().ok().filter(|prefix| !prefixes.contains(prefix)));
        }
        let is_part =
            |name: &str| PARTS.split(' ').any(|part| part == name) || name.contains("-linux-");
        let mut readable: Vec<_> =
            SYSTEM.split_whitespace().map(PathBuf::from).chain(tools.to_vec()).collect();
        readable.extend(entries(Path::new("/etc"), |name| {
            SETTINGS.split(' ').any(|start| name.starts_with(start))
        }));
        readable.extend(prefixes.iter().flat_map(|prefix| entries(prefix, is_part)));
        cfg!(target_os = "linux").then_some(Self { readable, prefixes, has_landlock, has_seccomp })
    }

    /// What a program can still do, each as the end of "a program can …". `secrets` should be out of its reach.
    pub fn gaps(&self, secrets: &[&Path]) -> Vec<String> {
        let mut gaps = Vec::new();
        if !self.has_landlock {
            gaps.push(
                "read and change your files and read your variables, since this kernel has no Landlock \
                 (Linux 5.13 or later has it)"
                    .into(),
            );
        }
        if !self.has_seccomp {
            gaps.push(
                "open sockets, start and signal processes, and change the modes of your files, since \
                 there is no seccomp here"
                    .into(),
            );
        }
        for secret in secrets.iter().filter_map(|secret| secret.canonicalize().ok()) {
            let mut open = self.readable.iter().filter_map(|path| path.canonicalize().ok());
            if let Some(open) = open.find(|path| self.has_landlock && secret.starts_with(path)) {
                let [secret, open] = [&secret, &open].map(|path| path.display());
                gaps.push(format!("read {secret}, since compilers need {open}; move it elsewhere"));
            }
        }
        gaps
    }

    /// Where a compiler finds its assembler and linker.
    pub(super) fn search_path(&self) -> Result<std::ffi::OsString> {
        Ok(std::env::join_paths(self.prefixes.iter().map(|prefix| prefix.join("bin")))?)
    }
}

impl Confinement {
    /// Confines this process, and replaces it by the program. `own` is the run's own folder.
    #[cfg_attr(not(target_os = "linux"), expect(clippy::unused_self, unused_variables))]
    pub(super) fn enter(&self, job: &Job, own: &Path) -> Result<std::convert::Infallible> {
        #[cfg(target_os = "linux")]
        return linux::enter(self, job, own);
        #[cfg(not(target_os = "linux"))]
        anyhow::bail!("this system has no sandbox")
    }
}

/// Whether a run has put too much in its `folder`. It can neither make a folder there nor delete a
/// file, so the list is the whole account.
pub(super) fn is_overfull(folder: &Path) -> bool {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_FILES + 1);
    let sizes: Vec<_> = files.map(|file| file.metadata().map_or(0, |facts| facts.len())).collect();
    sizes.len() > MOST_FILES || sizes.iter().sum::<u64>() > MOST_BYTES
}

fn entries(folder: &Path, keep: impl Fn(&str) -> bool) -> impl Iterator<Item = PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.filter(move |entry| keep(&entry.file_name().to_string_lossy())).map(|entry| entry.path())
}

#[test]
fn what_is_not_confined_is_said() {
    let folder = tempfile::tempdir().unwrap();
    let readable = vec![folder.path().into()];
    let whole = Sandbox { readable, prefixes: Vec::new(), has_landlock: true, has_seccomp: true };
    assert!(whole.gaps(&[Path::new(env!("CARGO_MANIFEST_DIR"))]).is_empty());
    assert!(whole.gaps(&[folder.path()])[0].contains("move it elsewhere"));
    let gaps = Sandbox { has_landlock: false, has_seccomp: false, ..whole }.gaps(&[]);
    assert!(gaps[0].contains("your files") && gaps[1].contains("sockets"));
}
