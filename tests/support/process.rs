//! Running a program, and waiting for things. No wait is without a deadline.

use std::io::Write;
use std::process::{Child, Command, Output};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// Far more than any one command takes, even on an emulated board.
const DEADLINE: Duration = Duration::from_secs(30 * 60);

/// How a run ended.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Sends the signal of this name, such as `INT`.
pub fn signal(child: &Child, name: &str) {
    // It fails for a child that has already gone.
    finish(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]));
}

/// Runs `command` to its end.
#[track_caller]
pub fn finish(command: &mut Command) -> Ran {
    before_deadline(|| command.output().unwrap().into())
}

/// Waits for `child` to end.
#[track_caller]
pub fn outcome(child: Child) -> Ran {
    before_deadline(|| child.wait_with_output().unwrap().into())
}

/// Makes a call that blocks. Nothing can interrupt one, so if it never returns, all the tests end.
#[track_caller]
pub fn before_deadline<T>(call: impl FnOnce() -> T) -> T {
    let (place, (_calling, returned)) = (std::panic::Location::caller(), channel::<()>());
    let test = std::thread::current();
    std::thread::spawn(move || {
        if returned.recv_timeout(DEADLINE) == Err(RecvTimeoutError::Timeout) {
            let name = test.name().unwrap_or_default();
            // `eprintln!` would be captured, and lost.
            writeln!(std::io::stderr(), "{name} gave up waiting at {place}").ok();
            std::process::exit(101);
        }
    });
    call()
}

#[track_caller]
pub fn wait_for(what: &str, mut is_there: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_there() {
        assert!(began.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] =
            [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: status.code(), stdout, stderr }
    }
}

impl Ran {
    /// Asserts the exit status, and that each phrase was printed.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        for phrase in phrases {
            let found = self.stdout.contains(phrase) || self.stderr.contains(phrase);
            assert!(found, "no '{phrase}' in:\n{}{}", self.stdout, self.stderr);
        }
        self
    }
}
