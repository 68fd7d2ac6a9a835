//! The types and precisions of GLSL ES.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// A precision qualifier.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    strum::Display,
    strum::EnumString,
)]
pub enum Precision {
    /// `lowp`.
    #[serde(rename = "lowp")]
    #[strum(to_string = "lowp")]
    Low,
    /// `mediump`.
    #[serde(rename = "mediump")]
    #[strum(to_string = "mediump")]
    Medium,
    /// `highp`.
    #[serde(rename = "highp")]
    #[strum(to_string = "highp")]
    High,
}

/// What a vector is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the variants are GLSL's own words")]
pub enum Scalar {
    Bool,
    Int,
    Uint,
    Float,
}

/// A type that is not an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    /// The result of a function that has none.
    Void,
    /// One to four components: a scalar is a vector of one.
    Vector(Scalar, u8),
    /// Columns, then rows.
    Matrix(u8, u8),
    /// A flat texture.
    Sampler2D,
    /// A cube map.
    SamplerCube,
    /// By its number in [`super::Module::structs`].
    Struct(usize),
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Vector(scalar, 1) => scalar.fmt(f),
            Self::Vector(Scalar::Bool, size) => write!(f, "bvec{size}"),
            Self::Vector(Scalar::Int, size) => write!(f, "ivec{size}"),
            Self::Vector(Scalar::Float, size) => write!(f, "vec{size}"),
            Self::Vector(Scalar::Uint, size) => write!(f, "uvec{size}"),
            Self::Matrix(columns, rows) if columns == rows => write!(f, "mat{columns}"),
            Self::Matrix(columns, rows) => write!(f, "mat{columns}x{rows}"),
            Self::Sampler2D => f.write_str("sampler2D"),
            Self::SamplerCube => f.write_str("samplerCube"),
            Self::Struct(_) => f.write_str("struct"),
        }
    }
}

/// The types that the language has names for.
impl FromStr for Element {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        let size =
            |digit: &u8| if matches!(digit, b'2'..=b'4') { Ok(digit - b'0') } else { Err(()) };
        Ok(match name.as_bytes() {
            b"void" => Self::Void,
            b"bool" => Type::BOOL.element,
            b"int" => Type::INT.element,
            b"uint" => Type::UINT.element,
            b"float" => Type::FLOAT.element,
            b"sampler2D" => Self::Sampler2D,
            b"samplerCube" => Self::SamplerCube,
            [b'v', b'e', b'c', digit] => Self::Vector(Scalar::Float, size(digit)?),
            [b'b', b'v', b'e', b'c', digit] => Self::Vector(Scalar::Bool, size(digit)?),
            [b'i', b'v', b'e', b'c', digit] => Self::Vector(Scalar::Int, size(digit)?),
            [b'u', b'v', b'e', b'c', digit] => Self::Vector(Scalar::Uint, size(digit)?),
            [b'm', b'a', b't', digit] => Self::Matrix(size(digit)?, size(digit)?),
            [b'm', b'a', b't', columns, b'x', rows] => Self::Matrix(size(columns)?, size(rows)?),
            _ => return Err(()),
        })
    }
}

impl Element {
    /// Whether it came after ES 1.00.
    pub(crate) fn is_newer(self) -> bool {
        self.is_unsigned() || self.is_non_square()
    }

    /// Of either kind.
    pub fn is_sampler(self) -> bool {
        matches!(self, Self::Sampler2D | Self::SamplerCube)
    }

    /// The numbers in a scalar, vector or matrix.
    pub fn components(self) -> usize {
        Type::from(self).components()
    }

    pub(crate) fn is_non_square(self) -> bool {
        matches!(self, Self::Matrix(columns, rows) if columns != rows)
    }

    pub(crate) fn is_unsigned(self) -> bool {
        matches!(self, Self::Vector(Scalar::Uint, _))
    }

    /// The type in which ES 1.00 holds a uint.
    pub fn signed(self) -> Self {
        match self {
            Self::Vector(Scalar::Uint, size) => Self::Vector(Scalar::Int, size),
            other => other,
        }
    }

    /// The type whose `precision` statement covers this one.
    pub(crate) fn precision_class(self) -> Option<Self> {
        match Type::from(self).scalar() {
            Some(Scalar::Bool) => None,
            Some(Scalar::Int | Scalar::Uint) => Some(Type::INT.element),
            Some(Scalar::Float) => Some(Type::FLOAT.element),
            None => self.is_sampler().then_some(self),
        }
    }
}

/// An [`Element`], or an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    /// The type itself, or that of the array's items.
    pub element: Element,
    /// `None` unless it is an array.
    pub length: Option<usize>,
}

impl From<Element> for Type {
    fn from(element: Element) -> Self {
        Self { element, length: None }
    }
}

impl Type {
    /// `void`.
    pub const VOID: Self = Self { element: Element::Void, length: None };
    pub(crate) const BOOL: Self = Self::vector(Scalar::Bool, 1);
    /// `int`.
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub(crate) const UINT: Self = Self::vector(Scalar::Uint, 1);
    /// `float`.
    pub const FLOAT: Self = Self::floats(1);

    pub(crate) const fn vector(scalar: Scalar, size: u8) -> Self {
        Self { element: Element::Vector(scalar, size), length: None }
    }

    /// `float` for 1, or else a `vec`.
    pub const fn floats(size: u8) -> Self {
        Self::vector(Scalar::Float, size)
    }

    /// A `mat`.
    pub const fn matrix(columns: u8, rows: u8) -> Self {
        Self { element: Element::Matrix(columns, rows), length: None }
    }

    /// What a scalar, vector or matrix is made of.
    pub fn scalar(self) -> Option<Scalar> {
        match (self.element, self.length) {
            (Element::Vector(scalar, _), None) => Some(scalar),
            (Element::Matrix(..), None) => Some(Scalar::Float),
            _ => None,
        }
    }

    /// The type of one of its numbers.
    pub(crate) fn component(self) -> Self {
        self.scalar().map_or(self, |scalar| Self::vector(scalar, 1))
    }

    /// Whether it is a float, or a vector or a matrix of them.
    pub fn is_float(self) -> bool {
        self.scalar() == Some(Scalar::Float)
    }

    /// Whether it is a signed integer, or a vector of them.
    pub fn is_int(self) -> bool {
        self.scalar() == Some(Scalar::Int)
    }

    pub(crate) fn is_uint(self) -> bool {
        self.scalar() == Some(Scalar::Uint)
    }

    /// Signed or unsigned.
    pub(crate) fn is_integer(self) -> bool {
        self.is_int() || self.is_uint()
    }

    pub(crate) fn is_numeric(self) -> bool {
        self.is_float() || self.is_integer()
    }

    /// Whether it can be assigned and compared.
    pub(crate) fn is_value(self) -> bool {
        self != Self::VOID && !self.element.is_sampler()
    }

    /// An array of matrices is not one.
    pub fn is_matrix(self) -> bool {
        matches!((self.element, self.length), (Element::Matrix(..), None))
    }

    /// The components of a vector, or the columns of a matrix.
    pub fn size(self) -> u8 {
        match self.element {
            Element::Vector(_, size) | Element::Matrix(size, _) => size,
            _ => 1,
        }
    }

    /// The components of a vector, or of a matrix's column.
    pub fn rows(self) -> u8 {
        if let Element::Matrix(_, rows) = self.element { rows } else { self.size() }
    }

    /// The numbers in a scalar, vector or matrix.
    pub fn components(self) -> usize {
        match self.element {
            Element::Matrix(columns, rows) => usize::from(columns * rows),
            _ => self.size().into(),
        }
    }

    /// What `[]` picks from it, and how many of those there are.
    pub fn items(self) -> Option<(Self, usize)> {
        match (self.element, self.length) {
            (element, Some(length)) => Some((element.into(), length)),
            (Element::Matrix(columns, rows), _) => Some((Self::floats(rows), columns.into())),
            (Element::Vector(scalar, size @ 2..), _) => {
                Some((Self::vector(scalar, 1), size.into()))
            }
            _ => None,
        }
    }
}
