//! More workers, which run the checks from the last one backwards while the first runs them in
//! order. A software renderer spends nearly all of a check compiling, on one core.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use glsl::Profile;
use retro_gles::Error;
use retro_gles_device::{Answer, Mishap, Task};

use super::worker::Worker;

/// A worker gives up on a check after this long, and leaves it to the first.
const PATIENCE_SECONDS: f64 = 10.0;
/// Each takes about 100 MiB, and compiles the shared shaders again.
const MOST_WORKERS: usize = 3;
/// Neighbouring checks share shaders, so a worker takes this many at a time.
const RUN: usize = 8;

struct Shared {
    /// The checks that no worker has taken, in order.
    waiting: Vec<Task>,
    /// By a check's name: its answer, or None once the first worker has reached it.
    answers: HashMap<String, Option<Answer>>,
}

/// Hands on no new failure. A worker stops at one, so that each is found in order by the first.
pub struct Lookahead {
    shared: Arc<Mutex<Shared>>,
    threads: Vec<JoinHandle<()>>,
}

impl Lookahead {
    /// None where there are too few checks or cores to gain by it.
    pub fn start(device: Option<String>, emulate: Option<Profile>, tasks: &[Task]) -> Option<Self> {
        let waiting =
            Vec::from_iter(tasks.iter().filter(|task| matches!(task, Task::Check(_))).cloned());
        let workers = (std::thread::available_parallelism().ok()?.get() - 1).min(MOST_WORKERS);
        if waiting.len() < 100 || workers == 0 {
            return None;
        }
        let shared = Arc::new(Mutex::new(Shared { waiting, answers: HashMap::new() }));
        let spawn = |_| {
            let (shared, device) = (shared.clone(), device.clone());
            std::thread::spawn(move || {
                if let Ok((worker, ..)) = Worker::start(device.as_deref(), emulate, false) {
                    work(worker, &shared);
                }
            })
        };
        let threads = (0..workers).map(spawn).collect();
        Some(Self { shared, threads })
    }

    /// The answer to `task`, if there is one. No worker will start that task from now on.
    pub fn take(&self, task: &Task) -> Option<Answer> {
        locked(&self.shared).answers.insert(task.name(), None).flatten()
    }
}

impl Drop for Lookahead {
    /// Waits for the workers to stop.
    fn drop(&mut self) {
        locked(&self.shared).waiting.clear();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

fn locked(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn work(mut worker: Worker, shared: &Mutex<Shared>) {
    let next_run = || {
        let waiting = &mut locked(shared).waiting;
        Some(waiting.split_off(waiting.len().saturating_sub(RUN))).filter(|run| !run.is_empty())
    };
    for task in std::iter::from_fn(next_run).flat_map(|run| run.into_iter().rev()) {
        if locked(shared).answers.contains_key(&task.name()) {
            return;
        }
        match worker.perform(&task, PATIENCE_SECONDS) {
            Ok(Answer::Check(result, exhibit)) if !result.is_unknown_failure() => {
                locked(shared).answers.insert(task.name(), Some(Answer::Check(result, exhibit)));
            }
            Err(Mishap::Error(Error::Unsupported(_))) => {}
            _ => return,
        }
    }
}
