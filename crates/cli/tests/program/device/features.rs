//! `device`'s checks: right drivers pass them, and a driver with one fault is told which.

use serde_json::Value;

use crate::support::{Ran, Sandbox, finish};

/// Each line of `faults.txt`: the check that must name the fault, and the driver's variables.
pub fn faults() -> Vec<(&'static str, Vec<(&'static str, String)>)> {
    let header = std::fs::read_to_string("/usr/include/GLES2/gl2.h").unwrap();
    let number = |word: &str| {
        let value = header.split(&format!("#define {word} ")).nth(1)?.split_whitespace().next()?;
        Some(u32::from_str_radix(value.trim_start_matches("0x"), 16).ok()?.to_string())
    };
    let fault = |line: &'static str| {
        let [check, kind, text] = Vec::from_iter(line.splitn(3, ' '))[..] else { panic!("{line}") };
        let spoil = match text.split_once(" => ") {
            Some((call, body)) => format!("#version 100\n|#version 100\n#define {call} {body}\n"),
            None => text.into(),
        };
        let variables = match kind {
            "BREAK" => {
                let words = text.split(' ').map(|word| number(word).unwrap_or(word.into()));
                vec![("BREAK", Vec::from_iter(words).join(" "))]
            }
            "SPOIL" => vec![("SPOIL", spoil)],
            stage => vec![("SPOIL", spoil), ("SPOIL_STAGE", stage.into())],
        };
        (check, variables)
    };
    include_str!("faults.txt").lines().filter(|line| !line.starts_with('#')).map(fault).collect()
}

/// On softpipe, which compiles nothing and so is quick, unless `variables` choose another driver.
pub fn device(variables: &[(&str, String)], arguments: &str) -> Ran {
    let mut command = Sandbox::new()
        .on_faulty_driver(&[("GALLIUM_DRIVER", "softpipe")], &format!("device {arguments}"));
    finish(command.current_dir(std::env::temp_dir()).envs(variables.iter().cloned()))
}

pub fn with_status<'a>(results: &'a Value, status: &str) -> Vec<&'a str> {
    let checks = results["checks"].as_array().unwrap().iter();
    checks
        .filter(|check| check["status"] == status)
        .map(|check| check["name"].as_str().unwrap())
        .collect()
}

/// The failed checks that no known fault accounts for.
pub fn new_failures(results: &Value) -> Vec<&str> {
    let checks = results["checks"].as_array().unwrap().iter();
    let is_new = |check: &&Value| {
        matches!(check["status"].as_str(), Some("Fail" | "Crash")) && check["known"].is_null()
    };
    checks.filter(is_new).map(|check| check["name"].as_str().unwrap()).collect()
}

fn on_llvmpipe(more: &[(&'static str, &str)]) -> Vec<(&'static str, String)> {
    [("GALLIUM_DRIVER", "llvmpipe")]
        .iter()
        .chain(more)
        .map(|&(name, value)| (name, value.into()))
        .collect()
}

#[test]
fn right_drivers_pass_every_check_but_for_their_known_faults() {
    for variables in [Vec::new(), on_llvmpipe(&[]), vec![("NO_HIGHP", "1".into())]] {
        let results = device(&variables, "--only checks --json").expect(0, &[]).json();
        assert!(with_status(&results, "Pass").len() > 600, "{variables:?}");
    }
}

#[test]
fn the_checks_hold_in_half_floats() {
    let results = device(&[], "--only checks --emulate mali400 --json").expect(0, &[]).json();
    assert!(with_status(&results, "Pass").len() > 600);
}

#[test]
fn each_fault_fails_its_own_check() {
    let is_missed = |(check, variables): &(&str, Vec<_>)| {
        let ran = device(variables, &format!("--only {check}"));
        ran.status != Some(1)
            || !ran.stdout.starts_with(&format!("Fail: {check} went wrong"))
            || ran.stdout.contains("glCompileShader")
    };
    assert_eq!(Vec::from_iter(faults().into_iter().filter(is_missed)), []);
}

#[test]
#[ignore = "slow"]
fn in_a_whole_run_each_fault_is_the_first_failure() {
    let misnamed = |(check, variables): (&str, Vec<_>)| {
        let results = device(&variables, "--only checks --json").json();
        let failed = new_failures(&results);
        (failed.first() != Some(&check)).then(|| format!("{check}: {failed:?}"))
    };
    assert_eq!(Vec::from_iter(faults().into_iter().filter_map(misnamed)), [""; 0]);
}

#[test]
fn llvmpipes_own_switches_are_caught_and_named() {
    for (switch, only, check) in [
        ("no_blend", "blend", "blend.enable"),
        ("no_linear", "texture.lookup,filter", "filter.linear"),
        ("no_mipmap", "texture.lookup,mipmap", "mipmap.nearest-mipmap-nearest"),
        ("no_depth", "depth", "depth.test"),
        ("no_tex", "texture,probes", "texture.lookup"),
    ] {
        let variables = on_llvmpipe(&[("LP_PERF", switch), ("MESA_SHADER_CACHE_DISABLE", "true")]);
        let ran = device(&variables, &format!("--only basics,{only} --json")).expect(1, &[]);
        let results = ran.json();
        assert_eq!(with_status(&results, "Fail").first(), Some(&check), "{switch}");
        assert_eq!(with_status(&results, "Skipped"), [""; 0], "{switch}");
        assert!(
            ran.stdout.contains(&format!("\"follows\": \"{check}\""))
                && !ran.stdout.contains("keep angles small"),
            "{switch}"
        );
        assert_eq!(results["system"]["environment"]["LP_PERF"], switch);
    }
}

#[test]
fn a_failure_hides_no_other_check_and_blames_only_what_it_alone_uses() {
    let no_mipmap = on_llvmpipe(&[("LP_PERF", "no_mipmap"), ("MESA_SHADER_CACHE_DISABLE", "true")]);
    let results =
        device(&no_mipmap, "--only mipmap,framebuffer,program,error,probes --json").expect(1, &[]);
    assert!(!results.stdout.contains("Skipped") && !results.stdout.contains("glBindBuffer"));
    let results = results.json();
    assert!(with_status(&results, "Pass").iter().any(|name| name.starts_with("error.")));

    // A second fault, in a check that also uses the first one's feature.
    let two = [("BREAK", "glStencilMask".into()), ("SPOIL", "fract(|abs(".into())];
    device(&two, "--only stencil,function.fract").expect(1, &["function.fract", "Fail stencil."]);
}

#[test]
fn only_a_hang_spares_the_checks_that_rest_on_it() {
    let results = device(&[("HANG", "discard".into())], "--only discard --timeout 5 --json");
    let results = results.expect(1, &[]).json();
    assert_eq!(with_status(&results, "Timeout").len(), 1);
    assert!(!with_status(&results, "Skipped").is_empty());
}

#[test]
fn diff_sees_every_kind_of_failure_and_needs_a_result_in_common() {
    let sandbox = Sandbox::new();
    let save = |name: &str, variables: &[_], only: &str| {
        sandbox.write(name, device(variables, &format!("--only {only} --json")).stdout)
    };
    let no_tex = on_llvmpipe(&[("LP_PERF", "no_tex"), ("MESA_SHADER_CACHE_DISABLE", "true")]);
    save("good.json", &on_llvmpipe(&[]), "clip,score");
    save("bad.json", &no_tex, "clip,score");
    save("other.json", &on_llvmpipe(&[]), "cull");
    save("both.json", &on_llvmpipe(&[]), "clip,cull");
    sandbox.run("diff good.json bad.json").expect(1, &["! the score's work: Pass -> Fail"]);
    sandbox.run("diff good.json other.json").expect(2, &["share no checks"]);
    sandbox.run("diff good.json both.json").expect(0, &["more are in only one file"]);

    let timed = sandbox.run("bench sdf --size 32x32 --seconds 0.01 --json").expect(0, &[]).json();
    sandbox.write("timed.json", timed.to_string());
    let mut wrong = timed.clone();
    let request = wrong["results"].as_array_mut().unwrap().remove(0)["request"].clone();
    wrong["skipped"] = serde_json::json!([{"request": request, "reason": "", "wrong": true}]);
    let mut cut_short = timed;
    cut_short["unfinished"] = true.into();
    for (results, change) in [(wrong, "Pass -> Fail"), (cut_short, "finished -> unfinished")] {
        sandbox.write("changed.json", results.to_string());
        sandbox.run("diff timed.json changed.json").expect(1, &[change]);
    }
}

#[test]
fn the_mesh_is_also_compared_with_its_depth_test() {
    let mut compare = Sandbox::new().command("compare perlin_mesh-1");
    compare.current_dir(std::env::temp_dir());
    finish(&mut compare).expect(0, &["also drawn as on a GPU"]);
    finish(compare.env("LP_PERF", "no_depth").env("MESA_SHADER_CACHE_DISABLE", "true"))
        .expect(1, &["when drawn as on a GPU"]);
}

#[test]
fn a_failure_shows_expected_against_drawn_in_every_report_with_a_command_that_repeats_it() {
    let (sandbox, fault) = (Sandbox::new(), [("BREAK", "glDepthMask")]);
    let ran =
        finish(&mut sandbox.on_faulty_driver(&fault, "device --only basics,depth --report out"))
            .expect(1, &["expected RGBA", "but drew", "No check before it uses glDepthMask"]);
    let command =
        ran.stdout.lines().find_map(|line| line.trim().strip_prefix("retro-gles ")).unwrap();
    finish(&mut sandbox.on_faulty_driver(&fault, command))
        .expect(1, &["Fail: depth.mask went wrong"]);
    sandbox.run(command).expect(0, &["Pass", "1 check came out right"]);
    let [page, junit] = ["index.html", "junit.xml"]
        .map(|name| std::fs::read_to_string(sandbox.path("out").join(name)).unwrap());
    assert!(
        page.find("What failed").unwrap() < page.find("Checks of ES 2.0").unwrap()
            && page.contains("alt=\"Expected\"")
    );
    assert!(junit.contains("failures=\"2\"") && junit.contains(command));
    sandbox.run("device --only depth.nonsense").expect(2, &["depth.lequal"]);
}

#[test]
fn a_gl_error_names_its_call_and_a_crash_costs_one_check() {
    device(&[("BREAK", "glCullFace 0 1028 7".into())], "--only cull")
        .expect(1, &["Fail: cull.front went wrong", "glCullFace(GL_FRONT) raised GL_INVALID_ENUM"]);
    device(&[("CRASH", "fract(".into())], "--only basics,function.fract,function.mod")
        .expect(1, &["Crash function.fract", "5 Pass, 1 Crash"]);
}

#[test]
fn only_right_frames_are_scored() {
    let scored = device(&on_llvmpipe(&[]), "--only score --json").expect(0, &[]).json();
    let parts = scored["score"]["parts"].as_array().unwrap();
    let product: f64 = parts.iter().map(|part| part["points"].as_f64().unwrap()).product();
    assert!(
        parts.len() == 5
            && (product.powf(0.2) / scored["score"]["total"].as_f64().unwrap() - 1.0).abs() < 1e-9
    );
    // The probe of precision and a trial come first, so the third draw is a frame that a later one covers.
    for (fault, part) in [(("LOSE_DRAW", "3"), "fill"), (("REWRITE", "0.125|0.12"), "fetches")] {
        device(&on_llvmpipe(&[fault]), "--only score")
            .expect(1, &[&format!("No score: the work on {part}")]);
    }
}

#[test]
fn results_say_where_they_were_made_but_not_by_whom() {
    let private = [
        ("USER", "someone"),
        ("HOSTNAME", "someones-pc"),
        ("LP_TOKEN", "someones"),
        ("MESA_SHADER_CACHE_DIR", "/tmp/someone"),
    ];
    let ran = device(&private.map(|(name, value)| (name, value.into())), "--only basics --json")
        .expect(0, &[]);
    let system = &ran.json()["system"];
    assert!(
        system["kernel"].as_str().unwrap().starts_with("Linux ")
            && system["date"].as_str().unwrap().ends_with('Z')
    );
    assert_eq!(
        [&system["architecture"], &system["egl"]["vendor"]],
        [std::env::consts::ARCH, "Mesa Project"]
    );
    assert!(
        system["environment"]["GALLIUM_DRIVER"] == "softpipe" && !ran.stdout.contains("someone")
    );
}

#[test]
fn diff_sets_any_number_of_results_side_by_side() {
    let sandbox = Sandbox::new();
    let mut results = device(&[], "--only basics --json").json();
    for (name, total, extension) in [
        ("a", 100.0, "GL_OES_depth_texture"),
        ("b", 250.0, "WEBGL_depth_texture"),
        ("c", 50.0, "OES_depth_texture"),
    ] {
        results["score"] = serde_json::json!({"version": 1, "total": total, "parts": [], "status": "Pass", "detail": ""});
        results["extensions"] = serde_json::json!([extension]);
        results["checks"][1]["status"] = if name == "c" { "Fail" } else { "Pass" }.into();
        sandbox.write(&format!("{name}.json"), results.to_string());
    }
    sandbox.run("diff a.json b.json").expect(0, &["score (version 1): 100 -> 250 (2.50x)"]);
    let ran = sandbox
        .run("diff a.json b.json c.json")
        .expect(1, &["! basics.triangles", "250 (2.50x)", "50.0 (0.50x)"]);
    assert!(!ran.stdout.contains("depth_texture"));
    sandbox.write("old.json", include_bytes!("../../results/format-1.json"));
    sandbox.run("diff old.json old.json old.json").expect(0, &["1.00x"]);
    sandbox.run("diff a.json b.json c.png").expect(2, &["must all be .json"]);
}
