//! A GL context whose default framebuffer goes to a bare screen.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::num::NonZeroU32;
use std::rc::Rc;

use drm::buffer::{self, Buffer};
use drm::control::{Device, framebuffer};
use glutin::config::{Config, ConfigSurfaceTypes};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{GbmDisplayHandle, GbmWindowHandle};
use retro_gles::gl::Compiler;
use retro_gles::gl::{Blit, Draw, LoadOp, Texture};
use retro_gles::host::context::{self, Binding, CURE, failure};
use retro_gles::{Error, Gpu, Grid, Result, Size};

use super::scanout::{self, Scanout};
use super::{card, gbm};

pub struct SwapChain {
    /// The frame that is on the screen, and the one that follows it at the next refresh.
    frames: [Option<gbm::Frame>; 2],
    /// One for each of GBM's few buffers.
    framebuffers: HashMap<buffer::Handle, framebuffer::Handle>,
    blit: Blit,
    black_and_white: Texture,
    size: Size,
    pub gpu: Gpu,
    binding: Rc<Binding<WindowSurface>>,
    surface: gbm::Surface,
}

impl SwapChain {
    pub fn new(scanout: &Scanout) -> Result<Self> {
        let size = card::size_of(&scanout.mode);
        let surface = gbm::Surface::new(scanout.card.clone(), size)?;
        let no_context = |cause: &dyn std::fmt::Display| {
            Error::Driver(format!(
                "no OpenGL ES 2.0 context could be made on the screen: {cause}\n{CURE}"
            ))
        };
        let refusal = |error| no_context(&failure(error));

        let display = unsafe {
            Display::new(GbmDisplayHandle::new(surface.device).into(), DisplayApiPreference::Egl)
        }
        .map_err(refusal)?;
        let configs = unsafe {
            display.find_configs(context::least_config(ConfigSurfaceTypes::WINDOW).build())
        }
        .map_err(refusal)?;
        let fitting =
            configs.filter(|Config::Egl(config)| config.native_visual() == gbm::FORMAT as u32);
        let config =
            fitting.min_by_key(|config| (config.num_samples(), context::depth_rank(config)));
        let config = config.ok_or_else(|| no_context(&"it has no configuration for XRGB8888"))?;
        let window = GbmWindowHandle::new(surface.surface).into();
        let [width, height] =
            [size.width, size.height].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        let attributes =
            SurfaceAttributesBuilder::<WindowSurface>::new().build(window, width, height);
        let binding = Rc::new(Binding {
            surface: Some(
                unsafe { display.create_window_surface(&config, &attributes) }.map_err(refusal)?,
            ),
            context: context::create(&config, Some(window)).map_err(refusal)?,
        });
        let gpu = context::start(binding.clone())?;
        Ok(Self {
            frames: [None, None],
            framebuffers: HashMap::new(),
            blit: Blit::new(&gpu, &Compiler::HIGH)?,
            black_and_white: Texture::new(
                &gpu,
                &Grid::from_fn(Size::new(2, 1), |x, _| [255 * x as u8; 4]),
            )?,
            size,
            gpu,
            binding,
            surface,
        })
    }

    /// Stretches `picture` over the screen.
    pub fn draw(&self, picture: &Texture) {
        self.blit.present(Draw::default(), picture, [0.0, 0.0, 1.0, 1.0], self.size);
    }

    /// Marks the mouse's place with a cross. Many display controllers have no plane for a cursor.
    pub fn draw_cursor(&self, [x, y]: [f32; 2]) {
        let (x, y) = (x as u32, self.size.height.saturating_sub(1 + y as u32));
        for (colour, long, short) in [(0.25, 9, 2), (0.75, 8, 1)] {
            for (across, up) in [(long, short), (short, long)] {
                let (left, bottom) = (x.saturating_sub(across), y.saturating_sub(up));
                let only_part =
                    Some(((left, bottom), Size::new(x + across + 1 - left, y + up + 1 - bottom)));
                let how = Draw { load: LoadOp::Load, only_part, ..Draw::default() };
                self.blit.present(how, &self.black_and_white, [colour, 0.5, 0.0, 0.0], self.size);
            }
        }
    }

    /// Queues what has been drawn for the next refresh. It waits only for the frame before, so the
    /// next can be drawn meanwhile.
    pub fn swap(&mut self, scanout: &mut Scanout) -> Result<()> {
        self.gpu.check()?;
        let Binding { surface, context } = &*self.binding;
        surface
            .as_ref()
            .expect("it is made with a surface")
            .swap_buffers(context)
            .map_err(failure)?;
        // `frames` comes before `binding`, and so is dropped first.
        let frame = unsafe { self.surface.take_frame() }?;
        let framebuffer = match self.framebuffers.entry(frame.handle()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                *new.insert(scanout.card.add_framebuffer(&frame, 24, 32).map_err(scanout::failure)?)
            }
        };
        scanout.wait()?;
        scanout.flip_to(framebuffer)?;
        self.frames = [self.frames[1].take(), Some(frame)];
        Ok(())
    }
}
