//! A root that holds only the toolchains and the program's own files.
//!
//! Landlock does not guard `stat`, and the size of an answer file can give the answer away. Here no
//! other file exists. All that is shared is read-only, and `/tmp` lasts for this run alone.

use std::ffi::CString;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, chroot, symlink};
use std::path::Path;
use std::{env, io};

use nix::sched::{CloneFlags, unshare};
use rustix::fs::StatVfsMountFlags;
use rustix::mount::{self, MountFlags, MountPropagationFlags};
use rustix::process::{getegid, geteuid};

use super::Sandbox;
use super::quota::MOST_MIB;

const STREAM_LINKS: [(&str, &str); 4] = [
    ("dev/fd", "/proc/self/fd"),
    ("dev/stdin", "fd/0"),
    ("dev/stdout", "fd/1"),
    ("dev/stderr", "fd/2"),
];

/// Leaves the process in `work`, which lies in `workspace`. Returns whether it has a user namespace.
pub fn enter(sandbox: &Sandbox, workspace: &Path, work: &Path) -> io::Result<bool> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    // Root can do without one.
    let has_namespace = unshare(CloneFlags::CLONE_NEWUSER).is_ok();
    if has_namespace {
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    unshare(CloneFlags::CLONE_NEWNS)?;
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;

    let root = work.with_file_name("root");
    let inside = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));
    fs::create_dir(&root)?;
    let room = CString::new(format!("size={MOST_MIB}m,nr_inodes=1000"))?;
    mount::mount("tmpfs", &root, "tmpfs", MountFlags::NOSUID | MountFlags::NODEV, &*room)?;
    fs::create_dir(root.join("tmp"))?;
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
    mount::mount_bind(work, inside(work))?;
    // The folders that only lead to those are not the program's to list or fill.
    let shared = sandbox.readable.iter().map(AsRef::as_ref).chain([workspace]);
    for folder in shared.flat_map(|path| path.ancestors().skip(1)) {
        if folder.parent().is_some_and(|parent| parent.starts_with("/tmp")) {
            fs::set_permissions(inside(folder), Permissions::from_mode(0o111))?;
        }
    }
    // Where it lies now, Landlock would take all of it for a part of the workspace.
    env::set_current_dir(&root)?;
    mount::mount_move(".", "/")?;
    chroot(".")?;
    env::set_current_dir(work)?;
    Ok(has_namespace)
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
