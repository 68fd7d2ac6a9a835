//! A context, with what is known about it.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, c_void};
use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;

use super::Capabilities;
use super::activity::Activity;
use super::emulation::Emulation;
use super::sources::Recorder;
use crate::{Error, Result};

/// The host's side of a GL context.
pub trait Context {
    /// Makes the context this thread's current one. Called before every use, so it must be cheap.
    /// After an error no context is current, so GL calls do nothing.
    fn make_current(&self) -> Result<()>;

    /// The address of a GL function, for the few uses that glow has no form of. Null if there is none.
    fn function(&self, _name: &CStr) -> *const c_void {
        std::ptr::null()
    }

    /// What the window system's binding says of itself, by name.
    fn details(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

/// For a context that its owner keeps current.
pub struct AlwaysCurrent;

impl Context for AlwaysCurrent {
    fn make_current(&self) -> Result<()> {
        Ok(())
    }
}

/// What all objects of one context share.
pub(super) struct Driver {
    functions: Arc<glow::Context>,
    /// The first failure of a call that returns nothing, kept for [`Gpu::check`].
    fault: RefCell<Option<Error>>,
    pub(super) enabled_attributes: Cell<u32>,
    /// Where draws for the screen go instead, if anywhere.
    pub(super) screen_stand_in: Cell<Option<glow::Framebuffer>>,
    pub(super) activity: Arc<Activity>,
    /// What the user has been told, which a scene that is built again need not repeat.
    told: RefCell<BTreeSet<String>>,
    vertex_array: Option<glow::VertexArray>,
    context: Box<dyn Context>,
}

impl Driver {
    pub(super) fn gl(&self) -> &glow::Context {
        if let Err(error) = self.context.make_current() {
            self.fail(error);
        }
        &self.functions
    }

    /// A desktop core context draws nothing unless a vertex array is bound. ES 2.0 has none.
    pub(super) fn bind_desktop_vertex_array(&self) {
        if self.vertex_array.is_some() {
            unsafe { self.gl().bind_vertex_array(self.vertex_array) }
        }
    }

    pub(super) fn fail(&self, error: Error) {
        self.fault.borrow_mut().get_or_insert(error);
    }

    pub(super) fn function(&self, name: &CStr) -> *const c_void {
        self.context.function(name)
    }

    /// The first of GL's errors since the last look. Fails if the context is lost.
    pub(super) fn error_code(&self) -> Result<Option<u32>> {
        const CONTEXT_LOST_WEBGL: u32 = 0x9242;
        // Bounded, since a lost context repeats its error for ever.
        let codes = (0..8).map(|_| unsafe { self.gl().get_error() });
        let codes: Vec<_> = codes.take_while(|&code| code != glow::NO_ERROR).collect();
        if codes.iter().any(|&code| matches!(code, glow::CONTEXT_LOST | CONTEXT_LOST_WEBGL)) {
            return Err(Error::ContextLost);
        }
        Ok(codes.first().copied())
    }

    pub(super) fn check(&self) -> Result<()> {
        let (code, fault) = (self.error_code(), self.fault.take());
        match (fault, code?) {
            (Some(fault), _) => Err(fault),
            (None, None) => Ok(()),
            (None, Some(glow::OUT_OF_MEMORY)) => Err(Error::OutOfMemory),
            (None, Some(code)) => {
                Err(Error::Driver(format!("the driver raised GL error {code:#06x}")))
            }
        }
    }

    /// The error for an object that the driver would not make.
    pub(super) fn refusal(&self, cause: String) -> Error {
        self.check().err().unwrap_or(Error::Driver(cause))
    }
}

/// A GL context to draw with. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub(super) driver: Rc<Driver>,
    pub(super) capabilities: Rc<Capabilities>,
    pub(super) emulation: Option<Emulation>,
    pub(super) recorder: Option<Recorder>,
    pub(super) log: fn(&str),
}

impl Gpu {
    /// Takes over `context`, whose functions are `functions`, and measures what it can do.
    pub(crate) fn new(
        functions: impl Into<Arc<glow::Context>>,
        context: Box<dyn Context>,
    ) -> Result<Self> {
        context.make_current()?;
        let functions: Arc<_> = Into::into(functions);
        let version = functions.version();
        let vertex_array = (!version.is_embedded && version.major >= 3)
            .then(|| unsafe { functions.create_vertex_array() })
            .transpose()
            .map_err(Error::Driver)?;
        let driver = Rc::new(Driver {
            functions,
            fault: RefCell::default(),
            enabled_attributes: Cell::new(0),
            screen_stand_in: Cell::new(None),
            activity: Arc::default(),
            told: RefCell::default(),
            vertex_array,
            context,
        });
        let claimed = Rc::new(Capabilities::claimed(&driver));
        Self { driver, capabilities: claimed, emulation: None, recorder: None, log: |_| {} }
            .measured()
    }

    /// Draws in a context that the calling program has made. Between our draws, that program may
    /// change any state that it sets again for each of its own; the stencil test, the depth function,
    /// mask, range and clear value, the blend equation, and the vertex arrays that it enabled must be
    /// put back to GL's defaults.
    ///
    /// # Safety
    ///
    /// The context must be current on this thread whenever the result, or anything made from it, is
    /// used or dropped.
    pub unsafe fn from_current_context(functions: Arc<glow::Context>) -> Result<Self> {
        Self::new(functions, Box::new(AlwaysCurrent))
    }

    /// Its name, limits and measured precision.
    pub fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    /// The same context, taken to have other capabilities: a way to try a smaller GPU's limits.
    pub fn with_capabilities(&self, capabilities: Capabilities) -> Self {
        Self { capabilities: Rc::new(capabilities), ..self.clone() }
    }

    /// The same context, with somewhere to say what a user should know, such as that a shader's
    /// hash has been replaced.
    pub fn with_log(&self, log: fn(&str)) -> Self {
        Self { log, ..self.clone() }
    }

    /// Logs a remark, once.
    pub fn tell(&self, remark: String) {
        if self.driver.told.borrow_mut().insert(remark.clone()) {
            (self.log)(&remark);
        }
    }

    /// Whether its shaders may use `extension`.
    pub fn offers(&self, extension: glsl::Extension) -> bool {
        // Desktop GL lists none of ES's, but has derivatives.
        let (name, is_desktop) = (extension.to_string(), !self.driver.gl().version().is_embedded);
        self.lists(&name)
            || is_desktop && extension == glsl::Extension::Derivatives && !self.hides(&name)
    }

    /// Whether it stands in for a board that lacks this extension.
    pub(super) fn hides(&self, name: &str) -> bool {
        self.emulated().is_some_and(|profile| profile.lacks(name))
    }

    /// Whether the driver names this extension. WebGL leaves out the prefix.
    pub(super) fn lists(&self, name: &str) -> bool {
        let listed = self.driver.gl().supported_extensions();
        (listed.contains(name) || listed.contains(name.trim_start_matches("GL_")))
            && !self.hides(name)
    }

    /// What EGL, or whatever else made the context, says of itself.
    pub fn binding_details(&self) -> BTreeMap<String, String> {
        self.driver
            .context
            .details()
            .into_iter()
            .map(|(name, value)| (name.into(), value))
            .collect()
    }

    /// Lets another thread see that a call into the driver has not come back.
    pub fn activity(&self) -> &Arc<Activity> {
        &self.driver.activity
    }

    /// Whether to draw as suits a software renderer. Emulation runs what the emulated chip would.
    pub fn is_software(&self) -> bool {
        self.capabilities.identity.software && self.emulation.is_none()
    }

    /// Sends the work so far to the GPU.
    pub fn flush(&self) {
        let _waiting = self.activity().wait();
        unsafe { self.driver.gl().flush() }
    }

    /// Waits for the work so far, and reports whether any of it failed.
    pub fn finish(&self) -> Result<()> {
        let _waiting = self.activity().wait();
        unsafe { self.driver.gl().finish() };
        self.check()
    }

    /// Reports whether any call since the last check failed.
    pub fn check(&self) -> Result<()> {
        self.driver.check()
    }
}
