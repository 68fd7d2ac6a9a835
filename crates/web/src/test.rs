//! "Test this device": the tasks of `device --report`, one for each turn that the page gives.

use retro_gles::compare::Case;
use retro_gles::{Error, picture};
use retro_gles_device::results::Envelope;
use retro_gles_device::{Facts, Survey, System, Task, Tested, report};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvas::{open, seconds};

#[wasm_bindgen]
pub struct DeviceTest {
    /// None from the loss of a context until the page brings another canvas.
    gpu: Option<Tested>,
    /// What is left to do, with the next task last.
    tasks: Vec<Task>,
    results: Envelope<Survey>,
}

#[wasm_bindgen]
impl DeviceTest {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: &HtmlCanvasElement, date: String) -> Result<Self, JsError> {
        let gpu = open(canvas)?;
        let (identity, facts) = Facts::of(&gpu);
        let system = Some(System { date, architecture: "wasm32".into(), ..System::default() });
        let results = Envelope::new(
            "device",
            Some(&identity),
            Survey { facts: Some(facts), system, ..Survey::default() },
        );
        let mut tasks: Vec<_> = Task::whole_test().collect();
        tasks.reverse();
        Ok(Self { gpu: Some(Tested::new(gpu)), tasks, results })
    }

    pub fn remaining(&self) -> usize {
        self.tasks.len()
    }

    pub fn next_name(&self) -> Option<String> {
        self.tasks.last().map(Task::name)
    }

    /// Whether the next task needs the recorded picture of its name.
    pub fn needs_picture(&self) -> bool {
        matches!(self.tasks.last(), Some(Task::Case { .. }))
    }

    /// Performs the next task. `spare` is used only if the last task lost the context.
    pub fn perform(&mut self, recorded: &[u8], spare: &HtmlCanvasElement) {
        let Some(task) = self.tasks.pop() else { return };
        if self.results.body.skips(&task) {
            return;
        }
        let answer =
            self.gpu.take().map_or_else(|| open(spare).map(Tested::new), Ok).and_then(|gpu| {
                let answer = task
                    .perform(&gpu, &seconds, &|case: &Case| picture::decode(&case.name, recorded));
                self.gpu = (!matches!(
                    answer,
                    Err(Error::ContextLost | Error::OutOfMemory | Error::Driver(_))
                ))
                .then_some(gpu);
                answer
            });
        self.results.body.record(&task, answer.map_err(Into::into));
    }

    pub fn json(&self) -> String {
        self.results.to_json()
    }

    pub fn page(&self) -> String {
        report::page(&self.results)
    }
}
