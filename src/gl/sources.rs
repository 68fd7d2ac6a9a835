//! Collects shaders as the driver gets them.

use std::cell::RefCell;
use std::rc::Rc;

use glsl::Shader;

use super::Gpu;

/// The text of one program, after includes, defines and every rewrite.
#[derive(Clone, Debug, PartialEq)]
pub struct ProgramSource {
    /// The file that its fragment shader came from.
    pub file: String,
    /// The vertex shader.
    pub vertex: String,
    /// The fragment shader.
    pub fragment: String,
}

pub(super) type Recorder = Rc<RefCell<Vec<ProgramSource>>>;

impl Gpu {
    /// What `build` returns, and each program that it hands to the driver, even one that is refused.
    pub fn recording<T>(&self, build: impl FnOnce(&Self) -> T) -> (T, Vec<ProgramSource>) {
        let recorder = Recorder::default();
        let built = build(&Self { recorder: Some(recorder.clone()), ..self.clone() });
        (built, recorder.take())
    }

    pub(super) fn record(&self, file: &str, vertex: &Shader, fragment: &Shader) {
        if let Some(recorder) = &self.recorder {
            let [vertex, fragment] = [vertex, fragment].map(|shader| shader.text.clone());
            let (source, mut all) =
                (ProgramSource { file: file.into(), vertex, fragment }, recorder.borrow_mut());
            if !all.contains(&source) {
                all.push(source);
            }
        }
    }
}
