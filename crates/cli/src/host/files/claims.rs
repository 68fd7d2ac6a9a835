//! Which files this process reads and writes, so that no file is both, or is written twice over.
//! Every command gets that by using this module, whichever of its options name the files.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

struct Claims {
    inputs: BTreeSet<PathBuf>,
    /// With their links followed.
    outputs: BTreeSet<PathBuf>,
}

fn claims() -> MutexGuard<'static, Claims> {
    static CLAIMS: Mutex<Claims> =
        Mutex::new(Claims { inputs: BTreeSet::new(), outputs: BTreeSet::new() });
    CLAIMS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes that `path` is read. Fails if it is also written.
pub fn for_reading(path: &Path) -> io::Result<()> {
    let mut claims = claims();
    if is_standard_output(path) || claims.outputs.iter().any(|output| is_same(output, path)) {
        return Err(io::Error::other("this command's output would overwrite it"));
    }
    claims.inputs.insert(path.into());
    Ok(())
}

/// Fails if `path` is a file that has been read.
pub fn check_unread(path: &Path) -> io::Result<()> {
    match claims().inputs.iter().find(|input| is_same(input, path)) {
        Some(input) => {
            Err(io::Error::other(format!("it is {}, which this command reads", input.display())))
        }
        None => Ok(()),
    }
}

/// The right to replace a file, until it is dropped.
pub struct Claim(PathBuf);

impl Claim {
    /// `path` has its links followed.
    pub fn new(path: PathBuf) -> io::Result<Self> {
        let outputs = &mut claims().outputs;
        if outputs.iter().any(|output| *output == path || is_same(output, &path)) {
            return Err(io::Error::other("two of this command's outputs are that one file"));
        }
        outputs.insert(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        claims().outputs.remove(&self.0);
    }
}

/// Whether `path` is a plain file that standard output has been sent to.
pub fn is_standard_output(path: &Path) -> bool {
    use same_file::Handle;
    let handles = || io::Result::Ok(Handle::from_path(path)? == Handle::stdout()?);
    path.is_file() && handles().unwrap_or(false)
}

/// Only plain files are compared: that opens them, and opening a pipe waits for its other end.
fn is_same(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}
