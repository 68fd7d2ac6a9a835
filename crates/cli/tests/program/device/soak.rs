//! `soak`. It ends at the first wrong frame, so no test here depends on how many frames fit in a time.

use crate::support::{Sandbox, finish, signal};

const UNTIL_WRONG: &str = "soak --size 192x128 --seconds 100";

/// How many calls of a kind a soak makes up to the end of its first frame.
fn calls_of_one_frame(kind: &str) -> u64 {
    let one_frame = "soak --size 192x128 --seconds 0.001";
    let ran = finish(&mut Sandbox::new().on_faulty_driver(&[("COUNT", "1")], one_frame));
    ran.expect(0, &["6 pictures and 1 frame came"]).calls()[kind].as_u64().unwrap()
}

#[test]
fn a_driver_that_is_wrong_in_the_same_way_every_time_fails() {
    let mut soak = Sandbox::new().command(UNTIL_WRONG);
    soak.current_dir(std::env::temp_dir());
    finish(soak.env("LP_PERF", "no_depth").env("MESA_SHADER_CACHE_DISABLE", "true"))
        .expect(1, &["the recorded case perlin_mesh-1 fails"]);
    // No rule follows the distance field, and both drawings of it agree.
    finish(
        &mut Sandbox::new().on_faulty_driver(&[("REWRITE", "length(|1.1 * length(")], UNTIL_WRONG),
    )
    .expect(1, &["the recorded case sdf-"]);
}

#[test]
fn a_right_driver_passes_and_gets_a_report() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .run("soak --size 301x200 --seconds 1 --report out")
        .expect(0, &["frames of 301x200"]);
    assert!(ran.stdout.starts_with("Pass"));
    assert!(
        std::fs::read_to_string(sandbox.path("out/index.html")).unwrap().contains("Over the run")
    );
    sandbox.run("soak --size 20x20").expect(2, &["at least 192x128"]);
}

#[test]
fn any_one_lost_draw_is_caught() {
    // Both mosaics' draws of one whole frame, long after the first trials.
    let mut frames = Vec::new();
    let later = calls_of_one_frame("draws") + 200;
    for draw in later..later + 34 {
        let fault = [("LOSE_DRAW", &*draw.to_string())];
        let ran =
            finish(&mut Sandbox::new().on_faulty_driver(&fault, &format!("{UNTIL_WRONG} --json")));
        frames.push(ran.expect(1, &[]).json()["soak"]["wrong"]["frame"].as_u64().unwrap());
    }
    assert!(frames.is_sorted() && frames[33] == frames[0] + 1, "{frames:?}");
}

#[test]
fn one_flipped_bit_is_caught_in_its_own_frame() {
    let sandbox = Sandbox::new();
    // Each frame is read twice.
    let seventh = (calls_of_one_frame("large_reads") + 12).to_string();
    finish(
        &mut sandbox
            .on_faulty_driver(&[("FLIP_BIT", &seventh)], &format!("{UNTIL_WRONG} --report out")),
    )
    .expect(1, &["frame 7, after", "in 1 pixel;"]);
    assert!(
        std::fs::read_to_string(sandbox.path("out/junit.xml")).unwrap().contains("failures=\"1\"")
    );
}

#[test]
fn a_driver_that_is_always_wrong_leaves_lifes_rule() {
    finish(&mut Sandbox::new().on_faulty_driver(&[("REWRITE", "0.75|1.25")], UNTIL_WRONG))
        .expect(1, &["frame 1, after", "in life", "its rule"]);
}

#[test]
fn an_interrupted_soak_still_gives_its_report() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("soak --size 192x128 --report out");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let saved = || std::fs::read_to_string(sandbox.path("out/results.json")).unwrap_or_default();
    while !saved().contains("\"frames\"") {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    // Twice, as `timeout` does.
    (0..2).for_each(|_| signal(&child, "INT"));
    (crate::support::outcome(child)).expect(130, &["interrupted", "frames of 192x128 were right"]);
    assert!(
        saved().contains("\"unfinished\": true") && saved().contains("interrupted before its time")
    );
}

#[test]
fn a_driver_that_leaks_memory_or_files_fails_it() {
    for (what, said) in [("memory", "its memory grew"), ("files", "its open files grew")] {
        let arguments = "soak --size 192x128 --seconds 1500 --json";
        let ran = finish(&mut Sandbox::new().on_faulty_driver(&[("LEAK", what)], arguments));
        let soak = &ran.expect(1, &[said]).json()["soak"];
        assert!(soak["wrong"].is_null() && soak["sensors"].to_string().contains("mebibytes"));
    }
}
