//! Channels that a shader sets for itself: `#pragma iChannel0 buffer-a nearest repeat`. Shadertoy
//! ignores those.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use retro_gles::{Error, Result, Texels, picture};

use super::{Channel, Graph, Input, Text};
use crate::dialects::Pragma;
use crate::folder::{Folder, Purpose, has_ending};

const SAMPLERS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];

/// The pictures in a shader's folder. Passes share those that Common names.
struct Pictures<'a> {
    folder: Folder<'a>,
    known: HashMap<String, Arc<Texels>>,
}

/// `pragmas` has those of each pass. Of several for one sampler, the last counts.
pub fn wire_by_pragmas(graph: &mut Graph, pragmas: &[Vec<Pragma>], folder: Folder) -> Result<()> {
    let mut pictures = Pictures { folder, known: HashMap::new() };
    for (pass, pragmas) in pragmas.iter().enumerate() {
        let mut wired = Vec::new();
        for sampler in SAMPLERS {
            if let Some(pragma) = pragmas.iter().rfind(|pragma| pragma.words[0] == sampler) {
                let channel = channel(graph, pass, pragma, &mut pictures);
                let channel = channel.map_err(|why| pragma.error(why))?;
                let channels = &mut graph.passes[pass].channels;
                channels.retain(|(other, _)| other != sampler);
                channels.push((sampler.into(), channel));
                wired.push(sampler);
            }
        }
        pragmas.iter().try_for_each(|pragma| refuse_shadys(pragma, &wired))?;
    }
    Ok(())
}

/// The player shady has pragmas of its own. Passing over them would draw a wrong picture.
fn refuse_shadys(pragma: &Pragma, wired: &[&str]) -> Result<()> {
    let rest = pragma.words[1..].join(" ");
    let ours = match (pragma.words[0].as_str(), rest.split_once('=')) {
        ("map", Some((sampler, _))) if wired.contains(&sampler.trim()) => return Ok(()),
        ("map", Some((sampler, source))) => {
            let sampler = SAMPLERS.into_iter().find(|it| *it == sampler.trim());
            let shown = match source.trim().split_once(':') {
                Some(("image", file)) if file.contains(' ') => &format!("\"{file}\""),
                Some(("image", file)) => file,
                Some(("builtin", "Back Buffer")) => "previous",
                Some(("builtin", _)) => "noise",
                Some(("buffer", _)) => "buffer-a",
                _ => "PICTURE",
            };
            format!("#pragma {} {shown}", sampler.unwrap_or(SAMPLERS[0]))
        }
        ("use", _) if !rest.is_empty() => format!("#include \"{rest}\""),
        _ => return Ok(()),
    };
    let why = format!("`#pragma {}` is shady's; here, write `{ours}`", pragma.words[0]);
    Err(pragma.error(why))
}

fn channel(
    graph: &Graph,
    pass: usize,
    pragma: &Pragma,
    pictures: &mut Pictures,
) -> Result<Channel> {
    let mut words = pragma.words[1..].iter().map(String::as_str);
    let shown = words.next().unwrap_or_default();
    let is_picture = has_ending(Path::new(shown), &["png", "jpg", "jpeg"]);
    let mut channel = Channel::from(match graph.input_named(shown, pass) {
        Some(input) => input,
        None if is_picture && Path::new(shown).is_relative() => {
            let path = Path::new(&pragma.location.file).with_file_name(shown);
            Input::Pictures(vec![pictures.get(&path.to_string_lossy())?])
        }
        None => {
            let known = "a buffer that the folder has, a word such as `noise`, or a picture's relative path";
            return Err(Error::Input(format!("a channel shows {known}, not {shown:?}")));
        }
    });
    for word in words {
        match (word.parse(), word.parse(), word) {
            (Ok(filter), ..) => channel.filter = Some(filter),
            (_, Ok(wrap), _) => channel.wrap = Some(wrap),
            (.., "flip" | "no-flip") => channel.flips = Some(word == "flip"),
            _ => {
                let known = "nearest, linear, mipmap, clamp, repeat, flip and no-flip";
                return Err(Error::Input(format!(
                    "a channel's settings are {known}, not {word:?}"
                )));
            }
        }
    }
    Ok(channel)
}

impl Pragma {
    fn error(&self, why: impl ToString) -> Error {
        glsl::Error { location: self.location.clone(), message: why.to_string() }.into()
    }
}

impl Pictures<'_> {
    fn get(&mut self, path: &str) -> Result<Arc<Texels>> {
        if !self.known.contains_key(path) {
            let file = Text::read(self.folder, path, Purpose::Picture)?;
            self.known.insert(path.into(), picture::decode_texels(path, &file.bytes)?.into());
        }
        Ok(self.known[path].clone())
    }
}
