//! The options that several commands share.

use std::time::Duration;

use clap::Args;
use strum::{EnumString, VariantArray, VariantNames};

use crate::error::within;
use crate::glsl::Profile;
use crate::host::terminal::warn;
use crate::host::watchdog::Watchdog;
use crate::host::{files, headless};
use crate::settings::Path;
pub(super) use crate::settings::named;
use crate::{Gpu, Identity, Request, Result, Settings};

/// What to draw.
#[derive(Args, Clone)]
pub struct SceneOptions {
    #[command(flatten)]
    pub given: Request,
    /// Set a parameter, which `list` shows, or a shader file's uniform
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

#[derive(Args, Clone)]
pub struct EmulateOption {
    /// Round shaders' results as this GPU would
    #[arg(long, value_name = "PROFILE", value_parser = named::<Profile>())]
    pub emulate: Option<Profile>,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

impl SceneOptions {
    pub fn request(&self, demo: &str, path: Path) -> Request {
        let set = self.set.iter().cloned().collect();
        Request { demo: demo.into(), path, set, ..self.given.clone() }
    }
}

/// Checks a request, reading the files that it names.
pub fn check(request: &Request) -> Result<Settings> {
    request.check_aloud(&|name| files::read(name), |remark| warn(remark))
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

/// Says so, if the CPU draws only because this user may not open the GPU.
pub fn explain_software(identity: &Identity) {
    if let Some(hint) = identity.software.then(headless::permission_hint).flatten() {
        warn(format_args!("drawing in software, since {hint}"));
    }
}

#[derive(Args, Clone)]
pub struct TimeLimit {
    /// Give up if compiling, or one frame, takes longer [default for a shader file: 20, or 180
    /// under --emulate and for check]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    timeout: Option<f64>,
}

impl TimeLimit {
    pub fn given(&self) -> Result<Option<Duration>> {
        let checked = self.timeout.map(|seconds| within("--timeout", seconds, 0.01..=1e6));
        Ok(checked.transpose()?.map(Duration::from_secs_f64))
    }

    pub fn watch(&self, gpu: &Gpu, settings: &Settings) -> Result<Option<Watchdog>> {
        Ok(Watchdog::new(gpu, settings, self.given()?))
    }
}
