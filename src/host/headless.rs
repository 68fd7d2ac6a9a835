//! A GPU with no window.

use std::fs::File;
use std::io;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glutin::config::ConfigSurfaceTypes;
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};
use raw_window_handle::RawDisplayHandle;

use super::context::{self, Binding, CURE, failure};
use super::terminal::warn;
use crate::{Error, Gpu, Identity, Result};

/// One way to a GPU.
struct Way {
    name: String,
    open: Box<dyn Fn() -> Result<Gpu>>,
}

/// Opens the GPU that `device` names: its number in [`all`], or a part of its renderer's name.
/// With no name, the first hardware GPU, or else a software renderer.
pub fn open(device: Option<&str>) -> Result<Gpu> {
    let (mut passed_over, mut failures) = (Vec::new(), Vec::new());
    for gpu in each(&mut failures) {
        let identity = &gpu.capabilities().identity;
        let wanted = match device.map(|name| (name, name.parse::<usize>())) {
            None => !identity.software,
            Some((_, Ok(number))) => number == passed_over.len(),
            Some((name, _)) => identity.renderer.to_lowercase().contains(&name.to_lowercase()),
        };
        if wanted {
            return Ok(gpu);
        }
        passed_over.push(gpu);
    }
    match (passed_over.first(), device) {
        (None, _) => Err(no_gpu(&failures)),
        (Some(software), None) => Ok(software.clone()),
        (Some(_), Some(name)) => {
            let line = |(number, gpu): (usize, &Gpu)| {
                format!("\n  {number}: {}", gpu.capabilities().identity.renderer)
            };
            let list: String = passed_over.iter().enumerate().map(line).collect();
            Err(Error::Input(format!("there is no device '{name}'; the devices are:{list}")))
        }
    }
}

/// Every GPU that opens, in the order by which `--device` numbers them.
pub fn all() -> Result<Vec<Gpu>> {
    let mut failures = Vec::new();
    let gpus: Vec<_> = each(&mut failures).collect();
    if gpus.is_empty() { Err(no_gpu(&failures)) } else { Ok(gpus) }
}

/// Says so, if the CPU draws only because this user may not open the GPU.
pub fn explain_software(identity: &Identity) {
    if let Some(hint) = identity.software.then(permission_hint).flatten() {
        warn(format_args!("drawing in software, since {hint}"));
    }
}

/// The files of `/dev/dri` whose names begin so, in order.
fn nodes(prefix: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let mut nodes = Vec::from_iter(named.map(|entry| entry.path()));
    nodes.sort();
    nodes
}

fn open_node(node: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(node)
}

/// What to do about it, if this machine has a GPU that this user may not open.
pub fn permission_hint() -> Option<String> {
    let is_locked = |node: &PathBuf| {
        open_node(node).is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
    };
    let node = nodes("renderD").into_iter().find(is_locked)?;
    Some(format!(
        "{} cannot be opened: join the render group (sudo usermod -aG render $USER) and log in again",
        node.display()
    ))
}

/// Opens them one at a time, since each costs a context.
fn each(failures: &mut Vec<String>) -> impl Iterator<Item = Gpu> {
    let devices = devices().unwrap_or_else(|error| {
        failures.push(format!("listing EGL devices: {error}"));
        Vec::new()
    });
    let (device_count, mut found, mut found_hardware) = (devices.len(), false, false);
    devices.into_iter().chain(last_resorts()).enumerate().filter_map(move |(index, way)| {
        // A last resort is most often one of the devices over again. But a vendor's EGL may list no
        // devices, and then Mesa's list holds only its software renderer.
        let is_last_resort = index >= device_count;
        if is_last_resort && found_hardware {
            return None;
        }
        let gpu = (way.open)().map_err(|error| failures.push(format!("{}: {error}", way.name)));
        let is_hardware = gpu.as_ref().is_ok_and(|gpu| !gpu.capabilities().identity.software);
        let gpu = gpu.ok().filter(|_| !(is_last_resort && found) || is_hardware);
        (found, found_hardware) = (found || gpu.is_some(), found_hardware || is_hardware);
        gpu
    })
}

fn last_resorts() -> Vec<Way> {
    let mut ways =
        vec![Way { name: "the default display".into(), open: Box::new(default_display) }];
    ways.extend(cfg_select! {
        target_os = "linux" => nodes("renderD").into_iter().map(through_gbm),
        windows => [Way { name: "a hidden window".into(), open: Box::new(super::hidden_window::open) }],
        _ => [],
    });
    ways
}

#[cfg(target_os = "linux")]
fn through_gbm(node: PathBuf) -> Way {
    use std::os::fd::AsFd;
    let name = format!("GBM on {}", node.display());
    let open = move || {
        let file = open_node(&node).map_err(|cause| Error::Driver(cause.to_string()))?;
        let file: &'static File = Box::leak(file.into());
        on_display(&super::gbm::Device::new(file.as_fd())?.display()?)
    };
    Way { name, open: Box::new(open) }
}

fn no_gpu(failures: &[String]) -> Error {
    let tried: String = failures.iter().map(|failure| format!("\n  {failure}")).collect();
    let cure = permission_hint().unwrap_or(CURE.into());
    Error::Driver(format!("no OpenGL ES 2.0 context could be made. Tried:{tried}\n{cure}"))
}

#[cfg(not(target_os = "macos"))]
fn devices() -> Result<Vec<Way>> {
    use glutin::api::egl;
    let way = |(number, device): (usize, egl::device::Device)| Way {
        name: format!("EGL device {number}"),
        open: Box::new(move || {
            let display = unsafe { egl::display::Display::with_device(&device, None) };
            on_display(&Display::Egl(display.map_err(failure)?))
        }),
    };
    Ok(egl::device::Device::query_devices().map_err(failure)?.enumerate().map(way).collect())
}

#[cfg(target_os = "macos")]
fn devices() -> Result<Vec<Way>> {
    Ok(Vec::new())
}

fn default_display() -> Result<Gpu> {
    // Android's is the one handle for which glutin simply asks EGL for its default display.
    #[cfg(not(target_os = "macos"))]
    let (handle, api) = (
        RawDisplayHandle::from(raw_window_handle::AndroidDisplayHandle::new()),
        DisplayApiPreference::Egl,
    );
    #[cfg(target_os = "macos")]
    let (handle, api) = (
        RawDisplayHandle::from(raw_window_handle::AppKitDisplayHandle::new()),
        DisplayApiPreference::Cgl,
    );
    on_display(&unsafe { Display::new(handle, api) }.map_err(failure)?)
}

/// With no surface where the driver allows that, and else with a pbuffer of one pixel.
fn on_display(display: &Display) -> Result<Gpu> {
    let attempt = |surfaces: ConfigSurfaceTypes| {
        let configs = unsafe { display.find_configs(context::least_config(surfaces).build()) };
        let config = configs.map_err(failure)?.next();
        let config = config.ok_or(Error::Driver("it has no configuration for ES 2.0".into()))?;
        let pixel = SurfaceAttributesBuilder::<PbufferSurface>::new()
            .build(NonZeroU32::MIN, NonZeroU32::MIN);
        let surface = (!surfaces.is_empty())
            .then(|| unsafe { display.create_pbuffer_surface(&config, &pixel) });
        let surface = surface.transpose().map_err(failure)?;
        context::start(Rc::new(Binding {
            surface,
            context: context::create(&config, None).map_err(failure)?,
        }))
    };
    attempt(ConfigSurfaceTypes::empty()).or_else(|_| attempt(ConfigSurfaceTypes::PBUFFER))
}

#[test]
fn a_process_can_open_it_again_and_on_any_thread() {
    let first = open(None).unwrap().capabilities().clone();
    assert!(first.draws && *open(None).unwrap().capabilities() == first);
    assert!(std::thread::spawn(|| open(None).unwrap().capabilities().draws).join().unwrap());
}
