//! Shadertoy's tabs as a folder of files, with their channels set by `#pragma`s.

use std::path::Path;

use retro_gles::settings::ReadFile;
use retro_gles::{Error, Result, picture};

use super::{BUFFERS, Channel, Graph, IMAGE, Input, Pass, PassKind, Text};

const ENDINGS: [&str; 3] = ["glsl", "frag", "fs"];

/// `None` unless `folder` holds an Image tab.
pub fn from_folder(folder: &str, read: ReadFile) -> Option<Graph> {
    let find = |stems: &[String]| {
        let names = stems.iter().flat_map(|stem| ENDINGS.map(|ending| format!("{stem}.{ending}")));
        names
            .map(|name| Path::new(folder).join(name))
            .find_map(|path| Text::read(path.to_str()?, read).ok())
    };
    let image = find(&["image".into(), "Image".into()])?;
    let buffer = |(name, letter): (&&str, char)| {
        let starts =
            ["buffer-", "buffer_", "buffer", "Buffer", "Buffer ", "Buffer_", "buf", "Buf", "Buf "];
        let stems = starts
            .map(|start| [letter, letter.to_ascii_uppercase()].map(|it| format!("{start}{it}")));
        Some(Pass::new(name, find(stems.as_flattened())?, PassKind::ShadertoyBuffer))
    };
    let mut passes = Vec::from_iter(BUFFERS.iter().zip('a'..).filter_map(buffer));
    passes.push(Pass::new(IMAGE, image, PassKind::Picture));
    let mut graph =
        Graph { passes, common: find(&["common".into(), "Common".into()]), sound: None };
    let wired = |(number, name): (usize, &&str)| {
        Some((format!("iChannel{number}"), graph.input_named(name, 0)?.into()))
    };
    let channels = Vec::from_iter(BUFFERS.iter().enumerate().filter_map(wired));
    graph.passes.iter_mut().for_each(|pass| pass.channels = channels.clone());
    Some(graph)
}

/// Takes up each `#pragma iChannel0 buffer-a nearest repeat`. Shadertoy ignores those.
pub fn wire_by_pragmas(graph: &mut Graph, read: ReadFile) -> Result<()> {
    for index in 0..graph.passes.len() {
        let text = graph.passes[index].text.clone();
        for (at, line) in glsl::decode_text(&text.bytes).lines().enumerate() {
            let mut words = line.split("//").next().unwrap_or_default().split_whitespace();
            if let (
                Some("#pragma"),
                Some(sampler @ ("iChannel0" | "iChannel1" | "iChannel2" | "iChannel3")),
            ) = (words.next(), words.next())
            {
                let channel = channel(graph, index, words, read);
                let channel = channel
                    .map_err(|why| Error::about(format!("{}:{}", text.name, at + 1), why))?;
                let channels = &mut graph.passes[index].channels;
                channels.retain(|(other, _)| other != sampler);
                channels.push((sampler.into(), channel));
            }
        }
    }
    Ok(())
}

fn channel<'a>(
    graph: &Graph,
    pass: usize,
    mut words: impl Iterator<Item = &'a str>,
    read: ReadFile,
) -> Result<Channel> {
    let shown = words.next().unwrap_or_default();
    let is_picture =
        [".png", ".jpg", ".jpeg"].iter().any(|ending| shown.to_lowercase().ends_with(ending));
    let mut channel = Channel::from(match graph.input_named(shown, pass) {
        Some(input) => input,
        None if is_picture && Path::new(shown).is_relative() => {
            let path = Path::new(&graph.passes[pass].text.name).with_file_name(shown);
            let file = Text::read(&path.to_string_lossy(), read)?;
            Input::Pictures(vec![picture::decode_texels(&file.name, &file.bytes)?.into()])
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
