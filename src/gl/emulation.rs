//! A real GPU, standing in for a smaller one.

use std::rc::Rc;

use glsl::{Precision, Profile};

use super::{Capabilities, Gpu, Identity, PerPrecision};
use crate::{Error, Result};

#[derive(Clone)]
pub(super) struct Emulation {
    pub profile: Profile,
    /// Shaders are still written for this device.
    pub real: Rc<Capabilities>,
}

impl Gpu {
    /// The same context, with fragment shaders that round as `profile` would, and with the
    /// capabilities that a draw then measures. `None` gives the real device back.
    pub fn emulating(&self, profile: Option<Profile>) -> Result<Self> {
        if profile == self.emulated() {
            return Ok(self.clone());
        }
        let mut gpu = self.clone();
        if let Some(emulation) = gpu.emulation.take() {
            gpu.capabilities = emulation.real;
        }
        if let Some(profile) = profile {
            let claimed = claimed(&gpu.capabilities, profile)?;
            gpu.emulation = Some(Emulation { profile, real: gpu.capabilities.clone() });
            gpu = gpu.with_capabilities(claimed).measured()?;
        }
        Ok(gpu)
    }

    /// The GPU that this one stands in for, if any.
    pub fn emulated(&self) -> Option<Profile> {
        self.emulation.as_ref().map(|emulation| emulation.profile)
    }
}

/// What a driver for `profile` would say of itself.
fn claimed(real: &Capabilities, profile: Profile) -> Result<Capabilities> {
    let (renderer, highp) = (&real.identity.renderer, real.measured_bits.highp);
    if u32::from(highp) < f32::MANTISSA_DIGITS - 1 {
        return Err(Error::Unsupported(format!(
            "emulation needs 32-bit floats, and fragment shaders on {renderer} keep {highp} bits"
        )));
    }
    let bits = |precision| profile.format(precision).fraction_bits() as u8;
    let range = |precision| profile.format(precision).largest().log2().clamp(1.0, 127.0) as u8;
    let each = |figure: &dyn Fn(Precision) -> u8| PerPrecision {
        lowp: figure(Precision::Low),
        mediump: figure(Precision::Medium),
        highp: if profile.has_highp() { figure(Precision::High) } else { 0 },
    };
    let limit = profile.max_texture_size().unwrap_or(u32::MAX);
    Ok(Capabilities {
        identity: Identity {
            renderer: format!("{renderer} emulating {profile}"),
            ..real.identity.clone()
        },
        max_texture_size: real.max_texture_size.min(limit),
        // `fp16` stands for newer GPUs; the other profiles have only ES 2.0.
        is_small: profile != Profile::Fp16,
        has_highp: profile.has_highp(),
        claimed_bits: each(&bits),
        claimed_range: each(&range),
        ..real.clone()
    })
}
