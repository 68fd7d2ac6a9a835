//! What takes the place of KMS on a system other than Linux.
#![allow(missing_docs)]

use retro_gles::host::ShowOptions;
use retro_gles::{Error, Gpu, Result, Settings, Size};
use retro_gles_device as device;

use super::video_mode::{Choice, Connector};

/// There is never one.
pub enum Kms {}

pub fn connectors() -> Result<Vec<Connector>> {
    Ok(Vec::new())
}

pub fn is_on_console() -> bool {
    false
}

impl Kms {
    pub fn open(_: &Choice) -> Result<Self> {
        Err(Error::Driver("only Linux has KMS".into()))
    }

    pub fn waiting(choice: &Choice) -> Result<Self> {
        Self::open(choice)
    }

    pub fn following(self, _: bool) -> Self {
        self
    }

    pub fn gpu(&self) -> &Gpu {
        match *self {}
    }

    pub fn size(&self) -> Size {
        match *self {}
    }

    pub fn show(self, _: Settings, _: ShowOptions) -> Result<()> {
        match self {}
    }
}

impl device::Screen for Kms {
    fn show_frame(&mut self, _: &retro_gles::gl::Target) -> Result<()> {
        match *self {}
    }

    fn missed_flips(&self) -> u32 {
        match *self {}
    }
}
