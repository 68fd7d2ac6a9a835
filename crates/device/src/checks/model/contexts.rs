//! Several contexts, each with a surface and a state of its own.

use std::collections::HashMap;
use std::mem::swap;

use super::Model;
use super::image::{Image, Place};
use crate::gl::enums::*;
use crate::gl::{Config, Egl, Name};

/// The contexts that are not current. A script gives each object one name in all of them.
#[derive(Default)]
pub struct Contexts {
    others: HashMap<Name, Model>,
    current: Name,
}

impl Contexts {
    pub fn call(&mut self, model: &mut Model, call: &Egl) {
        match *call {
            Egl::CreateContext {
                name,
                config: Config { colour, depth, stencil, .. },
                size,
                ..
            } => {
                let format = match colour {
                    [5, ..] => RGB565,
                    [.., 0] => RGB,
                    _ => RGBA,
                };
                model.images.insert(Place::Surface(name), Image::new(size, format, UNSIGNED_BYTE));
                let mut fresh = Model::new(&model.flaws);
                fresh.viewport = [0, 0, size.width as i32, size.height as i32];
                fresh.scissor = fresh.viewport;
                for (point, bits) in [
                    (COLOR_ATTACHMENT0, 1),
                    (DEPTH_ATTACHMENT, depth),
                    (STENCIL_ATTACHMENT, stencil),
                ] {
                    fresh
                        .attachments
                        .extend((bits > 0).then_some(((0, point), Place::Surface(name))));
                }
                self.others.insert(name, fresh);
            }
            Egl::MakeCurrent(name) => {
                let Some(mut other) = self.others.remove(&name) else { return };
                swap(model, &mut other);
                swap(&mut model.buffers, &mut other.buffers);
                swap(&mut model.images, &mut other.images);
                swap(&mut model.texture_parameters, &mut other.texture_parameters);
                swap(&mut model.programs, &mut other.programs);
                swap(&mut model.shadings, &mut other.shadings);
                model.note = other.note;
                self.others.insert(self.current, other);
                self.current = name;
            }
            // A swap leaves a pbuffer as it is.
            Egl::DestroyContext(_) | Egl::SwapBuffers => {}
        }
    }
}
