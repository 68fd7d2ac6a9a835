//! `compare` on the recorded cases: its verdicts, its isolation and its reports.

use retro_gles::compare::{self, Fault, Status, Tolerance, Trial};
use retro_gles::{Picture, Request};

use crate::support::{Sandbox, draw, finish, gpu};

fn moved(picture: &Picture, from: impl Fn(u32, u32) -> (u32, u32)) -> Picture {
    Picture::from_fn(picture.width(), picture.height(), |x, y| picture[from(x, y)])
}

fn recoloured(picture: &Picture, change: impl Fn([u8; 3]) -> [u8; 3]) -> Picture {
    Picture::from_fn(picture.width(), picture.height(), |x, y| change(picture[(x, y)].0).into())
}

/// Blacks out the brightest 16x16 block that is judged.
fn without_a_block(picture: &Picture, tolerance: &Tolerance) -> Picture {
    let top = tolerance
        .masked
        .map_or(0, |[_, bottom]| (bottom * f64::from(picture.height())) as u32 / 16 + 1);
    let blocks =
        (top..picture.height() / 16).flat_map(|y| (0..picture.width() / 16).map(move |x| (x, y)));
    let light = |&(x, y): &(u32, u32)| {
        (0..256)
            .flat_map(|at| picture[(16 * x + at % 16, 16 * y + at / 16)].0)
            .map(u32::from)
            .sum::<u32>()
    };
    let block = blocks.max_by_key(light).unwrap();
    Picture::from_fn(picture.width(), picture.height(), |x, y| {
        if (x / 16, y / 16) == block { [0; 3].into() } else { picture[(x, y)] }
    })
}

fn is_symmetric(case: &compare::Case) -> bool {
    case.request.demo == "sdf"
}

#[test]
fn every_spoiled_picture_fails_and_its_kind_is_named() {
    let gpu = gpu();
    for case in compare::cases() {
        let (settings, ours) = (case.request.check().unwrap(), draw(&gpu, &case.request));
        let (width, height) = ours.dimensions();
        let (reference, flipped) =
            (case.picture().unwrap(), moved(&ours, |x, y| (x, height - 1 - y)));
        let darker =
            recoloured(&ours, |pixel| pixel.map(|level| (f32::from(level) * 0.95).round() as u8));
        for tolerance in [Tolerance::of(&settings), Tolerance::in_half_floats(&settings)] {
            let fault_of = |spoiled: &Picture| {
                let result = Trial::judge(case, reference.clone(), spoiled.clone(), &tolerance)
                    .unwrap()
                    .result;
                assert_eq!(result.status, Status::Fail, "{}: {}", case.name, result.detail());
                result.fault.unwrap_or_else(|| panic!("{}: {}", case.name, result.detail()))
            };
            // Upside down, a symmetric picture is the same picture.
            match is_symmetric(case) {
                true => assert!(
                    compare::measure(&ours, &flipped, &tolerance).unwrap().passes(),
                    "{}",
                    case.name
                ),
                false => assert_eq!(fault_of(&flipped), Fault::UpsideDown, "{}", case.name),
            }
            // Where edges may move by a pixel, the shift must be larger.
            let by = match tolerance.moved_edges {
                0.0 => 1,
                ..1.0 => 3,
                _ => 8,
            };
            let shifted = moved(&ours, |x, y| ((x + width - by) % width, y));
            assert_eq!(fault_of(&shifted), Fault::Shifted(by as i32, 0), "{}", case.name);
            assert_eq!(fault_of(&darker).to_string(), "brightness changed by -5%", "{}", case.name);
            let fault = fault_of(&without_a_block(&ours, &tolerance));
            assert!(
                matches!(fault, Fault::Block(block) if block.size.area() <= 256),
                "{}: {fault}",
                case.name
            );
        }
    }
}

#[test]
fn colour_faults_and_blank_pictures_are_named() {
    let case = compare::cases().iter().find(|case| case.name == "origami-1").unwrap();
    let picture = case.picture().unwrap();
    let gamma = |power: f32| {
        recoloured(&picture, |pixel| {
            pixel.map(|level| (255.0 * (f32::from(level) / 255.0).powf(power)).round() as u8)
        })
    };
    for (spoiled, name) in [
        (
            recoloured(&picture, |[red, green, blue]| [blue, green, red]),
            "channels swapped: RGB holds BGR",
        ),
        (gamma(2.2), "sRGB missing"),
        (gamma(1.0 / 2.2), "sRGB doubled"),
        (recoloured(&picture, |_| [0; 3]), "blank"),
        (moved(&picture, |x, y| ((x + 5) % 480, (y + 269) % 272)), "shifted by (-5, 3)"),
    ] {
        let fault = compare::diagnose(
            &picture,
            &spoiled,
            &Tolerance::of(&Request::new("origami").check().unwrap()),
        );
        assert!(
            fault.is_some_and(|fault| fault.to_string().starts_with(name)),
            "{name}: {fault:?}"
        );
    }
}

#[test]
fn the_default_run_passes_even_on_bare_es_2() {
    let sandbox = Sandbox::new();
    sandbox.run("compare").expect(0, &["48 Pass", "llvmpipe"]);

    let extensions =
        sandbox.run("device --only basics --json").expect(0, &[]).json()["extensions"].clone();
    // Switched off, the one exception takes ES 2.0's own clamped textures of odd sizes with it.
    let hidden: Vec<_> = extensions
        .as_array()
        .unwrap()
        .iter()
        .filter(|&name| name != "GL_OES_texture_npot")
        .map(|name| format!("-{}", name.as_str().unwrap()))
        .collect();
    let bare = |arguments| {
        let mut command = sandbox.command(arguments);
        finish(
            command
                .env("MESA_GLES_VERSION_OVERRIDE", "2.0")
                .env("MESA_EXTENSION_MAX_YEAR", "1")
                .env("MESA_EXTENSION_OVERRIDE", hidden.join(" ")),
        )
    };
    bare("compare").expect(0, &["48 Pass", "OpenGL ES 2.0"]);
    assert_eq!(
        bare("device --only checks --json").expect(0, &[]).json()["extensions"],
        serde_json::json!([])
    );
}

#[test]
fn half_floats_pass_by_their_own_tolerance() {
    Sandbox::new().run("compare --precision medium").expect(0, &["48 Pass", "half floats"]);
}

#[test]
#[ignore = "slow"]
fn it_passes_on_softpipe() {
    finish(Sandbox::new().command("compare").env("GALLIUM_DRIVER", "softpipe"))
        .expect(0, &["48 Pass", "softpipe"]);
}

#[test]
fn a_faithful_shader_is_limited_by_its_declared_precision() {
    let sandbox = Sandbox::new();
    sandbox
        .run("compare sdf-circle-iq --path both")
        .expect(0, &["1 Pass, 1 Limited", "declared precision"]);
    sandbox
        .run("compare sdf-circle-iq --path faithful --precision high --in-process")
        .expect(0, &["1 Pass"]);
}

#[test]
fn usage_and_hardware_have_their_statuses() {
    let sandbox = Sandbox::new();
    sandbox.run("compare origami mazes").expect(2, &["'mazes'", "labyrinth-maze-100"]);
    sandbox.run("compare origami --size 9x9").expect(2, &["--against"]);
    sandbox.run("compare origami --require-hardware").expect(1, &["software renderer"]);
    let on = |fault, arguments| finish(&mut sandbox.on_faulty_driver(&[fault], arguments));
    on(("RENDERER", "Mali400"), "compare origami --require-hardware").expect(0, &["2 Pass"]);
    on(("MAX_TEXTURE", "400"), "compare origami")
        .expect(3, &["NotSupported", "limit of 400", "no case could be drawn"]);
    on(("BLANK", "1"), "compare origami").expect(3, &["draws nothing"]);
    on(("NO_GPU", "1"), "compare origami").expect(3, &["apt install"]);
}

#[test]
fn a_crash_a_hang_or_a_refusal_costs_only_its_case() {
    let arguments = "compare life-fire-1x origami-1 perlin_mesh-1 --timeout 8 --json";
    for (fault, status, exit) in
        [("CRASH", "Crash", 1), ("HANG", "Timeout", 1), ("SKIP", "NotSupported", 0)]
    {
        let ran = finish(&mut Sandbox::new().on_faulty_driver(&[(fault, "sharpness")], arguments))
            .expect(exit, &[]);
        let statuses: Vec<_> = ran.json()["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["status"].clone())
            .collect();
        assert_eq!(statuses, ["Pass", status, "Pass"]);
    }
}

#[test]
fn a_wrong_step_is_traced_to_its_frame_and_cell() {
    let on = |rewrite, name: &str| {
        finish(
            &mut Sandbox::new()
                .on_faulty_driver(&[("REWRITE", rewrite)], &format!("compare {name}")),
        )
    };
    on("0.75|1.25", "life-fire-1x").expect(1, &["leaves the rule at frame 1, cell ("]);
    on(">=|>", "labyrinth-maze-100").expect(1, &["leaves the rule at frame "]);
    on("ember * vec3|0.5 * vec3", "life-fire-1x").expect(1, &["keeps the rule"]);
}

#[test]
fn reports_keep_names_as_text_and_load_nothing() {
    let (sandbox, name) = (Sandbox::new(), "<img src=x onerror=\"go()\">&]]>");
    sandbox.run("run sdf --size 40x30 --out <b>'.png").expect(0, &[]);
    finish(
        &mut sandbox
            .on_faulty_driver(&[("RENDERER", name)], "compare sdf --against <b>'.png --report out"),
    )
    .expect(0, &[]);
    let read = |file: &str| std::fs::read_to_string(sandbox.path("out").join(file)).unwrap();
    for text in [read("index.html"), read("junit.xml")] {
        assert!(text.contains("&lt;img src=x") && text.contains("&lt;b&gt;"));
        assert!(
            !text.contains("<img src=x")
                && !text.contains("<b>'")
                && !text.contains("http:")
                && !text.contains("https:")
        );
    }
    assert_eq!(read("index.html").matches("src=\"data:image/png;base64,").count(), 3);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&read("results.json")).unwrap()["renderer"],
        name
    );
}

#[test]
fn a_wrong_rule_is_caught() {
    // Life with other counts; a labyrinth in which neither of two equal cells wins.
    for (name, rewrite) in [("life-fire-1x", "0.75|1.25"), ("labyrinth-maze-100", ">=|>")] {
        let case = retro_gles::compare::cases().iter().find(|case| case.name == name).unwrap();
        let arguments = case.request.command().replace("retro-gles", "") + " --out drawn.png";
        for (rewrite, expected) in [("nothing|nothing", true), (rewrite, false)] {
            let sandbox = Sandbox::new();
            finish(&mut sandbox.on_faulty_driver(&[("REWRITE", rewrite)], &arguments))
                .expect(0, &[]);
            let tolerance = retro_gles::compare::Tolerance::of(&case.request.check().unwrap());
            let distance = retro_gles::compare::measure(
                &case.picture().unwrap(),
                &sandbox.picture("drawn.png"),
                &tolerance,
            );
            assert_eq!(distance.unwrap().passes(), expected, "{name}, {rewrite}");
        }
    }
}
