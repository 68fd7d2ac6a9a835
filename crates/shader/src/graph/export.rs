//! Shadertoy's JSON: what its API gives, what its editor exports, and a whole account's export.

use std::sync::Arc;

use glsl::limits;
use retro_gles::settings::ReadFile;
use retro_gles::{Error, Result, picture};
use serde::Deserialize;
use serde_json::Value;

use super::{BUFFERS, Channel, Graph, IMAGE, Input, Pass, PassKind, Text};
use crate::folder::{Folder, Purpose};
use crate::patterns::Pattern;

const MOST_BYTES: usize = 64 << 20;
/// How the names of Shadertoy's noise textures begin.
const NOISES: [&str; 6] = ["0a405623", "0c7bf5fe", "3083c722", "cb49c003", "cbcbb5a6", "f735bee5"];
/// The same, of its two pictures of wood.
const WOODS: [&str; 2] = ["1f7dca9c", "fb918796"];
/// The outputs of buffers A to D, as the API numbers them and as the editor names them.
const BUFFER_IDS: [(u32, &str); 4] =
    [(257, "4dXGR8"), (258, "XsXGR8"), (259, "4sXGR8"), (260, "XdfGR8")];

#[derive(Deserialize)]
struct Shader {
    renderpass: Vec<Tab>,
    #[serde(default)]
    info: Value,
}

#[derive(Deserialize)]
struct Tab {
    code: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    inputs: Vec<TabInput>,
    #[serde(default)]
    outputs: Vec<TabOutput>,
}

#[derive(Deserialize)]
struct TabInput {
    channel: u8,
    /// A number or a string.
    #[serde(default)]
    id: Value,
    #[serde(alias = "type")]
    ctype: String,
    #[serde(default, alias = "filepath")]
    src: String,
    #[serde(default)]
    sampler: Value,
}

#[derive(Deserialize)]
struct TabOutput {
    id: Value,
}

impl Tab {
    /// Which buffer it is: by its output, as in Shadertoy's player, or else by its name's last letter.
    fn buffer_name(&self) -> Option<&'static str> {
        let is_output = |&(number, word): &(u32, &str)| {
            self.outputs.iter().any(|output| output.id == number || output.id == word)
        };
        let letter = self.name.chars().last().map(|letter| letter.to_ascii_lowercase());
        let by_name = BUFFERS.into_iter().find(|name| name.chars().last() == letter);
        BUFFER_IDS.iter().position(is_output).map(|at| BUFFERS[at]).or(by_name)
    }
}

/// No shader begins with a brace. A Lua file may begin with `[[`, but not with `[{`.
pub fn is_export(text: &Text) -> bool {
    let start = glsl::decode_text(&text.bytes[..text.bytes.len().min(256)]);
    let start: String = start.split_whitespace().collect();
    text.name.ends_with(".json")
        || start.starts_with('{') && start[1..].starts_with('"')
        || start.starts_with("[{")
}

/// The shaders in an export, each of which can be made a graph. `media` is a folder of pictures.
pub fn exported<'a>(
    text: &'a Text,
    media: Option<&'a str>,
    read: ReadFile<'a>,
) -> Result<Vec<impl FnOnce() -> Result<Graph> + 'a>> {
    let refusal = |why: &dyn std::fmt::Display| {
        Error::about(&text.name, format!("this is not a Shadertoy export: {why}"))
    };
    if text.bytes.len() > MOST_BYTES {
        return Err(Error::about(
            &text.name,
            format!("an export may have {} MiB at most", MOST_BYTES >> 20),
        ));
    }
    let mut json: Value =
        serde_json::from_str(&glsl::decode_text(&text.bytes)).map_err(|why| refusal(&why))?;
    if let Some(inside) =
        ["Shader", "shaders"].into_iter().find_map(|key| json.get_mut(key).map(Value::take))
    {
        json = inside;
    }
    let all = if let Value::Array(all) = json { all } else { vec![json] };
    if !(1..=limits::EXPORTED).contains(&all.len()) {
        return Err(refusal(&format!(
            "it holds {} shaders, not from 1 to {}",
            all.len(),
            limits::EXPORTED
        )));
    }
    let parse = |json: Value| {
        // The library's error would quote a string, and this may be any JSON that a link leads to.
        if !json.is_object() {
            return Err(refusal(&"it holds something other than shaders"));
        }
        let shader: Shader = serde_json::from_value(json).map_err(|why| refusal(&why))?;
        let [title, author] =
            ["name", "username"].map(|key| shader.info[key].as_str().map(String::from));
        Ok(move || {
            let graph = Reader { file: &text.name, media, read }.graph(&shader.renderpass)?;
            Ok(Graph { title, author, ..graph })
        })
    };
    all.into_iter().map(parse).collect()
}

struct Reader<'a> {
    file: &'a str,
    media: Option<&'a str>,
    read: ReadFile<'a>,
}

impl Reader<'_> {
    fn graph(&self, tabs: &[Tab]) -> Result<Graph> {
        let of_kind = |kind: &'static str| tabs.iter().filter(move |tab| tab.kind == kind);
        let buffers = Vec::from_iter(of_kind("buffer"));
        // Shadertoy's player draws each Image tab over the one before.
        let image = of_kind("image")
            .next_back()
            .ok_or_else(|| Error::about(self.file, "it has no Image tab"))?;
        if buffers.len() > BUFFERS.len() {
            return Err(Error::about(self.file, "it has more than four buffers"));
        }
        let mut free = BUFFERS.to_vec();
        let mut passes = Vec::new();
        // It draws buffers in the order of the export, whatever their letters.
        for tab in &buffers {
            let own = free.iter().position(|&name| Some(name) == tab.buffer_name());
            passes.push(self.pass(free.remove(own.unwrap_or(0)), tab, &buffers)?);
        }
        passes.push(self.pass(IMAGE, image, &buffers)?);
        let common = Vec::from_iter(of_kind("common").map(|tab| &*tab.code));
        let passed_over = tabs.iter().filter_map(|tab| {
            let why = match &*tab.kind {
                "buffer" | "common" | "sound" => return None,
                "image" if std::ptr::eq(tab, image) => return None,
                "image" => "a later Image tab covers this one",
                "cubemap" => "the Cube A tab is not supported",
                _ => "Shadertoy has no tab of this kind",
            };
            Some((self.tab_name(&tab.kind.escape_debug().to_string()), why))
        });
        Ok(Graph {
            passes,
            common: (!common.is_empty()).then(|| self.text("common", &common.join("\n"))),
            sound: of_kind("sound").next().map(|_| self.tab_name("sound")),
            passed_over: passed_over.collect(),
            ..Graph::default()
        })
    }

    fn tab_name(&self, name: &str) -> String {
        format!("{}[{name}]", self.file)
    }

    fn text(&self, name: &str, code: &str) -> Text {
        Text { name: self.tab_name(name), bytes: code.as_bytes().into() }
    }

    fn pass(&self, name: &str, tab: &Tab, buffers: &[&Tab]) -> Result<Pass> {
        let kind = if name == IMAGE { PassKind::Picture } else { PassKind::ShadertoyBuffer };
        let mut pass = Pass::new(name, self.text(name, &tab.code), kind);
        for number in 0..4 {
            if let Some(input) = tab.inputs.iter().rfind(|input| input.channel == number) {
                pass.channels.push((format!("iChannel{number}"), self.channel(input, buffers)?));
            }
        }
        Ok(pass)
    }

    fn channel(&self, given: &TabInput, buffers: &[&Tab]) -> Result<Channel> {
        let word = |key: &str| given.sampler[key].as_str();
        let flag =
            |key: &str| given.sampler[key].as_bool().or(word(key).map(|word| word == "true"));
        let (mut missing, name) = (None, given.src.rsplit(['/', '\\']).next().unwrap_or_default());
        let input = match &*given.ctype {
            "buffer" => {
                let is_source = |tab: &&Tab| tab.outputs.iter().any(|output| output.id == given.id);
                buffers
                    .iter()
                    .position(is_source)
                    .map_or(Input::Pattern(Pattern::Clear), Input::Buffer)
            }
            "keyboard" => Input::Keyboard,
            "cubemap" if name.starts_with("cubemap0") => Input::Unsupported("the Cube A tab"),
            "texture" | "cubemap" => {
                let faces = if given.ctype == "cubemap" { 6 } else { 1 };
                self.pictures(name, faces)?.unwrap_or_else(|| {
                    missing = Some(format!("{} is missing", name.escape_debug()));
                    let is_among = |starts: &[&str]| starts.iter().any(|it| name.starts_with(it));
                    Input::Pattern(match faces {
                        _ if is_among(&NOISES) => Pattern::Noise,
                        _ if is_among(&WOODS) => Pattern::Wood,
                        1 => Pattern::Stone,
                        _ => Pattern::Sky,
                    })
                })
            }
            "music" | "musicstream" | "mic" => {
                missing = Some("no sound is played or heard".into());
                Input::Pattern(Pattern::Silence)
            }
            "video" | "webcam" => {
                missing = Some("no video is played".into());
                Input::Pattern(Pattern::Sky)
            }
            "volume" => Input::Unsupported("a 3D texture"),
            _ => Input::Unsupported("an unknown kind of input"),
        };
        let (filter, wrap) = (
            word("filter").and_then(|it| it.parse().ok()),
            word("wrap").and_then(|it| it.parse().ok()),
        );
        let is_srgb = flag("srgb") == Some(true);
        // Shadertoy does not flip sound, whatever its sampler says.
        let flips = if input == Input::Pattern(Pattern::Silence) { None } else { flag("vflip") };
        Ok(Channel { input, filter, wrap, flips, is_srgb, missing })
    }

    /// A cube's other faces are `NAME_1.png` to `NAME_5.png`. `None` if any is not there.
    fn pictures(&self, name: &str, faces: usize) -> Result<Option<Input>> {
        let (Some(folder), Some((stem, ending @ ("png" | "jpg" | "jpeg")))) =
            (self.media, name.rsplit_once('.'))
        else {
            return Ok(None);
        };
        let (folder, mut pictures) = (Folder::at(folder, self.read), Vec::new());
        for face in 0..faces {
            let name = if face == 0 { name.to_owned() } else { format!("{stem}_{face}.{ending}") };
            let path = folder.join(&name);
            let bytes = match folder.read(&path, Purpose::Picture) {
                Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(None),
                bytes => bytes.map_err(|cause| Error::about(&path, cause))?,
            };
            pictures.push(Arc::new(picture::decode_texels(&path, &bytes)?));
        }
        Ok(Some(Input::Pictures(pictures)))
    }
}
