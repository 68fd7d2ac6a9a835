//! `source`, and what can be said of the shaders that it gives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use retro_gles::demos::{self, Scene};
use retro_gles::settings::Kind;

use crate::support::{Sandbox, files_under, finish};

fn texts_in(folder: &Path) -> BTreeSet<String> {
    files_under(folder).iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// Options that between them reach each of the scene's shaders.
fn variants(scene: &Scene) -> Vec<String> {
    let mut variants = vec![String::new()];
    let mut largest = String::new();
    for parameter in &scene.parameters {
        let set = |value: &str| format!(" --set {}={value}", parameter.name);
        match parameter.kind {
            Kind::Choice { options, .. } => variants.extend(options[1..].iter().map(|it| set(it))),
            Kind::Switch => largest += &set("true"),
            Kind::Whole { max, .. } => largest += &set(&max.to_string()),
            Kind::Number { .. } | Kind::Numbers(_) => {}
        }
    }
    variants.extend((!largest.is_empty()).then_some(largest));
    variants
}

#[test]
fn every_shader_of_every_scene_is_glsl_es_100() {
    let sandbox = Sandbox::new();
    let small_gpu = [("RENDERER", "Mali400"), ("MESA_GLES_VERSION_OVERRIDE", "2.0")];
    let mut runs = 0;
    let mut save = |faults: &[_], scene: &Scene, options: &str| {
        let Scene { demo, name, .. } = scene;
        runs += 1;
        // Odd sides bring in Life's seams, and a wide picture Origami's second pass.
        let arguments = format!("source {demo} --scene {name} --size 45x21 --out {runs} {options}");
        let ran = finish(&mut sandbox.on_faulty_driver(faults, &arguments));
        assert!(ran.status == Some(0) || ran.stderr.contains("half floats"), "{ran:?}");
    };
    for scene in demos::scenes() {
        for variant in variants(scene) {
            save(&[], scene, &variant);
            save(&[], scene, &format!("--path faithful {variant}"));
        }
        save(&small_gpu, scene, "--precision declared");
        save(&small_gpu, scene, "--precision medium");
    }
    let text = |path| (std::fs::read_to_string(&path).unwrap(), path);
    let shaders: BTreeMap<_, _> = files_under(&sandbox.path("")).into_iter().map(text).collect();
    assert!(shaders.keys().all(|text| text.starts_with("#version 100\n")));
    for hardware_only in ["texture2D(palette", "octaveCount"] {
        let is_fast = |path: &PathBuf| path.to_string_lossy().contains("-fast-");
        let has_it = |(text, path): (&String, _)| text.contains(hardware_only) && is_fast(path);
        assert!(shaders.iter().any(has_it), "{hardware_only}");
    }
    finish(Command::new("glslangValidator").args(shaders.values())).expect(0, &[]);
}

#[test]
fn it_gives_the_very_text_that_run_hands_to_the_driver() {
    for scene in ["labyrinth --set noise=shader", "life --scene reveal --emulate mali400"] {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.path("driver")).unwrap();
        let run = format!("run {scene} --size 33x21 --out a.png");
        finish(&mut sandbox.on_faulty_driver(&[("DUMP", "driver")], &run)).expect(0, &[]);
        let listed = sandbox.run(&format!("source {scene} --size 33x21 --out ours")).expect(0, &[]);
        let printed = sandbox.run(&format!("source {scene} --size 33x21")).expect(0, &[]).stdout;

        let [ours, drivers] = ["ours", "driver"].map(|folder| texts_in(&sandbox.path(folder)));
        assert_eq!(listed.stdout.lines().count(), sandbox.list("ours").len());
        assert!(ours.is_subset(&drivers) && ours.iter().all(|text| printed.contains(text)));
        // The driver also gets the probe of its precision, and the plain shader of a trial draw.
        let is_the_scenes = |text: &&String| text.contains("texture2D") || text.contains("sin(");
        assert_eq!(drivers.difference(&ours).find(is_the_scenes), None);
    }
}

#[test]
fn a_shader_that_the_driver_refuses_is_still_given() {
    let sandbox = Sandbox::new();
    let refusing = [("REWRITE", "offset;|no such thing;")];
    finish(&mut sandbox.on_faulty_driver(&refusing, "source sdf --path faithful --out ."))
        .expect(3, &["would not compile sdf/sdf.frag"]);
    assert_eq!(
        sandbox.list(""),
        ["frag", "vert"].map(|end| format!("sdf-misterio-faithful-sdf.{end}"))
    );
}

#[test]
fn it_takes_a_users_shader() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(tanh(p.x)); }");
    sandbox.run("source mine.frag").expect(0, &["#version 100", "mainImage"]);
}

#[test]
fn under_emulation_it_gives_the_small_gpus_variants() {
    let has = |arguments: &str, word| {
        Sandbox::new()
            .run(&format!("source {arguments} --size 8x8"))
            .expect(0, &[])
            .stdout
            .contains(word)
    };
    let octaves = "landscape --scene fbm-octaves";
    assert!(
        has(&format!("{octaves} --emulate sgx543"), "octaveCount") && !has(octaves, "octaveCount")
    );
    assert!(has("life --emulate sgx543", "texture2D(palette") && !has("life", "texture2D(palette"));
}

#[test]
fn each_scene_names_the_faithful_files_that_it_runs_and_the_manual_links_them() {
    let manual = include_str!("../../../../../docs/originals.md");
    for scene @ Scene { demo, name, .. } in demos::scenes() {
        let arguments = format!("source {demo} --scene {name} --size 9x9 --path faithful");
        let printed = Sandbox::new().run(&arguments).expect(0, &[]).stdout;
        assert_eq!(scene.faithful_sources().count(), scene.faithful_files.len());
        assert!(!scene.faithful_files.is_empty(), "{}", scene.id());
        for (file, text) in scene.faithful_sources() {
            let stem = Path::new(file).file_stem().unwrap().display();
            let include = format!("#include \"{file}\"");
            let is_included = scene.faithful_sources().any(|(_, text)| text.contains(&include));
            assert!(is_included || printed.contains(&format!("-faithful-{stem}.frag")), "{file}");
            assert!(!file.contains("fast/") && !text.contains("fast/"), "{file}");
            let link = format!("(../glsl_es/{file})");
            let row = manual.lines().find(|line| {
                line.starts_with(&format!("| `{demo}` |"))
                    && line.contains("glsl_es")
                    && line[demo.len() + 4..].contains(&format!("`{name}`"))
            });
            assert!(
                if is_included { manual } else { row.unwrap() }.contains(&link),
                "{}",
                scene.id()
            );
        }
    }
}
