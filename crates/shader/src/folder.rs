//! Which files a shader may have read. It may be a stranger's, and an error quotes what was read.
//!
//! Contents come only through the host's [`ReadFile`]. This module asks the disk where a link leads
//! and what a folder holds, so that the rules hold whichever reader a caller passes. A name that is
//! not on the disk, as in the web page, is judged as it is written.

use std::fs::DirEntry;
use std::io;
use std::path::{Component, Path, PathBuf};

use glsl::{HEADER_ENDINGS, SHADER_ENDINGS};
use retro_gles::settings::ReadFile;
use retro_gles::{Error, Result};

use crate::graph::has_image_tab;

/// Files that hold shaders among other things.
const CONTAINER_ENDINGS: [&str; 3] = ["json", "lua", "txt"];

/// What a file is read for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A shader or a tab, which was named or was found in a folder.
    Shader,
    Include,
    Picture,
}

/// A shader's own folder, or the one that `--media` names. It includes its subfolders.
#[derive(Clone, Copy)]
pub struct Folder<'a> {
    path: &'a Path,
    read: ReadFile<'a>,
}

impl<'a> Folder<'a> {
    pub fn at(path: &'a str, read: ReadFile<'a>) -> Self {
        Self { path: Path::new(path), read }
    }

    /// The one that `file` is named in, wherever the file may link to.
    pub fn around(file: &'a str, read: ReadFile<'a>) -> Self {
        Self { path: Path::new(file).parent().unwrap_or(Path::new("")), read }
    }

    pub fn join(&self, name: &str) -> String {
        self.path.join(name).to_string_lossy().into()
    }

    /// A file that is refused is never opened.
    pub fn read(&self, name: &str, purpose: Purpose) -> io::Result<Vec<u8>> {
        match self.refusal(Path::new(name), purpose)? {
            Some(why) => Err(io::Error::new(io::ErrorKind::PermissionDenied, why)),
            None => (self.read)(name),
        }
    }

    fn refusal(&self, path: &Path, purpose: Purpose) -> io::Result<Option<String>> {
        let may_hold_shader =
            |path: &Path| has_ending(path, &SHADER_ENDINGS) || has_ending(path, &CONTAINER_ENDINGS);
        // No folder offers a name such as `/dev/stdin`: the user has typed it.
        if purpose == Purpose::Shader && !(path.is_symlink() && may_hold_shader(path)) {
            return Ok(None);
        }
        let (real, is_inside) = self.locate(path)?;
        let is_shader = has_ending(&real, &SHADER_ENDINGS);
        let endings = SHADER_ENDINGS.join(", .");
        Ok(match purpose {
            Purpose::Shader => {
                let is_export = has_ending(path, &["json"]) && has_ending(&real, &["json"]);
                (!(is_shader || is_export || is_inside && may_hold_shader(&real)))
                    .then(|| format!("it links to {}, which is no shader", real.display()))
            }
            // Reading a pipe would wait for ever.
            _ if real.exists() && !real.is_file() => Some("it is not a plain file".into()),
            Purpose::Include if is_shader => None,
            Purpose::Include if is_inside => (!has_ending(&real, &HEADER_ENDINGS))
                .then(|| format!("it links to {}, which is no shader", real.display())),
            Purpose::Include => {
                Some(format!("it leads out of the shader's folder, to no .{endings} file"))
            }
            Purpose::Picture => (!is_inside).then(|| {
                "a picture must be inside the shader's folder, or the one that --media names; \
                 --set takes any other"
                    .into()
            }),
        })
    }

    /// The file with its links followed, and whether that is inside this folder.
    fn locate(&self, path: &Path) -> io::Result<(PathBuf, bool)> {
        if path.exists() {
            let real = path.canonicalize()?;
            let is_inside = real.starts_with(Path::new(".").join(self.path).canonicalize()?);
            return Ok((real, is_inside));
        }
        let goes_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let rest = path.strip_prefix(self.path);
        Ok((path.into(), rest.is_ok_and(|rest| rest.components().all(goes_down))))
    }

    /// The names in it, in order.
    pub fn names(&self) -> io::Result<Vec<String>> {
        let name = |entry: io::Result<DirEntry>| Ok(entry?.file_name().to_string_lossy().into());
        let mut names = self.path.read_dir()?.map(name).collect::<io::Result<Vec<_>>>()?;
        names.sort();
        Ok(names)
    }

    /// Whether `name` in it is something to read, and no folder or pipe.
    pub fn has_file(&self, name: &str) -> bool {
        self.path.join(name).is_file()
    }
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|it| endings.iter().any(|ending| it.eq_ignore_ascii_case(ending)))
}

/// Whether a user should hear that this entry of a folder was left out. `.git` and its like are not.
pub fn is_worth_naming(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden || has_ending(path, &SHADER_ENDINGS) || has_ending(path, &CONTAINER_ENDINGS)
}

/// What a folder of shaders holds, in order of name.
pub struct Listing {
    /// Its shader files, and its folders of Shadertoy's tabs.
    pub shaders: Vec<String>,
    /// All else, each with the reason why it is no shader.
    pub others: Vec<(String, &'static str)>,
}

/// The shaders in a folder; there is at least one. `None` for a file, and for a folder that is itself
/// one shader's tabs.
pub fn shaders_in(folder: &str, read: ReadFile) -> Result<Option<Listing>> {
    const ENDINGS: [&str; 7] = ["frag", "fs", "fsh", "glsl", "json", "lua", "txt"];
    let is_tabs = |path: &str| has_image_tab(Folder::at(path, read));
    if !Path::new(folder).is_dir() || is_tabs(folder) {
        return Ok(None);
    }
    let (within, mut shaders, mut others) = (Folder::at(folder, read), Vec::new(), Vec::new());
    for name in within.names().map_err(|cause| Error::about(folder, cause))? {
        let joined = within.join(&name);
        let path = Path::new(&joined);
        match () {
            _ if !is_worth_naming(path) => {}
            _ if name.starts_with('.') => others.push((joined, "it is hidden")),
            _ if path.is_file() && has_ending(path, &ENDINGS) => shaders.push(joined),
            _ if path.is_file() => others.push((joined, "its name is not a fragment shader's")),
            _ if !path.is_dir() => others.push((joined, "it is not a plain file")),
            _ if is_tabs(&joined) => shaders.push(joined),
            _ => others.push((joined, "it is a folder with no image tab")),
        }
    }
    if shaders.is_empty() {
        let why = format!("it holds no shader: no file ends in .{}", ENDINGS.join(", ."));
        return Err(Error::about(folder, why));
    }
    Ok(Some(Listing { shaders, others }))
}
