//! A GL context whose default framebuffer goes to a bare screen.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::num::NonZeroU32;
use std::rc::{Rc, Weak};

use drm::buffer::{self, DrmFourcc};
use drm::control::{Device, FbCmd2Flags, framebuffer};
use glutin::config::{Config, ConfigSurfaceTypes};
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::GbmWindowHandle;
use retro_gles::gl::{Blit, Compiler, Draw, LoadOp, Texture};
use retro_gles::host::context::{self, Binding, CURE, failure};
use retro_gles::{Error, Gpu, Grid, Result, Size};

use super::allocator::Allocator;
use super::gbm;
use super::scanout::{self, Scanout};

/// The best first. Most display controllers take the first, but a BeagleBone's takes only the others.
const FORMATS: [DrmFourcc; 3] = [DrmFourcc::Xrgb8888, DrmFourcc::Xbgr8888, DrmFourcc::Rgb565];

/// Its fields are dropped in order: the frames, then all of EGL's side, and then GBM's.
pub struct SwapChain {
    /// The frame that is on the screen, and the one that follows it at the next refresh.
    frames: [Option<gbm::Frame>; 2],
    blit: Blit,
    black_and_white: Texture,
    pub size: Size,
    pub gpu: Gpu,
    binding: Rc<Binding<WindowSurface>>,
    buffers: Buffers,
}

struct Buffers {
    allocator: Allocator,
    surface: gbm::Surface,
    /// One for each of GBM's few buffers.
    framebuffers: HashMap<buffer::Handle, framebuffer::Handle>,
    user: Weak<Binding<WindowSurface>>,
}

impl Drop for Buffers {
    fn drop(&mut self) {
        for &framebuffer in self.framebuffers.values() {
            self.allocator.card.destroy_framebuffer(framebuffer).ok();
        }
        // Whoever still holds a clone of the `Gpu` keeps EGL's surface, which then keeps this one.
        if self.user.strong_count() == 0 {
            // SAFETY: EGL's surface has gone with its binding, and the frames were dropped before that.
            unsafe { self.surface.destroy() }
        }
    }
}

impl SwapChain {
    /// In one of the `offered` formats, or where those are not known in any.
    pub fn new(allocator: Allocator, size: Size, offered: Option<&[u32]>) -> Result<Self> {
        let refusal = |error| match error {
            Error::OutOfMemory => error,
            _ => Error::Driver(format!(
                "no OpenGL ES 2.0 context could be made on the screen: {error}\n{CURE}"
            )),
        };
        let display = allocator.device.display().map_err(refusal)?;
        let template = context::least_config(ConfigSurfaceTypes::WINDOW).build();
        // SAFETY: the template names no window.
        let configs =
            unsafe { display.find_configs(template) }.map_err(failure).map_err(refusal)?;
        let fitting = configs.filter_map(|config| {
            let Config::Egl(egl) = &config;
            let rank = FORMATS.iter().position(|&format| format as u32 == egl.native_visual())?;
            offered.is_none_or(|all| all.contains(&egl.native_visual())).then_some((rank, config))
        });
        let (rank, config) = fitting
            .min_by_key(|(rank, config)| (*rank, config.num_samples(), context::depth_rank(config)))
            .ok_or_else(|| {
                refusal(Error::Driver("it draws in none of the screen's formats".into()))
            })?;

        let surface = gbm::Surface::new(allocator.device, size, FORMATS[rank])?;
        let window = GbmWindowHandle::new(surface.surface).into();
        let mut buffers =
            Buffers { allocator, surface, framebuffers: HashMap::new(), user: Weak::new() };
        let [width, height] =
            [size.width, size.height].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        let attributes =
            SurfaceAttributesBuilder::<WindowSurface>::new().build(window, width, height);
        // SAFETY: `buffers` frees GBM's surface only once the binding has gone.
        let surface = unsafe { display.create_window_surface(&config, &attributes) };
        let binding = Rc::new(Binding {
            surface: Some(surface.map_err(failure).map_err(refusal)?),
            context: context::create(&config, Some(window)).map_err(failure).map_err(refusal)?,
        });
        buffers.user = Rc::downgrade(&binding);
        let gpu = context::start(binding.clone())?;
        Ok(Self {
            frames: [None, None],
            blit: Blit::new(&gpu, &Compiler::HIGH)?,
            black_and_white: Texture::new(
                &gpu,
                &Grid::from_fn(Size::new(2, 1), |x, _| [255 * x as u8; 4]),
            )?,
            size,
            gpu,
            binding,
            buffers,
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
        let Buffers { allocator, surface, framebuffers, .. } = &mut self.buffers;
        // SAFETY: there has just been a swap, and `frames` is dropped before `binding`.
        let frame = unsafe { surface.take_frame() }?;
        let framebuffer = match framebuffers.entry(frame.handle) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let added = allocator.card.add_planar_framebuffer(&frame, FbCmd2Flags::empty());
                *new.insert(added.map_err(scanout::failure)?)
            }
        };
        scanout.wait()?;
        scanout.flip_to(framebuffer)?;
        self.frames = [self.frames[1].take(), Some(frame)];
        Ok(())
    }
}
