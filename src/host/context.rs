//! From a glutin configuration to a [`Gpu`], with or without a window.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::LazyLock;

use glutin::config::{ColorBufferType, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Robustness, Version,
};
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceTypeTrait};
use raw_window_handle::RawWindowHandle;

use crate::host::terminal::warn;
use crate::{Error, Gpu, Result, gl};

/// What to do about a missing driver.
pub const CURE: &str = if cfg!(target_os = "linux") {
    "On Debian, Ubuntu or Raspberry Pi OS, install a driver with: \
    sudo apt install libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri"
} else if cfg!(windows) {
    "Install your GPU's own driver, or put ANGLE's libEGL.dll and libGLESv2.dll beside the program."
} else {
    "It needs a driver for OpenGL ES 2.0 or OpenGL 4.1."
};

thread_local! {
    static CURRENT: Cell<*const PossiblyCurrentContext> = const { Cell::new(std::ptr::null()) };
}

/// A context, and the surface that it needs or shows.
pub struct Binding<T: SurfaceTypeTrait> {
    /// None where the driver needs none.
    pub surface: Option<Surface<T>>,
    /// It is current only after [`Self::activate`].
    pub context: PossiblyCurrentContext,
}

impl<T: SurfaceTypeTrait> Binding<T> {
    /// Makes it this thread's current context.
    pub fn activate(&self) -> glutin::error::Result<()> {
        if CURRENT.get() != &self.context {
            match (&self.surface, &self.context) {
                (Some(surface), context) => context.make_current(surface)?,
                #[cfg(not(target_os = "macos"))]
                (None, PossiblyCurrentContext::Egl(context)) => {
                    context.make_current_surfaceless()?
                }
                #[cfg(target_os = "macos")]
                (None, PossiblyCurrentContext::Cgl(context)) => {
                    context.make_current_surfaceless()?
                }
                #[cfg(windows)]
                (None, PossiblyCurrentContext::Wgl(context)) => {
                    context.make_current_surfaceless()?
                }
            }
            CURRENT.set(&self.context);
        }
        Ok(())
    }
}

impl<T: SurfaceTypeTrait> gl::Context for Rc<Binding<T>> {
    fn make_current(&self) -> Result<()> {
        self.activate().map_err(|error| {
            // Or the calls that follow would reach the objects of whichever context is current.
            let current = CURRENT.replace(std::ptr::null());
            // A binding takes itself out of CURRENT when it is dropped, so this one is alive.
            unsafe { current.as_ref() }.map(PossiblyCurrentContext::make_not_current_in_place);
            failure(error)
        })
    }

    fn function(&self, name: &CStr) -> *const c_void {
        function(&self.context.display(), name)
    }

    fn details(&self) -> Vec<(&'static str, String)> {
        egl_details(&self.context.display())
    }
}

impl<T: SurfaceTypeTrait> Drop for Binding<T> {
    fn drop(&mut self) {
        if CURRENT.get() == &self.context {
            self.context.make_not_current_in_place().ok();
            CURRENT.set(std::ptr::null());
        }
    }
}

/// The least that serves: RGB565, with no alpha, depth or stencil. Our own targets hold the picture.
pub fn least_config(surfaces: ConfigSurfaceTypes) -> ConfigTemplateBuilder {
    ConfigTemplateBuilder::new()
        .with_surface_type(surfaces)
        .with_buffer_type(ColorBufferType::Rgb { r_size: 5, g_size: 6, b_size: 5 })
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0)
}

/// Least for the 16 bits of depth that let the mesh be drawn straight to a screen.
pub fn depth_rank(config: &Config) -> (bool, u8, u8) {
    (config.depth_size() < 16, config.depth_size(), config.stencil_size())
}

/// ES 2.0 or else, on macOS and Windows, a desktop context that takes ES shaders.
pub fn create(
    config: &Config,
    window: Option<RawWindowHandle>,
) -> glutin::error::Result<PossiblyCurrentContext> {
    let attempt = |api, robustness| {
        let attributes =
            ContextAttributesBuilder::new().with_context_api(api).with_robustness(robustness);
        unsafe { config.display().create_context(config, &attributes.build(window)) }
    };
    let embedded = ContextApi::Gles(Some(Version::new(2, 0)));
    // A window lives long enough to meet a GPU reset, and must be told of it.
    let robustness =
        if window.is_some() { Robustness::RobustLoseContextOnReset } else { Robustness::NotRobust };
    let context =
        attempt(embedded, robustness).or_else(|_| attempt(embedded, Robustness::NotRobust));
    #[cfg(any(windows, target_os = "macos"))]
    let context = context
        .or_else(|_| attempt(ContextApi::OpenGl(Some(Version::new(4, 1))), Robustness::NotRobust));
    context.map(NotCurrentGlContext::treat_as_possibly_current)
}

/// Loads the context's functions and measures it.
pub fn start<T: SurfaceTypeTrait + 'static>(binding: Rc<Binding<T>>) -> Result<Gpu> {
    binding.activate().map_err(failure)?;
    let display = binding.context.display();
    if function(&display, c"glGetString").is_null() {
        return Err(Error::Driver("the driver has no GLES functions: libGLESv2 is missing".into()));
    }
    // glow panics on a version string that it cannot read.
    let load =
        || unsafe { glow::Context::from_loader_function_cstr(|name| function(&display, name)) };
    let mut functions = catch_unwind(AssertUnwindSafe(load))
        .map_err(|_| Error::Driver("the driver's GL_VERSION cannot be read".into()))?;
    if std::env::var_os("RETRO_GLES_DEBUG").is_some() {
        gl::debug::listen(&mut functions, |message| {
            warn(format_args!("GL: {}", message.trim_end()))
        });
    }
    Gpu::new(functions, Box::new(binding))
}

/// On EGL 1.4, `eglGetProcAddress` knows only extensions; the core functions are in libGLESv2.
fn function(display: &Display, name: &CStr) -> *const c_void {
    static LIBRARY: LazyLock<Option<libloading::Library>> = LazyLock::new(|| {
        let names = ["libGLESv2.so.2", "libGLESv2.so", "libGLESv2.dll"];
        names.into_iter().find_map(|name| unsafe { libloading::Library::new(name) }.ok())
    });
    let from_library =
        || unsafe { LIBRARY.as_ref()?.get(name.to_bytes_with_nul()).ok().map(|found| *found) };
    match display.get_proc_address(name) {
        missing if missing.is_null() => from_library().unwrap_or(missing),
        found => found,
    }
}

/// glutin's error, as ours.
pub fn failure(error: glutin::error::Error) -> Error {
    match error.error_kind() {
        glutin::error::ErrorKind::ContextLost => Error::ContextLost,
        glutin::error::ErrorKind::OutOfMemory => Error::OutOfMemory,
        glutin::error::ErrorKind::NotFound => Error::Driver("libEGL was not found".into()),
        _ => Error::Driver(error.to_string()),
    }
}

/// Calls `rebuild` for as long as `result` is a lost context. `losses` counts those since the last
/// frame: a context that is lost three times in a row will not come back.
pub fn recovering(
    mut result: Result<()>,
    losses: &mut u32,
    mut rebuild: impl FnMut() -> Result<()>,
) -> Result<()> {
    while result == Err(Error::ContextLost) && *losses < 3 {
        warn("the GL context was lost: rebuilding the scene");
        *losses += 1;
        result = rebuild();
    }
    result
}

/// What EGL says of itself.
fn egl_details(display: &Display) -> Vec<(&'static str, String)> {
    #[cfg(not(target_os = "macos"))]
    #[allow(irrefutable_let_patterns, reason = "Windows has WGL too")]
    if let Display::Egl(egl) = display
        && let glutin::display::RawDisplay::Egl(raw) =
            glutin::display::AsRawDisplay::raw_display(egl)
    {
        let query = |(name, code): (&'static str, i32)| {
            let text = unsafe { egl.egl().QueryString(raw, code).as_ref() }?;
            Some((
                name,
                unsafe { std::ffi::CStr::from_ptr(text) }.to_string_lossy().trim().to_owned(),
            ))
        };
        let names = [
            ("vendor", 0x3053),
            ("version", 0x3054),
            ("extensions", 0x3055),
            ("client APIs", 0x308D),
        ];
        return names.into_iter().filter_map(query).collect();
    }
    vec![("version", display.version_string())]
}
