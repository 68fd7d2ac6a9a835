//! The gallery and the device's test on a WebGL 1 canvas. `web/gallery.js` is the other half.
#![allow(unsafe_code, missing_docs)]

#[cfg(not(feature = "web-test"))]
mod files;
#[cfg(not(feature = "web-test"))]
mod gallery;
#[cfg(feature = "web-test")]
mod test;

use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGlContextAttributes, WebGlRenderingContext};

use crate::{Capabilities, Error, Gpu, Identity, Result, gl};

fn open(canvas: &HtmlCanvasElement) -> Result<Gpu> {
    let wanted = WebGlContextAttributes::new();
    wanted.set_alpha(false);
    wanted.set_antialias(false);
    let context = canvas.get_context_with_context_options("webgl", &wanted).ok().flatten();
    let context: WebGlRenderingContext = context
        .and_then(|context| context.dyn_into().ok())
        .ok_or(Error::Driver("This browser has no WebGL, or has it switched off. Turn on hardware acceleration in its settings, or try another browser.".into()))?;
    if context.is_context_lost() {
        return Err(Error::ContextLost);
    }
    // A browser gives its own name for the GPU's, unless it is asked through this extension.
    let unmasked = |name| {
        context.get_extension("WEBGL_debug_renderer_info").ok()??;
        context.get_parameter(name).ok()?.as_string()
    };
    let (vendor, renderer) = (unmasked(0x9245), unmasked(0x9246));
    let gpu = Gpu::new(glow::Context::from_webgl1_context(context), Box::new(gl::AlwaysCurrent))?;
    let found = gpu.capabilities().clone();
    let Identity { renderer: masked, vendor: browser, version, .. } = found.identity.clone();
    let identity = Identity::new(renderer.unwrap_or(masked), vendor.unwrap_or(browser), version);
    Ok(gpu.with_capabilities(Capabilities { identity, ..found }))
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

fn seconds() -> f64 {
    milliseconds() / 1000.0
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("all keys are text")
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        JsError::from(error).into()
    }
}
