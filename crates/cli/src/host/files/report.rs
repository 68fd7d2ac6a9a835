//! The files of `--report DIR`, which replace only an earlier report's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use retro_gles::{Error, Result};

use super::{Output, create_folder};

/// One of a report's files.
#[derive(Clone, Copy)]
pub enum ReportFile {
    /// `index.html`.
    Page,
    /// `results.json`.
    Results,
    /// `junit.xml`.
    Junit,
}

impl ReportFile {
    /// Its place in `folder`. Fails if a file is there that retro-gles did not write.
    pub fn place_in(self, folder: &Path) -> Result<Output> {
        // What every release has written near the start of each.
        let (name, marks): (_, &[&str]) = match self {
            Self::Page => {
                ("index.html", &["default-src 'none'; img-src data:", "<title>retro-gles "])
            }
            Self::Results => ("results.json", &["\"format\": ", "\"command\": ", "\"program\": "]),
            Self::Junit => ("junit.xml", &["<testsuites name=\"retro-gles\""]),
        };
        replacing_our_own(folder, name, marks)
    }
}

/// The place of a check's C file. Fails if a file is there that retro-gles did not write.
pub fn reproducer_in(folder: &Path, name: &str) -> Result<Output> {
    replacing_our_own(folder, name, &[", from retro-gles "])
}

fn replacing_our_own(folder: &Path, name: &str, marks: &[&str]) -> Result<Output> {
    create_folder(folder)?;
    let (path, mut start) = (folder.join(name), Vec::new());
    if path.is_file() {
        let read = File::open(&path).and_then(|file| file.take(1024).read_to_end(&mut start));
        read.map_err(|cause| Error::about(path.display(), cause))?;
    }
    let start = String::from_utf8_lossy(&start);
    if !start.is_empty() && !marks.iter().all(|mark| start.contains(mark)) {
        let why = "this is no report of retro-gles, so it is kept: give another folder";
        return Err(Error::about(path.display(), why));
    }
    Output::new(path)
}
