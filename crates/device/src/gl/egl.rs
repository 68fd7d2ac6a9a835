//! Contexts and surfaces of a script's own, on the display of the GPU under test.

use std::collections::HashMap;
use std::ffi::{CStr, c_void};
use std::ptr::null_mut;

use retro_gles::gl::Gpu;
use retro_gles::{Error, Size};

use super::Name;
use super::run::{Stop, function};

type Handle = *mut c_void;

const NONE: i32 = 0x3038;
const SIZES: [i32; 7] = [0x3024, 0x3023, 0x3022, 0x3021, 0x3025, 0x3026, 0x3031];
const SURFACE_TYPE: [i32; 2] = [0x3033, 1];
const RENDERABLE_TYPE: [i32; 2] = [0x3040, 4];
const CLIENT_VERSION: i32 = 0x3098;
const WIDTH: i32 = 0x3057;
const HEIGHT: i32 = 0x3056;
const DRAW: i32 = 0x3059;

/// What a surface is to have: exactly these bits of colour and these samples, and at least the rest.
#[derive(Clone, Copy, Debug)]
pub struct Config {
    pub colour: [i32; 4],
    pub depth: i32,
    pub stencil: i32,
    pub samples: i32,
}

/// A call of EGL. A script that makes any draws only in contexts of its own.
#[derive(Clone, Debug, strum::IntoStaticStr)]
pub enum Egl {
    /// With a pbuffer. It shares the objects of the context `shares`, unless that is 0.
    CreateContext {
        name: Name,
        config: Config,
        size: Size,
        shares: Name,
    },
    MakeCurrent(Name),
    /// With its pbuffer.
    DestroyContext(Name),
    SwapBuffers,
}

impl Config {
    /// In the order of [`SIZES`].
    pub fn sizes(self) -> [i32; 7] {
        let [red, green, blue, alpha] = self.colour;
        [red, green, blue, alpha, self.depth, self.stencil, self.samples]
    }
}

/// Calls EGL's function of this name, whose parameters are the types of the arguments.
macro_rules! egl {
    ($gpu:expr, $name:literal($($argument:expr),*) -> $result:ty) => {{
        let name: &CStr = $name;
        let call: unsafe extern "system" fn($(egl!(@ $argument)),*) -> $result =
            unsafe { std::mem::transmute(function($gpu, name)?) };
        unsafe { call($($argument),*) }
    }};
    (@ $argument:expr) => { _ };
}

struct Context {
    context: Handle,
    surface: Handle,
    /// What EGL says of its configuration.
    sizes: [i32; 7],
}

/// A script's contexts. Dropping this makes the GPU's own context current again.
pub struct Contexts<'a> {
    gpu: &'a Gpu,
    display: Handle,
    /// The GPU's own context and surface.
    own: [Handle; 2],
    made: HashMap<Name, Context>,
    pub current: Name,
}

impl<'a> Contexts<'a> {
    pub fn new(gpu: &'a Gpu) -> Result<Self, Stop> {
        let display = egl!(gpu, c"eglGetCurrentDisplay"() -> Handle);
        if display.is_null() {
            return Err(Error::Unsupported("it needs EGL".into()).into());
        }
        let context = egl!(gpu, c"eglGetCurrentContext"() -> Handle);
        let own = [context, egl!(gpu, c"eglGetCurrentSurface"(DRAW) -> Handle)];
        Ok(Self { gpu, display, own, made: HashMap::new(), current: 0 })
    }

    pub fn call(&mut self, call: &Egl) -> Result<(), Stop> {
        let (gpu, display) = (self.gpu, self.display);
        let is_done = match *call {
            Egl::CreateContext { name, config, size, shares } => {
                let (config, sizes) = self.choose(config)?;
                let shared = self.made.get(&shares).map_or(null_mut(), |it| it.context);
                let version = [CLIENT_VERSION, 2, NONE];
                let sides = [WIDTH, size.width as i32, HEIGHT, size.height as i32, NONE];
                let context = egl!(gpu, c"eglCreateContext"(display, config, shared, version.as_ptr()) -> Handle);
                let surface = egl!(gpu, c"eglCreatePbufferSurface"(display, config, sides.as_ptr()) -> Handle);
                self.made.insert(name, Context { context, surface, sizes });
                !context.is_null() && !surface.is_null()
            }
            Egl::MakeCurrent(name) => {
                let is_done =
                    self.make_current([self.made[&name].context, self.made[&name].surface])?;
                self.current = name;
                if is_done {
                    self.check_sizes()?;
                }
                is_done
            }
            Egl::DestroyContext(name) => self.destroy(name)?,
            Egl::SwapBuffers => {
                egl!(gpu, c"eglSwapBuffers"(display, self.made[&self.current].surface) -> u32) != 0
            }
        };
        if !is_done {
            let error = egl!(gpu, c"eglGetError"() -> i32);
            return Err(Stop::Wrong(format!("egl{} failed with {error:#06x}", <&str>::from(call))));
        }
        Ok(())
    }

    fn choose(&self, config: Config) -> Result<(Handle, [i32; 7]), Stop> {
        let (gpu, display, least) = (self.gpu, self.display, config.sizes());
        let pairs = SIZES.into_iter().zip(least).flat_map(<[i32; 2]>::from);
        let wanted = Vec::from_iter(pairs.chain(SURFACE_TYPE).chain(RENDERABLE_TYPE).chain([NONE]));
        let (mut configs, mut count): ([Handle; 256], i32) = ([null_mut(); 256], 0);
        egl!(gpu, c"eglChooseConfig"(display, wanted.as_ptr(), configs.as_mut_ptr(), 256_i32, &raw mut count) -> u32);
        let mut chosen = None;
        for &found in configs.iter().take(count as usize) {
            let mut sizes = [0_i32; 7];
            for (name, size) in SIZES.into_iter().zip(&mut sizes) {
                egl!(gpu, c"eglGetConfigAttrib"(display, found, name, &raw mut *size) -> u32);
            }
            if sizes.iter().zip(least).any(|(size, least)| *size < least) {
                return Err(Stop::Wrong(format!(
                    "eglChooseConfig was asked for at least {least:?}, and gave {sizes:?} ({ORDER})"
                )));
            }
            if sizes[..4] == config.colour && sizes[6] == config.samples {
                chosen.get_or_insert((found, sizes));
            }
        }
        chosen.ok_or(Error::Unsupported("it needs a pbuffer of that configuration".into()).into())
    }

    /// GL must find in the surface what EGL promised.
    fn check_sizes(&self) -> Result<(), Stop> {
        use glow::*;
        let (gl, promised) = (self.gpu.raw().gl(), self.made[&self.current].sizes);
        let names =
            [RED_BITS, GREEN_BITS, BLUE_BITS, ALPHA_BITS, DEPTH_BITS, STENCIL_BITS, SAMPLES];
        let found = names.map(|name| unsafe { gl.get_parameter_i32(name) });
        if found != promised && unsafe { gl.get_parameter_i32(FRAMEBUFFER_BINDING) } == 0 {
            return Err(Stop::Wrong(format!(
                "eglGetConfigAttrib gives {promised:?}, but glGetIntegerv gives {found:?} ({ORDER})"
            )));
        }
        Ok(())
    }

    fn make_current(&self, [context, surface]: [Handle; 2]) -> Result<bool, Stop> {
        Ok(egl!(self.gpu, c"eglMakeCurrent"(self.display, surface, surface, context) -> u32) != 0)
    }

    fn destroy(&mut self, name: Name) -> Result<bool, Stop> {
        let Some(Context { context, surface, .. }) = self.made.remove(&name) else {
            return Ok(true);
        };
        let surface = egl!(self.gpu, c"eglDestroySurface"(self.display, surface) -> u32);
        Ok(egl!(self.gpu, c"eglDestroyContext"(self.display, context) -> u32) != 0 && surface != 0)
    }
}

const ORDER: &str = "red, green, blue, alpha, depth and stencil bits, and samples";

impl Drop for Contexts<'_> {
    fn drop(&mut self) {
        self.make_current(self.own).ok();
        for name in Vec::from_iter(self.made.keys().copied()) {
            self.destroy(name).ok();
        }
    }
}
