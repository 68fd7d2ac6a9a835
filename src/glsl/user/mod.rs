//! Other people's shaders, made to run as they did in the host that they were written for.

mod cost;
mod detect;
mod dialect;
mod interface;
mod lua;

use std::ops::Range;

pub use dialect::{Conventions, Dialect, MouseUnits, Role, SamplerContents};
pub use interface::{Attribute, AttributeRole, Uniform, flatten};

use super::back::{Shader, emit};
use super::emulate::{self, Declaration};
use super::front::preprocess::{Preprocessor, Token};
use super::front::{Analyser, placeholders};
use super::lower::{self, Colour};
use super::options::{Floats, Options};
use super::prepare::{self, located};
use super::problem::Problem;
use super::source::{Error, Fallible, Span, decode};
use super::tree::{
    Action, Extension, Jump, Module, Origin, Stage, Storage, Type, VariableId, visit_statements,
};
use super::{embedded, limits, valid};

/// A fragment shader, or a Lua file of Codea's with shaders in its long strings.
#[derive(Clone, Copy, Debug)]
pub struct UserSource<'a> {
    /// For messages.
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// Told from the source if not given.
    pub dialect: Option<Dialect>,
    /// The name and bytes of a vertex shader that is kept in a file of its own.
    pub vertex: Option<(&'a str, &'a [u8])>,
    /// Which of a Lua file's shaders, from 0.
    pub pair: usize,
    /// Values for its `${name}`s, by name.
    pub placeholders: &'a [(String, f32)],
}

impl<'a> UserSource<'a> {
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, dialect: None, vertex: None, pair: 0, placeholders: &[] }
    }

    /// The start of a line of the fragment shader's file, counted from 1, fit to print.
    pub fn line(&self, number: usize) -> String {
        const MOST_CHARACTERS: usize = 160;
        let text = decode(self.name, self.bytes).unwrap_or_default();
        let line = text.lines().nth(number.saturating_sub(1)).unwrap_or_default().trim();
        let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
        line.chars().take(MOST_CHARACTERS).map(printable).collect()
    }

    /// How many shaders the file holds: one, unless it is Lua.
    pub fn pairs(&self) -> usize {
        let count = decode(self.name, self.bytes).map_or(1, |text| lua::pairs(&text).len());
        // Reading the first of too many says so.
        if (1..=limits::PAIRS).contains(&count) { count } else { 1 }
    }
}

/// All that a host needs to draw a user's shader.
#[derive(Clone, Debug)]
pub struct UserProgram {
    pub vertex: Shader,
    pub fragment: Shader,
    pub dialect: Dialect,
    pub uniforms: Vec<Uniform>,
    pub attributes: Vec<Attribute>,
    pub extensions: Vec<Extension>,
    /// The names in its `${name}`s.
    pub placeholders: Vec<String>,
    /// Whether it can discard, or has a vertex shader that might not cover the picture.
    pub may_leave_pixels: bool,
    /// Roughly, the scalar operations for one pixel, with any emulation.
    pub cost: f64,
    /// What [`user_lowering_only`] can lower. Empty without emulation.
    pub declarations: Vec<Declaration>,
}

/// Rewrites a user's shader for one device.
pub fn user(source: &UserSource, options: &Options) -> Result<UserProgram, Error> {
    build(source, options, None, false)
}

/// As [`user`], but emulates only one declaration and the statements that give it its value.
pub fn user_lowering_only(
    source: &UserSource,
    options: &Options,
    declaration: &Declaration,
) -> Result<UserProgram, Error> {
    build(source, options, Some(declaration.id), false)
}

/// As [`user`], for no device in particular: highp falls back to mediump where it is missing.
pub fn standalone(source: &UserSource, floats: Floats) -> Result<UserProgram, Error> {
    build(source, &Options { floats, ..Options::default() }, None, true)
}

fn build(
    source: &UserSource,
    options: &Options,
    only: Option<VariableId>,
    is_portable: bool,
) -> Result<UserProgram, Error> {
    let Stages { mut vertex, mut fragment, dialect } = Stages::read(source, options)?;
    let mut uniforms = interface::uniforms([&fragment, &vertex], dialect);
    let attributes = interface::attributes(&vertex);
    let placeholders = fragment.placeholders.union(&vertex.placeholders).cloned().collect();
    let mut may_leave_pixels = vertex.signature(vertex.main).origin == Origin::User;
    for block in fragment.blocks() {
        visit_statements(block, &mut |statement| {
            may_leave_pixels |= matches!(statement.action, Action::Jump(Jump::Discard))
        });
    }
    prepare::set_precisions(&mut vertex, options);
    prepare::set_precisions(&mut fragment, options);
    let declarations =
        options.emulate.map_or(Vec::new(), |profile| emulate::declarations(&fragment, profile));
    for module in [&mut vertex, &mut fragment] {
        located(module, |module| {
            let textures = lower::users_shader(module, options, &[])?;
            uniforms.extend(interface::added_uniforms(module, &textures));
            prepare::finish(module, options, Colour::Bytes, only)
        })?;
    }
    interface::agree_on_precisions(&mut vertex, &fragment);
    let (extensions, cost) =
        (valid::extensions(&fragment).into_keys().collect(), cost::per_pixel(&fragment));
    let (vertex, fragment) = (emit(vertex, is_portable), emit(fragment, is_portable));
    Ok(UserProgram {
        vertex,
        fragment,
        dialect,
        uniforms,
        attributes,
        extensions,
        placeholders,
        may_leave_pixels,
        cost,
        declarations,
    })
}

/// Both shaders, analysed and connected but not yet rewritten.
pub struct Stages {
    pub vertex: Module,
    pub fragment: Module,
    pub dialect: Dialect,
}

impl Stages {
    pub fn read(source: &UserSource, options: &Options) -> Result<Self, Error> {
        let text = decode(source.name, source.bytes)?;
        let mut pairs = lua::pairs(&text);
        if pairs.len() > limits::PAIRS {
            let message = format!("the file holds more than {} shaders", limits::PAIRS);
            return Err(Error::in_file(source.name, message));
        }
        let is_lua = !pairs.is_empty();
        if !is_lua {
            pairs.push(lua::Pair { vertex: None, fragment: 0..text.len() });
        }
        let Some(pair) = pairs.get(source.pair) else {
            let message = format!(
                "there is no shader {}: the file holds {}, counted from 0",
                source.pair,
                pairs.len()
            );
            return Err(Error::in_file(source.name, message));
        };
        let dialect =
            source.dialect.or((is_lua || source.vertex.is_some()).then_some(Dialect::Codea));
        let mut fragment = Module::new(Stage::Fragment);
        let dialect = located(&mut fragment, |module| {
            let (tokens, start) = preprocess(
                module,
                source.name,
                &text,
                pair.fragment.clone(),
                source.placeholders,
                options,
            )?;
            let dialect = dialect.unwrap_or_else(|| detect::detect(&tokens));
            read_fragment(module, &tokens, start, dialect).map(|()| dialect)
        })?;

        let separate = source
            .vertex
            .map(|(name, bytes)| decode(name, bytes).map(|text| (name, text)))
            .transpose()?;
        let own = match &separate {
            Some((name, text)) => Some((*name, text, 0..text.len())),
            None => pair.vertex.clone().map(|range| (source.name, &text, range)),
        };
        let mut vertex = Module::new(Stage::Vertex);
        located(&mut vertex, |module| {
            let Some((name, text, range)) = own else {
                return embedded::read(module, vertex_shader_for(&fragment), &[], options)
                    .map(drop);
            };
            let (tokens, start) =
                preprocess(module, name, text, range, source.placeholders, options)?;
            let mut analyser = Analyser::new(module)?;
            analyser.read(&tokens, Origin::User)?;
            analyser.finish(start)
        })?;
        located(&mut fragment, |fragment| interface::connect(&mut vertex, fragment))?;
        Ok(Self { vertex, fragment, dialect })
    }
}

fn vertex_shader_for(fragment: &Module) -> &'static str {
    match fragment
        .globals_in(Storage::Varying)
        .any(|(_, varying)| varying.name == "surfacePosition")
    {
        true => "dialects/surface.vert",
        false => "dialects/rectangle.vert",
    }
}

fn preprocess(
    module: &mut Module,
    name: &str,
    text: &str,
    range: Range<usize>,
    values: &[(String, f32)],
    options: &Options,
) -> Fallible<(Vec<Token>, Span)> {
    let start = Span { offset: range.start as u32, ..module.sources.add(name, text) };
    let tokens = Preprocessor::new(&mut module.sources, options).user(&text[range], start)?;
    Ok((placeholders::fill(module, tokens, values), start))
}

fn read_fragment(
    module: &mut Module,
    tokens: &[Token],
    start: Span,
    dialect: Dialect,
) -> Fallible<()> {
    if let Some(highp) = tokens.iter().find(|token| token.is("highp")) {
        module.note(Problem::UnguardedHighp, highp.span, "`highp` is optional in fragment shaders");
    }
    let mut analyser = Analyser::new(module)?;
    if let Some(prelude) = dialect.prelude() {
        analyser.read_embedded(prelude, &[], Origin::Host)?;
    }
    analyser.read(tokens, Origin::User)?;
    if dialect == Dialect::Shadertoy && !analyser.declares("main") {
        if analyser.function("mainImage", &[Type::floats(4), Type::floats(2)]).is_none() {
            let at =
                tokens.iter().find(|token| token.is("mainImage")).map_or(start, |token| token.span);
            return at.refuse("a Shadertoy shader needs `void mainImage(out vec4, in vec2)`");
        }
        analyser.read_embedded("dialects/shadertoy_main.glsl", &[], Origin::Host)?;
    }
    analyser.finish(start)?;
    lower::choose_output(module, 0)?;
    if dialect.prelude().is_some() {
        interface::tidy_prelude(module);
    }
    Ok(())
}
