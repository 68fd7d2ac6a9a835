//! Shadertoy's tabs as a folder of files.

use std::path::Path;

use retro_gles::Result;

use super::{BUFFERS, Graph, IMAGE, Pass, PassKind, Text};
use crate::folder::{Folder, Purpose, has_ending};

const COMMON: &str = "common";
/// Of two files for one tab, the one whose ending comes first is taken.
const ENDINGS: [&str; 3] = ["glsl", "frag", "fs"];

/// The tab that a file's name stands for. Case, spaces, hyphens and underscores do not count.
fn tab_of(file: &str) -> Option<&'static str> {
    let file = Some(Path::new(file)).filter(|file| has_ending(file, &ENDINGS))?;
    let stem = file.file_stem()?.to_str()?.to_lowercase().replace([' ', '-', '_'], "");
    match stem.strip_prefix("buffer").or(stem.strip_prefix("buf")) {
        Some(letter) => BUFFERS.into_iter().find(|it| it.strip_prefix("buffer-") == Some(letter)),
        None => [IMAGE, COMMON].into_iter().find(|tab| *tab == stem),
    }
}

/// The web page's files are in no folder that can be listed, so these names are tried.
fn usual_names() -> Vec<String> {
    let mut stems = Vec::from(["image", "Image", "common", "Common"].map(String::from));
    for start in ["buffer", "Buffer", "buf", "Buf"] {
        for gap in ["-", "_", " ", ""] {
            stems.extend("abcdABCD".chars().map(|letter| format!("{start}{gap}{letter}")));
        }
    }
    stems.iter().flat_map(|stem| ENDINGS.map(|ending| format!("{stem}.{ending}"))).collect()
}

/// The names of the files in `folder` that stand for a tab, best first.
fn tab_files(folder: Folder) -> Vec<String> {
    let is_there = |name: &String| folder.read(&folder.join(name), Purpose::Shader).is_ok();
    let mut names: Vec<_> = match folder.names() {
        Ok(names) => {
            names.into_iter().filter(|it| tab_of(it).is_some() && folder.has_file(it)).collect()
        }
        Err(_) => usual_names().into_iter().filter(is_there).collect(),
    };
    names.sort_by_key(|name| {
        let ending = ENDINGS.iter().position(|&ending| has_ending(Path::new(name), &[ending]));
        (ending, !tab_of(name).is_some_and(|tab| name.starts_with(tab)))
    });
    names
}

pub fn has_image_tab(folder: Folder) -> bool {
    tab_files(folder).iter().any(|name| tab_of(name) == Some(IMAGE))
}

/// `None` unless `folder` holds an Image tab.
pub fn from_folder(folder: Folder) -> Result<Option<Graph>> {
    let files = tab_files(folder);
    let find = |tab: &str| {
        let file = files.iter().find(|name| tab_of(name) == Some(tab));
        file.map(|name| Text::read(folder, &folder.join(name), Purpose::Shader)).transpose()
    };
    let Some(image) = find(IMAGE)? else { return Ok(None) };
    let mut graph = Graph { common: find(COMMON)?, ..Graph::default() };
    for name in BUFFERS {
        graph.passes.extend(find(name)?.map(|it| Pass::new(name, it, PassKind::ShadertoyBuffer)));
    }
    graph.passes.push(Pass::new(IMAGE, image, PassKind::Picture));
    let wired = |(number, name): (usize, &&str)| {
        Some((format!("iChannel{number}"), graph.input_named(name, 0)?.into()))
    };
    let channels = Vec::from_iter(BUFFERS.iter().enumerate().filter_map(wired));
    graph.passes.iter_mut().for_each(|pass| pass.channels = channels.clone());
    Ok(Some(graph))
}
