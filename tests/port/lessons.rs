//! What the gallery teaches with: lessons, listings, edits, the wipe and the speed.

use retro_gles::playback::{Command, Options};
use retro_gles::{Error, PointerEvent, Request, compare, demos};

use crate::playback::playing;

fn text_of(line: &demos::Line) -> String {
    line.spans.iter().map(|&(_, text)| text).collect()
}

#[test]
fn the_gallery_has_every_scene_in_its_originals_order_and_with_a_lesson() {
    let order = |demo: &str| {
        let scenes = demos::gallery().filter(|scene| scene.demo == demo);
        Vec::from_iter(scenes.map(|scene| &*scene.name)).join(" ")
    };
    assert_eq!(order("life"), "state fire reveal torus");
    assert_eq!(
        order("labyrinth"),
        "seed flood random-field random-growth grid channels-blue blue-field channels-green tunable maze"
    );
    assert_eq!(demos::gallery().count(), demos::scenes().len());
    assert!(demos::scenes().iter().all(|scene| scene.lesson.is_some()));
}

#[test]
fn a_listing_is_the_faithful_file_with_only_its_steps_lines_marked() {
    for scene in demos::scenes() {
        let listings = scene.listings();
        for (file, text) in scene.faithful_sources() {
            let listing = listings.iter().find(|listing| listing.file == file).unwrap();
            assert!(listing.lines.iter().map(text_of).eq(text.lines()), "{file}");
        }
    }
    let added = |demo: &str, name: &str| -> String {
        let scene = demos::gallery().find(|scene| scene.demo == demo && scene.name == name);
        let listings = scene.unwrap().listings();
        listings[0].lines.iter().filter(|line| line.is_added).map(text_of).collect()
    };
    assert_eq!(added("labyrinth", "seed"), "");
    assert!(added("labyrinth", "flood").contains("texture2D"));
    assert!(!added("labyrinth", "grid").contains("texture2D"));
    assert!(added("labyrinth", "tunable").contains("crowding * COEFF"));
}

#[test]
fn an_edit_is_played_and_a_slip_names_its_line_and_changes_nothing() {
    let mut playback = playing(&Request::new("origami"), Options::default());
    let published = playback.player().picture().unwrap();
    let file = playback.settings().scene.listings()[0].file;
    let edit = |text: Option<&str>| Command::Edit(file.into(), text.map(Into::into));
    let painting = |colour| {
        format!("precision mediump float;\nvoid main() {{\ngl_FragColor = vec4({colour}); }}")
    };
    playback.execute(edit(Some(&painting("0, 1, 0, 1")))).unwrap();
    // The compiler finds the first slip, and only the driver the second.
    for slip in ["slip", "mat3(mat2(1.), vec4(1.), 1.)[0], 1"] {
        let error = playback.execute(edit(Some(&painting(slip)))).unwrap_err();
        let Error::Shader(mistake) = error else { panic!("{error}") };
        assert_eq!((&*mistake.location.file, mistake.location.line), (file, 3), "{mistake}");
    }
    assert!(playback.player().picture().unwrap().pixels().all(|pixel| pixel.0 == [0, 255, 0]));
    playback.execute(edit(None)).unwrap();
    let tolerance = compare::Tolerance::of(playback.settings());
    let restored = playback.player().picture().unwrap();
    assert!(compare::measure(&published, &restored, &tolerance).unwrap().passes());
}

#[test]
fn the_speed_multiplies_the_steps_in_a_second() {
    for (speed, steps) in [(0.25, 15), (1.0, 60), (4.0, 240)] {
        let options = Options { speed: Some(speed), ..Options::default() };
        let mut playback = playing(&Request::new("life"), options);
        for refresh in 0..=60 {
            playback.update(f64::from(refresh) / 60.0, 60.0).unwrap();
        }
        assert!(playback.frame().abs_diff(steps) <= 1, "{speed}: {}", playback.frame());
    }
}

#[test]
fn density_restarts_only_a_soup_and_a_trackpads_small_scrolls_add_up() {
    for (start, frame) in [("noise", 21), ("soup", 1)] {
        let mut playback = playing(&Request::new("life").with("start", start), Options::default());
        playback.player().advance(21).unwrap();
        let controls = playback.settings().controls();
        let density = controls.iter().position(|(control, _)| control.name == "density").unwrap();
        playback.execute(Command::Set(density, "0.1".into())).unwrap();
        assert_eq!(playback.frame().max(1), frame, "{start}");

        for _ in 0..12 {
            playback.point(PointerEvent::Scrolled(0.1)).unwrap();
        }
        assert!(playback.player().request().command().contains("zoom=2"));
    }
}
