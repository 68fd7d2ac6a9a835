//! Playing on a screen, whatever the host: the tour, playlists, the render scale and resizing.
//! The clock here is the test's own.

use retro_gles::PointerEvent::{Moved, Pressed};
use retro_gles::playback::{Command, Host, Options, Playback, RenderScale, Viewport};
use retro_gles::{Button, Departure, Request, Size, demos};

use crate::life::live_cells;
use crate::support::gpu;

fn viewport(width: u32, height: u32) -> Viewport {
    Viewport { pixels: Size::new(width, height), scale: 1.0 }
}

pub fn playing(request: &Request, options: Options) -> Playback {
    Playback::new(&gpu(), &request.check().unwrap(), viewport(64, 48), options, Host::default())
        .unwrap()
}

#[test]
fn a_tour_visits_every_scene_that_can_be_drawn_and_rests_on_a_still() {
    let start = Request { precision: "medium".parse().unwrap(), ..Request::new("life") };
    let mut playback = playing(&start, Options { tour: Some(10.0), ..Options::default() });
    let drawable = Vec::from_iter(demos::gallery().filter(|scene| scene.name != "fbm-octaves"));
    // Life opens at its second step.
    for (stop, scene) in (0..).zip(drawable.iter().cycle().skip(1).take(drawable.len() + 1)) {
        let now = 10.0 * f64::from(stop);
        playback.update(now, 60.0).unwrap();
        assert_eq!(playback.settings().scene.id(), scene.id());
        assert_eq!(playback.due() == Some(now + 10.0), !scene.animated, "{}", scene.id());
    }
    playback.execute(Command::Pause).unwrap();
    playback.update(1e4, 60.0).unwrap();
    assert_eq!((playback.due(), &*playback.settings().scene.name), (None, "fire"));
}

#[test]
fn auto_lowers_the_scale_of_a_slow_scene_and_keeps_its_frames_coming() {
    let options = Options { render_scale: RenderScale::Auto, ..Options::default() };
    let mut playback = playing(&Request::new("labyrinth"), options);
    for frame in 0..12 {
        playback.update(f64::from(frame) / 15.0, 60.0).unwrap();
    }
    assert_eq!((playback.settings().pixels(), playback.frame()), (Size::new(32, 24), 12));
    playback.execute(Command::Demo(1)).unwrap();
    assert_eq!(playback.settings().pixels(), Size::new(64, 48));
}

#[test]
fn resizing_keeps_the_cells_that_fit() {
    for demo in ["life", "labyrinth"] {
        let mut playback = playing(&Request::new(demo), Options::default());
        playback.player().advance(20).unwrap();
        let before = playback.player().state().unwrap().unwrap();
        playback.resize(viewport(90, 30)).unwrap();
        let after = playback.player().state().unwrap().unwrap();
        for (x, y) in
            (0..before.size().width).flat_map(|x| (0..after.size().height).map(move |y| (x, y)))
        {
            assert_eq!(before[(x, y)], after[(x, y)], "{demo}");
        }
        assert_eq!(Vec::from_iter(playback.player().departures()), [Departure::Resized]);
    }
}

#[test]
fn cells_that_were_sown_at_the_first_frame_survive_a_resize() {
    let empty = Request::new("life").with("start", "soup").with("density", 0);
    let mut playback = playing(&empty, Options::default());
    playback.update(0.0, 60.0).unwrap();
    assert!(!playback.loses_state_in(viewport(30, 30)).unwrap());
    for event in [Moved([20.0, 20.0]), Pressed(Button::Left)] {
        playback.point(event).unwrap();
    }
    let sown = live_cells(playback.player());
    assert!(playback.loses_state_in(viewport(90, 30)).unwrap());
    assert!(!playback.loses_state_in(viewport(90, 60)).unwrap());
    playback.resize(viewport(90, 60)).unwrap();
    assert!(!sown.is_empty() && live_cells(playback.player()) == sown);
}
