//! `device` as the gate for a release: known faults, baselines, and what makes the status 1.

use super::features::{device, new_failures, with_status};
use crate::support::{Ran, Sandbox, finish};

/// Healthy boards, as Mesa's sources describe them: the renderer, its bugs, and checks that meet them.
const BOARDS: [(&str, &str, &[&str]); 3] = [
    (
        "VC4 V3D 2.1",
        "short-indices,long-fans,upload-after-draw",
        &[
            "index.past-16-bits",
            "upload.into-a-texture-that-was-drawn-to",
            "count.triangle-fan-past-16-bits",
        ],
    ),
    (
        "Mali400",
        "half-highp,point-coord-upside-down,stencil-write-mask",
        &["precision.highp", "variable.point-coord", "stencil.write-mask"],
    ),
    (
        "Vivante GC2000 rev 5108",
        "point-coord-is-zero,stencil-write-mask,upload-after-draw",
        &["variable.point-coord", "stencil.write-mask", "upload.into-a-texture-that-was-drawn-to"],
    ),
];

fn on_board(board: usize, more: &[(&'static str, &str)], arguments: &str) -> Ran {
    let (renderer, bugs, _) = BOARDS[board];

    let own = [
        ("RENDERER", renderer),
        ("VERSION", "OpenGL ES 3.0 Mesa 22.3.6"),
        ("BUG", bugs),
        ("GALLIUM_DRIVER", "llvmpipe"),
    ];
    // llvmpipe plays the board, and under that name its own faults are not known.
    let arguments = &format!(
        "{arguments} --skip attribute.fixed-to-five-digits,count.line-loop,count.line-loop-past-16-bits"
    );
    device(
        &Vec::from_iter(own.iter().chain(more).map(|&(name, value)| (name, value.into()))),
        arguments,
    )
}

#[test]
fn a_healthy_board_gives_status_0_with_its_known_faults_named_and_1_with_one_more() {
    for (board, (renderer, _, known)) in BOARDS.into_iter().enumerate() {
        let ran = on_board(board, &[], "--only checks --require-hardware");
        let ran = ran.expect(0, known).expect(0, &["Known fault: ", "no board has confirmed it"]);
        assert!(ran.stdout.starts_with("No new failures: "), "{renderer}");

        let groups =
            Vec::from_iter(known.iter().map(|name| name.split('.').next().unwrap())).join(",");
        on_board(board, &[], &format!("--only {groups} --strict"))
            .expect(1, &["Fail: ", "Known fault: "]);
        let ran =
            on_board(board, &[("BREAK", "glDepthMask")], &format!("--only {groups},depth.mask"));
        assert!(
            ran.expect(1, known).stdout.starts_with("Fail: depth.mask went wrong."),
            "{renderer}"
        );
    }
}

#[test]
fn an_entry_excuses_only_that_check_failing_in_that_way_on_that_driver() {
    let only = "--only index.past-16-bits";
    on_board(0, &[], only).expect(0, &["cut to 16 bits"]);
    // Another wrong picture, an error, a crash, another version and another GPU.
    for change in [
        ("BREAK", "glDrawElements 1 96 90"),
        ("BREAK", "glDrawElements 2 5125 7"),
        ("CRASH", "shade"),
        ("VERSION", "OpenGL ES 3.0 Mesa 31.0.1"),
        ("RENDERER", "V3D 4.2"),
    ] {
        on_board(0, &[change], only).expect(1, &["Fail: index.past-16-bits"]);
    }
    let zero = [("BUG", "point-coord-is-zero")];
    on_board(1, &zero, "--only variable.point-coord").expect(1, &["Fail: variable.point-coord"]);
}

#[test]
fn a_baseline_excuses_the_same_failure_and_no_other() {
    let sandbox = Sandbox::new();
    let run = |faults: &[(&str, &str)], arguments: &str| {
        let mut command = sandbox.on_faulty_driver(
            faults,
            &format!("device --only depth.test,depth.mask,cull {arguments}"),
        );
        finish(command.env("GALLIUM_DRIVER", "softpipe"))
    };
    let junit = || std::fs::read_to_string(sandbox.path("out/junit.xml")).unwrap();
    let mask = ("BREAK", "glDepthMask");
    sandbox.write("old.json", run(&[mask], "--json").expect(1, &[]).stdout);
    let excused =
        run(&[mask], "--baseline old.json --report out").expect(0, &["Excused depth.mask"]);
    assert!(excused.stdout.starts_with("No new failures") && junit().contains("failures=\"0\""));

    let both = [mask, ("SPOIL", "gl_Position = position;|gl_Position = position.yxzw;")];
    run(&both, "--baseline old.json --skip cull,depth.test").expect(1, &["Fail: depth.mask"]);
    let ran = run(&[("BREAK", "glFrontFace")], "--baseline old.json --report out")
        .expect(1, &["It got worse: Pass before", "Mended since the baseline: depth.mask"]);
    assert!(
        ran.stdout.starts_with("Fail: cull.front-face-cw went wrong.")
            && junit().contains("failures=\"1\"")
    );
    run(&[mask, ("RENDERER", "Another")], "--baseline old.json").expect(1, &["it excuses nothing"]);
    run(&[], "--baseline missing.json").expect(2, &["missing.json"]);
}

#[test]
fn a_new_failure_comes_first_though_it_follows_an_excused_one() {
    let (sandbox, mask) = (Sandbox::new(), [("BREAK", "glDepthMask".into())]);
    sandbox.write("old.json", device(&mask, "--only depth.mask --json").stdout);
    let ran =
        device(&mask, &format!("--only depth --baseline {}", sandbox.path("old.json").display()));
    assert!(
        ran.expect(1, &["Excused depth.mask"])
            .stdout
            .starts_with("Fail: depth.clear-is-masked went wrong.")
    );
}

#[test]
fn a_check_that_can_no_longer_be_tried_got_worse() {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", sandbox.run("device --only blend.min-ext --json").stdout);
    let mut fewer = sandbox.command("device --only blend.min-ext --baseline old.json");
    finish(fewer.env("MESA_EXTENSION_OVERRIDE", "-GL_EXT_blend_minmax"))
        .expect(1, &["Pass before, NotSupported now"]);
}

#[test]
fn results_of_the_first_release_serve_as_a_baseline() {
    let sandbox = Sandbox::new();
    let saved = include_str!("../../results/format-1-checks.json");
    sandbox.write("old.json", saved);
    let run = |fault| {
        let faults = [("BREAK", fault), ("GALLIUM_DRIVER", "softpipe")];
        finish(
            &mut sandbox
                .on_faulty_driver(&faults, "device --only depth.mask,cull --baseline old.json"),
        )
    };
    run("glDepthMask").expect(0, &["the baseline excuses depth.mask"]);
    run("glCullFace").expect(1, &["Fail: cull.front", "Mended since the baseline: depth.mask"]);
}

#[test]
fn what_is_skipped_is_named_and_software_can_be_refused() {
    let mask = [("BREAK", "glDepthMask".into())];
    let arguments = "--only depth,score --skip depth.mask,depth.clear-is-masked,score";
    device(&mask, arguments).expect(0, &["2 did not run", "No score: it was left out by --skip"]);
    let results = device(&mask, &format!("{arguments} --json")).json();
    assert!(with_status(&results, "Skipped").len() == 2 && new_failures(&results).is_empty());
    device(&[], "--skip depth.nonsense").expect(2, &["no check"]);
    device(&[], "--only cull --skip cull").expect(2, &["leaves nothing"]);
    for command in ["device", "soak", "bench"] {
        Sandbox::new()
            .run(&format!("{command} --require-hardware"))
            .expect(1, &["is a software renderer"]);
    }
}

#[test]
fn the_advice_and_the_limits_come_on_request() {
    let sandbox = Sandbox::new();
    let short = sandbox.run("device --skip checks").expect(0, &["spread"]).stdout;
    assert!(short.lines().count() < 8 && !short.contains("mantissa"), "{short}");
    sandbox
        .run("device --skip checks,score --verbose")
        .expect(0, &["mantissa", "MAX_TEXTURE_SIZE"]);
}
