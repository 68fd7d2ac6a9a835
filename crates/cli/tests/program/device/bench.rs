//! `bench`, and the work that a frame does. No test here depends on how long anything takes.

use retro_gles::demos::Scene;
use retro_gles::{Request, demos};

use crate::run::drivers::calls;
use crate::support::{Sandbox, finish, gpu, player};

const QUICK: &str = "--size 40x30 --seconds 0.01";

#[test]
fn it_times_every_scene_on_both_paths() {
    let timed = Sandbox::new().run(&format!("bench {QUICK} --json")).expect(0, &[]).json();
    assert_eq!(timed["format"], 1);
    assert_eq!(timed["renderer"], gpu().capabilities().identity.renderer);
    let results = timed["results"].as_array().unwrap();
    assert_eq!(results.len(), 2 * demos::scenes().len());
    assert_eq!(
        [&results[1]["demo"], &results[1]["scene"], &results[1]["path"], &results[1]["size"]],
        ["life", "fire", "faithful", "40x30"]
    );
    for result in results {
        let [median, slowest] = ["frame_ms", "p95_ms"].map(|key| result[key].as_f64().unwrap());
        assert!(0.0 < median && median <= slowest);
    }
}

#[test]
fn a_baseline_fails_only_a_slowdown() {
    let sandbox = Sandbox::new();
    let bench = format!("bench sdf --scene box {QUICK}");
    let mut saved = sandbox.run(&format!("{bench} --json")).expect(0, &[]).json();
    for (frame_ms, status, phrase) in [(1e6, 0, "-100.0%"), (1e-6, 1, "slower than the baseline")] {
        for result in saved["results"].as_array_mut().unwrap() {
            result["frame_ms"] = frame_ms.into();
        }
        sandbox.write("old.json", format!("\u{feff}{saved}"));
        sandbox
            .run(&format!("{bench} --baseline old.json --max-slowdown 50"))
            .expect(status, &[phrase]);
    }
    sandbox
        .run(&format!("bench life {QUICK} --baseline old.json"))
        .expect(2, &["times none of these"]);
    saved["format"] = 2.into();
    sandbox.write("old.json", saved.to_string());
    sandbox.run(&format!("{bench} --baseline old.json")).expect(2, &["format 2"]);
}

#[test]
fn each_timed_frame_is_drawn_and_flushed_and_makes_no_objects() {
    for Scene { demo, name, .. } in demos::scenes() {
        for path in ["fast", "faithful"] {
            // `source` builds the scene and stops. The flood first grows at frame 20.
            let scene = format!("{demo} --scene {name} --path {path} --size 21x11");
            let [built, ran] =
                [format!("source {scene}"), format!("run {scene} --frames 22 --out a.png")]
                    .map(|arguments| calls(&[], &arguments));
            let made =
                |calls: &serde_json::Value| ["objects", "lookups"].map(|key| calls[key].as_u64());
            assert_eq!(made(&built), made(&ran), "{scene}");
        }
    }
    // However many frames fit in the time, each one reaches the driver.
    let arguments = "bench life --scene fire --path fast --size 40x30 --seconds 0.05 --json";
    let ran = finish(&mut Sandbox::new().on_faulty_driver(&[("COUNT", "1")], arguments));
    let (frames, calls) = (ran.json()["results"][0]["frames"].as_u64().unwrap(), ran.calls());
    assert!(calls["draws"].as_u64() > Some(2 * frames) && calls["flushes"].as_u64() > Some(frames));
}

#[test]
fn frames_that_nobody_sees_are_not_displayed() {
    for (demo, passes_a_step) in [("life", 1), ("labyrinth", 3), ("origami", 0), ("perlin_mesh", 0)]
    {
        let [few, many] = [10, 110].map(|frames| {
            calls(&[], &format!("run {demo} --size 40x30 --frames {frames} --out a.png"))["draws"]
                .as_i64()
                .unwrap()
        });
        assert_eq!(many - few, 100 * passes_a_step, "{demo}");
    }
}

#[test]
#[ignore = "slow"]
fn memory_is_flat_over_100_000_frames() {
    let resident_kib = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<i64>().unwrap()
    };
    let gpu = gpu();
    for demo in ["life", "labyrinth", "sdf", "origami", "landscape", "perlin_mesh"] {
        let mut player =
            player(&gpu, &Request { size: "64x64".parse().ok(), ..Request::new(demo) });
        // The least of many readings, since the driver's memory for a frame comes and goes.
        let mut least_over = |frames| {
            let mut least = i64::MAX;
            for frame in 0..frames {
                player.step();
                player.picture().unwrap();
                if frames - frame <= 2_000 {
                    least = least.min(resident_kib());
                }
            }
            least
        };
        // Mesa replaces a buffer of 1 MiB as frames fill it, Origami's in 8,200 frames. The first
        // time, it needs room for two.
        let (warm, later) = (least_over(20_000), least_over(100_000));
        assert!(later - warm < 1024, "{demo} grew from {warm} to {later} KiB");
    }
}
