//! A demo inside a program that has its own winit window, glutin context and glow calls:
//! `cargo run --release --example own_window`. Esc quits.

// glutin and glow have no safe way to make a context or to draw.
#![allow(unsafe_code)]

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use glow::HasContext;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use retro_gles::playback::{Host, Options, Playback, Viewport};
use retro_gles::{Gpu, Request, Size};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

/// Fields are dropped in order, so the demo goes before its context.
struct Program {
    playback: Playback,
    gl: Arc<glow::Context>,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    window: Window,
    began: Instant,
}

impl Program {
    fn new(events: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        // The usual way to a context. None of this is retro-gles's.
        let attributes =
            Window::default_attributes().with_title("retro-gles: in a window of yours");
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(events, ConfigTemplateBuilder::new(), |mut configs| {
                configs.next().expect("the display has a configuration")
            })?;
        let (window, display) = (window.ok_or("no window")?, config.display());
        let es_2 = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::Gles(Some(Version::new(2, 0))));
        let attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives its surface, as the order of our fields sees to.
        let surface = unsafe { display.create_window_surface(&config, &attributes)? };
        // SAFETY: the attributes name no window or context that could be gone.
        let context = unsafe { display.create_context(&config, &es_2.build(None))? }
            .make_current(&surface)?;
        // SAFETY: the context is current, and the functions are its own display's.
        let gl = Arc::new(unsafe {
            glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))
        });

        // SAFETY: retro-gles borrows that context, which stays current from here on.
        let gpu = unsafe { Gpu::from_current_context(gl.clone())? };
        let settings = Request::new("labyrinth").check()?;
        let playback =
            Playback::new(&gpu, &settings, viewport(&window), Options::default(), Host::default())?;
        Ok(Self { playback, gl, context, surface, window, began: Instant::now() })
    }

    fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        self.window.resize_surface(&self.surface, &self.context);
        self.playback.resize(viewport(&self.window))?;
        // This fills the window. For a texture to place yourself, there is `Player::texture`.
        self.playback.draw(self.began.elapsed().as_secs_f64(), 60.0)?;

        // Then the program draws its own: a white bar that grows with the maze.
        let length = self.window.inner_size().width * (self.playback.frame() % 600) / 600;
        // SAFETY: the context is current, and these calls take no pointers.
        unsafe {
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(0, 0, length as i32, 6);
            self.gl.clear_color(1.0, 1.0, 1.0, 1.0);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        }
        self.window.request_redraw();
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

fn viewport(window: &Window) -> Viewport {
    let size = window.inner_size();
    Viewport {
        pixels: Size::new(size.width.max(1), size.height.max(1)),
        scale: window.scale_factor(),
    }
}

struct App(Option<Program>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = Some(Program::new(events).expect("a window with OpenGL ES 2.0 opens"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::RedrawRequested, Some(program)) => {
                program.draw().expect("the demo draws")
            }
            (WindowEvent::KeyboardInput { event, .. }, _)
                if event.logical_key == NamedKey::Escape =>
            {
                events.exit()
            }
            (WindowEvent::CloseRequested, _) => events.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // While the display is still connected.
        self.0 = None;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
