//! The options that several commands share.

use std::time::Duration;

use clap::Args;
use glsl::Profile;
use retro_gles::host::headless;
pub use retro_gles::host::headless::explain_software;
use retro_gles::host::terminal::warn;
use retro_gles::settings::{self, Path, within};
use strum::{EnumString, VariantArray, VariantNames};

use crate::fittings::HOST;
use crate::host::watchdog::Watchdog;
pub(super) use retro_gles::settings::named;
use retro_gles::{Gpu, Request, Result, Settings};
use retro_gles_shader::{Dialect, ShaderRequest};

/// What to draw: a demo's scene, or a shader file.
#[derive(Args, Clone)]
#[group(id = "what")]
pub struct SceneOptions {
    #[command(flatten)]
    scene: settings::SceneOptions,
    /// The host that a shader file was written for (default: told from its source)
    #[arg(long, value_parser = named::<Dialect>())]
    dialect: Option<Dialect>,
    /// The vertex shader that goes with a shader file
    #[arg(long, value_name = "FILE")]
    vertex: Option<String>,
    /// The folder that holds the pictures of a Shadertoy export
    #[arg(long, value_name = "DIR")]
    media: Option<String>,
}

#[derive(Args, Clone)]
pub struct EmulateOption {
    /// Round shaders' results as this GPU would
    #[arg(long, value_name = "PROFILE", value_parser = named::<Profile>())]
    pub emulate: Option<Profile>,
}

impl SceneOptions {
    /// The options that a demo takes too, as a request with no demo.
    pub fn given(&self) -> &Request {
        &self.scene.given
    }

    pub fn request(&self, demo: &str, path: Path) -> Request {
        let (vertex, media) = (self.vertex.as_deref(), self.media.as_deref());
        let file = ShaderRequest { dialect: self.dialect, vertex, media, ..Default::default() };
        Request { extras: file.extras(), ..self.scene.request(demo, path) }
    }
}

/// Checks a request, reading the files that it names.
pub fn check(request: &Request) -> Result<Settings> {
    HOST.check(request)
}

#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Paths {
    Fast,
    Faithful,
    Both,
}

impl Paths {
    pub fn each(self) -> &'static [Path] {
        match self {
            Self::Fast => &[Path::Fast],
            Self::Faithful => &[Path::Faithful],
            Self::Both => <Path as VariantArray>::VARIANTS,
        }
    }
}

#[derive(Args, Clone)]
pub struct DeviceOption {
    /// Which GPU, without a window: its number in `device --list`, or a part of its name
    #[arg(long, value_name = "N|NAME")]
    pub device: Option<String>,
}

impl DeviceOption {
    pub fn open(&self) -> Result<Gpu> {
        let gpu = headless::open(self.device.as_deref())?;
        explain_software(&gpu.capabilities().identity);
        Ok(gpu.with_log(|remark| warn(remark)))
    }
}

#[derive(Args, Clone)]
pub struct TimeLimit {
    /// Give up if compiling, or one frame, takes longer [default for a shader file: 20, or 180
    /// under --emulate]. For check, the time for one shader [default: 14, or 60 with --emulate or
    /// --report]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    timeout: Option<f64>,
}

impl TimeLimit {
    pub fn given(&self) -> Result<Option<Duration>> {
        let checked = self.timeout.map(|seconds| within("--timeout", seconds, 0.01..=1e6));
        Ok(checked.transpose()?.map(Duration::from_secs_f64))
    }

    pub fn watch(&self, gpu: &Gpu, settings: &Settings) -> Result<Option<Watchdog>> {
        Ok(crate::tour::guard::watchdog(gpu, settings, self.given()?))
    }
}
