//! The page of `check --report`: a table of the shaders, and each one's pictures.

use maud::{Markup, html};
use retro_gles::Picture;
use retro_gles::compare::Tolerance;
use retro_gles_device::Exhibit;
use retro_gles_device::report::{document, pictures};
use retro_gles_shader::boards::BOARDS;
use retro_gles_shader::forecast::{CHANGED_LEVELS, Forecast, Pictures, duration};

use super::job::Checked;
use super::words::{self, ESTIMATES, FORBIDS};

const CHANGED: Tolerance = Tolerance { levels: [CHANGED_LEVELS; 3], ..Tolerance::EXACT };

pub fn page(shaders: &[Checked]) -> String {
    let mut shaders = Vec::from_iter(shaders);
    shaders.sort_by_key(|it| it.rank());
    let body = html! {
        header {
            p.quiet { "retro-gles check · Under each board: whether it fits, and frames a second at 720p. " (ESTIMATES) }
            p.quiet { "A profile is a model of a GPU. In an error mask, red is a pixel that changed." }
        }
        table {
            tr { th {} th { "shader" } th { "title" } th { "author" } @for board in BOARDS { th { (board) } } th { "half floats" } }
            @for (number, checked) in shaders.iter().enumerate() {
                tr {
                    td { @if let Some(drawn) = drawn(checked) { (thumbnail(&drawn.exact)) } }
                    td { a href={ "#shader-" (number) } { (checked.name()) } @if checked.credit.forbids_showing { br; strong { (FORBIDS) } } }
                    td { (checked.credit.title.as_deref().unwrap_or_default()) }
                    td { (checked.credit.author.as_deref().unwrap_or_default()) }
                    @for board in &checked.boards { td title=[&board.why] { (words::answer(board)) } }
                    td { (checked.halves()) }
                }
            }
        }
        @for (number, checked) in shaders.iter().enumerate() {
            h2 id={ "shader-" (number) } { (checked.name()) }
            (details(checked))
        }
    };
    document("retro-gles check", body)
}

/// A page may be passed on, so it has no picture of a shader that forbids showing it.
fn drawn(checked: &Checked) -> Option<&Pictures> {
    checked.half_floats.as_ref()?.pictures.as_ref().filter(|_| !checked.credit.forbids_showing)
}

fn thumbnail(picture: &Picture) -> Markup {
    html! { img src=(Exhibit::new(picture, picture, &CHANGED).original) alt="in 32-bit floats" width="128"; }
}

fn details(checked: &Checked) -> Markup {
    html! {
        p { (checked.verdict()) }
        @if let Some(open) = checked.not_judged() { p { (open) } }
        table {
            tr { th { "board" } th { "fits" } th { "frames a second at 720p" } th { "at 1080p" } th { "why" } }
            @for board in &checked.boards {
                tr {
                    td { (board.name) } td { (board.fits) }
                    td { @if let Some(it) = &board.estimates { (words::speed(&it.at_720p)) } }
                    td { @if let Some(it) = &board.estimates { (words::speed(&it.at_1080p)) } }
                    td { (board.why.as_deref().unwrap_or_default()) }
                }
            }
        }
        @for finding in checked.report.findings.iter().filter(|it| !words::is_mended(it)) { pre { (finding) } }
        @if let Some(forecast) = checked.half_floats.as_ref().filter(|it| !it.moments.is_empty()) {
            p.quiet { (forecast.caption()) }
            table { @for (heading, cells) in forecast.table() { tr { th { (heading) } @for cell in cells { td { (cell) } } } } }
            @if let Some(drawn) = drawn(checked) { (comparisons(forecast, drawn)) }
        }
    }
}

fn comparisons(forecast: &Forecast, drawn: &Pictures) -> Markup {
    let beside_exact = |picture, name: &str| {
        pictures(&Exhibit::new(&drawn.exact, picture, &CHANGED), ["fp32", name])
    };
    html! {
        @if let Some([written, repaired]) = &drawn.emulated {
            h3 { "As written, at " (duration(drawn.time)) }
            @if let Some(blame) = &forecast.blame { p { (blame.verdict()) } }
            (beside_exact(written, "as written"))
            h3 { "As repaired, at " (duration(drawn.time)) }
            @for hash in &forecast.hashes { p { (hash) ": noise from a texture has taken the place of this hash." } }
            (beside_exact(repaired, "repaired"))
        }
        @for (culprit, picture) in forecast.blame.iter().flat_map(|it| &it.culprits).zip(&drawn.culprits) {
            article {
                h3 { (culprit) }
                pre { (culprit.source) }
                (beside_exact(picture, &format!("only {}", culprit.declaration.name)))
            }
        }
    }
}
