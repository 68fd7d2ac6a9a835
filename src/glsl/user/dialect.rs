//! The hosts whose shaders we run, and what each gives them. docs/shaders.md has the sources.

use serde::{Deserialize, Serialize};

use crate::glsl::sampling::{Filter, Wrap};
use crate::glsl::tree::{Element, Type};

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
    /// twigl's one-letter names.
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
    /// The width and height of what is bound to the sampler with this name.
    SizeOf(String),
    /// What is bound to the sampler with this name, but nearest and clamped.
    TexelsOf(String),
    /// From points, with the origin at the bottom left, to clip space.
    ModelViewProjection,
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
    pub filter: Filter,
    /// For pictures. The previous frame is always clamped.
    pub wrap: Wrap,
    pub samplers: SamplerContents,
    /// Whether the host blends the output over a cleared background by its alpha. Otherwise alpha
    /// is kept for the next frame, and ignored when the picture is shown.
    pub blends: bool,
}

impl Dialect {
    pub fn conventions(self) -> Conventions {
        let plain = Conventions {
            mouse_start: [0.0; 2],
            first_frame: 0,
            time_per_frame: None,
            filter: Filter::Linear,
            wrap: Wrap::Clamp,
            samplers: SamplerContents::Black,
            blends: false,
        };
        let feedback = Conventions { samplers: SamplerContents::Previous, ..plain };
        match self {
            Self::Shadertoy | Self::GlslViewer => Conventions { wrap: Wrap::Repeat, ..plain },
            Self::GlslSandbox => {
                Conventions { mouse_start: [0.5; 2], filter: Filter::Nearest, ..feedback }
            }
            Self::Twigl | Self::TwiglGeek => Conventions { first_frame: 1, ..feedback },
            Self::Codea => Conventions { samplers: SamplerContents::Card, blends: true, ..plain },
            Self::Regl => {
                Conventions { time_per_frame: Some(0.01), filter: Filter::Nearest, ..feedback }
            }
        }
    }

    /// The file that declares what the host declares for its shaders.
    pub(super) fn prelude(self) -> Option<&'static str> {
        match self {
            Self::Shadertoy => Some("dialects/shadertoy.glsl"),
            Self::TwiglGeek => Some("dialects/twigl_geek.glsl"),
            _ => None,
        }
    }

    /// As in the hosts themselves, a uniform of the wrong type is not set.
    pub(super) fn role(self, name: &str, ty: Type) -> Option<Role> {
        let role = self.role_by_name(name).or_else(|| {
            let is_feedback = self.conventions().samplers == SamplerContents::Previous;
            is_feedback.then_some(Role::Previous)
        })?;
        let fits = match role {
            Role::Resolution => ty == Type::floats(2) || ty == Type::floats(3),
            Role::Time | Role::TimeDelta | Role::FrameRate => ty == Type::FLOAT,
            Role::Frame => ty == Type::FLOAT || ty == Type::INT,
            Role::Mouse(MouseUnits::Drag) => ty.is_float() && !ty.is_matrix() && ty.size() > 1,
            Role::Mouse(_) | Role::SurfaceSize | Role::SizeOf(_) => ty == Type::floats(2),
            Role::Date => ty == Type::floats(4),
            Role::Previous | Role::Channel(_) | Role::TexelsOf(_) => {
                ty == Element::Sampler2D.into()
            }
            Role::ChannelResolutions => ty == Type { length: Some(4), ..Type::floats(3) },
            Role::ModelViewProjection => ty == Type::matrix(4, 4),
        };
        fits.then_some(role)
    }

    fn role_by_name(self, name: &str) -> Option<Role> {
        use Dialect::{Codea, GlslSandbox, GlslViewer, Regl, Shadertoy, Twigl, TwiglGeek};
        let channel = |prefix| name.strip_prefix(prefix)?.parse().ok().map(Role::Channel);
        Some(match (self, name) {
            (Shadertoy | Regl, "iResolution")
            | (GlslSandbox | Twigl, "resolution")
            | (TwiglGeek, "r")
            | (GlslViewer, "u_resolution") => Role::Resolution,
            (Shadertoy, "iTime" | "iGlobalTime")
            | (GlslSandbox | Twigl, "time")
            | (TwiglGeek | Regl, "t")
            | (GlslViewer, "u_time") => Role::Time,
            (Shadertoy, "iTimeDelta") | (GlslViewer, "u_delta") => Role::TimeDelta,
            (Shadertoy, "iFrame")
            | (Twigl, "frame")
            | (TwiglGeek, "f")
            | (GlslViewer, "u_frame") => Role::Frame,
            (Shadertoy, "iDate") | (GlslViewer, "u_date") => Role::Date,
            (Shadertoy, "iMouse") => Role::Mouse(MouseUnits::Drag),
            (GlslSandbox | Twigl, "mouse") | (TwiglGeek, "m") => Role::Mouse(MouseUnits::Fraction),
            (GlslViewer, "u_mouse") => Role::Mouse(MouseUnits::Pixels),
            (Shadertoy, "iFrameRate") => Role::FrameRate,
            (Shadertoy, "iChannelResolution") => Role::ChannelResolutions,
            (_, "surfaceSize") => Role::SurfaceSize,
            (Shadertoy, _) => channel("iChannel")?,
            (GlslViewer, _) => match name.strip_suffix("Resolution") {
                Some(sampler) if sampler.starts_with("u_tex") => Role::SizeOf(sampler.into()),
                _ => channel("u_tex")?,
            },
            (Codea, "texture") => Role::Channel(0),
            (Codea, "modelViewProjection") => Role::ModelViewProjection,
            _ => return None,
        })
    }
}
