//! Life in bare glow, with no code of retro-gles: `cargo run --release --example bare_life`.
//!
//! It compiles the port's own two shaders, and lets two framebuffers take turns. A cell is a pixel,
//! so a retina screen has four times as many. Esc quits. A number stops it at that generation.

// glutin and glow have no safe way to make a context or to draw.
#![allow(unsafe_code)]

use std::error::Error;

use glow::HasContext;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const COVER: &str = include_str!("../glsl_es/common/cover.vert");
const STEP: &str = include_str!("../glsl_es/life/step.frag");
const SHOW: &str = include_str!("../glsl_es/life/show.frag");

struct Life {
    gl: glow::Context,
    step: glow::Program,
    show: glow::Program,
    /// The first holds this generation, and the second is where the next one goes.
    grids: [(glow::Texture, glow::Framebuffer); 2],
    size: (i32, i32),
}

impl Life {
    /// # Safety
    ///
    /// The context of `gl` must be current, now and at each call of [`Self::draw`].
    unsafe fn new(gl: glow::Context, size: (i32, i32)) -> Result<Self> {
        // Green is alive. The seed is fixed, so every run is the same.
        let mut random = fastrand::Rng::with_seed(1);
        let cell = |_| [0, if random.f32() < 0.35 { 255 } else { 0 }, 0, 255];
        let soup: Vec<[u8; 4]> = (0..size.0 * size.1).map(cell).collect();

        // SAFETY: the caller keeps the context current, and `soup` has a texel for each cell.
        unsafe {
            // One rectangle covers the target in every draw. Its corners are attribute 0.
            let corners: [f32; 8] = [0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0];
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::bytes_of(&corners),
                glow::STATIC_DRAW,
            );
            gl.vertex_attrib_pointer_f32(0, 2, glow::FLOAT, false, 0, 0);
            gl.enable_vertex_attrib_array(0);
            // Dithering is on by default, and would change the cells' bytes.
            gl.disable(glow::DITHER);

            let step = link(&gl, STEP)?;
            let grid_size = gl.get_uniform_location(step, "gridSize");
            gl.uniform_2_f32(grid_size.as_ref(), size.0 as f32, size.1 as f32);
            let show = link(&gl, SHOW)?;
            for (name, bytes) in
                [("background", [36, 45, 69, 255]), ("settled", [30, 164, 23, 255])]
            {
                let colour = bytes.map(|byte: u8| f32::from(byte) / 255.0);
                gl.uniform_4_f32_slice(gl.get_uniform_location(show, name).as_ref(), &colour);
            }
            let grids = [grid(&gl, size, &soup)?, grid(&gl, size, &soup)?];
            Ok(Self { gl, step, show, grids, size })
        }
    }

    /// Draws the next generation, if `advances`, and shows the latest in a window of `pixels`.
    fn draw(&mut self, advances: bool, pixels: (i32, i32)) {
        let pass = |program, cells, target, (width, height)| {
            // SAFETY: `new`'s caller keeps the context current. The buffer holds the four corners.
            unsafe {
                self.gl.bind_framebuffer(glow::FRAMEBUFFER, target);
                self.gl.viewport(0, 0, width, height);
                self.gl.use_program(Some(program));
                self.gl.bind_texture(glow::TEXTURE_2D, Some(cells));
                self.gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
            }
        };
        if advances {
            // A texture cannot be read while it is drawn to, so there are two, and they swap.
            pass(self.step, self.grids[0].0, Some(self.grids[1].1), self.size);
            self.grids.swap(0, 1);
        }
        pass(self.show, self.grids[0].0, None, pixels);
    }
}

/// Compiles and links a program, and leaves it in use. The context must be current.
unsafe fn link(gl: &glow::Context, fragment: &str) -> Result<glow::Program> {
    // `step.frag` has a branch for a lesson, which an `#if` leaves out here.
    let fragment = fragment.replacen("#version 100", "#version 100\n#define LESSON 0", 1);
    // SAFETY: the caller keeps the context current, and every object is one that is made here.
    unsafe {
        let program = gl.create_program()?;
        for (stage, text) in [(glow::VERTEX_SHADER, COVER), (glow::FRAGMENT_SHADER, &fragment)] {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, text);
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(gl.get_shader_info_log(shader).into());
            }
            gl.attach_shader(program, shader);
        }
        gl.bind_attrib_location(program, 0, "corner");
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(gl.get_program_info_log(program).into());
        }
        gl.use_program(Some(program));
        Ok(program)
    }
}

/// A texture of `cells`, and a framebuffer that draws to it. The context must be current.
unsafe fn grid(
    gl: &glow::Context,
    (width, height): (i32, i32),
    cells: &[[u8; 4]],
) -> Result<(glow::Texture, glow::Framebuffer)> {
    use glow::{COLOR_ATTACHMENT0, FRAMEBUFFER, RGBA, TEXTURE_2D, UNSIGNED_BYTE};
    assert_eq!(cells.len(), (width * height) as usize);
    // SAFETY: the caller keeps the context current, and GL reads just as many bytes as `cells` has.
    unsafe {
        let (texture, framebuffer) = (gl.create_texture()?, gl.create_framebuffer()?);
        gl.bind_texture(TEXTURE_2D, Some(texture));
        let bytes = glow::PixelUnpackData::Slice(Some(cells.as_flattened()));
        gl.tex_image_2d(TEXTURE_2D, 0, RGBA as i32, width, height, 0, RGBA, UNSIGNED_BYTE, bytes);
        // ES 2.0 repeats only a texture whose sides are powers of two, so the shader does the wrapping.
        for (name, value) in [
            (glow::TEXTURE_MIN_FILTER, glow::NEAREST),
            (glow::TEXTURE_MAG_FILTER, glow::NEAREST),
            (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
        ] {
            gl.tex_parameter_i32(TEXTURE_2D, name, value as i32);
        }
        gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
        gl.framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, Some(texture), 0);
        if gl.check_framebuffer_status(FRAMEBUFFER) != glow::FRAMEBUFFER_COMPLETE {
            return Err(format!("this GPU cannot draw to {width}x{height} cells").into());
        }
        Ok((texture, framebuffer))
    }
}

/// Fields are dropped in order, so the context goes before its window.
struct Shown(Life, PossiblyCurrentContext, Surface<WindowSurface>, Window);

fn open(events: &ActiveEventLoop) -> Result<Shown> {
    let attributes = Window::default_attributes()
        .with_title("retro-gles: Life in bare glow")
        .with_inner_size(LogicalSize::new(640, 480));
    let (window, config) = DisplayBuilder::new().with_window_attributes(Some(attributes)).build(
        events,
        ConfigTemplateBuilder::new(),
        |mut configs| configs.next().expect("the display has a configuration"),
    )?;
    let (window, display) = (window.ok_or("no window")?, config.display());
    let es_2 = ContextAttributesBuilder::new()
        .with_context_api(ContextApi::Gles(Some(Version::new(2, 0))));
    // SAFETY: the window outlives its surface. The context is made current before its functions are
    // loaded, and this program never makes another one current.
    unsafe {
        let surface = window.build_surface_attributes(Default::default())?;
        let surface = display.create_window_surface(&config, &surface)?;
        let context = display.create_context(&config, &es_2.build(None))?.make_current(&surface)?;
        // Where a driver cannot wait for the screen, Life just runs faster.
        surface.set_swap_interval(&context, SwapInterval::Wait(1.try_into()?)).ok();
        let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        // The size was asked for in points. This one is in pixels, which honours the retina scale.
        Ok(Shown(Life::new(gl, window.inner_size().into())?, context, surface, window))
    }
}

struct App {
    shown: Option<Shown>,
    generations_left: u64,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.shown = Some(open(events).expect("a window with OpenGL ES 2.0 opens"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested
                if let Some(Shown(life, context, surface, window)) = &mut self.shown =>
            {
                window.resize_surface(surface, context);
                life.draw(self.generations_left > 0, window.inner_size().into());
                surface.swap_buffers(context).expect("the window takes the frame");
                if self.generations_left > 0 {
                    self.generations_left -= 1;
                    window.request_redraw();
                }
            }
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Escape => {
                events.exit()
            }
            WindowEvent::CloseRequested => events.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // While the display is still connected.
        self.shown = None;
    }
}

fn main() -> Result<()> {
    let generations_left = std::env::args().nth(1).map_or(Ok(u64::MAX), |count| count.parse())?;
    Ok(EventLoop::new()?.run_app(&mut App { shown: None, generations_left })?)
}
