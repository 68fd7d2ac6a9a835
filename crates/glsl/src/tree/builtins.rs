//! The built-in functions of GLSL ES 1.00 and 3.00, and their signatures.

use serde::Serialize;

use super::{Element, Scalar, Type};

/// An extension that a prepared shader needs.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    strum::Display,
    strum::VariantArray,
)]
pub enum Extension {
    /// `dFdx`, `dFdy` and `fwidth`.
    #[serde(rename = "GL_OES_standard_derivatives")]
    #[strum(to_string = "GL_OES_standard_derivatives")]
    Derivatives,
    /// `gl_FragDepthEXT`.
    #[serde(rename = "GL_EXT_frag_depth")]
    #[strum(to_string = "GL_EXT_frag_depth")]
    FragDepth,
    /// `gl_LastFragData`.
    #[serde(rename = "GL_EXT_shader_framebuffer_fetch")]
    #[strum(to_string = "GL_EXT_shader_framebuffer_fetch")]
    FramebufferFetch,
    /// Lookups at a given level, in a fragment shader.
    #[serde(rename = "GL_EXT_shader_texture_lod")]
    #[strum(to_string = "GL_EXT_shader_texture_lod")]
    TextureLod,
}

/// A built-in function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, strum::Display, strum::EnumString)]
#[strum(serialize_all = "camelCase")]
#[rustfmt::skip]
#[expect(missing_docs, reason = "the variants are GLSL's own words")]
pub enum Builtin {
    Radians, Degrees, Sin, Cos, Tan, Asin, Acos, Atan,
    Pow, Exp, Log, Exp2, Log2, Sqrt, Inversesqrt,
    Abs, Sign, Floor, Ceil, Fract, Mod, Min, Max, Clamp, Mix, Step, Smoothstep,
    Length, Distance, Dot, Cross, Normalize, Faceforward, Reflect, Refract, MatrixCompMult,
    LessThan, LessThanEqual, GreaterThan, GreaterThanEqual, Equal, NotEqual, Any, All, Not,
    DFdx, DFdy, Fwidth,
    #[strum(to_string = "texture2D")] Texture2D,
    #[strum(to_string = "texture2DProj")] Texture2DProj,
    #[strum(to_string = "texture2DLod")] Texture2DLod,
    #[strum(to_string = "texture2DProjLod")] Texture2DProjLod,
    TextureCube, TextureCubeLod,
    #[strum(to_string = "texture2DLodEXT")] Texture2DLodExt,
    #[strum(to_string = "texture2DProjLodEXT")] Texture2DProjLodExt,
    #[strum(to_string = "textureCubeLodEXT")] TextureCubeLodExt,
    #[strum(to_string = "texture2DGradEXT")] Texture2DGradExt,
    #[strum(to_string = "texture2DProjGradEXT")] Texture2DProjGradExt,
    #[strum(to_string = "textureCubeGradEXT")] TextureCubeGradExt,
    // The rest came with ES 3.00.
    Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Round, RoundEven, Trunc, Modf, Isnan, Isinf,
    FloatBitsToInt, FloatBitsToUint, IntBitsToFloat, UintBitsToFloat,
    PackSnorm2x16, PackUnorm2x16, PackHalf2x16, UnpackSnorm2x16, UnpackUnorm2x16, UnpackHalf2x16,
    OuterProduct, Transpose, Determinant, Inverse,
    Texture, TextureOffset, TextureProj, TextureProjOffset,
    TextureLod, TextureLodOffset, TextureProjLod, TextureProjLodOffset,
    TextureGrad, TextureGradOffset, TextureProjGrad, TextureProjGradOffset,
    TexelFetch, TexelFetchOffset, TextureSize,
}

/// How a lookup chooses its mipmap level.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    /// From how fast the coordinate changes across the screen. A bias may follow.
    Implicit,
    /// A level that it is given.
    Explicit,
    /// From two gradients that it is given.
    Gradients,
    /// An integer level, for an integer coordinate that is not filtered.
    Texel,
}

/// What a function that reads a texture takes, after its sampler and coordinate.
#[derive(Clone, Copy)]
pub struct Lookup {
    /// Whether the coordinate is divided by its last component.
    pub is_projected: bool,
    /// How the mipmap level is chosen.
    pub level: Level,
    /// Whether a shift in texels follows.
    pub has_offset: bool,
}

/// A place in a signature. All the sized places of one call have the same size.
#[derive(Clone, Copy)]
enum Slot {
    /// A scalar or a vector.
    Any(Scalar),
    Vector(Scalar),
    Square,
    Exactly(Type),
}

/// The result, then the parameters.
type Signature = &'static [Slot];

const FLOATS: Slot = Slot::Any(Scalar::Float);
const INTS: Slot = Slot::Any(Scalar::Int);
const UINTS: Slot = Slot::Any(Scalar::Uint);
const BOOLS: Slot = Slot::Any(Scalar::Bool);
const VEC: Slot = Slot::Vector(Scalar::Float);
const IVEC: Slot = Slot::Vector(Scalar::Int);
const UVEC: Slot = Slot::Vector(Scalar::Uint);
const BVEC: Slot = Slot::Vector(Scalar::Bool);
const FLOAT: Slot = Slot::Exactly(Type::FLOAT);
const INT: Slot = Slot::Exactly(Type::INT);
const UINT: Slot = Slot::Exactly(Type::UINT);
const BOOL: Slot = Slot::Exactly(Type::BOOL);
const VEC2: Slot = Slot::Exactly(Type::floats(2));
const VEC3: Slot = Slot::Exactly(Type::floats(3));
const IVEC2: Type = Type::vector(Scalar::Int, 2);

impl Slot {
    fn at_size(self, size: u8) -> Option<Type> {
        match self {
            Self::Any(scalar) => Some(Type::vector(scalar, size)),
            Self::Vector(scalar) => (size > 1).then_some(Type::vector(scalar, size)),
            Self::Square => (size > 1).then_some(Type::matrix(size, size)),
            Self::Exactly(ty) => Some(ty),
        }
    }
}

impl Builtin {
    /// `None` if it does not take these arguments.
    pub(crate) fn result_type(self, arguments: &[Type]) -> Option<Type> {
        let is_vec = |ty: Type| ty.is_float() && !ty.is_matrix() && ty.size() > 1;
        match (self, arguments) {
            (Self::Transpose, &[m]) if m.is_matrix() => Some(Type::matrix(m.rows(), m.size())),
            (Self::MatrixCompMult, &[a, b]) if a.is_matrix() && a == b => Some(a),
            (Self::OuterProduct, &[column, row]) if is_vec(column) && is_vec(row) => {
                Some(Type::matrix(row.size(), column.size()))
            }
            (Self::TextureSize, &[sampler, Type::INT]) if sampler.element.is_sampler() => {
                sampler.length.is_none().then_some(IVEC2)
            }
            _ if self.is_lookup() => self.looks_up_with(arguments).then_some(Type::floats(4)),
            _ => self.signatures().iter().find_map(|slots| {
                let fits = |size: &u8| {
                    let parameters = slots[1..].iter().map(|slot| slot.at_size(*size));
                    parameters.eq(arguments.iter().copied().map(Some))
                };
                slots[0].at_size((1..=4).find(fits)?)
            }),
        }
    }

    fn signatures(self) -> &'static [Signature] {
        use Builtin::*;
        match self {
            Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Exp | Log | Exp2 | Log2 | Sqrt
            | Inversesqrt | Floor | Ceil | Fract | Normalize | DFdx | DFdy | Fwidth | Sinh
            | Cosh | Tanh | Asinh | Acosh | Atanh | Round | RoundEven | Trunc => &[&[FLOATS; 2]],
            Abs | Sign => &[&[FLOATS; 2], &[INTS; 2]],
            Atan => &[&[FLOATS; 2], &[FLOATS; 3]],
            Pow | Reflect | Modf => &[&[FLOATS; 3]],
            Mod => &[&[FLOATS; 3], &[FLOATS, FLOATS, FLOAT]],
            Min | Max => &[
                &[FLOATS; 3],
                &[FLOATS, FLOATS, FLOAT],
                &[INTS; 3],
                &[INTS, INTS, INT],
                &[UINTS; 3],
                &[UINTS, UINTS, UINT],
            ],
            Clamp => &[
                &[FLOATS; 4],
                &[FLOATS, FLOATS, FLOAT, FLOAT],
                &[INTS; 4],
                &[INTS, INTS, INT, INT],
                &[UINTS; 4],
                &[UINTS, UINTS, UINT, UINT],
            ],
            Mix => {
                &[&[FLOATS; 4], &[FLOATS, FLOATS, FLOATS, FLOAT], &[FLOATS, FLOATS, FLOATS, BOOLS]]
            }
            Step => &[&[FLOATS; 3], &[FLOATS, FLOAT, FLOATS]],
            Smoothstep => &[&[FLOATS; 4], &[FLOATS, FLOAT, FLOAT, FLOATS]],
            Length => &[&[FLOAT, FLOATS]],
            Distance | Dot => &[&[FLOAT, FLOATS, FLOATS]],
            Cross => &[&[VEC3; 3]],
            Faceforward => &[&[FLOATS; 4]],
            Refract => &[&[FLOATS, FLOATS, FLOATS, FLOAT]],
            LessThan | LessThanEqual | GreaterThan | GreaterThanEqual => {
                &[&[BVEC, VEC, VEC], &[BVEC, IVEC, IVEC], &[BVEC, UVEC, UVEC]]
            }
            Equal | NotEqual => {
                &[&[BVEC, VEC, VEC], &[BVEC, IVEC, IVEC], &[BVEC, UVEC, UVEC], &[BVEC; 3]]
            }
            Any | All => &[&[BOOL, BVEC]],
            Not => &[&[BVEC; 2]],
            Isnan | Isinf => &[&[BOOLS, FLOATS]],
            FloatBitsToInt => &[&[INTS, FLOATS]],
            FloatBitsToUint => &[&[UINTS, FLOATS]],
            IntBitsToFloat => &[&[FLOATS, INTS]],
            UintBitsToFloat => &[&[FLOATS, UINTS]],
            PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 => &[&[UINT, VEC2]],
            UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => &[&[VEC2, UINT]],
            Inverse => &[&[Slot::Square; 2]],
            Determinant => &[&[FLOAT, Slot::Square]],
            _ => &[],
        }
    }

    pub(crate) fn lookup(self) -> Option<Lookup> {
        use Builtin::*;
        use Level::{Explicit, Gradients, Implicit, Texel};
        let (is_projected, level, has_offset) = match self {
            Texture2D | TextureCube | Texture => (false, Implicit, false),
            TextureOffset => (false, Implicit, true),
            Texture2DProj | TextureProj => (true, Implicit, false),
            TextureProjOffset => (true, Implicit, true),
            Texture2DLod | TextureCubeLod | Texture2DLodExt | TextureCubeLodExt | TextureLod => {
                (false, Explicit, false)
            }
            TextureLodOffset => (false, Explicit, true),
            Texture2DProjLod | Texture2DProjLodExt | TextureProjLod => (true, Explicit, false),
            TextureProjLodOffset => (true, Explicit, true),
            Texture2DGradExt | TextureCubeGradExt | TextureGrad => (false, Gradients, false),
            TextureGradOffset => (false, Gradients, true),
            Texture2DProjGradExt | TextureProjGrad => (true, Gradients, false),
            TextureProjGradOffset => (true, Gradients, true),
            TexelFetch => (false, Texel, false),
            TexelFetchOffset => (false, Texel, true),
            _ => return None,
        };
        Some(Lookup { is_projected, level, has_offset })
    }

    pub(crate) fn is_lookup(self) -> bool {
        self.lookup().is_some()
    }

    fn looks_up_with(self, arguments: &[Type]) -> bool {
        use Builtin::*;
        let (Some(lookup), [sampler, place, rest @ ..]) = (self.lookup(), arguments) else {
            return false;
        };
        let is_cube = *sampler == Element::SamplerCube.into();
        let takes_sampler = match self {
            TextureCube | TextureCubeLod | TextureCubeLodExt | TextureCubeGradExt => is_cube,
            Texture | TextureLod | TextureGrad if is_cube => true,
            _ => *sampler == Element::Sampler2D.into(),
        };
        let direction = Type::floats(if is_cube { 3 } else { 2 });
        let takes_place = match lookup.level {
            Level::Texel => *place == IVEC2,
            _ if lookup.is_projected => [Type::floats(3), Type::floats(4)].contains(place),
            _ => *place == direction,
        };
        let mut wanted = match lookup.level {
            Level::Implicit => Vec::new(),
            Level::Explicit => vec![Type::FLOAT],
            Level::Gradients => vec![direction; 2],
            Level::Texel => vec![Type::INT],
        };
        wanted.extend(lookup.has_offset.then_some(IVEC2));
        let has_bias = lookup.level == Level::Implicit && rest.len() > wanted.len();
        wanted.extend(has_bias.then_some(Type::FLOAT));
        takes_sampler && takes_place && rest == wanted
    }

    /// Whether its name is unknown to ES 1.00 and its extensions.
    pub(crate) fn is_newer(self) -> bool {
        self >= Self::Sinh
    }

    /// Whether it casts or packs floats to bits, or back.
    pub(crate) fn reinterprets_bits(self) -> bool {
        (Self::FloatBitsToInt..=Self::UnpackHalf2x16).contains(&self)
    }

    /// Whether ES 1.00 gives it to vertex shaders alone.
    pub(crate) fn is_for_vertices(self) -> bool {
        matches!(self, Self::Texture2DLod | Self::Texture2DProjLod | Self::TextureCubeLod)
    }

    /// The extension that a shader needs in order to call it.
    pub fn extension(self) -> Option<Extension> {
        match self {
            Self::DFdx | Self::DFdy | Self::Fwidth => Some(Extension::Derivatives),
            _ if (Self::Texture2DLodExt..=Self::TextureCubeGradExt).contains(&self) => {
                Some(Extension::TextureLod)
            }
            _ => None,
        }
    }

    /// Whether the result always fits the format of the arguments.
    pub(crate) fn is_exact(self) -> bool {
        use Builtin::*;
        matches!(self, Abs | Sign | Floor | Ceil | Min | Max | Clamp | Step | Faceforward)
    }
}
