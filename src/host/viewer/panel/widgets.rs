//! What the panel shows, built from the scenes' and parameters' declarations.

use egui::{Color32, ComboBox, DragValue, RichText, Slider, SliderClamping, TextEdit, Ui};

use super::{Action, Status};
use crate::demos::{self, Scene};
use crate::playback::Command;
use crate::settings::{Kind, Numbers, Parameter, Value};

/// In points.
const WIDTH: f32 = 272.0;
const FIELD_WIDTH: f32 = 200.0;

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
    let title = RichText::new("Controls (Tab hides them)").size(13.0);
    egui::Window::new(title).default_pos([0.0; 2]).auto_sized().show(egui, |ui| {
        ui.set_width(WIDTH);
        let room = (egui.content_rect().height() - 56.0).max(0.0);
        let scroll = egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        scroll.show(ui, |ui| contents(ui, status, actions));
    });
}

fn contents(ui: &mut Ui, status: &Status, actions: &mut Vec<Action>) {
    let scene = &status.playback.settings().scene;
    // A long list of uniforms would push an error out of sight.
    if scene.shader.is_some() {
        notice(ui, status);
    }
    egui::Grid::new("controls").num_columns(2).min_col_width(64.0).show(ui, |ui| {
        // There would be no way back to a user's shader.
        if scene.shader.is_none() {
            let firsts = demos::demos().map(|scenes| &scenes[0]);
            actions.extend(scene_menu(ui, "demo", scene, firsts, |scene| &scene.demo));
            let siblings = demos::scenes().iter().filter(|other| other.demo == scene.demo);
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
    });
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        ui.spacing_mut().item_spacing.x = 5.0;
        for (label, hint, action, applies) in [
            (
                if status.playback.is_paused() { "Play" } else { "Pause" },
                "Space",
                Action::Play(Command::Pause),
                scene.animated,
            ),
            ("Step", "Full stop", Action::Play(Command::Step), scene.animated),
            ("Restart", "R", Action::Play(Command::Restart), scene.animated),
            ("Save", "S: save a PNG", Action::Save, true),
            ("Command", "C: print the command for this picture", Action::Print, true),
        ] {
            if ui.add_enabled(applies, egui::Button::new(label)).on_hover_text(hint).clicked() {
                actions.push(action);
            }
        }
    });
    let (frame, pixels) = (status.playback.frame(), status.playback.settings().pixels());
    ui.weak(format!("{pixels}, frame {frame}, {:.1} ms", 1e3 * status.frame_seconds));
    ui.separator();
    ui.label(&scene.about);
    ui.weak(&scene.credit);
    if scene.shader.is_none() {
        notice(ui, status);
    }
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

/// Returns an entry that was picked in place of `current`.
fn menu<'a, T>(
    ui: &mut Ui,
    id: &str,
    current: &str,
    entries: impl Iterator<Item = (&'a str, T)>,
) -> Option<T> {
    let mut picked = None;
    ComboBox::from_id_salt(id).selected_text(current).truncate().show_ui(ui, |ui| {
        for (name, entry) in entries {
            if ui.selectable_label(name == current, name).clicked() && name != current {
                picked = Some(entry);
            }
        }
    });
    picked
}

/// Returns a new value, as `--set` takes it.
fn control(ui: &mut Ui, parameter: &Parameter, value: &Value) -> Option<String> {
    let slider = |ui: &mut Ui, mut number: f64, range, step: f64| {
        let decimals = (-step.log10()).ceil().max(0.0) as usize;
        let slider = Slider::new(&mut number, range).step_by(step).fixed_decimals(decimals);
        // Or merely showing a value between two steps would change it.
        let slider = slider.clamping(SliderClamping::Edits).update_while_editing(false);
        let changed = ui.add(slider).changed();
        parameter.nearest(number).filter(|_| changed).map(|value| value.to_string())
    };
    match (&parameter.kind, value) {
        (&Kind::Number { min, max, step }, &Value::Number(number)) => {
            slider(ui, number, min..=max, step)
        }
        (&Kind::Whole { min, max }, &Value::Whole(whole)) => {
            slider(ui, whole.into(), min.into()..=max.into(), 1.0)
        }
        (&Kind::Numbers(shape), Value::Numbers(numbers))
            if shape.groups == 1 && shape.each <= 4 && !shape.has_auto =>
        {
            draggable(ui, shape, numbers.clone())
        }
        (Kind::Numbers(_), _) => text_field(ui, &value.to_string()),
        (_, &Value::Switch(mut on)) => ui.checkbox(&mut on, "").changed().then(|| on.to_string()),
        (Kind::Choice { options, file }, _) => {
            let fields = |ui: &mut Ui| {
                ui.set_max_width(FIELD_WIDTH);
                let words = options.iter().map(|&word| (word, word.to_owned()));
                let picked = menu(ui, "word", &value.to_string(), words);
                picked.or(file.and_then(|_| text_field(ui, "or a file's name, then Enter")))
            };
            ui.vertical(fields).inner
        }
        _ => None,
    }
}

/// A uniform has no range for a slider to show.
fn draggable(ui: &mut Ui, shape: Numbers, mut numbers: Vec<f64>) -> Option<String> {
    let mut changed = false;
    ui.horizontal(|ui| {
        for number in &mut numbers {
            let field = DragValue::new(number).speed(shape.step() / 10.0);
            let field = if shape.whole { field.fixed_decimals(0) } else { field.max_decimals(6) };
            changed |= ui.add(field.update_while_editing(false)).changed();
        }
    });
    changed.then(|| Value::Numbers(numbers).to_string())
}

/// Returns what was typed once Enter is pressed.
fn text_field(ui: &mut Ui, hint: &str) -> Option<String> {
    let id = ui.scope_id().with("typed");
    let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = ui.add(TextEdit::singleline(&mut name).hint_text(hint));
    ui.data_mut(|data| data.insert_temp(id, name.clone()));
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    (entered && !name.is_empty()).then_some(name)
}
