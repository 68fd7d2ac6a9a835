//! Bugs like those of real drivers, which leave each feature whole. The default run must catch them,
//! and a hunt must reduce them.

use super::features::{device, new_failures};
use crate::support::{Sandbox, finish};

/// Each line of `bugs.txt`: the check or group that catches a bug, and the driver's variables.
pub fn bugs() -> Vec<(&'static str, Vec<(&'static str, String)>)> {
    let bug = |line: &'static str| {
        let [bug, only, _] = Vec::from_iter(line.splitn(3, ' '))[..] else { panic!("{line}") };
        let driver = if only.ends_with('*') { "llvmpipe" } else { "softpipe" };
        (only.trim_end_matches('*'), vec![("BUG", bug.into()), ("GALLIUM_DRIVER", driver.into())])
    };
    let lines = include_str!("bugs.txt").lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(bug).collect()
}

#[test]
fn each_bug_is_caught_by_checks_of_the_default_run() {
    let is_missed = |(only, variables): &(&str, Vec<_>)| {
        let ran = device(variables, &format!("--only {only} --json"));
        ran.status != Some(1)
            || new_failures(&ran.json()).is_empty()
            || ran.stdout.contains("glCompileShader")
    };
    assert_eq!(Vec::from_iter(bugs().into_iter().filter(is_missed)), []);
}

#[test]
fn without_a_bug_the_same_driver_has_no_new_failure() {
    device(&[("BUG", "none".into())], "--only checks").expect(0, &[]);
}

#[test]
fn a_hunt_reduces_what_it_finds_to_a_check_that_runs_again() {
    for (bug, only, seed, word) in [
        ("no-depth-on-lines", "scene.1", 501, "GL_LINE"),
        ("inner-continue-breaks", "shader.2", 6, "continue;"),
    ] {
        let variables = [("BUG", bug.into()), ("GALLIUM_DRIVER", "llvmpipe".into())];
        let arguments = format!("--only {only} --hunt 0.001 --seed {seed} --in-process --json");
        let results = device(&variables, &arguments).expect(1, &["the hunt found"]).json();
        let [name] = new_failures(&results)[..] else { panic!("{bug}") };
        assert!(name.split('+').count() <= 12, "{name}");
        device(&variables, &format!("--only {name}")).expect(1, &[&format!("Fail: {name} went")]);
        device(&variables[1..], &format!("--only {name}")).expect(0, &["1 check came out right"]);
        let calls = Sandbox::new().run(&format!("source {name}")).expect(0, &[word]).stdout;
        assert_eq!(calls.matches("glDraw").count(), 1, "{calls}");
    }
}

#[test]
fn a_hunt_stops_at_ten_failures_and_a_run_groups_them() {
    let broken = [("BREAK", "glClearColor".into())];
    let ran = device(&broken, "--only scene.1,scene.3 --hunt 3000 --seed 500 --in-process");
    ran.expect(1, &["10 failed", "It stops at 10", "1 more check failed: scene.3"]);
}

#[test]
fn a_hunt_reduces_a_crash_and_finds_nothing_on_a_sound_driver() {
    let crashing = [("CRASH", "discard".into())];
    let ran = device(&crashing, "--only basics --hunt 0.001 --seed 1 --json").expect(1, &[]).json();
    let last = &ran["checks"][4];
    assert!(
        last["status"] == "Crash" && last["name"].as_str().unwrap().split('+').count() <= 6,
        "{last}"
    );

    // An edge of this scene runs along the model's tie break, and once left a crack in it.
    device(&[], "--only scene.300682:3+94").expect(0, &["1 check came out right"]);
    device(&[], "--only basics --hunt 0.001 --seed 9")
        .expect(0, &["2 hunted checks came out right", "1 seed from 9"]);
    for wrong in ["--hunt -1", "--seed 3", "--only scene.x", "--only scene.1:a"] {
        device(&[], wrong).expect(2, &[]);
    }
}

/// It runs this test program again, on the faulty driver.
#[test]
fn lifes_brush_sows_where_an_upload_after_a_draw_is_lost() {
    use retro_gles::PointerEvent::{Moved, Pressed};
    use retro_gles::settings::Path;
    use retro_gles::{Button, Request};

    use crate::support::{gpu, player, scene};

    if std::env::var_os("BUG").is_none() {
        let driver = Sandbox::new().on_faulty_driver(&[("BUG", "upload-after-draw")], "");
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.envs(driver.get_envs().filter_map(|(name, value)| Some((name, value?))));
        finish(again.arg("lifes_brush_sows")).expect(0, &["1 passed"]);
        return;
    }
    let empty = scene("life", "state", 40, 30).with("start", "soup").with("density", 0);
    for path in [Path::Fast, Path::Faithful] {
        let mut player = player(&gpu(), &Request { path, ..empty.clone() });
        player.advance(2).unwrap();
        let before = player.state().unwrap();
        for event in [Moved([5.0, 5.0]), Pressed(Button::Left), Moved([30.0, 20.0])] {
            player.point(event).unwrap();
        }
        assert!(player.state().unwrap() != before, "{path}");
    }
}
