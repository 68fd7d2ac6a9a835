//! A check as one C file, which a driver's maintainer can build and run without this program.

mod calls;
mod data;

use std::collections::BTreeSet;
use std::fmt::Write;

use retro_gles::{Error, Grid, Identity, Result};

use self::calls::Listing;
use super::model::{self, Allowed};
use super::{Check, group_of};
use crate::Facts;

const HEADER: &str = include_str!("harness.h");
const HARNESS: &str = include_str!("harness.c");

/// Groups of checks, with the sections of the specification that they rest on.
const ES: &[(&str, &str)] = &[
    (
        "basics",
        "2.12.1, Controlling the Viewport, 3.5.1, Basic Polygon Rasterization, and 4.2.3, Clearing the Buffers",
    ),
    (
        "primitive raster cull",
        "2.6.1, Primitive Types, and 3.3 to 3.5, Points, Line Segments and Polygons",
    ),
    ("clip", "2.13, Primitive Clipping"),
    ("viewport", "2.12.1, Controlling the Viewport"),
    ("scissor", "4.1.2, Scissor Test"),
    ("mask colour", "4.2, Whole Framebuffer Operations"),
    ("read", "4.3.1, Reading Pixels"),
    ("attribute index", "2.8, Vertex Arrays"),
    ("buffer", "2.9, Buffer Objects"),
    ("count zero", "2.8, Vertex Arrays, and 2.9, Buffer Objects, and that of each other call"),
    ("uniform", "2.10.4, Shader Variables"),
    ("program", "2.10.3, Program Objects"),
    ("error", "2.5, GL Errors"),
    ("blend", "4.1.6, Blending"),
    ("depth", "4.1.5, Depth Buffer Test"),
    ("offset", "3.5.2, Depth Offset"),
    ("stencil", "4.1.4, Stencil Test, and 4.2.3, Clearing the Buffers"),
    ("texture format upload copy unit parameter filter wrap mipmap cube", "3.7, Texturing"),
    ("framebuffer", "4.4, Framebuffer Objects"),
    ("size", "3.7, Texturing, and 4.4, Framebuffer Objects"),
    ("limit", "6.2, State Tables: the implementation-dependent values"),
    (
        "order scene",
        "2.1, OpenGL ES Fundamentals: commands take effect in order; and 4.1, Per-Fragment Operations",
    ),
    ("window", "4, Per-Fragment Operations and the Framebuffer"),
    ("multisample", "3.2, Multisampling, and 4.1.3, Multisample Fragment Operations"),
];
const GLSL: &[(&str, &str)] = &[
    ("language operator vector conversion matrix", "5, Operators and Expressions"),
    ("function", "8, Built-in Functions"),
    ("lookup", "8.7, Texture Lookup Functions"),
    ("control call discard", "6, Statements and Structure"),
    ("struct array scope constant varying", "4, Variables and Types"),
    ("precision", "4.5, Precision and Precision Qualifiers"),
    ("preprocessor", "3.4, Preprocessor"),
    ("variable", "7, Built-in Variables"),
    (
        "shader",
        "5, Operators and Expressions, 6, Statements and Structure, and 8, Built-in Functions",
    ),
];
const SPECIFICATIONS: [(&str, &[(&str, &str)]); 4] = [
    ("OpenGL ES 2.0.25", ES),
    ("GLSL ES 1.00", GLSL),
    ("EGL 1.4", &[("egl", "3.4, Configuration Management, and 3.7, Rendering Contexts")]),
    ("OES_standard_derivatives", &[("derivative", "8.8, Fragment Processing Functions")]),
];

pub fn section(check: &str) -> Option<String> {
    SPECIFICATIONS.iter().find_map(|(document, sections)| {
        let is_ours =
            |(groups, _): &&(&str, &str)| groups.split(' ').any(|it| it == group_of(check));
        Some(format!("{document}, section {}", sections.iter().find(is_ours)?.1))
    })
}

impl Check {
    /// Its calls and shaders on a device with these facts, as a function in C.
    pub fn calls(&self, facts: &Facts) -> Result<String> {
        let script = self.script(facts);
        script.lack.clone().map_or(Ok(()), |lack| Err(Error::Unsupported(lack)))?;
        Ok(Listing::of(&script.steps).function())
    }

    /// A whole program in C. It exits with 0 on a sound driver, with 1 on one that draws this check
    /// wrongly, and with 2 if it cannot tell. `seen` is what went wrong, if anything did.
    pub fn reproducer(
        &self,
        identity: &Identity,
        facts: &Facts,
        seen: &[String],
    ) -> Result<String> {
        let script = self.script(facts);
        script.lack.clone().map_or(Ok(()), |lack| Err(Error::Unsupported(lack)))?;
        let (listing, file) = (Listing::of(&script.steps), self.file_name());
        let heading = [
            format!("{}, from retro-gles {}", self.name, env!("CARGO_PKG_VERSION")),
            format!("Renderer: {} ({})", identity.renderer, identity.version),
            format!("Specification: {}", section(&self.name).unwrap_or_default()),
        ];
        let usage = [
            format!("Run: cc {file} -lEGL -lGLESv2 -lm && ./a.out"),
            "It exits with 0 on a sound driver, 1 on a faulty one, and 2 if it cannot tell.".into(),
        ];
        let lines =
            heading.into_iter().chain(seen.iter().map(|line| format!("Seen: {line}"))).chain(usage);
        let mut text = String::from_iter(lines.map(|line| data::comment(&line) + "\n"));
        let function = listing.function();
        write!(text, "\n{HEADER}").ok();
        for name in functions_in(&[&listing.body, HARNESS]) {
            writeln!(text, "#define {name} LOADED({name})").ok();
        }
        let expected = model::expected(&script.steps, &[]);
        let renderer = data::string(identity.renderer.as_bytes());
        write!(text, "\nstatic const char RENDERER[] = {renderer};\n{}", listing.data.declarations)
            .ok();
        text.extend(
            (1..=expected.len()).map(|at| format!("extern const struct run expected{at}[];\n")),
        );
        write!(
            text,
            "\n{function}\nstatic void fill_data(void) {{\n{}}}\n\n",
            listing.data.filling
        )
        .ok();
        for (picture, at) in expected.iter().zip(1..) {
            writeln!(
                text,
                "const struct run expected{at}[] = {{\n{}    {{0}}\n}};\n",
                runs(picture)
            )
            .ok();
        }
        Ok(text + HARNESS)
    }

    /// What its reproducer is saved as.
    pub fn file_name(&self) -> String {
        // A reduced check's list of parts may be long, and Windows allows no colon.
        self.name
            .split_once(':')
            .map_or(format!("{}.c", self.name), |(whole, _)| format!("{whole}.c"))
    }
}

/// The functions of GL and EGL that these texts call.
fn functions_in<'a>(texts: &[&'a str]) -> BTreeSet<&'a str> {
    let called = texts.iter().flat_map(|text| text.split_inclusive('(')).filter_map(|part| {
        part.strip_suffix('(')?
            .rsplit(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .next()
    });
    let is_api = |name: &&str| {
        let rest = name.strip_prefix("gl").or(name.strip_prefix("egl"));
        rest.is_some_and(|rest| rest.starts_with(char::is_uppercase))
            && *name != "eglGetProcAddress"
    };
    called.filter(is_api).collect()
}

/// The judged pixels, with like neighbours in a row together.
fn runs(picture: &Grid<Allowed>) -> String {
    let mut text = String::new();
    for (row, y) in picture.values().chunks(picture.size().width as usize).zip(0..) {
        let mut x = 0;
        for run in row.chunk_by(|one, next| (one.least, one.most) == (next.least, next.most)) {
            if run[0].is_judged() {
                let [least, most] = [run[0].least, run[0].most].map(data::list);
                writeln!(text, "    {{{x}, {y}, {}, {{{least}}}, {{{most}}}}},", run.len()).ok();
            }
            x += run.len();
        }
    }
    text
}
