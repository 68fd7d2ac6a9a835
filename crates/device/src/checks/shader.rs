//! The checks' shaders. Each is a few lines in one frame, beside what it must compute.

use std::rc::Rc;

use super::model::{Fragment, Range};
use crate::gl::ProgramText;

/// What a shader makes of a fragment. None discards it.
pub type Shading = Rc<dyn Fn(&Fragment) -> Option<Range>>;

/// The vertex shader passes the attribute `position` on, and `value` to the varying `shade`.
pub struct Shader {
    /// For each stage, vertex first: what comes before `main`, and what comes at its end.
    globals: [String; 2],
    statements: [String; 2],
    extension: Option<&'static str>,
    text: ProgramText,
    pub shading: Shading,
}

impl Shader {
    /// Draws the varying.
    pub fn plain() -> Self {
        Self::fragment("", "shade", |fragment| fragment.value).shared()
    }

    /// Draws an expression of the fragment shader.
    pub fn fragment<R: Into<Range>>(
        globals: &str,
        colour: &str,
        model: impl Fn(&Fragment) -> R + 'static,
    ) -> Self {
        let statement = format!("gl_FragColor = {colour};");
        Self::new(["", globals], ["", &statement], move |fragment| Some(model(fragment).into()))
    }

    /// Draws an expression of the vertex shader, which must be the same all over a primitive.
    pub fn vertex<R: Into<Range>>(
        globals: &str,
        colour: &str,
        model: impl Fn(&Fragment) -> R + 'static,
    ) -> Self {
        let statements = [&format!("shade = {colour};"), "gl_FragColor = shade;"];
        Self::new([globals, ""], statements, move |fragment| Some(model(fragment).into()))
    }

    /// Has one expression in both stages. `Script::in_both_stages` draws each stage's result.
    pub fn both<R: Into<Range>>(
        globals: &str,
        colour: &str,
        model: impl Fn(&Fragment) -> R + 'static,
    ) -> Self {
        let globals = format!("varying vec4 result;\n{globals}");
        let vertex = format!("result = {colour};");
        let fragment = format!("gl_FragColor = shade.x * result + shade.y * ({colour});");
        Self::new([&globals; 2], [&vertex, &fragment], move |it| Some(model(it).into()))
    }

    pub fn new(
        globals: [&str; 2],
        statements: [&str; 2],
        model: impl Fn(&Fragment) -> Option<Range> + 'static,
    ) -> Self {
        let text = ProgramText {
            vertex: String::new(),
            fragment: String::new(),
            attributes: vec![(0, "position".into()), (1, "value".into())],
            is_shared: false,
            is_optional: false,
            is_large: false,
            is_in_pieces: false,
        };
        let [globals, statements] = [globals, statements].map(|pair| pair.map(String::from));
        Self { globals, statements, extension: None, text, shading: Rc::new(model) }
    }

    /// Compiled once for all checks, which must then set every uniform that shows.
    pub fn shared(mut self) -> Self {
        self.text.is_shared = true;
        self
    }

    /// Beyond Appendix A of the language, so a compiler may refuse it.
    pub fn optional(mut self) -> Self {
        self.text.is_optional = true;
        self
    }

    /// More than the smallest GPUs need have room for.
    pub fn large(mut self) -> Self {
        self.text.is_large = true;
        self
    }

    pub fn in_pieces(mut self) -> Self {
        self.text.is_in_pieces = true;
        self
    }

    /// Enables an extension in the fragment shader.
    pub fn enabling(self, extension: &'static str) -> Self {
        Self { extension: Some(extension), ..self }
    }

    /// Binds an attribute, or moves one of the usual two.
    pub fn binding(mut self, location: u32, name: &str) -> Self {
        self.text.attributes.retain(|(_, bound)| bound != name);
        self.text.attributes.push((location, name.into()));
        self
    }

    /// Both stages get the widest precision that fragments have, so that they can share uniforms.
    pub fn text(&self, has_highp: bool) -> ProgramText {
        let precision = if has_highp { "highp" } else { "mediump" };
        let stage = |at: usize, first: &str, inputs: &str, opening: &str| {
            let (globals, statements) = (&self.globals[at], &self.statements[at]);
            format!(
                "#version 100\n{first}precision {precision} float;\nprecision {precision} int;\n\
                 {inputs}varying vec4 shade;\n{globals}\nvoid main() {{\n{opening}{statements}\n}}\n"
            )
        };
        let attributes = "attribute highp vec4 position;\nattribute highp vec4 value;\n";
        let extension =
            self.extension.map_or(String::new(), |name| format!("#extension GL_{name} : enable\n"));
        ProgramText {
            vertex: stage(0, "", attributes, "gl_Position = position;\nshade = value;\n"),
            fragment: stage(1, &extension, "", ""),
            ..self.text.clone()
        }
    }
}
