//! The names of numbered pictures, as in `f%04d.png`.

use std::path::{Path, PathBuf};

use retro_gles::{Error, Result};

use crate::host::files::Output;

pub struct Sequence {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Sequence {
    /// None unless the file's own name has exactly one `%d` or `%0Nd`. Any other `%` is text.
    pub fn parse(path: &Path) -> Option<Self> {
        let (folder, name) = (path.parent()?, path.file_name()?.to_str()?);
        let mut places = name.match_indices('%').filter_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = match width.strip_prefix('0') {
                Some(digits) => digits.parse::<u8>().ok()?.into(),
                // In `100%done`, the d begins a word.
                None if width.is_empty() && !after.starts_with(char::is_alphabetic) => 0,
                None => return None,
            };
            Some(Self {
                folder: folder.into(),
                before: name[..at].into(),
                digits,
                after: after.into(),
            })
        });
        places.next().filter(|_| places.next().is_none())
    }

    pub fn name(&self, number: u32) -> PathBuf {
        let Self { folder, before, digits, after } = self;
        folder.join(format!("{before}{number:0digits$}{after}"))
    }

    /// Fails if one of `count` pictures cannot be written, or if older ones would be left after them.
    pub fn check(&self, count: u32) -> Result<()> {
        Output::new(self.name(0))?;
        let mut taken = self.taken();
        taken.sort_unstable();
        let (replaced, left) = taken.split_at(taken.partition_point(|&number| number < count));
        if let Some((&first, &last)) = left.first().zip(left.last()) {
            let [first, last] = [first, last].map(|number| self.name(number).display().to_string());
            let names = if left.len() == 1 { first } else { format!("{first} to {last}") };
            return Err(Error::Input(format!(
                "{names} would be left over from an older, longer sequence: move that away, or choose another name"
            )));
        }
        replaced.iter().try_for_each(|&number| Output::new(self.name(number)).map(drop))
    }

    /// The numbers of the pictures that are there already.
    fn taken(&self) -> Vec<u32> {
        let number = |entry: std::fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let number =
                name.strip_prefix(&self.before)?.strip_suffix(&self.after)?.parse().ok()?;
            self.name(number).ends_with(&name).then_some(number)
        };
        let entries = Path::new(".").join(&self.folder).read_dir().into_iter().flatten();
        entries.flatten().filter_map(number).collect()
    }
}
