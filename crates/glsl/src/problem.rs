//! The kinds of finding, whom each affects, and its cure.

use serde::Serialize;

use super::source::Span;

/// Something worth telling the shader's author.
#[derive(Clone)]
pub struct Note {
    /// Its kind.
    pub problem: Problem,
    /// Where it is.
    pub span: Span,
    /// What is wrong, as a sentence without its full stop.
    pub message: String,
}

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// It is legal, but some devices draw it wrongly or lack an optional feature.
    Warning,
    /// It is not ES 1.00, or goes past what ES 2.0 guarantees.
    Error,
}

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Problem {
    /// The shader does not compile.
    Invalid,
    /// A channel shows sound, a video or the like.
    UnsupportedInput,
    /// A global's initialiser is not constant.
    GlobalInitialiser,
    /// A float has no precision.
    MissingPrecision,
    /// A function or an operator came after ES 1.00.
    MissingFunction,
    /// Other syntax that ES 1.00 lacks.
    NewerSyntax,
    /// A `${name}`.
    #[serde(rename = "blank")]
    #[strum(to_string = "blank")]
    Placeholder,
    /// The vertex shader does not declare a varying.
    UnmatchedVarying,
    /// A loop is outside Appendix A.
    Loop,
    /// A counted loop never reaches its end.
    EndlessLoop,
    /// A uniform has a different precision in each stage.
    PrecisionMismatch,
    /// An index is outside Appendix A.
    Indexing,
    /// More varyings than ES 2.0 guarantees.
    TooManyVaryings,
    /// More uniforms than ES 2.0 guarantees.
    TooManyUniforms,
    /// More samplers than ES 2.0 guarantees.
    TooManySamplers,
    /// More attributes than ES 2.0 guarantees.
    TooManyAttributes,
    /// A variable may be read before it has a value.
    Uninitialised,
    /// A fragment shader takes highp for granted.
    UnguardedHighp,
    /// It needs an extension.
    Extension,
    /// A constant does not fit a half float.
    ConstantRange,
    /// A constant is too small for a half float.
    #[serde(rename = "constant-range")]
    #[strum(to_string = "constant-range")]
    TinyConstant,
    /// A macro is defined again, as something else.
    MacroRedefined,
    /// It is too large for a small board.
    DoesNotFit,
    /// A hash takes the fraction of a scaled sine.
    SineHash,
    /// A vertex's position is worked out below highp.
    NarrowPosition,
    /// A loop may never end.
    UnboundedLoop,
    /// Found by drawing.
    Spoiled,
    /// Found by drawing.
    Undefined,
    /// Found by drawing.
    IntegerRange,
    /// An input is read, and nothing sets it.
    Unfed,
    /// An export's picture was not found.
    MissingMedia,
    /// A Sound tab is not played.
    Silent,
    /// A file or a tab is no part of the shader.
    PassedOver,
}

impl Problem {
    /// How much it matters.
    pub fn severity(self) -> Severity {
        use Problem::*;
        match self {
            Uninitialised | UnguardedHighp | Extension | ConstantRange | SineHash | Unfed
            | NarrowPosition | UnboundedLoop | Spoiled | MissingMedia | Silent => Severity::Warning,
            PassedOver | TinyConstant | Undefined | IntegerRange => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// Whether `run` refuses the shader, on any GPU.
    pub fn stops_it(self) -> bool {
        matches!(self, Self::Invalid | Self::UnsupportedInput)
    }

    /// Whether it names a tab or a file that was not read.
    pub fn is_omission(self) -> bool {
        matches!(self, Self::Silent | Self::PassedOver)
    }

    /// Whether `run` and `--emit` put it right.
    pub fn is_rewritten(self) -> bool {
        use Problem::*;
        matches!(
            self,
            GlobalInitialiser
                | MissingPrecision
                | MissingFunction
                | NewerSyntax
                | Placeholder
                | UnmatchedVarying
                | Loop
                | Indexing
                | PrecisionMismatch
                | Uninitialised
                | UnguardedHighp
        )
    }

    /// The GPUs on which it matters.
    pub fn affects(self) -> &'static str {
        use Problem::*;
        match self {
            Invalid | MissingPrecision | MissingFunction | NewerSyntax | Placeholder
            | UnmatchedVarying | PrecisionMismatch => "every ES 2.0 driver",
            EndlessLoop | UnboundedLoop => "any GPU on which it goes on: the screen may freeze",
            NarrowPosition => "PowerVR and other GPUs whose vertex shaders have half floats",
            Spoiled => "Mali-400 and 450 always; other GPUs below highp",
            UnsupportedInput | Unfed | MissingMedia | Silent | PassedOver => {
                "this program, on every GPU"
            }
            GlobalInitialiser => "Mesa, NVIDIA and other strict drivers",
            Loop | Indexing => "WebGL 1, and GPUs that unroll every loop",
            TooManyVaryings | TooManyUniforms | TooManySamplers | TooManyAttributes => {
                "devices with only ES 2.0's minimum"
            }
            Uninitialised => "native drivers: only browsers start variables at zero",
            UnguardedHighp => "Mali-400 and 450",
            Extension => "devices without the extension",
            MacroRedefined => "every ES 2.0 driver; `run` takes the later definition",
            DoesNotFit => "that board",
            Undefined => "every GPU differently: one gives black where another gives a colour",
            IntegerRange => "Mali-400 and 450, whose ints are half floats; phones, below highp",
            ConstantRange | TinyConstant => {
                "Mali-400 and 450 always; PowerVR, Mesa and NVIDIA below highp"
            }
            SineHash => {
                "every GPU differently; in fp16 (Mali-400, or mediump) it is nearly all zeros"
            }
        }
    }

    /// What the author can do about it.
    pub fn cure(self) -> &'static str {
        use Problem::*;
        match self {
            Invalid => "correct the source; nothing after this place was checked",
            UnsupportedInput => "give the channel a picture with --set",
            Unfed => "give it a value with --set",
            MissingMedia => {
                "--media names a folder of an export's pictures, and --set gives any one"
            }
            Silent => "the picture does not depend on it",
            PassedOver => "the tabs that are read are image, common, and buffer-a to buffer-d",
            GlobalInitialiser => "assign the value at the start of main",
            MissingPrecision => "begin with `precision mediump float;`",
            MissingFunction => "define a function that does the same",
            NewerSyntax => "write it the ES 1.00 way, as --emit does",
            Placeholder => "put a number there: the one from --set, or else 1",
            UnmatchedVarying => "write the varying in the vertex shader, or remove it",
            Loop => "count to a constant with `for`, and `break` early",
            Indexing => "loop over the elements, and pick the one whose index matches",
            TooManyVaryings => "pack them into vec4s, or work some out in the fragment shader",
            TooManyUniforms => "make some constants, or read them from a texture",
            TooManySamplers => "combine textures, and sample only in the fragment shader",
            TooManyAttributes => "pack them into vec4s",
            Uninitialised => "give it a value before it is read",
            UnguardedHighp => {
                "put it inside `#ifdef GL_FRAGMENT_PRECISION_HIGH`, with mediump otherwise"
            }
            Extension => "test for it with `#ifdef`, and do without otherwise",
            ConstantRange => "rescale so that values stay under 65504, or under 2 at lowp",
            TinyConstant => {
                "what is under 0.00006 may underflow to zero: use 0.0001 to guard a division, and \
                 scale tiny values up"
            }
            MacroRedefined => "remove one definition, or `#undef` the macro between them",
            DoesNotFit => "simplify the shader, or choose another",
            Undefined => {
                "keep the operand in range with `abs`, `max` or `clamp`; write `x * x` for a square"
            }
            IntegerRange => "keep the sums smaller, by taking a remainder at each step",
            SineHash => "read the noise from a texture",
            EndlessLoop | UnboundedLoop => "count to a constant with an int, and `break` early",
            PrecisionMismatch => "give it one precision in both, or declare it in only one",
            NarrowPosition => "declare the position, and what moves it, highp",
            Spoiled => "work out large numbers in the vertex shader, and pass on small ones",
        }
    }
}
