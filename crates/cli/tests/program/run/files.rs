//! No command loses a file, leaves half of one, or lets a user's text command the terminal.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use retro_gles::{Picture, picture};

use crate::support::{Sandbox, finish, signal, wait_for};

const TOY: &str = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }";

fn read(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    std::fs::read(sandbox.path(name)).unwrap()
}

#[test]
fn an_unwritable_output_is_refused_before_the_gpu_is_opened() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("folder.png")).unwrap();
    for out in ["missing/a.png", "folder.png", "a.bmp"] {
        finish(&mut sandbox.on_faulty_driver(&[("NO_GPU", "1")], &format!("run sdf --out {out}")))
            .expect(2, &[out]);
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", "precious");
    sandbox.shell("trap '' XFSZ; ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true exec \"$0\" run sdf --out a.png")
        .expect(2, &["cannot write a.png"]);
    assert_eq!(std::fs::read(sandbox.path("a.png")).unwrap(), b"precious");
    assert_eq!(sandbox.list(""), ["a.png"]);
}

#[test]
fn replacing_a_file_keeps_its_links_and_permissions() {
    let sandbox = Sandbox::new();
    sandbox.write("real.png", "old");
    std::fs::set_permissions(sandbox.path("real.png"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.png", sandbox.path("link.png")).unwrap();
    sandbox.run("run sdf --size 8x8 --out link.png").expect(0, &[]);
    assert!(sandbox.path("link.png").is_symlink());
    assert_eq!(sandbox.picture("real.png").dimensions(), (8, 8));
    assert_eq!(sandbox.path("real.png").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let (sandbox, png) = (Sandbox::new(), picture::encode_png(&Picture::new(20, 20)));
    std::fs::create_dir(sandbox.path("out")).unwrap();
    sandbox.write("toy.glsl", TOY);
    sandbox.write("a1.png", &png);
    symlink("a1.png", sandbox.path("soft.png")).unwrap();
    symlink("..", sandbox.path("out/up")).unwrap();
    symlink("../a1.png", sandbox.path("out/index.html")).unwrap();
    std::fs::hard_link(sandbox.path("a1.png"), sandbox.path("hard.png")).unwrap();
    for name in ["a1.png", "./a1.png", "out/../a1.png", "out/up/a1.png", "soft.png", "hard.png"] {
        for arguments in [
            format!("run life --scene reveal --set picture={name} --out a1.png"),
            format!("run life --set start=a1.png --out {name}"),
            format!("run labyrinth --set noise={name} --frames 3 --out a%d.png"),
            format!("check toy.glsl --set iChannel0=a1.png --emit {name}"),
            format!("check toy.glsl --set iChannel0={name} --emit-vertex a1.png"),
            format!("compare sdf --against {name} --report out"),
        ] {
            sandbox.run(&arguments).expect(2, &[]);
            assert!(read(&sandbox, "a1.png") == png, "{arguments}");
        }
    }
    sandbox.run("check toy.glsl --emit out/../toy.glsl").expect(2, &["which this command reads"]);
    sandbox.shell("\"$0\" check toy.glsl --emit /dev/stdout >> toy.glsl").expect(2, &["overwrite"]);
    assert_eq!(read(&sandbox, "toy.glsl"), TOY.as_bytes());
    assert_eq!(sandbox.list(""), ["a1.png", "hard.png", "out", "soft.png", "toy.glsl"]);
}

#[test]
fn two_outputs_are_not_one_file() {
    let sandbox = Sandbox::new();
    sandbox.write("toy.glsl", TOY);
    symlink("x", sandbox.path("link")).unwrap();
    for other in ["x", "./x", "link"] {
        sandbox
            .run(&format!("check toy.glsl --emit x --emit-vertex {other}"))
            .expect(2, &["one file"]);
    }
    assert_eq!(sandbox.list(""), ["link", "toy.glsl"]);
}

#[test]
fn a_report_replaces_only_a_report() {
    let sandbox = Sandbox::new();
    sandbox.write("toy.glsl", TOY);
    let check = "check toy.glsl --size 8x8 --emulate fp16 --report";
    for name in ["index.html", "results.json", "junit.xml"] {
        sandbox.write(name, "<title>retro-gles and me</title>");
        sandbox.run("compare origami-1 --report .").expect(2, &[name, "another folder"]);
        if name == "index.html" {
            sandbox.run(&format!("{check} .")).expect(2, &["another folder"]);
        }
        assert_eq!(read(&sandbox, name), b"<title>retro-gles and me</title>");
        std::fs::remove_file(sandbox.path(name)).unwrap();
    }
    for arguments in [check, "compare origami-1 --report", "compare origami-1 --report", check] {
        assert!(sandbox.run(&format!("{arguments} out")).stderr.contains("wrote out/index.html"));
    }
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let sandbox = Sandbox::new();
    sandbox.write("toy.glsl", TOY);
    for (name, number) in [("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3)] {
        sandbox.write("log", "earlier\n");
        sandbox.shell(&format!("\"$0\" check toy.glsl --emit {name} {number}>> log"));
        let log = String::from_utf8(read(&sandbox, "log")).unwrap();
        assert!(log.starts_with("earlier\n#version 100"), "{name}: {log}");
    }
    sandbox.shell("\"$0\" check toy.glsl --emit /dev/stdout > log");
    let log = String::from_utf8(read(&sandbox, "log")).unwrap();
    assert!(log.starts_with("#version 100") && log.contains("1 error, 1 warning\n"), "{log}");
}

#[test]
fn runs_side_by_side_each_get_a_name() {
    let sandbox = Sandbox::new();
    sandbox.shell("for n in 1 2 3 4 5 6; do \"$0\" run sdf --size ${n}0x9 & done; wait");
    let pictures = sandbox.list("retro-gles-out").into_iter();
    let mut widths: Vec<_> =
        pictures.map(|name| sandbox.picture(&format!("retro-gles-out/{name}")).width()).collect();
    widths.sort();
    assert_eq!(widths, [10, 20, 30, 40, 50, 60]);
}

#[test]
fn a_sequence_is_not_mixed_with_the_tail_of_a_longer_one() {
    let sandbox = Sandbox::new();
    let record = |frames: u32| format!("run origami --size 8x8 --frames {frames} --out f%02d.png");
    sandbox.write("f9.png", "of another sequence");
    sandbox.run(&record(5)).expect(0, &[]);
    finish(&mut sandbox.on_faulty_driver(&[("NO_GPU", "1")], &record(2)))
        .expect(2, &["f02.png to f04.png"]);
    for frames in [5, 6] {
        sandbox.run(&record(frames)).expect(0, &[]);
    }
}

#[test]
fn a_percent_sign_is_text_unless_it_is_the_number() {
    for (name, written) in [
        ("100%done.png", &["100%done.png"][..]),
        ("my%20dog.png", &["my%20dog.png"]),
        ("a%d-%d.png", &["a%d-%d.png"]),
        ("50%-%d.png", &["50%-0.png", "50%-1.png"]),
        ("%03dpx.png", &["000px.png", "001px.png"]),
    ] {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.path("%d")).unwrap();
        sandbox.run(&format!("run origami --size 8x8 --frames 2 --out %d/{name}")).expect(0, &[]);
        assert_eq!(sandbox.list("%d"), written);
    }
}

#[test]
fn no_draft_survives_a_timeout_or_two_signals() {
    let sandbox = Sandbox::new();
    let (film, hang) = ("run origami --size 64x48 --frames 99 --out a.y4m", [("HANG_AT", "30")]);
    finish(&mut sandbox.on_faulty_driver(&hang, &format!("{film} --timeout 3")))
        .expect(2, &["timed out"]);
    assert!(sandbox.list("").is_empty());

    let child = sandbox.on_faulty_driver(&hang, film).stderr(Stdio::piped()).spawn().unwrap();
    let is_long = |name: &String| sandbox.path(name).metadata().is_ok_and(|it| it.len() > 100);
    wait_for("a draft", || sandbox.list("").iter().any(is_long));
    signal(&child, &format!("TERM {}", child.id()));
    (crate::support::outcome(child)).expect(130, &[]);
    assert!(sandbox.list("").is_empty());
}

#[test]
fn escape_bytes_do_not_reach_the_terminal() {
    let (sandbox, name) = (Sandbox::new(), "\u{1b}]0;x\u{7}\u{9b}.frag");
    sandbox.write(name, "#error \u{1b}[2J\nvoid main() {}");
    for command in [
        "run",
        "check",
        "check --json",
        "bench",
        "compare sdf --against",
        "run sdf --size",
        "diff a",
    ] {
        let ran = sandbox.run(&format!("{command} {name}"));
        let printed = ran.stdout.clone() + &ran.stderr;
        assert!(
            !printed.is_empty() && !printed.contains(|it: char| it.is_control() && it != '\n'),
            "{ran:?}"
        );
    }
    assert_eq!(sandbox.run(&format!("check --json {name}")).json()["shaders"][0]["file"], name);
}

#[test]
fn a_full_or_closed_standard_error_changes_no_status() {
    let sandbox = Sandbox::new();
    for redirection in ["2>/dev/full", "2>&-"] {
        for (arguments, status) in [("run sdf --size 8x8", 0), ("run nothing", 2), ("--nothing", 2)]
        {
            sandbox.shell(&format!("\"$0\" {arguments} {redirection}")).expect(status, &[]);
        }
    }
}

#[test]
fn a_picture_too_large_for_the_memory_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", picture::encode_png(&Picture::new(8192, 8192)));
    sandbox.shell("ulimit -v 400000; \"$0\" diff a.png a.png").expect(2, &["out of memory"]);
    let ran =
        sandbox.shell("ulimit -d 500000; \"$0\" run life --size 8192x8192 --frames 2 --out b.y4m");
    assert!(matches!(ran.status, Some(2 | 3)) && ran.stderr.contains("memory"), "{ran:?}");
    assert_eq!(sandbox.list(""), ["a.png"]);
}
