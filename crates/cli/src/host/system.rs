//! What a driver's maintainer asks about the machine, and nothing that names it or its user.

use std::collections::BTreeMap;

use chrono::{DateTime, Datelike, Local, NaiveTime, SecondsFormat, Utc};
use retro_gles::playback::Date;
use retro_gles_device::System;

/// Mesa's own variables that change what it draws or how fast. By whole names, since a prefix such
/// as `LP_` or `PAN_` may be anyone's.
const VARIABLES: &str = "DRAW_USE_LLVM DRI_PRIME EGL_PLATFORM ETNA_MESA_DEBUG FD_MESA_DEBUG \
    GALLIUM_DRIVER GALLIUM_OVERRIDE_CPU_CAPS GALLIUM_THREAD GALLIVM_DEBUG GALLIVM_PERF INTEL_DEBUG \
    IR3_SHADER_DEBUG LIBGL_ALWAYS_SOFTWARE LIMA_DEBUG LP_DEBUG LP_NATIVE_VECTOR_WIDTH LP_NUM_THREADS \
    LP_PERF AMD_DEBUG R600_DEBUG NIR_DEBUG NOUVEAU_USE_ZINK MESA_DEBUG MESA_EXTENSION_MAX_YEAR \
    MESA_EXTENSION_OVERRIDE MESA_GLES_VERSION_OVERRIDE MESA_GLSL MESA_GLSL_VERSION_OVERRIDE \
    MESA_GL_VERSION_OVERRIDE MESA_LOADER_DRIVER_OVERRIDE MESA_NO_DITHER MESA_NO_ERROR \
    MESA_SHADER_CACHE_DISABLE PAN_MESA_DEBUG SOFTPIPE_DEBUG ST_DEBUG V3D_DEBUG VC4_DEBUG ZINK_DEBUG \
    mesa_glthread vblank_mode";

/// This machine, now. EGL's details are left for whoever opens the GPU.
pub fn describe() -> System {
    let text = |path: &str| {
        let text = std::fs::read_to_string(path).ok()?;
        Some(text.trim_matches(['\0', '\n', ' ']).to_owned()).filter(|text| !text.is_empty())
    };
    let variable = |name: &str| Some((name.to_owned(), std::env::var(name).ok()?));
    let release = text("/proc/sys/kernel/osrelease").map(|release| format!("Linux {release}"));
    System {
        date: DateTime::<Utc>::from(std::time::SystemTime::now())
            .to_rfc3339_opts(SecondsFormat::Secs, true),
        kernel: release.or(Some(std::env::consts::OS.into())),
        architecture: std::env::consts::ARCH.into(),
        board: text("/proc/device-tree/model").or_else(|| text("/sys/class/dmi/id/product_name")),
        egl: BTreeMap::new(),
        environment: VARIABLES.split_whitespace().filter_map(variable).collect(),
    }
}

/// The date and the time of day, in the machine's time zone.
pub fn local_date() -> Date {
    let now = Local::now();
    let seconds = (now.time() - NaiveTime::MIN).as_seconds_f64();
    Date { year: now.year(), month: now.month(), day: now.day(), seconds }
}
