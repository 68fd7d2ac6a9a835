//! The driver's own messages, through `KHR_debug`. Only there does a shader compiler tell how many
//! instructions it made.

use glow::HasContext;

use super::Gpu;

/// Sends each message to `listener`, if the driver has the extension.
#[cfg(not(target_arch = "wasm32"))]
pub fn listen(functions: &mut glow::Context, listener: fn(&str)) {
    if functions.supports_debug() {
        unsafe {
            functions.enable(glow::DEBUG_OUTPUT);
            functions.enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
            functions.debug_message_callback(move |_, _, _, _, message| listener(message));
        }
    }
}

impl Gpu {
    /// Tells any listener what the driver's next messages are about.
    pub fn remark(&self, subject: std::fmt::Arguments) {
        let gl = self.driver.gl();
        let (source, kind) = (glow::DEBUG_SOURCE_APPLICATION, glow::DEBUG_TYPE_MARKER);
        unsafe {
            if gl.supports_debug() && gl.is_enabled(glow::DEBUG_OUTPUT) {
                gl.debug_message_insert(
                    source,
                    kind,
                    0,
                    glow::DEBUG_SEVERITY_NOTIFICATION,
                    subject.to_string(),
                );
            }
        }
    }
}
