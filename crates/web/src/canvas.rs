//! A GPU on a canvas, and the browser's clock.

use retro_gles::{Capabilities, Error, Gpu, Identity, Result};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGlContextAttributes, WebGlRenderingContext};

pub fn open(canvas: &HtmlCanvasElement) -> Result<Gpu> {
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
    // SAFETY: a WebGL context needs no making current: each call names it.
    #[allow(unsafe_code)]
    let gpu =
        unsafe { Gpu::from_current_context(glow::Context::from_webgl1_context(context).into()) }?;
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

pub fn seconds() -> f64 {
    milliseconds() / 1000.0
}
