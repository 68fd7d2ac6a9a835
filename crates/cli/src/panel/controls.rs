//! A widget for each kind of parameter.

use egui::{ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};
use retro_gles::settings::{Kind, Numbers, Parameter, Value};

/// In points.
pub const FIELD_WIDTH: f32 = 200.0;

/// Returns an entry that was picked in place of `current`.
pub fn menu<'a, T>(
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
pub fn control(ui: &mut Ui, parameter: &Parameter, value: &Value) -> Option<String> {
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
