//! The C files of `device --reproduce` and `source CHECK`.

use std::collections::BTreeMap;
use std::process::Command;

use super::bugs::bugs;
use super::features::{device, faults, new_failures, with_status};
use crate::support::{Ran, Sandbox, finish};

type Variables = Vec<(&'static str, String)>;

fn build(sandbox: &Sandbox, file: &str) {
    let mut cc = Command::new("cc");
    cc.args([file, "-lEGL", "-lGLESv2", "-lm", "-Wall", "-Werror"]).current_dir(sandbox.path(""));
    finish(&mut cc).expect(0, &[]);
}

/// Runs `program` on the faulty driver, which is on softpipe unless `variables` say otherwise.
fn run(sandbox: &Sandbox, program: Command, variables: &[(&str, String)]) -> Ran {
    let (mut program, driver) =
        (program, sandbox.on_faulty_driver(&[("GALLIUM_DRIVER", "softpipe")], ""));
    program.envs(driver.get_envs().filter_map(|(name, value)| Some((name, value?))));
    finish(program.envs(variables.iter().cloned()))
}

fn group(check: &str) -> &str {
    check.split('.').next().unwrap()
}

#[test]
fn a_reproducer_of_each_group_fails_on_the_faulty_driver_and_passes_on_a_sound_one() {
    let mut by_group = BTreeMap::<&str, (&str, Variables)>::new();
    for (only, variables) in faults().into_iter().chain(bugs()) {
        by_group.entry(group(only)).or_insert((only, variables));
    }
    let all = device(&[("BLANK", "1".into())], "--only checks --in-process --json").json();
    for check in all["checks"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()) {
        let swapped = vec![(
            "SPOIL",
            "gl_Position = position;|gl_Position = position.yxzw * 0.5 + vec4(0.0, 0.0, 0.0, 1.0);"
                .into(),
        )];
        by_group.entry(group(check)).or_insert((check, swapped));
    }
    assert!(by_group.len() > 55, "{}", by_group.len());
    for (only, variables) in by_group.values() {
        let sandbox = Sandbox::new();
        let arguments = format!("device --only {only} --in-process --json --reproduce out");
        let results = run(&sandbox, sandbox.command(&arguments), variables).expect(1, &[]).json();
        let file = format!("out/{}.c", new_failures(&results)[0]);
        let text = std::fs::read_to_string(sandbox.path(&file)).unwrap();
        assert!(
            ["Renderer: ", ", section ", "Seen: "].iter().all(|it| text.contains(it)),
            "{file}"
        );
        build(&sandbox, &file);
        let program = || Command::new(sandbox.path("a.out"));
        assert_eq!(run(&sandbox, program(), variables).status, Some(1), "{file}");
        let sound = Vec::from_iter(variables.iter().filter(|it| it.0 == "GALLIUM_DRIVER").cloned());
        run(&sandbox, program(), &sound).expect(0, &["PASS"]);
    }
}

#[test]
#[ignore = "slow"]
fn every_check_that_passes_does_so_in_c_too() {
    let (sandbox, llvmpipe) = (Sandbox::new(), [("GALLIUM_DRIVER", "llvmpipe".into())]);
    for check in with_status(&device(&llvmpipe, "--only checks --json").json(), "Pass") {
        let file = sandbox.run(&format!("source {check} --out .")).expect(0, &[]).stdout;
        build(&sandbox, file.trim());
        assert_eq!(finish(&mut Command::new(sandbox.path("a.out"))).status, Some(0), "{check}");
    }
}

#[test]
fn a_drivers_name_stays_text_and_no_other_file_is_written_over() {
    let sandbox = Sandbox::new();
    let faults = [("BREAK", "glDepthMask"), ("RENDERER", "odd */ \"??/\n#error \\")];
    let arguments = "device --only depth.mask --reproduce out";
    for _ in 0..2 {
        finish(&mut sandbox.on_faulty_driver(&faults, arguments))
            .expect(1, &["wrote out/depth.mask.c"]);
    }
    build(&sandbox, "out/depth.mask.c");
    sandbox.write("out/depth.mask.c", "mine");
    finish(&mut sandbox.on_faulty_driver(&faults, arguments)).expect(2, &["so it is kept"]);
    sandbox.run("source depth.mask").expect(0, &["glDepthMask(0);", "gl_FragColor = shade;"]);
}
