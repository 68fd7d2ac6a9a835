//! A second worker that runs the checks from the last one backwards, while the first runs them in
//! order. A software renderer spends nearly all of a check compiling, on one core.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use glsl::Profile;
use retro_gles::Error;
use retro_gles::compare::Status;
use retro_gles_device::{Answer, Mishap, Task};

use super::worker::Worker;

/// It gives up on a check after this long, and leaves it to the first worker.
const PATIENCE_SECONDS: f64 = 10.0;

/// By a check's name: its answer, or None once the first worker has reached it.
type Answers = Arc<Mutex<HashMap<String, Option<Answer>>>>;

/// Hands on only passes. It stops at a failure, so that each is found in order by the first worker.
pub struct Lookahead {
    answers: Answers,
    thread: JoinHandle<()>,
}

impl Lookahead {
    /// None where there are too few checks or cores to gain by it.
    pub fn start(device: Option<String>, emulate: Option<Profile>, tasks: &[Task]) -> Option<Self> {
        let checks =
            Vec::from_iter(tasks.iter().filter(|task| matches!(task, Task::Check(_))).cloned());
        if checks.len() < 100 || std::thread::available_parallelism().ok()?.get() < 2 {
            return None;
        }
        let answers = Answers::default();
        let shared = answers.clone();
        let thread = std::thread::spawn(move || {
            let Ok((mut worker, ..)) = Worker::start(device.as_deref(), emulate, false) else {
                return;
            };
            let answers = || shared.lock().unwrap_or_else(PoisonError::into_inner);
            for task in checks.iter().rev().take_while(|task| !answers().contains_key(&task.name()))
            {
                match worker.perform(task, PATIENCE_SECONDS) {
                    Ok(Answer::Check(result, _)) if result.status == Status::Pass => {
                        answers().insert(task.name(), Some(Answer::Check(result, None)));
                    }
                    Err(Mishap::Error(Error::Unsupported(_))) => {}
                    _ => return,
                }
            }
        });
        Some(Self { answers, thread })
    }

    /// The answer to `task`, if it has one. It will not start that task from now on.
    pub fn take(&self, task: &Task) -> Option<Answer> {
        self.answers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(task.name(), None)
            .flatten()
    }

    /// Waits for it to stop, which it does at the first check that has been taken.
    pub fn finish(self) {
        self.thread.join().ok();
    }
}
