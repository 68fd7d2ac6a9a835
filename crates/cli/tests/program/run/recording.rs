//! Films, read back by ffmpeg.

use std::io::Read;
use std::process::{Command, Stdio};

use retro_gles::{Picture, Request};

use crate::support::{Sandbox, draw, finish, gpu, scene, signal, wait_for};

const ENDLESS: &str = "run origami --size 64x48 --frames 4000000000";

/// Every frame of a film, as ffmpeg decodes it.
fn frames(sandbox: &Sandbox, name: &str, (width, height): (u32, u32)) -> Vec<Picture> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(sandbox.path(name));
    ffmpeg.args("-fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int".split(' '));
    let output = ffmpeg.args("-f rawvideo -pix_fmt rgb24 -".split(' ')).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let frames = output.stdout.chunks(3 * (width * height) as usize);
    frames.map(|bytes| Picture::from_raw(width, height, bytes.into()).unwrap()).collect()
}

fn probe(sandbox: &Sandbox, name: &str, entries: &str) -> String {
    let mut ffprobe = Command::new("ffprobe");
    ffprobe.args(["-v", "error", "-of", "csv=p=0", "-show_entries", entries]);
    let ran = finish(ffprobe.arg(sandbox.path(name))).expect(0, &[]);
    ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn lossless_films_hold_the_chosen_stills_and_repeat_to_the_byte() {
    let (gpu, sandbox) = (gpu(), Sandbox::new());
    let stills = [4, 7, 10, 13].map(|frames| {
        draw(&gpu, &Request { frames: Some(frames), ..scene("life", "fire", 61, 45) })
    });
    // Life has few enough colours for a GIF's palette.
    for (name, file) in [("a.apng", "a.apng"), ("a.GIF", "a.GIF"), ("f%03d.png", "f003.png")] {
        let [first, second] = [(); 2].map(|()| {
            let chosen = "--frames 14 --skip 3 --every 3";
            sandbox.run(&format!("run life --size 61x45 {chosen} --out {name}")).expect(0, &[]);
            std::fs::read(sandbox.path(file)).unwrap()
        });
        assert!(first == second && frames(&sandbox, name, (61, 45)) == stills, "{name}");
    }
}

#[test]
fn lossy_films_are_near_the_stills_at_the_times_that_fps_gives() {
    let (gpu, sandbox) = (gpu(), Sandbox::new());
    for (width, height) in [(320, 180), (321, 181)] {
        let run = format!("run origami --size {width}x{height} --time 2 --fps 4 --frames 3");
        for name in ["a.y4m", "a.gif"] {
            sandbox.run(&format!("{run} --out {name}")).expect(0, &[]);
            let frames = frames(&sandbox, name, (width, height));
            assert_eq!(frames.len(), 3);
            for (frame, time) in frames.iter().zip([2.0, 2.25, 2.5]) {
                let request =
                    Request { time: Some(time), ..scene("origami", "origami", width, height) };
                let still = draw(&gpu, &request);
                let gaps = frame.iter().zip(still.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
                let mean = gaps.sum::<f64>() / still.len() as f64;
                assert!(mean < 2.5, "{name} at {width}x{height}, {time} s: {mean} levels");
            }
        }
        let piped = sandbox.command(&format!("{run} --out -")).output().unwrap();
        assert!(piped.stdout == std::fs::read(sandbox.path("a.y4m")).unwrap());
    }
}

#[test]
fn y4m_keeps_pure_colours_and_black() {
    let sandbox = Sandbox::new();
    let run = "run labyrinth --scene channels-blue --set rad1=1 --skip 199 --frames 200";
    for name in ["a.y4m", "a.apng"] {
        sandbox.run(&format!("{run} --out {name}")).expect(0, &[]);
    }
    let [lossy, exact] = ["a.y4m", "a.apng"].map(|name| frames(&sandbox, name, (1152, 200)));
    for place in [(2, 2), (636, 25), (636, 75), (636, 125), (636, 175)] {
        let (lossy, exact) = (lossy[0][place], exact[0][place]);
        assert!((0..3).all(|at| lossy[at].abs_diff(exact[at]) <= 2), "{lossy:?} for {exact:?}");
    }
    assert_eq!(probe(&sandbox, "a.y4m", "stream=color_range"), "tv");
}

#[test]
fn the_manuals_ffmpeg_command_makes_a_film_that_says_what_its_colours_are() {
    let manual = include_str!("../../../../../docs/recording.md").replace("\\\n", "");
    let line = manual.lines().find(|line| line.contains("| ffmpeg")).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("green.frag", "void main() { gl_FragColor = vec4(0.1, 0.8, 0.2, 1); }");
    let line = line.replace("retro-gles run origami", "\"$0\" run green.frag").replace("600", "2");
    sandbox.shell(&line).expect(0, &[]);
    assert_eq!(probe(&sandbox, "origami.mp4", "stream=color_space"), "bt709");
    let shown = frames(&sandbox, "origami.mp4", (1280, 720))[0][(9, 9)];
    assert!(
        shown.0.iter().zip([26, 204, 51]).all(|(level, wanted)| level.abs_diff(wanted) <= 5),
        "{shown:?}"
    );
}

#[test]
fn a_film_plays_at_the_scenes_speed() {
    let sandbox = Sandbox::new();
    for (options, name, entries, expected) in [
        ("", "a.y4m", "stream=r_frame_rate", "60/1"),
        ("--fps 29.97", "a.y4m", "stream=r_frame_rate", "2997/100"),
        ("--fps 50 --every 2", "a.apng", "stream=r_frame_rate", "25/1"),
        ("--every 2", "a.gif", "packet=duration", "3 4 3"),
        ("", "a.gif", "packet=duration", "2 2 2 2 2 2"),
    ] {
        let ran = sandbox.run(&format!("run origami --size 8x8 --frames 6 {options} --out {name}"));
        assert_eq!(ran.stderr.contains("at most 50"), (options, name) == ("", "a.gif"));
        assert_eq!(probe(&sandbox, name, entries), expected);
    }
}

#[test]
fn a_bad_film_is_refused_before_the_gpu_is_opened() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("--out a.gif", "needs --frames"),
        ("--frames 5 --out missing/f%04d.png", "missing/f0000.png"),
        ("--frames 5 --out a.mp4", "ffmpeg"),
        ("--frames 5 --skip 5 --out a.gif", "leaves none"),
        ("--frames 5 --every 0 --out a.gif", "every takes 1"),
        ("--frames 5 --fps 0 --out a.y4m", "fps takes"),
        ("--frames 5 --fps nan --out a.y4m", "fps takes"),
        ("--frames 5 --every 2 --out a.png", "one picture"),
        ("--frames 5 --every 2", "--out"),
    ] {
        let arguments = format!("run life {arguments}");
        finish(&mut sandbox.on_faulty_driver(&[("NO_GPU", "1")], &arguments)).expect(2, &[cause]);
    }
    assert!(sandbox.list("").is_empty());
}

#[test]
fn ctrl_c_leaves_the_old_file_and_nothing_else() {
    for name in ["a.gif", "a.apng", "a.y4m"] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "precious");
        let mut command = sandbox.command(&format!("{ENDLESS} --fps 30 --out {name}"));
        let child = command.stderr(Stdio::piped()).spawn().unwrap();
        let is_long = |name: &String| sandbox.path(name).metadata().is_ok_and(|it| it.len() > 100);
        wait_for("a draft", || sandbox.list("").iter().any(is_long));
        signal(&child, "INT");
        (crate::support::outcome(child)).expect(130, &["interrupted"]);
        assert_eq!(sandbox.list(""), [name]);
        assert_eq!(std::fs::read(sandbox.path(name)).unwrap(), b"precious");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly_and_a_full_one_with_the_cause() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("{ENDLESS} --out -"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    crate::support::before_deadline(|| child.stdout.take().unwrap().read_exact(&mut [0; 10_000]))
        .unwrap();
    assert_eq!((crate::support::outcome(child)).expect(0, &[]).stderr, "");

    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    finish(command.stdout(full)).expect(2, &["No space left"]);
}

#[test]
fn a_full_disk_or_a_lost_context_leaves_no_file() {
    let sandbox = Sandbox::new();
    for name in ["a.gif", "a.apng", "a.y4m", "f%d.png"] {
        sandbox.shell(&format!("trap '' XFSZ; ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true exec \"$0\" {ENDLESS} --out {name}"))
            .expect(2, &["cannot write", "too large"]);
    }
    let arguments = format!("{ENDLESS} --out a.apng");
    finish(&mut sandbox.on_faulty_driver(&[("LOSE_CONTEXT", "20")], &arguments))
        .expect(3, &["lost"]);
    assert!(sandbox.list("").is_empty());
}

#[test]
fn a_gif_of_smooth_shades_has_no_bands() {
    let sandbox = Sandbox::new();
    for out in ["a.gif", "a.png"] {
        sandbox.run(&format!("run origami --size 640x360 --frames 1 --out {out}")).expect(0, &[]);
    }
    sandbox.shell("ffmpeg -v error -i a.gif -pix_fmt rgb24 gif.png").expect(0, &[]);
    let [exact, gif] = ["a.png", "gif.png"].map(|name| sandbox.picture(name));
    // In a band the error has one sign over many pixels. Dither cancels within a few.
    let error_of_block = |(left, top): (u32, u32), channel: usize| {
        let pixels = (0..64).map(|at| (left + at % 8, top + at / 8));
        let errors = pixels.map(|at| i32::from(gif[at][channel]) - i32::from(exact[at][channel]));
        errors.sum::<i32>().abs() / 64
    };
    let blocks = Vec::from_iter((0..80 * 45).map(|at| (at % 80 * 8, at / 80 * 8)));
    let off =
        blocks.iter().filter(|&&block| (0..3).any(|channel| error_of_block(block, channel) >= 2));
    assert!(off.count() < blocks.len() / 8);
}
