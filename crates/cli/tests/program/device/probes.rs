//! `device`, on two drivers whose floats are known.

use serde_json::Value;

use crate::support::{Sandbox, finish};

pub fn measured<'a>(report: &'a Value, name: &str) -> &'a str {
    let finding =
        report["findings"].as_array().unwrap().iter().find(|finding| finding["name"] == name);
    finding.unwrap_or_else(|| panic!("no finding {name}"))["measured"].as_str().unwrap()
}

#[test]
fn the_probes_tell_llvmpipes_half_floats_from_softpipes_full_ones() {
    let sandbox = Sandbox::new();
    let [half, full] = ["llvmpipe", "softpipe"].map(|driver| {
        let ran =
            finish(sandbox.command("device --only probes --json").env("GALLIUM_DRIVER", driver))
                .expect(0, &[driver]);
        sandbox.write(&format!("{driver}.json"), &ran.stdout);
        ran.json()
    });
    assert_eq!((&half["format"], &half["software"]), (&1.into(), &true.into()));
    assert_eq!(
        [
            &half["precision"]["mediump"]["measured_bits"],
            &full["precision"]["mediump"]["measured_bits"]
        ],
        [10, 23]
    );
    assert_eq!(
        [&half["precision"]["highp"]["measured_bits"], &half["precision"]["highp"]["claimed_bits"]],
        [23, 23]
    );
    for (name, in_half, in_full) in [
        ("mediump range", "2^-24 to 2^15", "2^-126 to 2^127"),
        ("rounding of products", "to nearest", "to nearest"),
        ("gl_FragCoord", "exact up to pixel 1024", "exact over all 8192 pixels tried"),
        ("neighbours addressed in mediump", "exact up to 1024 texels", "exact up to 16384 texels"),
        ("fract(sin()) in mediump", "no noise", "noise"),
        ("bytes after 1000 lowp copies", "all survive", "all survive"),
        ("non-constant global initialisers", "refused", "refused"),
    ] {
        assert_eq!([measured(&half, name), measured(&full, name)], [in_half, in_full], "{name}");
    }
    sandbox.run("diff llvmpipe.json softpipe.json").expect(1, &["mediump measured bits: 10 -> 23"]);
    sandbox.run("diff llvmpipe.json llvmpipe.json").expect(0, &["changed: 0"]);
}

#[test]
fn the_probes_notice_a_worse_driver() {
    for (fault, name, expected) in [
        (("REWRITE", "sin(|0.993 * sin("), "error of highp sin near 0", "7.0e-3"),
        (
            ("REWRITE", "= texel;|= texel * 0.99;"),
            "bytes after 1000 lowp copies",
            "256 of 256 texels change",
        ),
        (("REWRITE", "left + right|left"), "rounding of sums", "towards zero"),
        (("REWRITE", "= 1.0 / width|= 1.0"), "non-constant global initialisers", "compile"),
        (("NO_HIGHP", "1"), "highp varyings", "10 bits"),
    ] {
        let report =
            finish(&mut Sandbox::new().on_faulty_driver(&[fault], "device --only probes --json"))
                .expect(0, &[])
                .json();
        assert_eq!(measured(&report, name), expected, "{fault:?}");
    }
}

#[test]
fn a_probe_that_crashes_costs_only_itself() {
    let report = finish(
        &mut Sandbox::new()
            .on_faulty_driver(&[("CRASH", "towardsZero")], "device --only probes --json"),
    )
    .expect(1, &[])
    .json();
    assert_eq!(
        [measured(&report, "rounding"), measured(&report, "highp varyings")],
        ["Crash", "23 bits"]
    );
}

#[test]
fn a_driver_that_draws_nothing_has_no_measurements() {
    let ran = finish(
        &mut Sandbox::new().on_faulty_driver(&[("BLANK", "1")], "device --only basics --json"),
    )
    .expect(3, &["draws nothing"]);
    assert_eq!(
        [&ran.json()["draws"], &ran.json()["precision"]["highp"]["measured_bits"]],
        [&false.into(), &Value::Null]
    );
}

#[test]
fn the_report_adds_the_cases_and_a_benchmark() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("device --report out --json").expect(0, &[]).json();
    assert_eq!(["cases", "results"].map(|part| report[part].as_array().unwrap().len()), [48, 6]);
    assert_eq!(sandbox.list("out"), ["index.html", "junit.xml", "results.json"]);
    let page = std::fs::read_to_string(sandbox.path("out/index.html")).unwrap();
    assert!(page.len() < 1_000_000, "{} bytes", page.len());
    assert!(["id=\"verdict", "id=\"score", "<h1"].map(|part| page.find(part).unwrap()).is_sorted());
    assert!(
        ["Software renderer", "mediump mantissa", "Frame times", "labyrinth-maze-600"]
            .iter()
            .all(|text| page.contains(text))
    );
}

#[test]
fn the_list_names_what_device_takes() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run("device --list").expect(0, &["llvmpipe", "software"]).stdout;
    let number =
        listed.lines().find(|line| line.contains("llvmpipe")).unwrap().split(':').next().unwrap();
    for name in [number, "LLVMpipe"] {
        sandbox.run(&format!("compare origami-1 --device {name}")).expect(0, &["llvmpipe"]);
    }
    sandbox.run("device --device voodoo").expect(2, &["no device 'voodoo'", "llvmpipe"]);
}

/// Written by the first release. Whatever changes, this file must still open whole.
#[test]
fn results_in_format_1_open_whole() {
    use retro_gles_device::Survey;
    use retro_gles_device::results::Envelope;
    let saved = include_bytes!("../../results/format-1.json");
    let results = Envelope::<Survey>::from_json("format-1.json", saved).unwrap();
    fn holds(whole: &Value, part: &Value) -> bool {
        match (whole, part) {
            (Value::Object(whole), Value::Object(part)) => part
                .iter()
                .all(|(key, part)| whole.get(key).is_some_and(|whole| holds(whole, part))),
            (Value::Array(whole), Value::Array(part)) => {
                whole.len() == part.len()
                    && whole.iter().zip(part).all(|(whole, part)| holds(whole, part))
            }
            _ => whole == part,
        }
    }
    assert!(holds(
        &serde_json::from_str(&results.to_json()).unwrap(),
        &serde_json::from_slice(saved).unwrap()
    ));
}
