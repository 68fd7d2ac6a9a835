//! The faults that drivers are known to have.
//!
//! The model can play each of them. A failure is a known one only if the picture is just what a
//! driver with that fault draws, so another fault in the same check still shows.

use std::ops::RangeInclusive;

use retro_gles::Identity;
use serde::{Deserialize, Serialize};

/// A way to be wrong. Where no more is known, the model leaves just the affected values open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    ShortIndices,
    LongFans,
    UploadAfterDraw,
    HalfHighp,
    PointCoordUpsideDown,
    PointCoord,
    FragCoordW,
    ProjectedBias,
    StencilWriteMask,
    TwoSidedStencil,
    MaskedStencilClear,
    PendingClearsLost,
    StaleBlendColour,
    LinesFaceBack,
    FrontFacingIsNoBool,
    StoreByIndex,
    WindowKeepsAlpha,
    IndexedLoopsCut,
    EmptyViewportDraws,
    MultisampledScissorLeaks,
    ClearAfterFlushLost,
    NoAlphaToCoverage,
    OddTextures,
    OffsetUnits,
    FallingDepth,
    CubeLodGrows,
    CubePartsLost,
    FixedTooLarge,
    MatrixFromParts,
    /// Any colour, from a random shader.
    Miscompiled,
}

/// A known fault that a check has met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Known {
    /// What the driver does wrong.
    pub fault: String,
    /// How that is known.
    pub source: String,
    /// False if it comes from reading, and has not been seen on the driver itself.
    pub confirmed: bool,
}

impl std::fmt::Display for Known {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let doubt = if self.confirmed { "" } else { "; no board has confirmed it" };
        write!(f, "Known fault: {} ({}{doubt}).", self.fault, self.source)
    }
}

struct Driver {
    /// `GL_RENDERER` starts with one of these.
    renderers: &'static [&'static str],
    /// What `GL_VERSION` has before the driver's own number.
    maker: &'static str,
    /// Major and minor.
    versions: RangeInclusive<[u32; 2]>,
    entries: &'static [Entry],
}

struct Entry {
    flaw: Flaw,
    /// With spaces between. One that ends in `*` stands for all that start so.
    checks: &'static str,
    fault: &'static str,
    /// Where it was read. None if it was seen on the driver.
    read_in: Option<&'static str>,
}

const fn seen(flaw: Flaw, checks: &'static str, fault: &'static str) -> Entry {
    Entry { flaw, checks, fault, read_in: None }
}

const fn read(source: &'static str, entry: Entry) -> Entry {
    Entry { read_in: Some(source), ..entry }
}

const fn mesa(
    renderers: &'static [&'static str],
    versions: RangeInclusive<[u32; 2]>,
    entries: &'static [Entry],
) -> Driver {
    Driver { renderers, maker: "Mesa ", versions, entries }
}

const LIST: &str = "the driver's list of failures in Mesa, ci/*-fails.txt";
const MESA_22: RangeInclusive<[u32; 2]> = [22, 3]..=[22, 3];
const MESA_22_TO_25: RangeInclusive<[u32; 2]> = [22, 3]..=[25, 0];

const UPLOAD_AFTER_DRAW: Entry = read(
    LIST,
    seen(
        Flaw::UploadAfterDraw,
        "upload.into-a-texture-that-was-drawn-to scene.*",
        "glTexSubImage2D spoils a texture that was drawn to",
    ),
);
const STENCIL_WRITE_MASK: Entry = read(
    LIST,
    seen(
        Flaw::StencilWriteMask,
        "stencil.write-mask stencil.separate-write-masks scene.*",
        "stencil values are written wrongly under a mask",
    ),
);

const INDEXED_LOOPS_CUT: Entry = seen(
    Flaw::IndexedLoopsCut,
    "count.line-loop*",
    "a long GL_LINE_LOOP from indices is drawn as many short loops",
);
const WINDOW_KEEPS_ALPHA: Entry = seen(
    Flaw::WindowKeepsAlpha,
    "window.missing-alpha-blends-as-one",
    "a surface without alpha blends with an alpha other than 1",
);

#[rustfmt::skip]
const DRIVERS: &[Driver] = &[
    mesa(&["VC4 "], MESA_22_TO_25, &[
        read("Mesa's vc4_get_shadow_index_buffer",
            seen(Flaw::ShortIndices, "index.past-16-bits", "32-bit indices are cut to 16 bits")),
        read(LIST, seen(Flaw::LongFans, "count.triangle-fan-past-16-bits count.line-loop-past-16-bits",
            "fans and loops of more than 65,535 vertices are drawn wrongly")),
    ]),
    mesa(&["VC4 "], [22, 3]..=[24, 3], &[UPLOAD_AFTER_DRAW]),
    mesa(&["Mali400", "Mali450"], MESA_22_TO_25, &[
        read("Mesa's lima driver",
            seen(Flaw::HalfHighp, "precision.highp", "it claims highp in fragment shaders, and computes in half floats")),
        read("Mesa's lima driver, which never reads sprite_coord_mode",
            seen(Flaw::PointCoordUpsideDown, "variable.point-coord*", "gl_PointCoord is upside down")),
        read(LIST, seen(Flaw::ProjectedBias, "lookup.proj-vec4-bias", "texture2DProj of a vec4 with a bias is wrong")),
        STENCIL_WRITE_MASK,
    ]),
    mesa(&["Vivante GC2000"], MESA_22_TO_25, &[
        read(LIST, seen(Flaw::PointCoord, "variable.point-coord*", "gl_PointCoord is wrong")),
        read(LIST, seen(Flaw::TwoSidedStencil, "stencil.separate-* scene.*",
            "the stencil test is wrong where front and back faces differ")),
        STENCIL_WRITE_MASK,
        UPLOAD_AFTER_DRAW,
    ]),
    mesa(&["Vivante GC7000"], MESA_22_TO_25, &[
        read(LIST, seen(Flaw::FragCoordW, "variable.frag-coord-w", "gl_FragCoord.w is wrong")),
    ]),
    mesa(&["FD3"], MESA_22_TO_25, &[
        read(LIST, seen(Flaw::OffsetUnits, "offset.units scene.*", "the units of a polygon offset are wrong")),
    ]),
    mesa(&["zink "], MESA_22, &[
        seen(Flaw::StaleBlendColour, "blend.colour-changes-and-is-clamped scene.*", "a draw may get an earlier blend colour"),
        seen(Flaw::ClearAfterFlushLost, "scene.*", "a scissored clear that follows a flush may be lost"),
    ]),
    mesa(&["zink "], [25, 0]..=[25, 0], &[
        seen(Flaw::NoAlphaToCoverage, "multisample.alpha-to-coverage", "alpha does not change the coverage"),
        seen(Flaw::OddTextures, "size.texture-unsigned-short-5-*", "a large 16-bit texture of an odd width gets wrong texels, unless GALLIUM_THREAD=0"),
    ]),
    mesa(&["zink "], MESA_22_TO_25, &[
        seen(Flaw::MaskedStencilClear, "stencil.clear-is-masked scene.*", "glClear does not keep to the stencil's write mask"),
        seen(Flaw::PendingClearsLost, "stencil.clears-spare-the-other-buffer scene.*",
            "a clear of only depth or only stencil drops the other's pending clears"),
        seen(Flaw::EmptyViewportDraws, "zero.viewport-and-scissor", "a viewport of no width is a pixel wide"),
        seen(Flaw::MultisampledScissorLeaks, "multisample.*", "with multisampling, a draw reaches a pixel past the scissor"),
        WINDOW_KEEPS_ALPHA,
    ]),
    mesa(&["llvmpipe"], MESA_22_TO_25, &[
        seen(Flaw::FixedTooLarge, "attribute.fixed-to-five-digits", "a GL_FIXED attribute is too large by one part in 65,535"),
        INDEXED_LOOPS_CUT,
    ]),
    mesa(&["softpipe"], MESA_22_TO_25, &[
        seen(Flaw::CubeLodGrows, "cube.mipmaps-by-a-long-direction", "a cube map's level of detail grows with the direction's length"),
        seen(Flaw::LinesFaceBack, "variable.points-and-lines-face-front scene.*", "points and lines may count as back faces"),
        seen(Flaw::FrontFacingIsNoBool, "variable.front-facing-in-conditions shader.*", "a front face may take the branch of !gl_FrontFacing"),
        seen(Flaw::StoreByIndex, "array.stored-where-neighbours-differ shader.*",
            "a store by a loop's counter can go to the element of a neighbour that took another way"),
        WINDOW_KEEPS_ALPHA,
        INDEXED_LOOPS_CUT,
    ]),
    // It turns a negative slope into an unsigned number, which wraps on x86 and becomes 0 on Arm.
    #[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
    mesa(&["softpipe"], MESA_22, &[
        seen(Flaw::FallingDepth, "depth.interpolation depth.range-reversed scene.*", "on Arm, 16-bit depth does not fall along a row"),
    ]),
    Driver { renderers: &["NVIDIA "], maker: "NVIDIA ", versions: [580, 0]..=[580, u32::MAX], entries: &[
        seen(Flaw::MatrixFromParts, "matrix.indexed-as-it-is-made", "mat3(a, b, c.x)[1][2] takes each argument for a column"),
        seen(Flaw::Miscompiled, "shader.200204:23+25+42+50", "mat2(p.xxxx) times a constant vector is wrong"),
        seen(Flaw::Miscompiled, "shader.200904:45+79", "clamp(min(constant, x), low, high) loses its lower bound"),
        seen(Flaw::Miscompiled,
            "shader.100961:3+4+5+6+7+32+56+58+60+61+62 shader.200872:21+60+61+62+63+68+69 \
            shader.300580:41+42+72+73+77 shader.400410:26+27+28+40+41+44+57",
            "this shader is miscompiled, for a cause that is not known"),
        seen(Flaw::CubePartsLost, "cube.parts-before-the-first-use",
            "a cube map loses texels when uploads and copies take turns on its faces before its first use"),
    ] },
];

impl Driver {
    fn is(&self, identity: &Identity) -> bool {
        let version = || {
            let (_, rest) = identity.version.split_once(self.maker)?;
            let mut numbers = rest.split(|letter: char| !letter.is_ascii_digit());
            Some([numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?])
        };
        self.renderers.iter().any(|start| identity.renderer.starts_with(start))
            && version().is_some_and(|version| self.versions.contains(&version))
    }
}

impl Entry {
    fn covers(&self, check: &str) -> bool {
        let is_named =
            |name: &str| name.strip_suffix('*').map_or(name == check, |it| check.starts_with(it));
        self.checks.split(' ').any(is_named)
    }
}

/// The fewest of this driver's entries for `check` under which its picture `is_right`, if any are.
pub fn explaining(
    identity: &Identity,
    check: &str,
    is_right: impl Fn(&[Flaw]) -> bool,
) -> Vec<Known> {
    let entries = DRIVERS.iter().filter(|driver| driver.is(identity)).flat_map(|it| it.entries);
    let mut entries = Vec::from_iter(entries.filter(|entry| entry.covers(check)));
    let suffice = |entries: &[&Entry]| {
        !entries.is_empty() && is_right(&Vec::from_iter(entries.iter().map(|entry| entry.flaw)))
    };
    if !suffice(&entries) {
        return Vec::new();
    }
    for at in (0..entries.len()).rev() {
        let entry = entries.remove(at);
        if !suffice(&entries) {
            entries.insert(at, entry);
        }
    }
    let known = |entry: &Entry| Known {
        fault: entry.fault.into(),
        source: entry
            .read_in
            .map_or("seen on this driver".into(), |it| format!("from reading {it}")),
        confirmed: entry.read_in.is_none(),
    };
    entries.into_iter().map(known).collect()
}

#[test]
fn an_entry_holds_only_for_its_driver_its_versions_and_its_checks() {
    let is_known = |renderer: &str, version: &str, check| {
        let (renderer, version) = (renderer.into(), version.into());
        let identity = Identity { renderer, version, ..Identity::default() };
        !explaining(&identity, check, |_| true).is_empty()
    };
    assert!(is_known("Mali400", "OpenGL ES 2.0 Mesa 24.2.8-1~bpo12", "precision.highp"));
    assert!(!is_known("Mali400", "OpenGL ES 2.0 Mesa 24.2.8", "precision.highp-range"));
    assert!(!is_known("Mali400", "OpenGL ES 2.0 Mesa 25.1.0", "precision.highp"));
    assert!(!is_known("Mali-400 MP", "OpenGL ES 2.0", "precision.highp"));
    assert!(!is_known("Vivante GC2000", "OpenGL ES 3.0 V6.2.4", "variable.point-coord"));
    for entry in DRIVERS.iter().flat_map(|driver| driver.entries) {
        for name in entry.checks.split(' ') {
            let one = Entry { checks: name, ..*entry };
            assert!(super::checks().iter().any(|check| one.covers(&check.name)), "{name}");
        }
    }
}
