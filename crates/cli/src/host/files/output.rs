//! Writing a file whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use retro_gles::{Picture, Result, picture};
use tempfile::NamedTempFile;

use super::claims::{self, Claim};
use super::{create_folder, unwritable};
use crate::host::exit::Chore;

/// Where pictures go when no file is named.
pub const OUT_FOLDER: &str = "retro-gles-out";

/// A place that a file can be written to.
pub struct Output {
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    /// A draft replaces it.
    File(Claim),
    /// A pipe, a device or a file that the shell has opened. It is added to, never replaced.
    Stream,
    /// A file that standard output goes to. Two writers would each keep their own place in it.
    StandardOutput,
}

impl Output {
    /// Finds out now whether `path` can be written, and changes nothing.
    pub fn new(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        let kind = || {
            claims::check_unread(&path)?;
            if claims::is_standard_output(&path) {
                return Ok(Kind::StandardOutput);
            }
            let Some(file) = plain_file(&path)? else { return Ok(Kind::Stream) };
            draft_for(&file)?;
            Claim::new(file).map(Kind::File)
        };
        kind().map_err(|cause| unwritable(&path, cause)).map(|kind| Self { path, kind })
    }

    /// Finds out now whether [`Self::save_fresh_png`] can write.
    pub fn check_fresh() -> Result<()> {
        let folder = Path::new(OUT_FOLDER);
        create_folder(folder)?;
        draft_in(folder).map(drop).map_err(|cause| unwritable(folder, cause))
    }

    /// Saves under the first of `stem.png`, `stem-2.png`, … that is free in [`OUT_FOLDER`].
    pub fn save_fresh_png(stem: &str, picture: &Picture) -> Result<PathBuf> {
        let folder = Path::new(OUT_FOLDER);
        create_folder(folder)?;
        let save = || {
            let (mut draft, _chore) = draft_in(folder)?;
            draft.write_all(&picture::encode_png(picture))?;
            let (mut name, mut number) = (folder.join(format!("{stem}.png")), 1);
            // Taking a name fails if it is in use, so runs side by side never share one.
            while let Err(refusal) = draft.persist_noclobber(&name) {
                if refusal.error.kind() != io::ErrorKind::AlreadyExists {
                    return Err(refusal.error);
                }
                (draft, number) = (refusal.file, number + 1);
                name = folder.join(format!("{stem}-{number}.png"));
            }
            Ok(name)
        };
        save().map_err(|cause| unwritable(folder, cause))
    }

    /// Whether it is a plain file, and no pipe or device.
    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::File(_))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Lets `write` fill a draft, which takes the name only once it is whole.
    pub fn write_with<T>(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        let attempt = || match &self.kind {
            Kind::Stream => write(&mut File::options().append(true).open(&self.path)?),
            Kind::StandardOutput => {
                let result = write(&mut io::stdout().lock())?;
                io::stdout().flush().map(|()| result)
            }
            Kind::File(claim) => {
                let (mut draft, _chore) = draft_for(claim.path())?;
                let result = write(draft.as_file_mut())?;
                draft.persist(claim.path())?;
                Ok(result)
            }
        };
        attempt().map_err(|cause| unwritable(&self.path, cause))
    }

    /// Replaces the file with `bytes`.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| file.write_all(bytes))
    }

    /// Replaces the file with a PNG.
    pub fn write_png(&self, picture: &Picture) -> Result<()> {
        self.write(&picture::encode_png(picture))
    }
}

/// The file that `path` leads to, which need not exist yet. None for a stream.
fn plain_file(path: &Path) -> io::Result<Option<PathBuf>> {
    const MOST_LINKS: usize = 40;
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Ok(None);
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (folder, name) =
            path.parent().zip(path.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
        let folder = folder.canonicalize()?;
        // Names like /dev/stderr lead through these to a file that is already open.
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A draft beside `file`, with its permissions. Fails if `file` may not be written.
fn draft_for(file: &Path) -> io::Result<(NamedTempFile, Chore)> {
    let (draft, chore) = draft_in(file.parent().unwrap_or(file))?;
    match File::options().append(true).open(file) {
        Ok(old) => draft.as_file().set_permissions(old.metadata()?.permissions())?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    Ok((draft, chore))
}

/// An empty, hidden file that is removed when it is dropped, or if the process ends early.
fn draft_in(folder: &Path) -> io::Result<(NamedTempFile, Chore)> {
    // Unlike the library's own files, these are not private to their owner.
    let make = || {
        tempfile::Builder::new()
            .prefix(".retro-gles-")
            .make_in(folder, |path| File::create_new(path))
    };
    Chore::undoing(make, |draft| {
        let path = draft.path().to_owned();
        move || drop(fs::remove_file(&path))
    })
}
