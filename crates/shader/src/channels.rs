//! What each sampler shows in the end: what the user set, or else the file, or else the dialect.

use glsl::Element;
use retro_gles::gl::{Filter, Sampling, Wrap};
use retro_gles::settings::{Value, Values};

use super::graph::{BUFFERS, Channel, Graph, Input};
use super::parameters::{self, SamplerParameters};
use super::patterns::{Pattern, wants_flipped_noise};
use crate::dialects::{Role, SamplerContents, Stages, Uniform};

/// A sampler, with nothing left to decide.
#[derive(Clone)]
pub struct Binding {
    pub uniform: Uniform,
    pub input: Input,
    pub sampling: Sampling,
    pub flips: bool,
    /// Whether it shows a picture in sRGB, which the shader must read as linear light.
    pub is_srgb: bool,
    /// Why `input` is only a stand-in, if it is.
    pub missing: Option<String>,
}

/// For each sampler that the author of pass number `index` knows of.
pub fn bindings(graph: &Graph, index: usize, stages: &Stages, values: &Values) -> Vec<Binding> {
    let (pass, conventions) = (&graph.passes[index], stages.dialect.conventions());
    let bind = |uniform: Uniform| {
        let SamplerParameters { contents, filter, wrap, flip } =
            parameters::for_sampler(graph, index, &uniform);
        let set = match values.get(&contents) {
            Value::Texture(_, texels) => Some(Input::Pictures(vec![texels.clone()])),
            Value::Word(word) if BUFFERS.contains(word) => graph
                .input_named(word, index)
                .or(Some(Input::Unsupported("a buffer that has no tab"))),
            Value::Word(word) => graph.input_named(word, index),
            _ => None,
        };
        let by_dialect = match conventions.samplers {
            _ if uniform.role == Some(Role::Previous) => Input::Buffer(index),
            SamplerContents::Card => Input::Pattern(Pattern::Card),
            SamplerContents::Black | SamplerContents::Previous => Input::Nothing,
        };
        let wired = pass.channels.iter().find(|(name, _)| *name == uniform.name);
        let mut channel = wired.map_or(Channel::from(by_dialect), |(_, channel)| channel.clone());
        if let Some(input) = set {
            (channel.input, channel.missing, channel.is_srgb) = (input, None, false);
        }
        let is_drawn =
            matches!(channel.input, Input::Buffer(_) | Input::LastFrame(_) | Input::Keyboard);
        let usual = match conventions.filter {
            Filter::Mipmap if is_drawn => Sampling { filter: Filter::Linear, wrap: Wrap::Clamp },
            filter => {
                Sampling { filter, wrap: if is_drawn { Wrap::Clamp } else { conventions.wrap } }
            }
        };
        let sampling = Sampling {
            filter: values.choice(&filter).or(channel.filter).unwrap_or(usual.filter),
            wrap: values.choice(&wrap).or(channel.wrap).unwrap_or(usual.wrap),
        };
        let flips = values.choice(&flip).or(channel.flips).unwrap_or_else(|| match channel.input {
            _ if uniform.ty == Element::SamplerCube => false,
            Input::Pattern(Pattern::Noise) => {
                graph.common.iter().chain([&pass.text]).any(|it| wants_flipped_noise(&it.bytes))
            }
            _ => true,
        });
        let is_srgb = channel.is_srgb && matches!(channel.input, Input::Pictures(_));
        Binding {
            uniform,
            input: channel.input,
            sampling,
            flips,
            is_srgb,
            missing: channel.missing,
        }
    };
    parameters::uniforms(stages).into_iter().filter(|it| it.ty.is_sampler()).map(bind).collect()
}

impl Binding {
    /// Why the pass cannot be drawn, if this sampler is the cause.
    pub fn refusal(&self) -> Option<String> {
        let Uniform { name, ty, is_read, .. } = &self.uniform;
        let what = match self.input {
            Input::Unsupported(what) if *is_read => what,
            Input::Buffer(_) | Input::LastFrame(_) | Input::Keyboard
                if *ty == Element::SamplerCube =>
            {
                "a buffer or the keyboard as a cube map"
            }
            _ => return None,
        };
        Some(format!("`{name}` reads {what}, which is not supported"))
    }

    /// Whether it gives this pass what an earlier frame drew. Passes run in order, so one's own
    /// buffer, and any later one, still holds the frame before.
    pub fn looks_back(&self, reader: usize) -> bool {
        self.buffer().is_some_and(|read| read >= reader || self.input == Input::LastFrame(read))
    }

    /// The pass whose buffer it reads.
    pub fn buffer(&self) -> Option<usize> {
        match self.input {
            Input::Buffer(pass) | Input::LastFrame(pass) if self.uniform.is_read => Some(pass),
            _ => None,
        }
    }
}

/// The names of the samplers that repeat.
pub fn repeating(bindings: &[Binding]) -> Vec<String> {
    let repeating = bindings.iter().filter(|it| it.sampling.wrap == Wrap::Repeat);
    repeating.map(|it| it.uniform.name.clone()).collect()
}
