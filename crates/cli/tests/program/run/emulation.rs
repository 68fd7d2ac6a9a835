//! `--emulate`, and the lesson of Life's `vfract`.

use glsl::Profile;
use retro_gles::settings::Path;
use retro_gles::{Gpu, Request, Size, Texels};

use crate::device::probes::measured;
use crate::support::{Sandbox, finish, gpu, player, scene};

fn cells(gpu: &Gpu, request: &Request, frames: u32) -> Texels {
    let mut player = player(gpu, request);
    player.advance(frames).unwrap();
    player.state().unwrap().unwrap()
}

/// The percentage of cells that are alive in only one of the two.
fn astray(one: &Texels, other: &Texels) -> usize {
    let pairs = one.values().iter().zip(other.values());
    100 * pairs.filter(|(one, other)| one[1] != other[1]).count() / one.values().len()
}

#[test]
fn device_measures_back_each_profile() {
    let (single, half) = ("2^-126 to 2^127", "2^-24 to 2^15");
    // Fixed point ends a step short of 2, which only rounding to nearest halves back to 1.
    let (fixed, least_fixed, least) = ("2^-8 to 2^1", "2^-8 to 2^0", "2^-14 to 2^13");
    for (profile, bits, ranges, rounding) in [
        ("mali400", [10, 10, 10], [half, half, half], "to nearest"),
        ("sgx543", [8, 10, 23], [fixed, half, single], "to nearest"),
        ("fp16", [10, 10, 23], [half, half, single], "to nearest"),
        ("minimum", [8, 10, 10], [least_fixed, least, least], "towards zero"),
    ] {
        let ran = Sandbox::new().run(&format!("device --only probes --emulate {profile} --json"));
        let json = ran.expect(0, &[&format!("emulating {profile}")]).json();
        let measured = |name: &str| measured(&json, name);
        for (at, qualifier) in ["lowp", "mediump", "highp"].into_iter().enumerate() {
            assert_eq!(json["precision"][qualifier]["measured_bits"], bits[at], "{profile}");
            assert_eq!(measured(&format!("{qualifier} range")), ranges[at], "{profile}");
        }
        assert_eq!(measured("rounding of products"), rounding);
        if profile == "mali400" {
            assert_eq!(measured("neighbours addressed in highp"), "exact up to 1024 texels");
            assert_eq!(measured("neighbours addressed by a varying"), "exact up to 4096 texels");
        }
    }
}

#[test]
fn every_case_passes_on_both_chips() {
    for profile in ["mali400", "sgx543"] {
        let command = format!("compare --emulate {profile} --json");
        let json = Sandbox::new().run(&command).expect(0, &[]).json();
        for case in json["cases"].as_array().unwrap() {
            assert_eq!(
                (&case["status"], &case["request"]["emulate"]),
                (&"Pass".into(), &profile.into())
            );
        }
    }
}

#[test]
fn a_profile_brings_its_limits_and_needs_wide_floats() {
    let sandbox = Sandbox::new();
    sandbox.run("run sdf --size 4097x1 --emulate mali400 --out a.png").expect(2, &["4096"]);
    sandbox
        .run("run labyrinth --set noise=shader --emulate mali400 --out a.png")
        .expect(3, &["half floats"]);
    let command = "run sdf --emulate fp16 --out a.png";
    finish(&mut sandbox.on_faulty_driver(&[("NO_HIGHP", "1")], command))
        .expect(3, &["emulation needs 32-bit floats"]);
}

#[test]
fn the_faithful_life_is_exact_on_an_ipad() {
    let (gpu, life) = (gpu(), Request { scale: Some(2.0), ..scene("life", "state", 1024, 24) });
    let ipad = Request { path: Path::Faithful, emulate: Some(Profile::Sgx543), ..life.clone() };
    assert!(cells(&gpu, &ipad, 100) == cells(&gpu, &life, 100));
}

#[test]
fn a_narrow_vfract_goes_wrong_alike_on_every_path() {
    let (gpu, life) = (gpu(), Request { scale: Some(2.0), ..scene("life", "state", 1024, 96) });
    let life = life.with("start", "soup");
    let right = cells(&gpu, &life, 5);
    for precision in ["mediump", "lowp"] {
        let narrow = life.clone().with("vfract", precision);
        let wrong = cells(&gpu, &narrow, 5);
        assert!(astray(&right, &wrong) > 5, "{precision}");
        let faithful = Request { path: Path::Faithful, ..narrow };
        let ipad = Request { emulate: Some(Profile::Sgx543), ..faithful.clone() };
        assert!(
            cells(&gpu, &faithful, 5) == wrong && cells(&gpu, &ipad, 5) == wrong,
            "{precision}"
        );
    }
    let small = Request { size: Some(Size::new(512, 96)), ..life };
    assert!(cells(&gpu, &small.clone().with("vfract", "mediump"), 5) == cells(&gpu, &small, 5));
}

#[test]
fn a_request_saved_without_the_newer_options_still_opens() {
    let request: Request = serde_json::from_str(r#"{"demo": "life", "path": "fast"}"#).unwrap();
    assert_eq!(request, Request::new("life"));
}
