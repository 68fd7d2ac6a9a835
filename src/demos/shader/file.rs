//! A user's shader as it was read, and the scene that it makes.

use std::sync::Arc;

use super::{Shader, parameters};
use crate::demos::Scene;
use crate::demos::scene::Original;
use crate::glsl::{self, Declaration, Dialect, Options, Role, UNFILLED, UserSource};
use crate::parameter::{ReadFile, Value, Values};
use crate::{Error, Result, Size};

const DEFAULT_SIZE: Size = Size::new(1024, 768);
const MOST_PARAMETERS: usize = 1024;

/// One shader of a user's: a fragment shader, with or without its vertex shader.
#[derive(Clone, Debug, PartialEq)]
pub struct ShaderFile {
    fragment: Text,
    vertex: Option<Text>,
    dialect: Option<Dialect>,
    pair: usize,
    /// Each `${name}`, once a scene has been made, with its value.
    placeholders: Vec<(String, f32)>,
    /// The one declaration that is emulated, if not all are.
    pub(super) lowering_only: Option<Declaration>,
}

/// What a request says of a shader file.
pub struct ShaderRequest<'a> {
    /// The file.
    pub name: &'a str,
    /// Which of its shaders, from 1.
    pub scene: Option<&'a str>,
    /// The file of its vertex shader.
    pub vertex: Option<&'a str>,
    /// The host that it was written for.
    pub dialect: Option<Dialect>,
}

#[derive(Clone, Debug, PartialEq)]
struct Text {
    name: String,
    bytes: Arc<[u8]>,
}

impl Text {
    fn read(name: &str, read: ReadFile) -> Result<Self> {
        let bytes = read(name).map_err(|cause| Error::about(name, cause))?;
        Ok(Self { name: name.into(), bytes: bytes.into() })
    }
}

impl ShaderFile {
    /// The shaders in `bytes`, the file that `request` names: the one that its
    /// scene numbers, or else all. There is at least one, and only a Lua file holds more.
    pub fn within(bytes: &[u8], request: &ShaderRequest, read: ReadFile) -> Result<Vec<Self>> {
        let first = Self {
            fragment: Text { name: request.name.into(), bytes: bytes.into() },
            vertex: request.vertex.map(|name| Text::read(name, read)).transpose()?,
            dialect: request.dialect,
            pair: 0,
            placeholders: Vec::new(),
            lowering_only: None,
        };
        let count = first.source().pairs();
        let mut all: Vec<_> = (0..count).map(|pair| Self { pair, ..first.clone() }).collect();
        if let Some(name) = request.scene {
            all.retain(|shader| shader.number().to_string() == name);
            if all.is_empty() {
                let why = format!("no scene '{name}': it holds {count}, numbered from 1");
                return Err(Error::about(request.name, why));
            }
        }
        Ok(all)
    }

    /// What [`glsl`] takes.
    pub fn source(&self) -> UserSource<'_> {
        UserSource {
            dialect: self.dialect,
            vertex: self.vertex.as_ref().map(|text| (&*text.name, &*text.bytes)),
            pair: self.pair,
            placeholders: &self.placeholders,
            ..UserSource::new(&self.fragment.name, &self.fragment.bytes)
        }
    }

    /// With these values for its placeholders.
    pub fn filled(&self, values: &Values) -> Self {
        let mut file = self.clone();
        for (name, value) in &mut file.placeholders {
            if let Value::Numbers(numbers) = values.get(&parameters::for_placeholder(name)) {
                *value = numbers[0] as f32;
            }
        }
        file
    }

    /// With emulation rounding only this declaration, which shows the harm that it does alone.
    pub fn lowering_only(&self, declaration: &Declaration) -> Self {
        Self { lowering_only: Some(declaration.clone()), ..self.clone() }
    }

    /// Which of its file's shaders it is, from 1. That is also its scene's name.
    pub fn number(&self) -> usize {
        self.pair + 1
    }

    /// The files that it came from.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.fragment].into_iter().chain(&self.vertex).map(|text| &*text.name)
    }

    /// A scene whose parameters are the shader's uniforms. Fails if the shader cannot be read.
    pub fn scene(&self) -> Result<Scene> {
        let program = glsl::user(&self.source(), &Options::default())?;
        let original = Original {
            demo: &self.fragment.name,
            credit: &self.fragment.name,
            size: DEFAULT_SIZE,
            random_draws: 0,
        };
        let about = format!("A shader in the {} dialect", program.dialect);
        let placeholders =
            program.placeholders.iter().map(|name| (name.clone(), UNFILLED)).collect();
        let file = Self { placeholders, ..self.clone() };
        let shader = Some(file.clone());
        let scene = original.scene(&self.number().to_string(), &about, move |gpu, setup| {
            Ok(Box::new(Shader::new(gpu, setup, &file.filled(&setup.values))?))
        });
        // Any sampler may be set to the previous frame.
        let animated = program.uniforms.iter().any(|uniform| {
            uniform.ty == glsl::Element::Sampler2D
                || matches!(
                    uniform.role,
                    Some(Role::Time | Role::Frame | Role::Date | Role::Mouse(_))
                )
        });
        let parameters = parameters::of(&program);
        if parameters.len() > MOST_PARAMETERS {
            let why = format!("it has more than {MOST_PARAMETERS} uniforms, samplers and fields");
            return Err(Error::about(&self.fragment.name, why));
        }
        Ok(Scene { animated, parameters, shader, ..scene })
    }
}
