//! Finds the scene that a request names, where that may be a shader file.

use retro_gles::demos::{self, Extras, Scene};
use retro_gles::settings::ReadFile;
use retro_gles::{Error, Request, Result, Settings};
use strum::VariantNames;

use crate::{Dialect, ShaderFile};

/// What a request says of a shader file.
#[derive(Default)]
pub struct ShaderRequest<'a> {
    /// The file, or a folder of Shadertoy's tabs.
    pub name: &'a str,
    /// Which of its shaders, from 1.
    pub scene: Option<&'a str>,
    /// The file of its vertex shader.
    pub vertex: Option<&'a str>,
    /// The host that it was written for.
    pub dialect: Option<Dialect>,
    /// The folder that holds an export's pictures.
    pub media: Option<&'a str>,
}

impl<'a> ShaderRequest<'a> {
    /// The names of its options among a request's extras.
    pub const EXTRAS: [&'static str; 3] = ["dialect", "vertex", "media"];

    /// What `request` says. Fails on an option or a dialect that is not known.
    pub fn of(request: &'a Request) -> Result<Self> {
        if let Some((name, _)) = request.extras.iter().find(|it| !Self::EXTRAS.contains(&it.0)) {
            return Err(Error::Input(format!("there is no option '{name}'")));
        }
        let [dialect, vertex, media] = Self::EXTRAS.map(|name| request.extras.get(name));
        let unknown = |name| {
            let known = Dialect::VARIANTS.join(", ");
            Error::Input(format!("there is no dialect '{name}'; the dialects are: {known}"))
        };
        let dialect = dialect.map(|name| name.parse().map_err(|_| unknown(name))).transpose()?;
        Ok(Self { name: &request.demo, scene: request.scene.as_deref(), vertex, dialect, media })
    }

    /// Its options, as a request holds them.
    pub fn extras(&self) -> Extras {
        let [dialect, vertex, media] = Self::EXTRAS;
        let extras = Extras::default().with(dialect, self.dialect);
        extras.with(vertex, self.vertex).with(media, self.media)
    }
}

/// The scene that `request` names: a demo's, or else that of a shader file, which `read` supplies.
pub fn find(request: &Request, read: ReadFile) -> Result<Scene> {
    let Err(no_demo) = demos::find(&request.demo, None) else {
        return request.demo_scene().cloned();
    };
    let unreadable = |cause| {
        Error::Input(format!("{no_demo}. Nor is it a shader file that can be read: {cause}"))
    };
    let request = ShaderRequest::of(request)?;
    let request = ShaderRequest { scene: request.scene.or(Some("1")), ..request };
    ShaderFile::open(&request, read, unreadable)?[0].scene()
}

/// Checks a request for a demo or for a shader file. `read` supplies every file that is named.
pub fn settings(request: &Request, read: ReadFile) -> Result<Settings> {
    request.check_for(&find(request, read)?, read)
}
