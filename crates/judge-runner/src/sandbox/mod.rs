//! Confines a program that is not trusted, and its compiler, with no root and no set-up.
//!
//! The supervisor's child gives up its rights, which can never be taken back, and then becomes the
//! program under test.
//!
//! | It cannot | Because of |
//! | --- | --- |
//! | open any file but its own and the toolchains' | Landlock |
//! | learn the size of any other file | a root of its own, where the system allows one |
//! | open a socket, signal or start a process | a seccomp allowlist |
//! | see the user's variables or command lines | an environment with only the search paths, and Landlock on `/proc` |
//! | fill the disk or the process table | resource limits, and the supervisor's watch |

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod own_root;
pub mod quota;
mod secrets;
#[cfg(target_os = "linux")]
mod system_calls;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use grid_messages::tr;
use serde::{Deserialize, Serialize};

#[cfg(target_os = "linux")]
use self::linux::guards;
pub use self::secrets::Secrets;
#[cfg(target_os = "linux")]
pub use self::{
    linux::{close_inherited_files, enter},
    own_root::Root,
};

/// The result of setting up a guard. Five libraries can fail there, and the error is only shown.
#[cfg(target_os = "linux")]
type GuardResult<T> = Result<T, Box<dyn std::error::Error>>;

/// What the dynamic linker and the runtimes read, outside their own prefixes.
const SYSTEM: &str = "/sys/devices/system /sys/fs/cgroup /sys/kernel/mm /dev/null /dev/zero /dev/random \
    /dev/urandom /etc/alternatives /etc/ld.so.cache /etc/localtime /usr/share /nix/store /gnu/store";
/// The beginnings of the names in `/etc` that toolchains link to.
const SETTINGS: &str = "java python pypy clang crypto-policies ld-musl";
/// The parts of a prefix that hold a toolchain. A prefix may be a home folder, so no more is read.
const PARTS: &str = "bin sbin lib lib32 lib64 libexec include conf jre release pyvenv.cfg Cellar";

/// The paths that every confined program may read, and the guards that this machine has.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sandbox {
    /// Canonical paths of files and folders. None lies inside another.
    readable: Vec<PathBuf>,
    /// The symbolic links that lead to the `readable` paths from outside, each with its target.
    links: BTreeMap<PathBuf, PathBuf>,
    /// The folders in which toolchains are installed, such as `/usr`.
    prefixes: Vec<PathBuf>,
    guards: Guards,
}

/// What a confined process is for, which decides what it may do.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// A compiler, which starts other programs and writes in the workspace, but never runs the source.
    Build,
    /// The program itself.
    Run,
}

/// The guards that not every machine with Landlock and seccomp has.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Guards {
    /// Whether Landlock can forbid truncating a file, as it can since Linux 6.2.
    truncation: bool,
    /// Whether runs get a root of their own. That needs a mount namespace, which Docker and Ubuntu
    /// 24.04 withhold by default.
    own_root: bool,
}

/// Why programs cannot be confined.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Unconfinable {
    #[error("{}", tr!("no-sandbox-here"))]
    System,
    #[error("{}", tr!("no-landlock"))]
    Landlock,
    #[error("{}", tr!("landlock-is-off"))]
    LandlockOff,
    #[error("{}", tr!("no-seccomp"))]
    Seccomp,
    #[error("they could read {}, since compilers need {}", secret.display(), readable.display())]
    Readable { secret: PathBuf, readable: PathBuf },
    #[error("with no user namespaces they could learn the sizes of the answers in {}", .0.display())]
    Sizes(PathBuf),
}

impl Unconfinable {
    /// What the user can do to get a sandbox.
    pub fn cure(&self) -> &'static str {
        match self {
            Self::System => "use WSL 2 or a virtual machine",
            Self::Landlock => "use Linux 5.13 or later, built with Landlock",
            Self::LandlockOff => "add `landlock` to the kernel's `lsm=` boot option",
            Self::Seccomp => "use another machine",
            Self::Readable { .. } => "move it",
            Self::Sizes(_) => "give the problem as a zip",
        }
    }
}

impl Sandbox {
    /// A sandbox in which programs may read the `tools`, the `search_paths`, and the toolchain in
    /// each tool's prefix. The prefix of `/usr/bin/g++` is `/usr`.
    pub(crate) fn new(
        tools: &[PathBuf],
        search_paths: &[PathBuf],
        can_change_root: fn(&Self) -> bool,
    ) -> Result<Self, Unconfinable> {
        let mut sandbox = Self::around(tools, search_paths, guards()?);
        sandbox.guards.own_root = can_change_root(&sandbox);
        Ok(sandbox)
    }

    fn around(tools: &[PathBuf], search_paths: &[PathBuf], guards: Guards) -> Self {
        let mut prefixes = Vec::new();
        let own = tools.iter().filter_map(|tool| tool.parent()?.parent());
        for prefix in own.chain(["/usr/local", "/usr", "/"].map(Path::new)) {
            if let Ok(prefix) = prefix.canonicalize()
                && !prefixes.contains(&prefix)
            {
                prefixes.push(prefix);
            }
        }
        let is_part =
            |name: &str| PARTS.split(' ').any(|part| part == name) || name.contains("-linux-");
        let is_setting = |name: &str| SETTINGS.split(' ').any(|start| name.starts_with(start));
        let mut wanted: Vec<_> =
            SYSTEM.split_whitespace().map(PathBuf::from).chain(tools.to_vec()).collect();
        wanted.extend(search_paths.iter().filter(|path| path.exists()).cloned());
        wanted.extend(entries(Path::new("/etc"), is_setting));
        wanted.extend(prefixes.iter().flat_map(|prefix| entries(prefix, is_part)));

        let mut links = BTreeMap::new();
        let mut real = BTreeSet::new();
        for path in wanted {
            if let Ok(canonical) = path.canonicalize() {
                real.insert(canonical);
            }
            note_links(&path, &mut links);
        }
        let mut readable = Vec::from_iter(real);
        // The paths are sorted, so a folder comes just before all that lies in it.
        readable.dedup_by(|inner, outer| inner.starts_with(outer));
        links.retain(|link, _| !readable.iter().any(|path| link.starts_with(path)));
        Self { readable, links, prefixes, guards }
    }

    /// Fails unless programs can read none of the `secrets`, nor measure the files in `answers`.
    pub fn check_hidden(
        &self,
        secrets: &[&Path],
        answers: Option<&Path>,
    ) -> Result<(), Unconfinable> {
        for secret in secrets.iter().filter_map(|secret| secret.canonicalize().ok()) {
            if let Some(readable) = self.readable.iter().find(|path| secret.starts_with(path)) {
                return Err(Unconfinable::Readable { secret, readable: readable.clone() });
            }
        }
        match answers {
            Some(folder) if folder.is_dir() && !self.guards.own_root => {
                Err(Unconfinable::Sizes(folder.into()))
            }
            _ => Ok(()),
        }
    }

    /// Lets programs read one more `folder`. Its path must have no links.
    pub(crate) fn show(&mut self, folder: PathBuf) {
        self.readable.push(folder);
    }

    /// Whether a run gets a root of its own, and with it a `/tmp` that it may write in.
    pub(crate) fn has_own_root(&self) -> bool {
        self.guards.own_root
    }

    /// The `PATH` of a confined process, on which a compiler finds its assembler and linker.
    pub(crate) fn search_path(&self) -> std::ffi::OsString {
        std::env::join_paths(self.prefixes.iter().map(|prefix| prefix.join("bin")))
            .unwrap_or_default()
    }
}

/// A stand-in that has no values, since only Linux can give a run a root of its own.
#[cfg(not(target_os = "linux"))]
pub enum Root {}

#[cfg(not(target_os = "linux"))]
impl Root {
    pub fn enter(_: &Sandbox, _: &Path, _: &Path) -> std::io::Result<Self> {
        Err(std::io::ErrorKind::Unsupported.into())
    }

    pub fn is_untouched(&self) -> bool {
        match *self {}
    }

    pub fn places(&self, _: &Path) -> [PathBuf; 2] {
        match *self {}
    }
}

#[cfg(not(target_os = "linux"))]
fn guards() -> Result<Guards, Unconfinable> {
    Err(Unconfinable::System)
}

/// Adds to `links` each symbolic link that is followed on the way to `path`.
fn note_links(path: &Path, links: &mut BTreeMap<PathBuf, PathBuf>) {
    for step in path.ancestors() {
        let Ok(target) = step.read_link() else { continue };
        let Some(Ok(folder)) = step.parent().map(Path::canonicalize) else { continue };
        let link = folder.join(step.file_name().unwrap_or_default());
        let is_new = links.insert(link, target.clone()).is_none();
        if is_new {
            note_links(&folder.join(target), links);
        }
    }
}

fn entries(folder: &Path, keep: impl Fn(&str) -> bool) -> impl Iterator<Item = PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.filter(move |entry| keep(&entry.file_name().to_string_lossy())).map(|entry| entry.path())
}

#[cfg(unix)]
#[test]
fn a_toolchain_is_followed_through_its_links_and_no_secret_may_lie_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().canonicalize().unwrap().join(name);
    fs::create_dir_all(path("1.2/bin/tests")).unwrap();
    std::os::unix::fs::symlink("1.2", path("current")).unwrap();
    let sandbox = Sandbox::around(&[path("current/bin/cc")], &[], Guards::default());
    assert_eq!(sandbox.links[&path("current")], Path::new("1.2"));

    assert!(sandbox.check_hidden(&[&path("1.2")], Some(&path("tests.zip"))).is_ok());
    let gap = sandbox.check_hidden(&[&path("current/bin/tests")], None);
    assert!(matches!(gap, Err(Unconfinable::Readable { .. })));
    assert!(matches!(sandbox.check_hidden(&[], Some(&path("1.2"))), Err(Unconfinable::Sizes(_))));
}
