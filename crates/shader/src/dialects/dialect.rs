//! The hosts whose shaders we run, and what each gives them. docs/shaders.md has the sources.

use glsl::prepare::{SIZE_OF, TEXELS_OF};
use glsl::repair::{HostTerms, NOISE, Quantity};
use glsl::tree::{Element, Type};
use retro_gles::gl::{Filter, Wrap};
use serde::{Deserialize, Serialize};

/// The host that a shader was written for.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Dialect {
    /// Shadertoy's `mainImage`.
    Shadertoy,
    /// GLSL Sandbox.
    GlslSandbox,
    /// twigl's classic mode.
    Twigl,
    /// twigl's one-letter names: its geek, geeker and geekest modes.
    #[serde(rename = "twigl-geek")]
    #[strum(serialize = "twigl-geek")]
    TwiglGeek,
    /// glslViewer, and The Book of Shaders.
    GlslViewer,
    /// Codea, on the iPad.
    Codea,
    /// The labyrinth notebook's regl.
    Regl,
}

/// Both run from the bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MouseUnits {
    /// From 0 to 1 across the picture.
    Fraction,
    Pixels,
    /// Whole pixels, moving only while the button is down. `zw` is where it went down: `z` is
    /// negated once it is up again, and `w` after the first frame.
    Drag,
}

/// What the host must put in a uniform. A vector too short for the value takes its start.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// Width and height in pixels, then 1.
    Resolution,
    /// In seconds, or as [`Conventions::time_per_frame`] says.
    Time,
    TimeDelta,
    FrameRate,
    /// An int or a float that counts from [`Conventions::first_frame`].
    Frame,
    Mouse(MouseUnits),
    /// Year, month from 0, day from 1, seconds since midnight.
    Date,
    /// Width over height, then 1.
    SurfaceSize,
    /// The frame before this one; transparent black at first.
    Previous,
    /// A picture of the user's choice.
    Channel(u8),
    /// For each of the channels 0 to 3: width, height, 1.
    ChannelResolutions,
    /// The width and height of what is bound to the sampler with this name; 0 if nothing is.
    ResolutionOf(String),
    /// The same for a lowered lookup, which takes nothing to be one texel.
    SizeOf(String),
    /// What is bound to the sampler with this name, but nearest and clamped.
    TexelsOf(String),
    /// From points, with the origin at the bottom left, to clip space.
    ModelViewProjection,
    /// Pixels a point.
    PixelDensity,
    /// The width and height of the viewport, for a repaired vertex shader.
    Viewport,
    /// What the repair works out from the other uniforms.
    Terms(HostTerms),
    /// 256 by 256 random texels, nearest and repeating, in place of a hash.
    Noise,
    /// These numbers, and then zeros.
    Constant(&'static [f32]),
}

/// What a sampler shows until the user sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SamplerContents {
    Black,
    /// A test card, since the host's shaders mostly filter a picture.
    Card,
    Previous,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conventions {
    /// Where the mouse is until it moves, as a fraction of the picture.
    pub mouse_start: [f32; 2],
    pub first_frame: u32,
    /// If set, time is this much a frame, whatever the clock says.
    pub time_per_frame: Option<f64>,
    /// For pictures. A frame that is read back has no mipmaps, and is clamped.
    pub filter: Filter,
    pub wrap: Wrap,
    pub samplers: SamplerContents,
    /// Whether the host blends the output over a cleared background by its alpha. Otherwise alpha
    /// is kept for the next frame, and ignored when the picture is shown.
    pub blends: bool,
    /// Whether the previous frame is kept in floats.
    pub keeps_floats: bool,
}

impl Dialect {
    pub(crate) fn conventions(self) -> Conventions {
        let plain = Conventions {
            mouse_start: [0.0; 2],
            first_frame: 0,
            time_per_frame: None,
            filter: Filter::Linear,
            wrap: Wrap::Clamp,
            samplers: SamplerContents::Black,
            blends: false,
            keeps_floats: false,
        };
        let feedback = Conventions { samplers: SamplerContents::Previous, ..plain };
        match self {
            Self::Shadertoy => Conventions { filter: Filter::Mipmap, wrap: Wrap::Repeat, ..plain },
            Self::GlslViewer => Conventions { wrap: Wrap::Repeat, blends: true, ..plain },
            Self::GlslSandbox => {
                Conventions { mouse_start: [0.5; 2], filter: Filter::Nearest, ..feedback }
            }
            Self::Twigl | Self::TwiglGeek => {
                Conventions { first_frame: 1, keeps_floats: true, ..feedback }
            }
            Self::Codea => Conventions { samplers: SamplerContents::Card, blends: true, ..plain },
            Self::Regl => {
                Conventions { time_per_frame: Some(0.01), filter: Filter::Nearest, ..feedback }
            }
        }
    }

    /// The role of a uniform by the host's own name for it, or else by a common spelling. As in the
    /// hosts themselves, a uniform of the wrong type is not set.
    pub(super) fn role(self, name: &str, ty: Type) -> Option<Role> {
        let is_feedback = self.conventions().samplers == SamplerContents::Previous;
        let roles = [
            self.role_by_name(name),
            self.role_by_spelling(name),
            is_feedback.then_some(Role::Previous),
        ];
        roles.into_iter().flatten().find(|role| role.fits(ty))
    }

    fn role_by_name(self, name: &str) -> Option<Role> {
        use Dialect::{Codea, GlslSandbox, GlslViewer, Regl, Twigl, TwiglGeek};
        let after = |prefix| name.strip_prefix(prefix).map(String::from);
        let channel = |prefix| after(prefix)?.parse().ok().map(Role::Channel);
        Some(match (self, name) {
            (TwiglGeek, "r") => Role::Resolution,
            (TwiglGeek | Regl, "t") => Role::Time,
            (TwiglGeek, "f") => Role::Frame,
            (GlslSandbox | Twigl, "mouse") | (TwiglGeek, "m") => Role::Mouse(MouseUnits::Fraction),
            (Codea, "texture") => Role::Channel(0),
            (Codea, "modelViewProjection") => Role::ModelViewProjection,
            (GlslViewer, "u_pixelDensity") => Role::PixelDensity,
            (GlslViewer, "u_view2d") => {
                Role::Constant(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0])
            }
            (_, "iMouse") => Role::Mouse(MouseUnits::Drag),
            (_, "iChannelResolution") => Role::ChannelResolutions,
            (_, "iSampleRate") => Role::Constant(&[44100.0]),
            (_, "iChannelTime") => Role::Constant(&[]),
            (_, "surfaceSize") => Role::SurfaceSize,
            // What --emit wrote runs again.
            (_, NOISE) => Role::Noise,
            _ if name.starts_with(SIZE_OF) => Role::SizeOf(after(SIZE_OF)?),
            _ if name.starts_with(TEXELS_OF) => Role::TexelsOf(after(TEXELS_OF)?),
            (GlslViewer, _)
                if name.ends_with("Resolution") && self.role_by_spelling(name).is_none() =>
            {
                Role::ResolutionOf(name.strip_suffix("Resolution")?.into())
            }
            _ => channel("iChannel").or(channel("u_tex"))?,
        })
    }

    /// `time`, `iTime`, `uTime`, `u_time` and `_Time` are all the time, in any dialect.
    fn role_by_spelling(self, name: &str) -> Option<Role> {
        let plain = name.replace('_', "").to_ascii_lowercase();
        let stems = [Some(&plain[..]), plain.strip_prefix(['u', 'i'])];
        // A Codea shader's own code sets its uniforms, and its `mouse` or `frame` could be anything.
        let is_codea = self == Self::Codea;
        stems.into_iter().flatten().find_map(|stem| {
            Some(match stem {
                "resolution" | "res" | "screensize" | "screenresolution" | "viewportsize" => {
                    Role::Resolution
                }
                "time" | "globaltime" | "elapsedtime" => Role::Time,
                _ if is_codea && stem == plain => return None,
                "timedelta" | "deltatime" => Role::TimeDelta,
                "delta" if stem != plain => Role::TimeDelta,
                "framerate" => Role::FrameRate,
                "frame" | "framecount" => Role::Frame,
                "date" => Role::Date,
                "mouse" => Role::Mouse(MouseUnits::Pixels),
                _ => return None,
            })
        })
    }
}

impl Role {
    fn fits(&self, ty: Type) -> bool {
        match self {
            Self::Resolution => ty == Type::floats(2) || ty == Type::floats(3),
            Self::Time | Self::TimeDelta | Self::FrameRate | Self::PixelDensity => {
                ty == Type::FLOAT
            }
            Self::Frame => ty == Type::FLOAT || ty == Type::INT,
            Self::Mouse(MouseUnits::Drag) => ty.is_float() && !ty.is_matrix() && ty.size() > 1,
            Self::Mouse(_) | Self::SurfaceSize | Self::SizeOf(_) | Self::ResolutionOf(_) => {
                ty == Type::floats(2)
            }
            Self::Date => ty == Type::floats(4),
            Self::Viewport | Self::Terms(_) => false,
            Self::Previous | Self::TexelsOf(_) | Self::Noise => ty == Element::Sampler2D.into(),
            Self::Channel(_) => ty.element.is_sampler() && ty.length.is_none(),
            Self::ChannelResolutions => ty == Type { length: Some(4), ..Type::floats(3) },
            Self::ModelViewProjection => ty == Type::matrix(4, 4),
            Self::Constant(_) => Type::from(ty.element).is_float(),
        }
    }

    /// Whether the compiler added the uniform, so that it is not the user's to set.
    pub fn is_added(&self) -> bool {
        matches!(
            self,
            Self::SizeOf(_) | Self::TexelsOf(_) | Self::Viewport | Self::Terms(_) | Self::Noise
        )
    }

    pub(super) fn quantity(&self) -> Quantity {
        match self {
            Self::Time | Self::Frame => Quantity::Clock,
            Self::Date => Quantity::Date,
            Self::Resolution => Quantity::Resolution,
            Self::Mouse(MouseUnits::Pixels | MouseUnits::Drag)
            | Self::ResolutionOf(_)
            | Self::SizeOf(_) => Quantity::Pixels,
            _ => Quantity::Other,
        }
    }
}
