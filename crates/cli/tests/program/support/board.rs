//! A board with a screen and no desktop: a real kernel under qemu. `scripts/board-setup` makes it.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use retro_gles::{Picture, picture};
use serde_json::{Value, json};

use super::{ROOT, Sandbox, before_deadline, finish, wait_for};

pub const SCREEN: (u32, u32) = (640, 480);

pub struct Board {
    qemu: Child,
    output: BufReader<ChildStdout>,
    monitor: BufReader<UnixStream>,
    /// The far end of `/dev/ttyS1`, which stands in for SSH: a terminal that is no console.
    pub remote: UnixStream,
    files: Sandbox,
}

impl Board {
    /// With 256 MiB of memory. In its shell, `$program` is retro-gles.
    pub fn boot() -> Self {
        Self::with_screen(&format!("virtio-gpu-pci,xres={},yres={}", SCREEN.0, SCREEN.1), "")
    }

    /// With this of qemu's devices, and these options for the kernel. `$kernel` runs a command on
    /// another board's kernel: `board_kernel.c` lists them.
    pub fn with_screen(device: &str, options: &str) -> Self {
        let (files, home) = (Sandbox::new(), format!("{ROOT}/target/board"));
        let socket = |name| format!("unix:{},server=on,wait=off", files.path(name).display());
        let mut qemu = Command::new("qemu-system-x86_64");
        // llvmpipe draws wrong pixels on the AVX2 that qemu emulates.
        qemu.args(
            "-m 256 -cpu Nehalem -nodefaults -display none -no-reboot -serial stdio".split(' '),
        );
        qemu.args(["-serial", &socket("remote"), "-qmp", &socket("monitor")]);
        qemu.args(["-kernel", &format!("{home}/vmlinuz"), "-initrd", &format!("{home}/initrd")]);
        qemu.args([
            "-append",
            &format!("console=ttyS0 loglevel=0 panic=-1 vt.global_cursor_default=0 {options}"),
        ]);
        qemu.args(["-device", device]);
        qemu.args(["-device", "virtio-keyboard-pci", "-device", "virtio-tablet-pci"]);
        qemu.args([
            "-virtfs",
            "local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap",
        ]);
        let mut qemu =
            qemu.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("qemu is installed");
        let mut output = BufReader::new(qemu.stdout.take().unwrap());
        assert!(
            before_deadline(|| (&mut output).lines().any(|line| line.unwrap().contains("ready"))),
            "it did not boot"
        );
        let [monitor, remote] =
            ["monitor", "remote"].map(|name| UnixStream::connect(files.path(name)).unwrap());
        let mut board = Self { qemu, output, monitor: BufReader::new(monitor), remote, files };
        board.ask("qmp_capabilities", json!({}));
        let (program, kernel) = (env!("CARGO_BIN_EXE_retro-gles"), board.files.path("kernel"));
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/support/board_kernel.c");
        finish(
            Command::new("cc")
                .args(["-Wall", "-Werror", "-I/usr/include/libdrm", source, "-o"])
                .arg(&kernel),
        )
        .expect(0, &[]);
        board.run(&format!(
            "cd /run; cp '{}' kernel; kernel=./kernel program='{program}'",
            kernel.display()
        ));
        board
    }

    /// Runs a line in its shell, and returns all that it printed.
    pub fn run(&mut self, line: &str) -> String {
        writeln!(self.qemu.stdin.as_mut().unwrap(), "{line}").unwrap();
        let lines = (&mut self.output).lines().map(Result::unwrap);
        before_deadline(|| Vec::from_iter(lines.take_while(|line| line != "@done")))
            .join("\n")
            .trim()
            .into()
    }

    /// Starts a command with `terminal` as its standard input. It prints to `/run/log`.
    pub fn start(&mut self, terminal: &str, command: &str) {
        self.run(&format!("{command} <>/dev/{terminal} >log 2>&1 & running=$!"));
    }

    /// Waits for that command, and returns its status and what it printed.
    pub fn finish(&mut self) -> (i32, String) {
        (
            self.run("wait $running; echo $?").lines().last().unwrap().parse().unwrap(),
            self.run("cat log"),
        )
    }

    /// Keys of the attached keyboard, by qemu's names, as in `right alt-f2`.
    pub fn press(&mut self, keys: &str) {
        for chord in keys.split(' ') {
            let keys =
                Vec::from_iter(chord.split('-').map(|key| json!({ "type": "qcode", "data": key })));
            self.ask("send-key", json!({ "keys": keys, "hold-time": 10 }));
        }
    }

    /// Moves the tablet's pointer to a pixel, with its button down or up.
    pub fn point(&mut self, (x, y): (u32, u32), down: bool) {
        let along = |axis, at: u32, side| json!({ "type": "abs", "data": { "axis": axis, "value": at * 32768 / side } });
        let button = json!({ "type": "btn", "data": { "button": "left", "down": down } });
        self.ask(
            "input-send-event",
            json!({ "events": [along("x", x, SCREEN.0), along("y", y, SCREEN.1), button] }),
        );
    }

    pub fn screenshot(&mut self) -> Picture {
        self.ask(
            "screendump",
            json!({ "filename": self.files.path("screen.png"), "format": "png" }),
        );
        self.files.picture("screen.png")
    }

    /// Waits for a screen that `is_right`, and keeps it in `target/board` for a person to look at.
    #[track_caller]
    pub fn wait_to_show(&mut self, name: &str, is_right: impl Fn(&Picture) -> bool) -> Picture {
        let began = Instant::now();
        loop {
            let screen = self.screenshot();
            let is_late = began.elapsed() > Duration::from_secs(900);
            if is_right(&screen) || is_late {
                let file = format!("{ROOT}/target/board/{name}.png");
                std::fs::write(file, picture::encode_png(&screen)).unwrap();
                assert!(!is_late, "the screen never showed {name}: {}", self.run("cat log"));
                return screen;
            }
            std::thread::sleep(Duration::from_millis(400));
        }
    }

    /// Waits until a test in its shell succeeds.
    #[track_caller]
    pub fn wait_until(&mut self, test: &str) {
        wait_for(test, || self.run(&format!("{test} && echo yes")).ends_with("yes"));
    }

    fn ask(&mut self, command: &str, arguments: Value) {
        writeln!(
            self.monitor.get_mut(),
            "{}",
            json!({ "execute": command, "arguments": arguments })
        )
        .unwrap();
        let mut replies = (&mut self.monitor)
            .lines()
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        let reply = before_deadline(|| {
            replies.find(|reply| reply.get("return").or(reply.get("error")).is_some())
        })
        .unwrap();
        assert!(reply.get("error").is_none(), "{reply}");
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.qemu.kill().and_then(|()| self.qemu.wait()).ok();
    }
}
