//! Where results go: standard output, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::atomic_file::AtomicFile;
use crate::error::CliError;

pub enum Output {
    /// Standard output, or a device or pipe given by its path.
    Stream(Box<dyn Write + Send>),
    /// Dropped before `finish`, it leaves the old file as it was.
    File(PathBuf, AtomicFile),
}

impl Output {
    /// Opens `path`, or standard output for `None`.
    pub fn open(path: Option<&Path>) -> Result<Self, CliError> {
        match path {
            None => Ok(Self::Stream(Box::new(io::stdout()))),
            Some(path) => Self::open_path(path).map_err(|error| create_write_error(path, &error)),
        }
    }

    fn open_path(path: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if let Some(existing) = &existing {
            // Renaming over a file would ignore its protection, and would replace a device.
            let writable = File::options().write(true).open(path)?;
            if !existing.is_file() {
                return Ok(Self::Stream(Box::new(writable)));
            }
        }
        Ok(Self::File(path.to_owned(), AtomicFile::create(path, existing.as_ref())?))
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(..))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), CliError> {
        match self {
            Self::Stream(stream) => Ok(stream.write_all(bytes)?),
            Self::File(path, file) => file.write_all(bytes).map_err(|error| create_write_error(path, &error)),
        }
    }

    pub fn finish(self) -> Result<(), CliError> {
        match self {
            Self::Stream(mut stream) => Ok(stream.flush()?),
            Self::File(path, file) => file.commit().map_err(|error| create_write_error(&path, &error)),
        }
    }
}

fn create_write_error(path: &Path, error: &io::Error) -> CliError {
    CliError::input(format_args!("cannot write {}: {error}", path.display()))
}
