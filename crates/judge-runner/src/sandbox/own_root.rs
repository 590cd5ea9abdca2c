//! A root that holds only the toolchains and the program's own files.
//!
//! Landlock does not guard `stat`, and the size of an answer file can give the answer away. Here no
//! other file exists. All that is shared is read-only, and each run finds `/tmp` as the first did.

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
use super::quota::MOST_MIB;

const STREAM_LINKS: [(&str, &str); 4] = [
    ("dev/fd", "/proc/self/fd"),
    ("dev/stdin", "fd/0"),
    ("dev/stdout", "fd/1"),
    ("dev/stderr", "fd/2"),
];

/// The root that this process has entered.
pub struct Root {
    home: PathBuf,
    at_first: Vec<Facts>,
}

/// All that a program could change of a file: its path, its mode, and when it was read and written.
type Facts = (PathBuf, u32, Option<SystemTime>, Option<SystemTime>);

impl Root {
    /// Only `home`, which lies in `workspace`, and `/tmp` can be written in.
    pub fn enter(sandbox: &Sandbox, workspace: &Path, home: &Path) -> io::Result<Self> {
        change_root(sandbox, workspace, home)?;
        Ok(Self { home: home.into(), at_first: facts(home)? })
    }

    /// Whether no run has left anything that a later one could find.
    pub fn is_untouched(&self) -> bool {
        facts(&self.home).is_ok_and(|now| now == self.at_first)
    }
}

fn facts(home: &Path) -> io::Result<Vec<Facts>> {
    /// Far more than lead to the workspace and the toolchains.
    const MOST: usize = 200;
    let (own, device) = (home.metadata()?, Path::new("/tmp").metadata()?.dev());
    // The judge writes in `home` before each run.
    let mut all = vec![(home.into(), own.mode(), own.accessed().ok(), None)];
    for entry in WalkDir::new("/tmp").same_file_system(true).into_iter().take(MOST) {
        let entry = entry?;
        let file = entry.metadata()?;
        if file.dev() == device {
            all.push((entry.into_path(), file.mode(), file.accessed().ok(), file.modified().ok()));
        }
    }
    Ok(all)
}

/// Whether the root came with one. It maps only the user's own id.
pub fn has_user_namespace() -> bool {
    fs::read_to_string("/proc/self/uid_map")
        .is_ok_and(|map| map.split_whitespace().nth(2) == Some("1"))
}

fn change_root(sandbox: &Sandbox, workspace: &Path, home: &Path) -> io::Result<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    // Root can do without one.
    if unshare(CloneFlags::CLONE_NEWUSER).is_ok() {
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    unshare(CloneFlags::CLONE_NEWNS)?;
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;

    let root = home.join("root");
    let inside = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));
    let room = CString::new(format!("size={MOST_MIB}m,nr_inodes=1000"))?;
    let plain = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOATIME;
    for folder in [&root, &root.join("tmp")] {
        fs::create_dir(folder)?;
        mount::mount("tmpfs", folder, "tmpfs", plain, &*room)?;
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
    mount::mount_bind(home, inside(home))?;
    // The folders that only lead to those are not the program's to list or fill.
    let shared = sandbox.readable.iter().map(AsRef::as_ref).chain([workspace]);
    for folder in shared.flat_map(|path| path.ancestors().skip(1)) {
        if folder.parent().is_some_and(|parent| parent.starts_with("/tmp")) {
            fs::set_permissions(inside(folder), Permissions::from_mode(0o111))?;
        }
    }
    mount::mount_remount(&root, MountFlags::BIND | MountFlags::RDONLY | plain, "")?;
    // Where it lies now, Landlock would take all of it for a part of the workspace.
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
    // A user namespace may not drop these. They have the same bits in both sets of flags.
    let locked = StatVfsMountFlags::NOSUID | StatVfsMountFlags::NODEV | StatVfsMountFlags::NOEXEC;
    let kept =
        MountFlags::from_bits_retain((rustix::fs::statvfs(target)?.f_flag & locked).bits() as u32);
    Ok(mount::mount_remount(target, MountFlags::BIND | MountFlags::RDONLY | kept, "")?)
}
