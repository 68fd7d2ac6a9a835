//! The windows that are there to be read: the keys, and the scene's faithful shaders.

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};
use glsl::Highlight;
use retro_gles::demos::Listing;
use retro_gles::playback::keys::KEYS;

use super::{Action, Status};

/// Behind a line that the scene's step adds.
const ADDED: Color32 = Color32::from_rgb(28, 66, 40);

/// The scene that was last listed, and each of its files laid out, with its first added line.
#[derive(Default)]
pub struct Listings {
    scene: String,
    files: Vec<(&'static str, LayoutJob, usize)>,
    chosen: usize,
    /// Whether the chosen file has yet to be scrolled to its first added line.
    is_fresh: bool,
}

pub fn show(
    egui: &egui::Context,
    status: &Status,
    listings: &mut Listings,
    actions: &mut Vec<Action>,
) {
    let (mut shows_help, mut shows_listing) = (status.shows_help, status.shows_listing);
    let screen = egui.content_rect();
    egui::Window::new("Keys").open(&mut shows_help).default_pos([24.0; 2]).auto_sized().show(
        egui,
        |ui| {
            let room = (screen.height() - 56.0).max(0.0);
            egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(
                ui,
                |ui| {
                    egui::Grid::new("keys").show(ui, |ui| {
                        for (key, does) in KEYS {
                            ui.strong(key);
                            ui.label(does);
                            ui.end_row();
                        }
                    });
                },
            );
        },
    );

    let size = egui::vec2(status.beside.unwrap_or(screen.width()).min(660.0), screen.height())
        - egui::vec2(16.0, 0.0);
    let window = egui::Window::new("The faithful shader").open(&mut shows_listing);
    window.default_pos([0.0; 2]).default_size(size).show(egui, |ui| listings.show(ui, status));

    actions.extend((shows_help != status.shows_help).then_some(Action::ToggleHelp));
    actions.extend((shows_listing != status.shows_listing).then_some(Action::ToggleListing));
}

impl Listings {
    fn show(&mut self, ui: &mut egui::Ui, status: &Status) {
        let (scene, font) = (&status.playback.settings().scene, FontId::monospace(12.0));
        if self.scene != scene.id() {
            let files = scene.listings().iter().map(|listing| laid_out(listing, &font)).collect();
            *self = Self { scene: scene.id(), files, chosen: 0, is_fresh: true };
        }
        ui.horizontal_wrapped(|ui| {
            for (index, (file, ..)) in self.files.iter().enumerate() {
                self.is_fresh |= ui.selectable_value(&mut self.chosen, index, *file).changed();
            }
            ui.weak("Lines with + are what this step adds.");
        });
        let Some((_, job, first_added)) = self.files.get(self.chosen) else { return };
        let mut scroll = egui::ScrollArea::both().auto_shrink(false);
        if std::mem::take(&mut self.is_fresh) {
            let line_height = ui.fonts_mut(|fonts| fonts.row_height(&font));
            scroll =
                scroll.vertical_scroll_offset(first_added.saturating_sub(3) as f32 * line_height);
        }
        scroll.show(ui, |ui| ui.add(egui::Label::new(job.clone()).extend()));
    }
}

fn laid_out(listing: &Listing, font: &FontId) -> (&'static str, LayoutJob, usize) {
    let mut job = LayoutJob::default();
    for (number, line) in (1..).zip(&listing.lines) {
        let (mark, background) =
            if line.is_added { ('+', ADDED) } else { (' ', Color32::TRANSPARENT) };
        let margin = format!("{number:>3}{mark} ");
        let spans = [(Highlight::Comment, &*margin)].into_iter().chain(line.spans.iter().copied());
        for (kind, text) in spans.chain([(Highlight::Plain, "\n")]) {
            let color = match kind {
                Highlight::Plain => Color32::from_gray(220),
                Highlight::Comment => Color32::from_gray(145),
                Highlight::Keyword => Color32::from_rgb(130, 180, 255),
                Highlight::Number => Color32::from_rgb(245, 180, 110),
                Highlight::Call => Color32::from_rgb(215, 165, 255),
            };
            job.append(
                text,
                0.0,
                TextFormat { font_id: font.clone(), color, background, ..TextFormat::default() },
            );
        }
    }
    (listing.file, job, listing.lines.iter().position(|line| line.is_added).unwrap_or(0))
}
