//! The textures behind a pass's samplers, made to behave as the host's on whatever this GPU has.

use glsl::{Element, Sampler};
use half::f16;
use retro_gles::gl::{self, CubeMap, Filter, Format, Gpu, Sampling, Target, Texture, Wrap};
use retro_gles::{Result, Size, Texels};

use super::buffers::{Buffers, Copier};
use super::channels::Binding;
use super::graph::Input;
use super::keyboard::{self, Keyboard};
use super::patterns::{self, Pattern, upside_down};
use crate::dialects::{Role, UserProgram};

/// How one sampler is to be sampled here.
#[derive(Clone, Copy)]
pub struct Plan {
    /// What the shader is compiled for.
    pub sampler: Sampler,
    /// Whether the shader turns each lookup from sRGB into linear light.
    pub decodes_srgb: bool,
    /// What GL is told.
    sampling: Sampling,
    /// Of what it shows.
    pub size: Size,
    /// Of the texture. It differs where mipmaps need sides that are powers of two.
    stored: Size,
    format: Format,
}

impl Plan {
    pub fn new(gpu: &Gpu, binding: &Binding, buffers: &[(Size, Format)]) -> Self {
        let (mut size, format) = match &binding.input {
            &Input::Buffer(pass) | &Input::LastFrame(pass) => buffers[pass],
            Input::Keyboard => (keyboard::SIZE, Format::Bytes),
            // Shadertoy filters linear light. In bytes that would lose the dark tones.
            Input::Pictures(faces)
                if binding.is_srgb
                    && gpu.filters(Format::Halves)
                    && gpu.draws_to(Format::Halves) =>
            {
                (faces[0].size(), Format::Halves)
            }
            Input::Pictures(faces) => (faces[0].size(), Format::Bytes),
            Input::Pattern(pattern) => (pattern.size(), Format::Bytes),
            Input::Nothing | Input::Unsupported(_) => (Size::new(1, 1), Format::Bytes),
        };
        if binding.uniform.ty == Element::SamplerCube {
            let side = CubeMap::side_for(gpu, size);
            size = Size::new(side, side);
        }
        let wanted = if size.area() == 1 { Sampling::default() } else { binding.sampling };
        let has_mipmaps = wanted.filter == Filter::Mipmap;
        let plan = Self {
            sampler: Sampler::Device { has_mipmaps },
            decodes_srgb: binding.is_srgb && format == Format::Bytes,
            sampling: wanted,
            size,
            stored: size,
            format,
        };
        let (filters, repeats) =
            (wanted.filter == Filter::Nearest || gpu.filters(format), gpu.repeats(size));
        if filters && has_mipmaps && !repeats {
            let most = gpu.capabilities().max_texture_size;
            Self { stored: size.map(|side| side.next_power_of_two().min(most)), ..plan }
        } else if !filters || wanted.wrap == Wrap::Repeat && !repeats {
            let (is_linear, repeats) =
                (wanted.filter != Filter::Nearest, wanted.wrap == Wrap::Repeat);
            Self { sampler: Sampler::Shader { is_linear, repeats }, ..plan.unfiltered() }
        } else {
            plan
        }
    }

    fn unfiltered(self) -> Self {
        Self { sampling: Sampling::default(), stored: self.size, ..self }
    }
}

/// What the driver's sampler called `name` reads.
pub struct Slot {
    pub name: String,
    source: Source,
}

enum Source {
    Flat(Texture),
    Cube(CubeMap),
    /// A buffer or the keyboard, which changes with each frame. In ES 2.0 a texture is sampled in
    /// one way at a time, so a second way needs a copy.
    Live {
        input: Input,
        sampling: Sampling,
        copy: Option<Target>,
    },
}

/// What the live inputs are, at the moment that one pass is drawn.
pub struct Live<'a> {
    pub buffers: &'a Buffers,
    pub keyboard: Option<&'a Keyboard>,
    pub copier: Option<&'a Copier>,
    pub reader: usize,
}

impl<'a> Live<'a> {
    fn texture(&self, input: &Input) -> &'a Texture {
        match *input {
            Input::LastFrame(pass) if pass < self.reader => {
                self.buffers.of(pass).earlier().texture()
            }
            Input::Buffer(pass) | Input::LastFrame(pass) => {
                self.buffers.of(pass).current().texture()
            }
            _ => &self.keyboard.expect("a pass that reads the keyboard has one made").texture,
        }
    }
}

pub fn slots(gpu: &Gpu, program: &UserProgram, planned: &[(Binding, Plan)]) -> Result<Vec<Slot>> {
    let mut reads = Vec::new();
    for (binding, plan) in planned {
        let name = &binding.uniform.name;
        let twins = program
            .uniforms
            .iter()
            .filter(|it| matches!(&it.role, Some(Role::TexelsOf(of)) if of == name));
        reads.extend(twins.map(|twin| (&twin.output_name, binding, plan.unfiltered())));
        let plan = if program.only_fetched.contains(name) { plan.unfiltered() } else { *plan };
        reads.extend(binding.uniform.is_read.then_some((
            &binding.uniform.output_name,
            binding,
            plan,
        )));
    }
    let (mut slots, mut direct) = (Vec::new(), Vec::<(&Input, Sampling)>::new());
    for (name, binding, Plan { sampling, size, stored, format, .. }) in reads {
        let source = match &binding.input {
            input @ (Input::Buffer(_) | Input::LastFrame(_) | Input::Keyboard) => {
                let is_taken = direct.iter().any(|&(other, way)| other == input && way != sampling);
                let copy =
                    (is_taken || stored != size).then(|| Target::cleared(gpu, stored, format));
                direct.extend(copy.is_none().then_some((input, sampling)));
                Source::Live { input: input.clone(), sampling, copy: copy.transpose()? }
            }
            _ if binding.uniform.ty == Element::SamplerCube => {
                let faces =
                    faces(binding).into_iter().map(|it| encoded(&it.stretched(size), format));
                let faces = Vec::from_iter(faces);
                Source::Cube(CubeMap::new(gpu, size.width, format, &faces, sampling.filter)?)
            }
            _ => {
                let mut texels = faces(binding).swap_remove(0);
                if stored != size {
                    texels = retro_gles::picture::resampled(&texels, stored);
                }
                let texture = Texture::holding(gpu, stored, format, &encoded(&texels, format))?;
                texture.set_sampling(sampling);
                Source::Flat(texture)
            }
        };
        slots.push(Slot { name: name.clone(), source });
    }
    for noise in program.uniforms.iter().filter(|it| it.role == Some(Role::Noise)) {
        let texture = Texture::new(gpu, &patterns::white_noise())?;
        texture.set_sampling(patterns::WHITE_NOISE_SAMPLING);
        slots.push(Slot { name: noise.output_name.clone(), source: Source::Flat(texture) });
    }
    Ok(slots)
}

/// The texels of an input that never changes, with the row at 0 first.
pub fn faces(binding: &Binding) -> Vec<Texels> {
    let upright = match &binding.input {
        Input::Pictures(faces) => faces.iter().map(|face| Texels::clone(face)).collect(),
        Input::Pattern(pattern) => vec![pattern.texels()],
        _ => vec![Pattern::Black.texels()],
    };
    if binding.flips { upright } else { upright.iter().map(upside_down).collect() }
}

/// A picture as GL takes it. Only one in sRGB is kept in halves, which then hold linear light.
fn encoded(texels: &Texels, format: Format) -> Vec<u8> {
    if format == Format::Bytes {
        return texels.values().as_flattened().to_vec();
    }
    let light = |coded: f32| match coded {
        ..=0.04045 => coded / 12.92,
        _ => ((coded + 0.055) / 1.055).powf(2.4),
    };
    let table = |curve: fn(f32) -> f32| -> [[u8; 2]; 256] {
        std::array::from_fn(|level| f16::from_f32(curve(level as f32 / 255.0)).to_ne_bytes())
    };
    let (colour, opacity) = (table(light), table(|alpha| alpha));
    let halves = texels.values().iter().flat_map(|texel| {
        let [red, green, blue, alpha] = texel.map(usize::from);
        [colour[red], colour[green], colour[blue], opacity[alpha]]
    });
    halves.flatten().collect()
}

/// Brings the slots up to date, and returns their values.
pub fn bind<'a>(slots: &'a [Slot], live: &Live<'a>) -> Vec<gl::Uniform<'a>> {
    // Copying changes how the original is sampled, so all copies are made first.
    for slot in slots {
        if let Source::Live { input, copy: Some(copy), .. } = &slot.source {
            let (original, is_stretched) =
                (live.texture(input), live.texture(input).size() != copy.size());
            live.copier.expect("a shader with a live input has a copier").copy(
                original,
                copy,
                if is_stretched { Filter::Linear } else { Filter::Nearest },
            );
        }
    }
    let value = |slot: &'a Slot| match &slot.source {
        Source::Flat(texture) => texture.into(),
        Source::Cube(cube) => gl::Uniform::Cube(cube),
        Source::Live { input, sampling, copy } => {
            let texture = copy.as_ref().map_or_else(|| live.texture(input), Target::texture);
            texture.set_sampling(*sampling);
            texture.into()
        }
    };
    slots.iter().map(value).collect()
}
