//! A root that holds only the toolchains and the program's own files.
//!
//! Landlock does not guard `stat`, and the size of an answer file can give the answer away. In this
//! root no other file exists. All that is shared is read-only, and each run finds its folder and
//! `/tmp` as the first run did.

use std::ffi::CString;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chroot, symlink};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use nix::sched::{CloneFlags, unshare};
use rustix::fs::StatVfsMountFlags;
use rustix::mount::{self, MountFlags, MountPropagationFlags};
use rustix::process::{getegid, geteuid};
use walkdir::WalkDir;

use super::Sandbox;
use super::quota::{MOST_MIB, RUNAWAY_FILES};

/// A run's folder. Its path is the same for every run, and no folder above it can be written in.
const WORK: &str = "/.grid-judge/work";
/// The supervisor's home, with the files of each run's streams.
const HOME: &str = "/.grid-judge/home";
/// The kernel's cap on a run's folder.
const WORK_MIB: u64 = 4 * MOST_MIB;

const STREAM_LINKS: [(&str, &str); 4] = [
    ("dev/fd", "/proc/self/fd"),
    ("dev/stdin", "fd/0"),
    ("dev/stdout", "fd/1"),
    ("dev/stderr", "fd/2"),
];

/// The root that this process has entered.
pub struct Root {
    /// The state of the writable folders before any run.
    at_first: Vec<Facts>,
}

/// All that a program could change of a file: its path, its mode, and when it was read and written.
type Facts = (PathBuf, u32, Option<SystemTime>, Option<SystemTime>);

impl Root {
    /// Builds a root, and moves this process into it. The supervisor's `home` lies in the
    /// `workspace`.
    pub fn enter(sandbox: &Sandbox, workspace: &Path, home: &Path) -> io::Result<Self> {
        change_root(sandbox, workspace, home)?;
        Ok(Self { at_first: facts()? })
    }

    /// Whether no run has left anything that a later one could find.
    pub fn is_untouched(&self) -> bool {
        facts().is_ok_and(|now| now == self.at_first)
    }

    /// The paths inside this root of a run's `own_folder`, and of the folder that the run works in.
    #[expect(clippy::unused_self, reason = "the paths exist only once a root is entered")]
    pub fn places(&self, own_folder: &Path) -> [PathBuf; 2] {
        [Path::new(HOME).join(own_folder.file_name().unwrap_or_default()), WORK.into()]
    }
}

/// The present state of all that a run could have changed.
fn facts() -> io::Result<Vec<Facts>> {
    /// The most entries to look at. An untouched root has far fewer: only the folders that lead to
    /// the workspace and the toolchains.
    const MOST: usize = 1000;
    // The judge writes in the home before each run, so the home's time of writing is left out.
    let home = fs::metadata(HOME)?;
    let mut all = vec![(HOME.into(), home.mode(), home.accessed().ok(), None)];
    for top in ["/tmp", WORK] {
        let device = fs::metadata(top)?.dev();
        for entry in WalkDir::new(top).same_file_system(true).into_iter().take(MOST) {
            let entry = entry?;
            let file = entry.metadata()?;
            if file.dev() == device {
                all.push((
                    entry.into_path(),
                    file.mode(),
                    file.accessed().ok(),
                    file.modified().ok(),
                ));
            }
        }
    }
    Ok(all)
}

/// Whether this process is in a user namespace like that of [`change_root`], which maps a single
/// id.
pub fn has_user_namespace() -> bool {
    fs::read_to_string("/proc/self/uid_map")
        .is_ok_and(|map| map.split_whitespace().nth(2) == Some("1"))
}

fn change_root(sandbox: &Sandbox, workspace: &Path, home: &Path) -> io::Result<()> {
    let user = geteuid().as_raw();
    let group = getegid().as_raw();
    // The user root can make a mount namespace without a user namespace, so a failure is no error.
    if unshare(CloneFlags::CLONE_NEWUSER).is_ok() {
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    unshare(CloneFlags::CLONE_NEWNS)?;
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;

    let root = home.join("root");
    let inside = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));
    let plain = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOATIME;
    for (folder, mib) in [("/", MOST_MIB), ("/tmp", MOST_MIB), (WORK, WORK_MIB)] {
        let room = CString::new(format!("size={mib}m,nr_inodes={RUNAWAY_FILES}"))?;
        fs::create_dir_all(inside(folder.as_ref()))?;
        mount::mount("tmpfs", inside(folder.as_ref()), "tmpfs", plain, &*room)?;
    }
    let links = sandbox.links.iter().map(|(link, target)| (link.as_path(), target.as_path()));
    for (link, target) in
        links.chain(STREAM_LINKS.map(|(link, target)| (link.as_ref(), target.as_ref())))
    {
        fs::create_dir_all(inside(link).with_file_name(""))?;
        symlink(target, inside(link))?;
    }
    for path in sandbox.readable.iter().map(AsRef::as_ref).chain([Path::new("/proc"), workspace]) {
        share_read_only(path, &inside(path), path != workspace)?;
    }
    fs::create_dir(inside(HOME.as_ref()))?;
    mount::mount_bind(home, inside(HOME.as_ref()))?;
    // A program may write in `/tmp`, but may not list or fill the folders there that only lead to a
    // shared path.
    let shared = sandbox.readable.iter().map(AsRef::as_ref).chain([workspace]);
    for folder in shared.flat_map(|path| path.ancestors().skip(1)) {
        if folder.parent().is_some_and(|parent| parent.starts_with("/tmp")) {
            fs::set_permissions(inside(folder), Permissions::from_mode(0o111))?;
        }
    }
    mount::mount_remount(&root, MountFlags::BIND | MountFlags::RDONLY | plain, "")?;
    // The new root lies inside the workspace, so Landlock would apply the workspace's rule to all
    // of it. Moving it to `/` prevents that.
    env::set_current_dir(&root)?;
    mount::mount_move(".", "/")?;
    chroot(".")
}

fn share_read_only(source: &Path, target: &Path, with_inner_mounts: bool) -> io::Result<()> {
    if source.is_dir() {
        fs::create_dir_all(target)?;
    } else {
        fs::create_dir_all(target.with_file_name(""))?;
        File::create_new(target)?;
    }
    if with_inner_mounts {
        mount::mount_bind_recursive(source, target)?;
    } else {
        mount::mount_bind(source, target)?;
    }
    // A remount in a user namespace may not drop these flags. `statvfs` and `mount` give them the
    // same bits.
    let locked = StatVfsMountFlags::NOSUID | StatVfsMountFlags::NODEV | StatVfsMountFlags::NOEXEC;
    let kept =
        MountFlags::from_bits_retain((rustix::fs::statvfs(target)?.f_flag & locked).bits() as u32);
    Ok(mount::mount_remount(target, MountFlags::BIND | MountFlags::RDONLY | kept, "")?)
}
