//! What the panel shows, built from the scenes' and parameters' declarations.

use egui::{Color32, RichText, Slider, Ui};
use retro_gles::demos::{self, Scene};
use retro_gles::playback::{Command, SPEEDS};

use super::controls::{FIELD_WIDTH, control, menu};
use super::{Action, Status};

/// In points.
const WIDTH: f32 = 272.0;
const MARGIN: i8 = 8;

pub fn style(egui: &egui::Context) {
    egui.set_theme(egui::Theme::Dark);
    egui.all_styles_mut(|style| {
        // Each frame of a fade would cost a slow device a whole redraw.
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.slider_width = FIELD_WIDTH - 52.0;
        style.spacing.combo_width = FIELD_WIDTH;
        style.spacing.combo_height = 300.0;
        style.visuals.window_shadow = egui::Shadow::NONE;
        style.visuals.slider_trailing_fill = true;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
        style.visuals.weak_text_color = Some(Color32::from_gray(150));
    });
}

pub fn show(egui: &egui::Context, status: &Status, actions: &mut Vec<Action>) {
    let screen = egui.content_rect();
    if status.shows_caption {
        caption(egui, &status.playback.settings().scene);
    }
    // The buttons stay in sight, however little room is left for the rest to scroll in.
    let mut body = |ui: &mut Ui, height: f32, shrinks: bool| {
        let room = (height - 76.0).max(0.0);
        let scroll = egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        scroll.auto_shrink([false, shrinks]).show(ui, |ui| contents(ui, status, actions));
        ui.separator();
        buttons(ui, status, actions);
    };
    match status.beside {
        Some(left) => {
            let size = egui::vec2(screen.width() - left, screen.height())
                - egui::Vec2::splat(2.0 * f32::from(MARGIN));
            egui::Area::new(egui::Id::unique("panel"))
                .fixed_pos([left, 0.0])
                .constrain(false)
                .show(egui, |ui| {
                    egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(MARGIN).show(
                        ui,
                        |ui| {
                            ui.set_width(size.x);
                            ui.set_min_height(size.y);
                            body(ui, size.y, false);
                        },
                    );
                });
        }
        None if status.is_hidden => {}
        None => {
            let title = RichText::new("Controls (Tab hides them)").size(13.0);
            egui::Window::new(title).default_pos([0.0; 2]).auto_sized().show(egui, |ui| {
                ui.set_width(WIDTH);
                body(ui, screen.height() - 56.0, true);
            });
        }
    }
}

/// The title and the author, at the bottom left, and large enough to read on a wall.
fn caption(egui: &egui::Context, scene: &Scene) {
    let screen = egui.content_rect();
    let size = (screen.height() / 36.0).max(13.0);
    let area = egui::Area::new(egui::Id::unique("caption")).interactable(false);
    area.anchor(egui::Align2::LEFT_BOTTOM, [size, -size]).show(egui, |ui| {
        let backing = egui::Frame::new().fill(Color32::from_black_alpha(170)).corner_radius(4);
        backing.inner_margin(size / 2.0).show(ui, |ui| {
            ui.set_max_width(screen.width() - 3.0 * size);
            ui.label(RichText::new(&scene.about).size(size).color(Color32::WHITE));
            ui.label(RichText::new(&scene.credit).size(0.75 * size));
        });
    });
}

fn contents(ui: &mut Ui, status: &Status, actions: &mut Vec<Action>) {
    let scene = &status.playback.settings().scene;
    notice(ui, status);
    if let Some((mut position, caption)) = status.playback.wipe() {
        ui.label(
            "The original's picture is left of the seam, and ours right of it. Drag to move it.",
        );
        if ui.add(Slider::new(&mut position, 0.0..=1.0).show_value(false)).changed() {
            actions.push(Action::Play(Command::Wipe(Some(position))));
        }
        ui.weak(caption);
        ui.separator();
    }
    egui::Grid::new("controls").num_columns(2).min_col_width(64.0).show(ui, |ui| {
        // There would be no way back to a user's shader.
        if scene.source.is_none() {
            let firsts = demos::demos().map(|scenes| &scenes[0]);
            actions.extend(scene_menu(ui, "demo", scene, firsts, |scene| &scene.demo));
            let siblings = demos::gallery().filter(|other| other.demo == scene.demo);
            actions.extend(scene_menu(ui, "scene", scene, siblings, |scene| &scene.name));
        }
        for (index, (parameter, value)) in status.playback.settings().controls().iter().enumerate()
        {
            let name = RichText::new(&*parameter.name);
            let name = if status.playback.chosen() == Some(index) {
                name.strong().underline()
            } else {
                name
            };
            ui.label(name).on_hover_text(&*parameter.about);
            let changed = ui.push_id(index, |ui| control(ui, parameter, value)).inner;
            actions.extend(changed.map(|text| Action::Play(Command::Set(index, text))));
            ui.end_row();
        }
        if scene.animated {
            let mut speed = status.playback.speed();
            ui.label("speed");
            if ui
                .add(
                    Slider::new(&mut speed, SPEEDS[0]..=SPEEDS[1])
                        .logarithmic(true)
                        .max_decimals(2),
                )
                .changed()
            {
                actions.push(Action::Play(Command::Speed(speed)));
            }
            ui.end_row();
        }
    });
    ui.separator();
    ui.strong(&scene.about);
    if let Some(lesson) = scene.lesson {
        ui.label(lesson.adds);
        ui.label(format!("To try: {}", lesson.to_try));
    }
    ui.weak(&scene.credit);
}

fn buttons(ui: &mut Ui, status: &Status, actions: &mut Vec<Action>) {
    let (playback, scene) = (status.playback, &status.playback.settings().scene);
    let play = if playback.is_paused() { "Play" } else { "Pause" };
    let original = if playback.wipe().is_some() { "Back" } else { "Original" };
    let rows = [
        vec![
            (play, "Space", Action::Play(Command::Pause), scene.animated),
            ("Step", "Full stop", Action::Play(Command::Step), scene.animated),
            ("Restart", "R", Action::Play(Command::Restart), scene.animated),
            ("Save", "S: save a PNG", Action::Save, true),
            ("Command", "C: print the command for this picture", Action::Print, true),
        ],
        vec![
            ("Shader", "L: the faithful shader", Action::ToggleListing, scene.lesson.is_some()),
            (
                original,
                "W: wipe against the original's picture",
                Action::ToggleWipe,
                playback.recorded_case().is_some(),
            ),
            ("Keys", "H", Action::ToggleHelp, true),
        ],
    ];
    for row in rows {
        ui.horizontal(|ui| {
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (5.0, 5.0);
            for (label, hint, action, applies) in row {
                if ui.add_enabled(applies, egui::Button::new(label)).on_hover_text(hint).clicked() {
                    actions.push(action);
                }
            }
        });
    }
    let (frame, pixels) = (playback.frame(), playback.settings().pixels());
    ui.weak(format!("{pixels}, frame {frame}, {:.1} ms", 1e3 * status.frame_seconds));
}

fn notice(ui: &mut Ui, status: &Status) {
    if let Some(notice) = status.notice {
        ui.colored_label(ui.visuals().warn_fg_color, notice);
    }
}

fn scene_menu(
    ui: &mut Ui,
    label: &str,
    current: &Scene,
    scenes: impl Iterator<Item = &'static Scene>,
    name: fn(&Scene) -> &String,
) -> Option<Action> {
    ui.label(label);
    let picked = menu(ui, label, name(current), scenes.map(|scene| (name(scene).as_str(), scene)));
    ui.end_row();
    picked.map(Command::Show).map(Action::Play)
}
