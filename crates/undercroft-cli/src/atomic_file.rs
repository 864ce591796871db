//! A file that replaces its destination whole or not at all, and leaves no temporary file behind
//! when the process fails or receives a termination signal.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempPath;

/// `signal_hook` has no blocking wait on Windows, so its flag is polled.
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Removing an entry deletes its file.
static TEMPORARY_FILES: Mutex<BTreeMap<PathBuf, TempPath>> = Mutex::new(BTreeMap::new());
static SIGNAL_HANDLER: LazyLock<io::Result<()>> = LazyLock::new(install_signal_handler);

pub struct AtomicFile {
    file: File,
    temporary_path: PathBuf,
    destination: PathBuf,
}

impl AtomicFile {
    /// Starts a replacement for `path`, or for its target if `path` is a symbolic link.
    /// `existing` is the metadata of the file to replace, whose permissions are kept.
    pub fn create(path: &Path, existing: Option<&Metadata>) -> io::Result<Self> {
        SIGNAL_HANDLER.as_ref().map_err(io::Error::other)?;
        let destination = resolve_symlinks(path)?;
        let directory = destination.parent().ok_or(io::ErrorKind::IsADirectory)?;

        let mut temporary_files = lock_temporary_files();
        // The name omits the destination's, which may already be as long as a name can be.
        let (file, handle) = tempfile::Builder::new()
            .prefix(".undercroft-")
            .make_in(directory, |path| File::create_new(path))?
            .into_parts();
        if let Some(existing) = existing {
            copy_ownership_and_permissions(existing, &file)?;
        }
        let temporary_path = handle.to_path_buf();
        temporary_files.insert(temporary_path.clone(), handle);
        Ok(Self { file, temporary_path, destination })
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        let mut temporary_files = lock_temporary_files();
        let handle = temporary_files.remove(&self.temporary_path).expect("`create` registered the file");
        handle.persist(&self.destination).map_err(|error| error.error)
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        lock_temporary_files().remove(&self.temporary_path);
    }
}

fn lock_temporary_files() -> MutexGuard<'static, BTreeMap<PathBuf, TempPath>> {
    TEMPORARY_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Unlike `fs::canonicalize`, this also follows a link whose target does not exist yet.
fn resolve_symlinks(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINK_COUNT: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINK_COUNT {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Err(io::Error::other(format!("the path has more than {MAX_LINK_COUNT} levels of symbolic links")))
}

fn copy_ownership_and_permissions(source: &Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may change the owner, and only a member may change the group.
        let _ = fchown(file, None, Some(source.gid()));
        let _ = fchown(file, Some(source.uid()), None);
    }
    file.set_permissions(source.permissions())
}

/// On a termination signal, deletes the temporary files and then lets the signal end the process.
fn install_signal_handler() -> io::Result<()> {
    // `nohup` ignores SIGHUP, which a handler would undo; it also redirects standard error.
    #[cfg(unix)]
    let hangup = io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP);
    #[cfg(not(unix))]
    let hangup = None;

    let received_signal = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup) {
        signal_hook::flag::register_usize(signal, Arc::clone(&received_signal), signal as usize)?;
    }
    thread::Builder::new().spawn(move || {
        while received_signal.load(Ordering::Relaxed) == 0 {
            thread::sleep(SIGNAL_POLL_INTERVAL);
        }
        // The lock is held until the process ends, so that no other thread creates a file.
        let mut temporary_files = lock_temporary_files();
        temporary_files.clear();
        signal_hook::low_level::emulate_default_handler(received_signal.load(Ordering::Relaxed) as c_int)
    })?;
    Ok(())
}
