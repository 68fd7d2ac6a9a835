//! Which passes the picture needs, and what they read and draw to, worked out with no GPU.

use glsl::{Declaration, Options, Sampler};
use retro_gles::gl::{Filter, Format};
use retro_gles::settings::Values;

use crate::ShaderFile;
use crate::channels::{self, Binding};
use crate::dialects::{Conditions, UserProgram};
use crate::graph::PassKind;
use crate::parameters::BUFFER_FORMAT;

pub struct Plan {
    pub file: ShaderFile,
    /// In the order of drawing, so the picture's is last.
    pub passes: Vec<PlannedPass>,
}

pub struct PlannedPass {
    /// Its number in the file's graph.
    pub index: usize,
    pub bindings: Vec<Binding>,
    /// What its buffer holds. `None` if nothing reads it.
    pub buffer: Option<Format>,
}

/// How a shader is written for a board that lacks nothing.
pub fn for_a_board() -> Options {
    Options { is_desktop: false, ..Options::default() }
}

impl Plan {
    pub fn new(file: &ShaderFile, values: &Values) -> Result<Self, glsl::Error> {
        let (file, mut passes) = (file.filled(values), Vec::<PlannedPass>::new());
        let (mut pending, mut read) = (vec![file.graph.image()], Vec::new());
        while let Some(index) = pending.pop() {
            if passes.iter().all(|pass| pass.index != index) {
                let stages = file.read(index, &for_a_board())?;
                let bindings = channels::bindings(&file.graph, index, &stages, values);
                let buffers = || bindings.iter().filter_map(Binding::buffer);
                pending.extend(buffers());
                read.extend(buffers());
                let has_floats = file.graph.passes[index].kind != PassKind::Picture
                    || stages.dialect.conventions().keeps_floats;
                let floats = values.choice(&BUFFER_FORMAT).unwrap_or(Format::Floats);
                let buffer = Some(if has_floats { floats } else { Format::Bytes });
                passes.push(PlannedPass { index, bindings, buffer });
            }
        }
        passes.iter_mut().for_each(|it| it.buffer = it.buffer.filter(|_| read.contains(&it.index)));
        passes.sort_by_key(|pass| pass.index);
        Ok(Self { file, passes })
    }

    /// `only` restricts emulation to one declaration.
    pub fn compile(
        &self,
        pass: &PlannedPass,
        options: &Options,
        only: Option<&Declaration>,
    ) -> Result<UserProgram, glsl::Error> {
        let sampler = |it: &Binding| {
            let has_mipmaps = it.sampling.filter == Filter::Mipmap;
            (it.uniform.name.clone(), Sampler::Device { has_mipmaps })
        };
        let srgb = pass.bindings.iter().filter(|it| it.is_srgb).map(|it| it.uniform.name.clone());
        let conditions = Conditions {
            samplers: &Vec::from_iter(pass.bindings.iter().map(sampler)),
            srgb: &Vec::from_iter(srgb),
            repeating: &channels::repeating(&pass.bindings),
            draws_floats: pass.draws_floats(),
            emulating_only: only,
        };
        self.file.read(pass.index, options)?.write(&conditions, options)
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.passes.iter().flat_map(|pass| &pass.bindings)
    }

    pub fn has_buffers(&self) -> bool {
        self.passes.iter().any(|pass| pass.buffer.is_some())
    }

    /// Whether some pass reads what an earlier frame drew.
    pub fn has_feedback(&self) -> bool {
        let looks_back =
            |pass: &PlannedPass| pass.bindings.iter().any(|it| it.looks_back(pass.index));
        self.passes.iter().any(looks_back)
    }
}

impl PlannedPass {
    pub fn draws_floats(&self) -> bool {
        self.buffer.is_some_and(|format| format != Format::Bytes)
    }
}
