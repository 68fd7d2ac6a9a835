//! A window, and its GL surface.

use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use glutin::config::{ColorBufferType, Config, ConfigSurfaceTypes};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use raw_window_handle::HasWindowHandle;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use crate::host::context::{self, Binding, CURE, failure};
use crate::{Error, Gpu, Result};

/// Opens a window, and picks the configuration for its contexts.
pub fn open_window(
    events: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<(Window, Config)> {
    // Eight bits a channel where the screen has them, a depth buffer, and as little else as can be had.
    let rank = |config: &Config| {
        let eight_bits =
            matches!(config.color_buffer_type(), Some(ColorBufferType::Rgb { r_size: 8, .. }));
        (!eight_bits, config.num_samples(), config.alpha_size(), context::depth_rank(config))
    };
    let builder = DisplayBuilder::new()
        .with_preference(ApiPreference::PreferEgl)
        .with_window_attributes(Some(attributes));
    // Unwinding is the only way for the picker to say that there is nothing to pick.
    let opened = catch_unwind(AssertUnwindSafe(|| {
        builder.build(events, context::least_config(ConfigSurfaceTypes::WINDOW), |configs| {
            configs.min_by_key(rank).unwrap_or_else(|| resume_unwind(Box::new(())))
        })
    }));
    let opened = opened.map_err(|_| no_window("the display has no configuration for it"))?;
    let (window, config) = opened.map_err(no_window)?;
    Ok((window.expect("attributes were given"), config))
}

pub fn no_window(cause: impl std::fmt::Display) -> Error {
    Error::Driver(format!("no OpenGL ES 2.0 window could be opened through EGL: {cause}\n{CURE}"))
}

/// A context on a window. A lost one is replaced by another.
pub struct Screen {
    pub gpu: Gpu,
    binding: Rc<Binding<WindowSurface>>,
}

impl Screen {
    pub fn new(window: &Window, config: &Config) -> Result<Self> {
        let handle = window.window_handle().map_err(no_window)?.as_raw();
        let attributes = window.build_surface_attributes(Default::default()).map_err(no_window)?;
        let surface = unsafe { config.display().create_window_surface(config, &attributes) };
        let surface = Some(surface.map_err(no_window)?);
        let context = context::create(config, Some(handle)).map_err(no_window)?;
        let binding = Rc::new(Binding { surface, context });
        let gpu = context::start(binding.clone())?;
        let screen = Self { gpu, binding };
        // Without vsync the picture may tear, but the clock still sets the pace.
        screen
            .surface()
            .set_swap_interval(&screen.binding.context, SwapInterval::Wait(NonZeroU32::MIN))
            .ok();
        Ok(screen)
    }

    pub fn resize(&self, window: &Window) {
        window.resize_surface(self.surface(), &self.binding.context);
    }

    pub fn swap(&self, window: &Window) -> Result<()> {
        self.gpu.check()?;
        // Or Wayland blocks in the swap for as long as the window is hidden.
        window.pre_present_notify();
        self.surface().swap_buffers(&self.binding.context).map_err(failure)
    }

    fn surface(&self) -> &glutin::surface::Surface<WindowSurface> {
        self.binding.surface.as_ref().expect("a screen is made with a surface")
    }
}
