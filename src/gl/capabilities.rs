//! What a device says that it can do, and what it does when asked to draw.

use std::collections::BTreeMap;

use glow::HasContext;
use serde::{Deserialize, Serialize};

use super::gpu::Driver;
use super::{Compiler, Gpu, ProgramDescriptor, Target};
use crate::{Error, Result, Size};

/// glow lacks it.
const ALIASED_POINT_SIZE_RANGE: u32 = 0x846D;

/// The driver's description of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// `GL_RENDERER`.
    pub renderer: String,
    /// `GL_VENDOR`.
    pub vendor: String,
    /// `GL_VERSION`.
    pub version: String,
    /// Whether the CPU does the drawing.
    pub software: bool,
}

/// What ES 2.0 asks of a `highp` float's mantissa. One with fewer bits is taken for a half float.
pub const WIDE_FLOAT_BITS: u8 = 16;

/// A value for each precision qualifier of fragment floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct PerPrecision<T> {
    pub lowp: T,
    pub mediump: T,
    pub highp: T,
}

impl<T> PerPrecision<T> {
    pub(crate) fn map<U>(self, change: impl Fn(T) -> U) -> PerPrecision<U> {
        PerPrecision {
            lowp: change(self.lowp),
            mediump: change(self.mediump),
            highp: change(self.highp),
        }
    }

    /// Each value with its qualifier, from lowp up.
    pub fn named(self) -> [(&'static str, T); 3] {
        [("lowp", self.lowp), ("mediump", self.mediump), ("highp", self.highp)]
    }
}

/// All that a demo may know about a device.
#[derive(Clone, Debug, PartialEq)]
pub struct Capabilities {
    /// Who the driver says it is.
    pub identity: Identity,
    /// The longest side of a texture that can be drawn to.
    pub max_texture_size: u32,
    /// Whether ES 2.0 is the most that it offers, which marks a GPU with little room for a shader.
    pub is_small: bool,
    /// Whether fragment shaders may say `highp`. They may still get half floats.
    pub has_highp: bool,
    /// Mantissa bits, as the driver reports them.
    pub claimed_bits: PerPrecision<u8>,
    /// The power of two that the driver gives as the end of each range.
    pub claimed_range: PerPrecision<u8>,
    /// Mantissa bits, as a probe draw found them.
    pub measured_bits: PerPrecision<u8>,
    /// Of fragment shaders' ints: 32 where they wrap around, and else the bits that they keep exactly.
    pub integer_bits: PerPrecision<u8>,
    /// How many vectors of uniforms a fragment shader may have.
    pub fragment_uniform_vectors: u32,
    /// False for a driver that accepts every call and draws nothing. Its measured bits are then
    /// the claimed ones.
    pub draws: bool,
}

impl Capabilities {
    pub(super) fn claimed(driver: &Driver) -> Self {
        let gl = driver.gl();
        let [renderer, vendor, version] = [glow::RENDERER, glow::VENDOR, glow::VERSION]
            .map(|name| unsafe { gl.get_parameter_string(name) }.replace(char::is_control, " "));
        let identity = Identity::new(renderer, vendor, version);

        let [lowp, mediump, highp] = [glow::LOW_FLOAT, glow::MEDIUM_FLOAT, glow::HIGH_FLOAT]
            .map(|kind| unsafe { gl.get_shader_precision_format(glow::FRAGMENT_SHADER, kind) })
            .map(|format| {
                format.map_or((0, 0), |format| (format.precision as u8, format.range_max as u8))
            });
        let formats = PerPrecision { lowp, mediump, highp };
        let claimed_bits = formats.map(|(bits, _)| bits);
        let [texture, renderbuffer, fragment_uniform_vectors] = [
            glow::MAX_TEXTURE_SIZE,
            glow::MAX_RENDERBUFFER_SIZE,
            glow::MAX_FRAGMENT_UNIFORM_VECTORS,
        ]
        .map(|name| unsafe { gl.get_parameter_i32(name) } as u32);
        let integers =
            PerPrecision { lowp: glow::LOW_INT, mediump: glow::MEDIUM_INT, highp: glow::HIGH_INT };
        let integer_bits = integers.map(|kind| {
            match unsafe { gl.get_shader_precision_format(glow::FRAGMENT_SHADER, kind) } {
                // A range of -2^31 to just under 2^31 is reported as 31 and 30.
                Some(format) if (1..30).contains(&format.range_max) => format.range_min as u8,
                _ => 32,
            }
        });
        Self {
            integer_bits,
            fragment_uniform_vectors,
            is_small: gl.version().is_embedded && gl.version().major < 3,
            identity,
            max_texture_size: texture.min(renderbuffer),
            // Desktop GL has no precisions to report, and only 32-bit floats.
            has_highp: claimed_bits.highp > 0 || !gl.version().is_embedded,
            claimed_bits,
            claimed_range: formats.map(|(_, range)| range),
            measured_bits: claimed_bits,
            // Not yet known, so the probe's own draw is not put on trial.
            draws: false,
        }
    }

    /// Fails unless a texture of `size` fits.
    pub fn check_size(&self, size: Size) -> Result<()> {
        if size.longest() > self.max_texture_size {
            let (limit, renderer) = (self.max_texture_size, &self.identity.renderer);
            return Err(Error::PastLimit(format!(
                "{size} pixels is past this device's limit of {limit} a side ({renderer})"
            )));
        }
        Ok(())
    }

    /// Fails on a driver whose read-backs mean nothing.
    pub fn check_draws(&self) -> Result<()> {
        if !self.draws {
            let renderer = &self.identity.renderer;
            return Err(Error::Driver(format!("{renderer} accepts every call but draws nothing")));
        }
        Ok(())
    }

    /// The same for a case or a probe, which such a driver has not failed but cannot take.
    pub fn check_testable(&self) -> Result<()> {
        self.check_draws().map_err(|error| Error::Unsupported(error.to_string()))
    }
}

impl Gpu {
    /// The driver's limits, by their names in the specification.
    pub fn limits(&self) -> BTreeMap<String, i32> {
        let limits = [
            ("MAX_TEXTURE_SIZE", glow::MAX_TEXTURE_SIZE),
            ("MAX_RENDERBUFFER_SIZE", glow::MAX_RENDERBUFFER_SIZE),
            ("MAX_CUBE_MAP_TEXTURE_SIZE", glow::MAX_CUBE_MAP_TEXTURE_SIZE),
            ("MAX_VERTEX_ATTRIBS", glow::MAX_VERTEX_ATTRIBS),
            ("MAX_VARYING_VECTORS", glow::MAX_VARYING_VECTORS),
            ("MAX_VERTEX_UNIFORM_VECTORS", glow::MAX_VERTEX_UNIFORM_VECTORS),
            ("MAX_FRAGMENT_UNIFORM_VECTORS", glow::MAX_FRAGMENT_UNIFORM_VECTORS),
            ("MAX_TEXTURE_IMAGE_UNITS", glow::MAX_TEXTURE_IMAGE_UNITS),
            ("MAX_VERTEX_TEXTURE_IMAGE_UNITS", glow::MAX_VERTEX_TEXTURE_IMAGE_UNITS),
            ("MAX_COMBINED_TEXTURE_IMAGE_UNITS", glow::MAX_COMBINED_TEXTURE_IMAGE_UNITS),
            ("SUBPIXEL_BITS", glow::SUBPIXEL_BITS),
        ];
        let query = |limit| unsafe { self.driver.gl().get_parameter_i32(limit) };
        let mut limits =
            BTreeMap::from(limits.map(|(name, limit)| (name.to_owned(), query(limit))));
        // Of a range its upper end, and of the viewport its shorter side.
        let (mut points, mut lines, mut viewport) = ([0.0; 2], [0.0; 2], [0; 2]);
        let gl = self.driver.gl();
        if gl.version().is_embedded {
            unsafe {
                gl.get_parameter_f32_slice(ALIASED_POINT_SIZE_RANGE, &mut points);
                gl.get_parameter_f32_slice(glow::ALIASED_LINE_WIDTH_RANGE, &mut lines);
                gl.get_parameter_i32_slice(glow::MAX_VIEWPORT_DIMS, &mut viewport);
            }
            limits.insert("ALIASED_POINT_SIZE_RANGE".into(), points[1] as i32);
            limits.insert("ALIASED_LINE_WIDTH_RANGE".into(), lines[1] as i32);
            limits.insert("MAX_VIEWPORT_DIMS".into(), viewport[0].min(viewport[1]));
        }
        if let Some(side) = limits.get_mut("MAX_TEXTURE_SIZE") {
            *side = (*side).min(self.capabilities.max_texture_size as i32);
        }
        limits
    }

    /// Sorted.
    pub fn extensions(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.driver.gl().supported_extensions().iter().cloned());
        names.retain(|name| !name.is_empty() && !self.hides(name));
        names.sort();
        names
    }

    /// With its precision measured by a draw, since the queries can lie.
    pub(super) fn measured(&self) -> Result<Self> {
        const SIGNATURE: u8 = 165;
        let ones = [1.0, 1.0, 0.5];
        let probe = ProgramDescriptor::cover("common/mantissa.frag")
            .constant("lowSeed", ones)
            .constant("mediumSeed", ones)
            .constant("highSeed", ones);
        let target = Target::drawn(self, &Compiler::DECLARED, Size::new(1, 1), &probe, &[])?;
        let [lowp, mediump, highp, signature] = target.read()?[(0, 0)];

        let mut capabilities = self.capabilities().clone();
        capabilities.draws = signature == SIGNATURE;
        if capabilities.draws {
            capabilities.measured_bits = PerPrecision { lowp, mediump, highp };
        }
        Ok(self.with_capabilities(capabilities))
    }
}

impl Identity {
    /// From what a driver says of itself.
    pub fn new(renderer: String, vendor: String, version: String) -> Self {
        let software =
            ["llvmpipe", "softpipe", "swiftshader", "swrast", "software", "basic render"];
        Self { software: mentions(&renderer, &software), renderer, vendor, version }
    }

    /// Whether it may draw in tiles, and so reload any target that is not cleared first.
    pub(crate) fn may_tile(&self) -> bool {
        !self.software && !mentions(&self.vendor, &["nvidia", "amd", "intel"])
    }
}

fn mentions(text: &str, names: &[&str]) -> bool {
    names.iter().any(|name| {
        text.as_bytes().windows(name.len()).any(|part| part.eq_ignore_ascii_case(name.as_bytes()))
    })
}

impl std::fmt::Display for Identity {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let flag = if self.software { " [software renderer]" } else { "" };
        write!(f, "{}, {}{flag}", self.renderer, self.version)
    }
}
