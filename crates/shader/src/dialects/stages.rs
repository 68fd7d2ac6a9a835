//! Reads a user's fragment shader, with what its host declares, and the vertex shader to go with it.

use std::collections::HashSet;
use std::ops::Range;

use glsl::front::preprocess::{Preprocessed, Preprocessor, Token, tokenize};
use glsl::front::{Analyser, placeholders};
use glsl::prepare::{self, located};
use glsl::tree::{Module, Origin, Stage, Storage, Type};
use glsl::{Error, Fallible, Location, Options, Problem, Span, decode, front, limits};
use smol_str::SmolStr;

use super::detect::Names;
use super::{Attribute, Dialect, Uniform, UserSource, foreign, interface, lua};
use crate::embedded_text;

/// What hosts and libraries call the varying that runs from 0 to 1 across the picture, in lower
/// case and without underscores.
const TEXTURE_COORDINATES: [&str; 8] = [
    "uv",
    "vuv",
    "texcoord",
    "vtexcoord",
    "texcoords",
    "vtexcoords",
    "vtexturecoord",
    "fragtexcoord",
];

/// Shadertoy's macro: 1 on a desktop, and otherwise 0.
pub const IS_DESKTOP: &str = "HW_PERFORMANCE";

/// Both shaders, analysed and connected but not yet lowered, and what they need of their host.
pub struct Stages {
    pub vertex: Module,
    pub fragment: Module,
    pub dialect: Dialect,
    pub uniforms: Vec<Uniform>,
    pub attributes: Vec<Attribute>,
    /// The names in their `${name}`s.
    pub placeholders: Vec<String>,
    /// Every name in their files, also in branches that are not taken.
    pub(super) mentioned: HashSet<SmolStr>,
}

/// What the preprocessor alone can tell of a fragment shader: enough to find its passes.
pub struct Outline {
    pub dialect: Dialect,
    /// Those outside comments and in branches that are taken, Common's first.
    pub pragmas: Vec<Pragma>,
    mentioned: HashSet<SmolStr>,
}

/// One `#pragma`.
pub struct Pragma {
    /// Of its first word.
    pub location: Location,
    /// What follows `#pragma`, split at spaces that are not in quotes. There is at least one.
    pub words: Vec<String>,
}

impl Outline {
    pub fn of(source: &UserSource) -> Result<Self, Error> {
        let (texts, mut module) = (Texts::of(source)?, Module::new(Stage::Fragment));
        let read = |module: &mut Module| texts.fragment_tokens(module, source, &Options::default());
        let (Preprocessed { mentioned, pragmas, .. }, _, dialect) = located(&mut module, read)?;
        let word = |tokens: &[Token]| tokens.iter().map(|it| it.text.trim_matches('"')).collect();
        let pragma = |tokens: &Vec<Token>| Pragma {
            location: module.sources.locate(tokens[0].span),
            words: tokens.chunk_by(|_, next| !next.follows_space).map(word).collect(),
        };
        Ok(Self { dialect, pragmas: pragmas.iter().map(pragma).collect(), mentioned })
    }

    /// Whether the name stands anywhere in it, also in a branch that is not taken.
    pub fn mentions(&self, name: &str) -> bool {
        self.mentioned.contains(name)
    }
}

struct Text<'a> {
    name: &'a str,
    whole: String,
    /// All of it, unless the file is Lua.
    shader: Range<usize>,
}

impl<'a> Text<'a> {
    fn decode((name, bytes): (&'a str, &[u8])) -> Result<Self, Error> {
        decode(name, bytes).map(|whole| Self { name, shader: 0..whole.len(), whole })
    }

    fn add_to(&self, module: &mut Module) -> (&str, Span) {
        let file = module.sources.add(self.name, &self.whole);
        (&self.whole[self.shader.clone()], Span { offset: self.shader.start as u32, ..file })
    }
}

struct Texts<'a> {
    fragment: Text<'a>,
    common: Option<Text<'a>>,
    vertex: Option<Text<'a>>,
    /// If it is given, or follows from the kind of file.
    dialect: Option<Dialect>,
}

impl<'a> Texts<'a> {
    fn of(source: &UserSource<'a>) -> Result<Self, Error> {
        let mut fragment = Text::decode((source.name, source.bytes))?;
        let mut vertex = source.vertex.map(Text::decode).transpose()?;
        let pairs = lua::pairs(&fragment.whole);
        let refusal = |message: String| Err(Error::in_file(source.name, message));
        if pairs.len() > limits::PAIRS {
            return refusal(format!("the file holds more than {} shaders", limits::PAIRS));
        }
        let (index, count) = (source.pair, pairs.len().max(1));
        if index >= count {
            return refusal(format!(
                "there is no shader {index}: the file holds {count}, counted from 0"
            ));
        }
        let dialect =
            source.dialect.or((!pairs.is_empty() || vertex.is_some()).then_some(Dialect::Codea));
        if let Some(pair) = pairs.into_iter().nth(index) {
            let within = |shader| Text { name: source.name, whole: fragment.whole.clone(), shader };
            vertex = vertex.or(pair.vertex.map(within));
            fragment.shader = pair.fragment;
        }
        Ok(Self { fragment, common: source.common.map(Text::decode).transpose()?, vertex, dialect })
    }

    /// The dialect is told after preprocessing, and its macros then call for a second go.
    fn fragment_tokens(
        &self,
        module: &mut Module,
        source: &UserSource,
        options: &Options,
    ) -> Fallible<(Preprocessed, Span, Dialect)> {
        let own = self.fragment.add_to(module);
        let texts = Vec::from_iter(
            self.common.as_ref().map(|it| it.add_to(module)).into_iter().chain([own]),
        );
        let mut preprocess = |dialect| {
            let mut preprocessor = Preprocessor::new(&mut module.sources, options);
            source.define.into_iter().for_each(|name| preprocessor.define(name, 1));
            define_for_host(&mut preprocessor, dialect, own.0, options);
            preprocessor.user(&texts, source.includes)
        };
        let dialect = match self.dialect {
            Some(dialect) => dialect,
            None => {
                let plain = preprocess(Dialect::GlslSandbox)?;
                match Names::of(&plain.tokens).dialect(&|name| plain.mentioned.contains(name)) {
                    // These have no macros of their own.
                    found @ (Dialect::GlslSandbox | Dialect::Codea | Dialect::Regl) => {
                        return Ok((plain, own.1, found));
                    }
                    found => found,
                }
            }
        };
        Ok((preprocess(dialect)?, own.1, dialect))
    }
}

fn define_for_host(
    preprocessor: &mut Preprocessor,
    dialect: Dialect,
    text: &str,
    options: &Options,
) {
    match dialect {
        Dialect::Shadertoy => {
            preprocessor.set_version(300);
            preprocessor.define(IS_DESKTOP, options.is_desktop.into());
        }
        // Its other modes are ES 3.00, and leave the `#version` to the host.
        Dialect::Twigl | Dialect::TwiglGeek if !text.contains("gl_FragColor") => {
            preprocessor.set_version(300)
        }
        Dialect::GlslViewer => preprocessor.define(PLATFORM, 1),
        _ => {}
    }
}

const PLATFORM: &str = if cfg!(target_arch = "wasm32") {
    "PLATFORM_WEBGL"
} else if cfg!(target_os = "macos") {
    "PLATFORM_OSX"
} else if cfg!(windows) {
    "PLATFORM_WIN"
} else {
    "PLATFORM_LINUX"
};

impl Stages {
    pub fn read(source: &UserSource, options: &Options) -> Result<Self, Error> {
        let texts = Texts::of(source)?;
        let mut fragment = Module::new(Stage::Fragment);
        let (dialect, mut mentioned) = located(&mut fragment, |module| {
            let (Preprocessed { tokens, mentioned, notes, .. }, start, dialect) =
                texts.fragment_tokens(module, source, options)?;
            module.notes.extend(notes);
            let tokens = placeholders::fill(module, tokens, source.placeholders);
            read_fragment(module, tokens, start, dialect)?;
            prepare::choose_output(module, source.output)?;
            interface::tidy_prelude(module);
            Ok((dialect, mentioned))
        })
        .map_err(|error| foreign::explained(error, source, &texts.fragment.whole))?;
        let mut vertex = Module::new(Stage::Vertex);
        mentioned.extend(located(&mut vertex, |module| {
            let Some(text) = &texts.vertex else {
                return read_our_vertex(module, &fragment, options);
            };
            let text = text.add_to(module);
            let Preprocessed { tokens, mentioned, notes, .. } =
                Preprocessor::new(&mut module.sources, options).user(&[text], source.includes)?;
            module.notes.extend(notes);
            let tokens = placeholders::fill(module, tokens, source.placeholders);
            let mut analyser = Analyser::new(module)?;
            analyser.read(&tokens, Origin::User)?;
            analyser.finish(text.1).map(|()| mentioned)
        })?);
        located(&mut fragment, |fragment| interface::connect(&vertex, fragment))?;
        let uniforms = interface::uniforms([&fragment, &vertex], dialect);
        let placeholders = fragment.placeholders.union(&vertex.placeholders).cloned().collect();
        let attributes = interface::attributes(&vertex);
        Ok(Self { vertex, fragment, dialect, uniforms, attributes, placeholders, mentioned })
    }

    /// Where each varying that nothing writes is declared, and a sentence that says so.
    pub fn unmatched_varyings(&self) -> impl Iterator<Item = (Location, &str)> {
        let unmatched =
            self.fragment.notes.iter().filter(|it| it.problem == Problem::UnmatchedVarying);
        unmatched.map(|it| (self.fragment.sources.locate(it.span), &*it.message))
    }
}

fn read_fragment(
    module: &mut Module,
    mut tokens: Vec<Token>,
    start: Span,
    dialect: Dialect,
) -> Fallible<()> {
    if let Some(highp) = tokens.iter().find(|token| token.is("highp")) {
        module.note(Problem::UnguardedHighp, highp.span, "`highp` is optional in fragment shaders");
    }
    let (names, mut analyser) = (Names::of(&tokens), Analyser::new(module)?);
    if dialect == Dialect::Shadertoy || names.assumes_shadertoy() {
        analyser.read_embedded("shadertoy.glsl", &embedded_text, &[], Origin::Host)?;
    }
    if dialect == Dialect::TwiglGeek {
        analyser.read_embedded("twigl_geek.glsl", &embedded_text, &[], Origin::Host)?;
        analyser.alias("FC", "gl_FragCoord");
        analyser.read_embedded("twigl_functions.glsl", &embedded_text, &[], Origin::Helper)?;
        if names.is_only_a_body() {
            let end = tokens.last().map_or(start, |last| last.span);
            let words =
                |text, span| tokenize(text, span).into_iter().map(move |it| Token { span, ..it });
            tokens = words("void main() {", start).chain(tokens).chain(words("}", end)).collect();
        }
    }
    analyser.read(&tokens, Origin::User)?;
    if dialect == Dialect::Shadertoy && !analyser.declares("main") {
        if analyser.function("mainImage", &[Type::floats(4), Type::floats(2)]).is_none() {
            let at =
                tokens.iter().find(|token| token.is("mainImage")).map_or(start, |token| token.span);
            return at.refuse("a Shadertoy shader needs `void mainImage(out vec4, in vec2)`");
        }
        analyser.read_embedded("shadertoy_main.glsl", &embedded_text, &[], Origin::Host)?;
    }
    analyser.finish(start)
}

/// Ours gives the fragment shader those of its varyings that have a known meaning.
fn read_our_vertex(
    module: &mut Module,
    fragment: &Module,
    options: &Options,
) -> Fallible<HashSet<SmolStr>> {
    let (mut declarations, mut assignments) = (String::new(), String::new());
    for (_, varying) in fragment.globals_in(Storage::Varying) {
        let plain = varying.name.replace('_', "").to_ascii_lowercase();
        let (ty, value) = match &*plain {
            _ if varying.name != varying.output_name => continue,
            _ if TEXTURE_COORDINATES.contains(&&*plain) => (Type::floats(2), "corner"),
            "surfaceposition" => (Type::floats(2), "(corner - 0.5) * surfaceSize"),
            "vcolor" => (Type::floats(4), "vec4(1.0)"),
            "vposition" => (Type::floats(4), "gl_Position"),
            _ => continue,
        };
        if varying.ty == ty {
            declarations += &format!("varying {} {}; ", ty.element, varying.name);
            assignments += &format!("{} = {value}; ", varying.name);
        }
    }
    if assignments.contains("surfaceSize") {
        declarations += "uniform vec2 surfaceSize;";
    }
    let defines = [("DECLARATIONS", declarations), ("ASSIGNMENTS", assignments)];
    front::read_embedded(module, "rectangle.vert", &embedded_text, &defines, options)
}
