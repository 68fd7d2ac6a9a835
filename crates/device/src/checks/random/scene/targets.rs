//! A scene's framebuffers.

use retro_gles::Size;

use super::state::STENCIL_VALUES;
use super::{Scene, textures};
use crate::checks::script::Step;
use crate::checks::shader::Shader;
use crate::gl::Call::{self, *};
use crate::gl::enums::*;
use crate::gl::{Name, Rect};

pub struct Target {
    framebuffer: Name,
    pub size: Size,
    /// What it draws to, unless that is a renderbuffer.
    pub texture: Option<(Name, Enum)>,
    pub has_alpha: bool,
    /// The calls that attached its images.
    attachments: Vec<Call>,
    has_depth: bool,
    has_stencil: bool,
}

impl Target {
    fn whole(&self) -> Rect {
        [0, 0, self.size.width as i32, self.size.height as i32]
    }
}

/// Keeps the attaching calls among the steps from `first` on.
fn remember_attachments(scene: &mut Scene, first: usize) {
    let attaching = scene.s.steps[first..].iter().filter_map(|step| match step {
        Step::Call(call @ (FramebufferTexture2D(..) | FramebufferRenderbuffer(..))) => {
            Some(call.clone())
        }
        _ => None,
    });
    scene.targets[scene.current].attachments.extend(attaching);
}

/// Some are wider or taller than a tile of 64 pixels.
pub fn make(scene: &mut Scene) {
    let (name, first) = (scene.new_name(), scene.s.steps.len());
    let s = &mut *scene.s;
    let (width, height) = s.pick(&[(32, 32), (32, 32), (37, 29), (70, 20), (20, 70)]);
    let size = Size::new(width, height);
    let format = s.pick(&[RGBA, RGBA, RGBA, RGBA, RGBA, RGB, RGB565, RGB565, RGBA4, RGB5_A1]);
    let is_texture = matches!(format, RGBA | RGB);
    if is_texture {
        s.uncleared_target(name, size, format, UNSIGNED_BYTE);
    } else {
        s.call(BindFramebuffer(name));
        s.sized_renderbuffer(name, COLOR_ATTACHMENT0, format, size);
    }
    s.start(size);
    let target = Target {
        framebuffer: name,
        size,
        texture: is_texture.then_some((name, format)),
        has_alpha: !matches!(format, RGB | RGB565),
        attachments: Vec::new(),
        has_depth: false,
        has_stencil: false,
    };
    (scene.current, scene.viewport) = (scene.targets.len(), target.whole());
    scene.targets.push(target);
    remember_attachments(scene, first);
}

pub fn add_depth_or_stencil(scene: &mut Scene) {
    let (name, first, size) = (scene.new_name(), scene.s.steps.len(), scene.size());
    let (s, target) = (&mut *scene.s, &mut scene.targets[scene.current]);
    if target.has_depth || s.once_in(8) {
        return;
    }
    (target.has_depth, target.has_stencil) = (true, !s.once_in(4));
    match target.has_stencil {
        true => s.depth_and_stencil(name, size),
        false => s.sized_renderbuffer(name, DEPTH_ATTACHMENT, DEPTH_COMPONENT16, size),
    }
    s.calls([CheckFramebufferStatus, Clear(&[DEPTH_BUFFER_BIT, STENCIL_BUFFER_BIT])]);
    remember_attachments(scene, first);
}

/// Patches of other colours, depths and stencil values, so that each test goes both ways.
pub fn paint(scene: &mut Scene) {
    scene.s.call(Enable(SCISSOR_TEST));
    for _ in 0..6 {
        let (rect, s) = (scene.rect_in(scene.size(), 8), &mut *scene.s);
        let (colour, depth, value) = (s.colour(), s.random.u8(8..56), s.pick(&STENCIL_VALUES));
        s.calls([Scissor(rect), ClearColor(colour.into()), ClearDepthf(f32::from(depth) / 64.0)]);
        s.calls([
            ClearStencil(value),
            Clear(&[COLOR_BUFFER_BIT, DEPTH_BUFFER_BIT, STENCIL_BUFFER_BIT]),
        ]);
    }
    scene.s.call(Disable(SCISSOR_TEST));
}

fn bind(scene: &mut Scene, index: usize) {
    scene.current = index;
    scene.s.call(BindFramebuffer(scene.targets[index].framebuffer));
    // No draw may read the texture that it writes.
    textures::unbind_target(scene, index);
}

pub fn any(scene: &mut Scene) -> usize {
    scene.s.random.u32(..scene.targets.len() as u32) as usize
}

/// The viewport and the scissor are the context's, and stay.
pub fn switch(scene: &mut Scene) {
    let index = any(scene);
    bind(scene, index);
    if scene.s.once_in(2) {
        scene.set_viewport(scene.targets[index].whole());
    }
}

pub fn switch_and_back(scene: &mut Scene) {
    let (index, back) = (any(scene), scene.current);
    scene.s.calls([index, back].map(|at| BindFramebuffer(scene.targets[at].framebuffer)));
}

/// The images outlive their framebuffer, with all that is still to be drawn to them.
pub fn remake_framebuffer(scene: &mut Scene) {
    let name = scene.new_name();
    let target = &mut scene.targets[scene.current];
    scene.s.calls([DeleteFramebuffers(target.framebuffer), BindFramebuffer(name)]);
    scene.s.calls(target.attachments.clone());
    target.framebuffer = name;
}

/// Of another target than the bound one. Pending draws may still read its texture.
pub fn delete(scene: &mut Scene) {
    let index = any(scene);
    if index == scene.current || scene.s.once_in(2) {
        return;
    }
    textures::unbind_target(scene, index);
    let target = scene.targets.remove(index);
    scene.current -= usize::from(index < scene.current);
    scene.s.call(DeleteFramebuffers(target.framebuffer));
    scene.s.calls(target.texture.map(|(name, _)| DeleteTextures(name)));
}

pub fn read(scene: &mut Scene) {
    scene.s.call(ReadPixels(scene.targets[scene.current].whole()));
}

pub fn read_all(scene: &mut Scene) {
    read(scene);
    let current = scene.current;
    for index in (0..scene.targets.len()).filter(|&index| index != current) {
        bind(scene, index);
        read(scene);
    }
    if scene.shows_depth_and_stencil && scene.targets.iter().any(|target| target.has_depth) {
        show_depth_and_stencil(scene);
    }
}

/// Each plane gets through where the stored value is past its own, so the last one gives the colour.
fn show_depth_and_stencil(scene: &mut Scene) {
    let s = &mut *scene.s;
    s.calls([BLEND, CULL_FACE, DITHER, POLYGON_OFFSET_FILL, SCISSOR_TEST].map(Disable));
    s.calls([ColorMask([true; 4]), DepthRangef(0.0, 1.0), DepthMask(false), DepthFunc(LESS)]);
    s.call(StencilOp([KEEP; 3]));
    s.program(Shader::plain());
    for target in scene.targets.iter().filter(|target| target.has_depth) {
        let whole = target.whole();
        s.calls([BindFramebuffer(target.framebuffer), Disable(STENCIL_TEST), Enable(DEPTH_TEST)]);
        s.viewport(whole);
        for z in [-0.57, -0.19, 0.21, 0.59] {
            s.note(format!("where the stored depth should be past {}", 0.5 + 0.5 * z));
            s.rect(whole, z);
        }
        s.call(ReadPixels(whole));
        if target.has_stencil {
            s.calls([Disable(DEPTH_TEST), Enable(STENCIL_TEST)]);
            for reference in [0, 1, 2, 3, 4, 0x80, 0x81, 0xfe, 0xff] {
                s.note(format!(
                    "where the stencil value should be {reference:#04x}, or a little more"
                ));
                s.call(StencilFunc(LEQUAL, reference, 0xff));
                s.rect(whole, 0.0);
            }
            s.call(ReadPixels(whole));
        }
    }
}
