//! A user's shaders as written, as repaired, and in 32-bit floats.

use maud::{Markup, html};
use retro_gles_device::report::{document, pictures};

use retro_gles::{Identity, Picture};
use retro_gles_device::Exhibit;
use retro_gles_shader::forecast::{Blame, CHANGED, Forecast, duration};

/// For each shader, under its title: what the profile does to it over a day, its pictures, and what
/// each culprit does.
pub fn precision_page(identity: &Identity, shaders: &[(String, &Forecast)]) -> String {
    let body = html! {
        header {
            p.quiet { "retro-gles check · drawn on " (identity.renderer) }
            p.quiet { "A profile is a model of a GPU. In an error mask, red is a pixel that changed." }
        }
        @for (title, forecast) in shaders {
            h2 { (title) }
            p { (forecast.verdict()) }
            p.quiet { (forecast.caption()) }
            table { @for (heading, cells) in forecast.table() { tr { th { (heading) } @for cell in cells { td { (cell) } } } } }
            @if let (Some(blame), Some(repaired)) = (&forecast.blame, &forecast.repaired) {
                h3 { "As written, at " (duration(blame.time)) }
                p { (blame.verdict()) }
                (beside_exact(blame, &blame.harm.picture, "as written"))
                h3 { "As repaired, at " (duration(blame.time)) }
                @for hash in &forecast.hashes { p { (hash) ": noise from a texture has taken the place of this hash." } }
                (beside_exact(blame, repaired, "repaired"))
                @for culprit in &blame.culprits {
                    article {
                        h3 { (culprit) }
                        pre { (culprit.source) }
                        (beside_exact(blame, &culprit.harm.picture, &format!("only {}", culprit.declaration.name)))
                    }
                }
            }
        }
    };
    document("retro-gles check", body)
}

fn beside_exact(blame: &Blame, picture: &Picture, name: &str) -> Markup {
    pictures(&Exhibit::new(&blame.exact, picture, &CHANGED), ["fp32", name])
}
