//! The verdict on a whole run: baselines, and reports that agree with the exit status.

use std::process::Stdio;

use serde_json::Value;

use crate::support::{Ran, Sandbox, finish, signal, wait_for};

const HEALTHY: (&str, &str) = ("SKIP", "no such text");
const CRASHING: (&str, &str) = ("CRASH", "sharpness");
const DIM: (&str, &str) =
    ("REWRITE", "gl_FragColor = vec4(toneOf|gl_FragColor = 0.9 * vec4(toneOf");
const DARK: (&str, &str) =
    ("REWRITE", "gl_FragColor = vec4(toneOf|gl_FragColor = 0.5 * vec4(toneOf");

fn read(sandbox: &Sandbox, name: &str) -> String {
    std::fs::read_to_string(sandbox.path(name)).unwrap()
}

/// Asserts that the page and JUnit in `out` both say so.
#[track_caller]
fn assert_reported(sandbox: &Sandbox, failed: bool) {
    let (junit, page) = (read(sandbox, "out/junit.xml"), read(sandbox, "out/index.html"));
    assert_eq!(junit.contains("<failure") || junit.contains("<error"), failed, "{junit}");
    assert_eq!([page.contains(">Failed<"), page.contains(">No failures<")], [failed, !failed]);
}

/// Runs with `--report out`, and checks the report against the status.
#[track_caller]
fn reported(sandbox: &Sandbox, faults: &[(&str, &str)], arguments: &str) -> Ran {
    let ran = finish(&mut sandbox.on_faulty_driver(faults, &format!("{arguments} --report out")));
    assert_reported(sandbox, ran.status != Some(0));
    ran
}

#[test]
fn a_baseline_excuses_only_the_same_failure_of_the_same_case_on_the_same_gpu() {
    let sandbox = Sandbox::new();
    let on = |faults: &[_], more: &str| {
        reported(&sandbox, faults, &format!("compare origami-1 life-fire-1x {more}"))
    };
    for (name, fault) in [("good", HEALTHY), ("crash", CRASHING), ("dim", DIM)] {
        sandbox.write(&format!("{name}.json"), on(&[fault], "--json").stdout);
    }
    on(&[CRASHING], "--baseline crash.json").expect(0, &["excused"]);
    on(&[DIM], "--baseline dim.json").expect(0, &["excused"]);
    on(&[HEALTHY], "--baseline crash.json").expect(0, &[]);
    on(&[CRASHING], "--baseline good.json").expect(1, &["got worse: Pass before, Crash now"]);
    on(&[("SKIP", "sharpness")], "--baseline good.json")
        .expect(1, &["Pass before, NotSupported now"]);
    on(&[DARK], "--baseline dim.json").expect(1, &[]);
    on(&[DIM], "--baseline crash.json").expect(1, &[]);
    on(&[DIM], "--baseline dim.json --precision medium").expect(1, &[]);
    on(&[DIM], "origami-2.2 --baseline dim.json").expect(1, &[]);
    on(&[DIM, ("RENDERER", "Mali400")], "--baseline dim.json")
        .expect(1, &["another GPU", "excuses nothing"]);
    sandbox.run("diff good.json crash.json").expect(1, &["origami-1: Pass -> Crash"]);
}

#[test]
fn a_run_does_not_overwrite_its_baseline() {
    let sandbox = Sandbox::new();
    reported(&sandbox, &[], "compare origami-1").expect(0, &[]);
    let saved = read(&sandbox, "out/results.json");
    sandbox
        .run("compare life-fire-1x --baseline ./out/results.json --report out")
        .expect(2, &["reads"]);
    assert_eq!(read(&sandbox, "out/results.json"), saved);
}

#[test]
fn a_run_that_fails_as_a_whole_replaces_a_green_report_with_a_red_one() {
    let sandbox = Sandbox::new();
    for (fault, arguments, status) in [
        (HEALTHY, "compare origami-1 --require-hardware", Some(1)),
        (("CRASH", "towardsZero"), "device --only probes", Some(1)),
        (("BLANK", "1"), "compare origami-1", Some(3)),
        (("BLANK", "1"), "device --only basics", Some(3)),
        (("NO_GPU", "1"), "compare origami-1", Some(3)),
        (CRASHING, "compare life-fire-1x origami-1 --in-process", None),
    ] {
        reported(&sandbox, &[], "compare sdf-box-iq").expect(0, &[]);
        assert_eq!(reported(&sandbox, &[fault], arguments).status, status, "{arguments}");
    }
    // The last run died in its second case. It kept the first, and says that it did not finish.
    let saved: Value = serde_json::from_str(&read(&sandbox, "out/results.json")).unwrap();
    assert_eq!(
        [&saved["cases"][0]["status"], &saved["unfinished"]],
        [&"Pass".into(), &Value::Bool(true)]
    );
    assert!(!read(&sandbox, "out/index.html").contains("sdf-box-iq"));
    let arguments = "compare life-fire-1x origami-1 --baseline out/results.json";
    finish(&mut sandbox.on_faulty_driver(&[DIM], arguments)).expect(1, &["did not finish"]);
}

#[test]
fn an_interrupted_run_leaves_a_red_report() {
    let sandbox = Sandbox::new();
    reported(&sandbox, &[], "compare sdf-box-iq").expect(0, &[]);
    let mut command = sandbox
        .on_faulty_driver(&[("HANG", "sharpness")], "compare life-fire-1x origami-1 --report out");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_for("the first case", || read(&sandbox, "out/results.json").contains("life-fire-1x"));
    signal(&child, "INT");
    (crate::support::outcome(child)).expect(130, &[]);
    assert_reported(&sandbox, true);
    assert_eq!(sandbox.list("out"), ["index.html", "junit.xml", "results.json"]);
}

#[test]
fn bench_times_no_frame_that_is_blank_or_wrong() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.frag",
        "uniform sampler2D s; void main() { gl_FragColor = texture2D(s, vec2(0)); }",
    );
    let quick = "--size 64x48 --seconds 0.001 --json";
    for work in
        ["life", "labyrinth --scene maze", "origami --path fast", "landscape --scene fbm", "a.frag"]
    {
        let saved = sandbox.run(&format!("bench {work} {quick}")).expect(0, &[]);
        sandbox.write("old.json", saved.stdout);
        let mut command = sandbox.command(&format!("bench {work} {quick} --baseline old.json"));
        command.env("LP_PERF", "no_tex").env("MESA_SHADER_CACHE_DISABLE", "true");
        assert_eq!(
            finish(&mut command).expect(1, &[]).json()["results"],
            Value::Array(vec![]),
            "{work}"
        );
    }
    finish(&mut sandbox.on_faulty_driver(&[DIM], "bench origami --size 64x48 --seconds 0.001"))
        .expect(1, &["fast     drawn wrong, so not timed", "brightness"]);
    let arguments = format!("bench a.frag {quick} --baseline old.json");
    finish(&mut sandbox.on_faulty_driver(&[("RENDERER", "Mali400")], &arguments))
        .expect(2, &["another GPU"]);
}
