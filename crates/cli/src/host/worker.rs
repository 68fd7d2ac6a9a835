//! Runs tasks in a child process, so that a driver's crash or hang costs only the one task.
//!
//! The child is this program's hidden `worker` command. Each way, a line is one JSON value.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use super::stopwatch;
use glsl::Profile;
use retro_gles::compare::Case;
use retro_gles::host::headless;
use retro_gles::{Error, Identity, Result};
use retro_gles_device::Tested;
use retro_gles_device::{Answer, Facts, Mishap, Task};
use serde::{Deserialize, Serialize};

/// How long a driver may take to open, however short the tasks' limit is.
const SECONDS_TO_OPEN: f64 = 60.0;

#[derive(Serialize, Deserialize)]
enum Reply {
    Opened(Identity, Facts),
    Answered(Box<Answer>),
    Failed(Error),
}

/// A GPU that tasks can be given to.
pub struct Worker {
    device: Option<String>,
    emulate: Option<Profile>,
    in_process: bool,
    /// None after a mishap, until the next task.
    site: Option<Site>,
}

enum Site {
    Here(Tested),
    Child(Process),
}

struct Process {
    child: Child,
    replies: Receiver<Reply>,
}

impl Worker {
    /// Opens the GPU that `device` names, in a child unless `in_process`, and says what it is.
    pub fn start(
        device: Option<&str>,
        emulate: Option<Profile>,
        in_process: bool,
    ) -> Result<(Self, Identity, Facts)> {
        let mut worker = Self { device: device.map(String::from), emulate, in_process, site: None };
        let (site, (identity, facts)) = worker.open()?;
        worker.site = Some(site);
        Ok((worker, identity, facts))
    }

    /// Performs `task`. A child is stopped after `seconds`.
    pub fn perform(&mut self, task: &Task, seconds: f64) -> Result<Answer, Mishap> {
        let mut site = self.site.take().map_or_else(|| self.open().map(|(site, _)| site), Ok)?;
        let answer = match &mut site {
            Site::Here(tested) => perform(tested, task).map_err(Mishap::from),
            Site::Child(process) => process.ask(task, seconds),
        };
        // After anything worse than a refusal, the context is not to be trusted.
        let is_sound = match &answer {
            Ok(Answer::Check(result, _)) => !result.is_unknown_failure(),
            Ok(_) | Err(Mishap::Error(Error::Unsupported(_) | Error::PastLimit(_))) => true,
            Err(_) => false,
        };
        if is_sound {
            self.site = Some(site);
        }
        answer
    }

    fn open(&self) -> Result<(Site, (Identity, Facts))> {
        if self.in_process {
            let gpu = headless::open(self.device.as_deref())?.emulating(self.emulate)?;
            return Ok((Site::Here(Tested::new(gpu.clone())), Facts::of(&gpu)));
        }
        let failure = |cause: &dyn std::fmt::Display| {
            Error::Driver(format!(
                "a child process could not open the GPU ({cause}); where there can be no children, as under qemu, use --in-process"
            ))
        };
        let mut process = Process::spawn(self.device.as_deref(), self.emulate)
            .map_err(|cause| failure(&cause))?;
        match process.reply(SECONDS_TO_OPEN) {
            Ok(Reply::Opened(identity, facts)) => Ok((Site::Child(process), (identity, facts))),
            Ok(Reply::Failed(error)) => Err(error),
            Ok(Reply::Answered(_)) => Err(failure(&"it answered out of turn")),
            Err(mishap) => Err(failure(&mishap)),
        }
    }
}

impl Process {
    fn spawn(device: Option<&str>, emulate: Option<Profile>) -> std::io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("worker").args(device.map(|name| format!("--device={name}")));
        command.args(emulate.map(|profile| format!("--emulate={profile}")));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (output, (sender, replies)) =
            (BufReader::new(child.stdout.take().expect("it is piped")), channel());
        std::thread::spawn(move || {
            // Some drivers chatter on standard output.
            let lines = output.split(b'\n').map_while(Result::ok);
            lines
                .filter_map(|line| serde_json::from_slice(&line).ok())
                .try_for_each(|reply| sender.send(reply).ok())
        });
        Ok(Self { child, replies })
    }

    fn ask(&mut self, task: &Task, seconds: f64) -> Result<Answer, Mishap> {
        // If the child has gone, waiting for its reply tells how.
        send(self.child.stdin.as_mut().expect("it is piped"), task).ok();
        match self.reply(seconds)? {
            Reply::Answered(answer) => Ok(*answer),
            Reply::Failed(error) => Err(error.into()),
            Reply::Opened(..) => Err(Mishap::Crash("it answered out of turn".into())),
        }
    }

    fn reply(&mut self, seconds: f64) -> Result<Reply, Mishap> {
        self.replies.recv_timeout(Duration::from_secs_f64(seconds)).map_err(|error| match error {
            RecvTimeoutError::Timeout => Mishap::Timeout(seconds),
            RecvTimeoutError::Disconnected => Mishap::Crash(
                self.child
                    .wait()
                    .map_or_else(|error| error.to_string(), |status| status.to_string()),
            ),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        // A process that is stuck in a hung GPU's kernel driver cannot be waited for.
        if self
            .replies
            .recv_timeout(Duration::from_secs(2))
            .is_err_and(|error| error == RecvTimeoutError::Disconnected)
        {
            self.child.wait().ok();
        }
    }
}

/// The child's side. It ends when its parent does, even in the middle of a task that hangs.
pub fn serve(device: Option<&str>, emulate: Option<Profile>) -> ! {
    let (sender, tasks) = channel::<Task>();
    std::thread::spawn(move || {
        for task in serde_json::Deserializer::from_reader(std::io::stdin().lock())
            .into_iter()
            .map_while(Result::ok)
        {
            sender.send(task).ok();
        }
        std::process::exit(0)
    });
    let reply = |reply: Reply| send(&mut std::io::stdout(), &reply).ok();
    match headless::open(device).and_then(|gpu| gpu.emulating(emulate)) {
        Err(error) => drop(reply(Reply::Failed(error))),
        Ok(gpu) => {
            let (identity, facts) = Facts::of(&gpu);
            reply(Reply::Opened(identity, facts));
            let tested = Tested::new(gpu);
            for task in tasks {
                reply(
                    perform(&tested, &task)
                        .map_or_else(Reply::Failed, |answer| Reply::Answered(answer.into())),
                );
            }
        }
    }
    std::process::exit(0)
}

fn perform(tested: &Tested, task: &Task) -> Result<Answer> {
    task.perform(tested, &stopwatch(), &Case::picture)
}

/// On a line of its own, whatever a driver has left unfinished before it.
fn send(pipe: &mut impl Write, message: &impl Serialize) -> std::io::Result<()> {
    pipe.write_all(format!("\n{}\n", serde_json::to_string(message)?).as_bytes())?;
    pipe.flush()
}
