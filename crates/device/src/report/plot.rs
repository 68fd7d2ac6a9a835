//! A soak's frame times, above its temperatures and clocks, on one axis of time.

use maud::{Markup, html};

use crate::rounded;
use crate::soak::{History, Quantity, Soaked};

pub fn soak(soak: &Soaked) -> Markup {
    let History { sensors, samples, .. } = &soak.history;
    let series = |value: &dyn Fn(usize) -> Option<f64>| {
        Vec::from_iter((0..samples.len()).filter_map(|at| Some((samples[at].seconds, value(at)?))))
    };
    html! {
        h2 { "Over the run" }
        p { (soak.frames) " frames of " (soak.size) " were right in " (format!("{:.1}", soak.seconds)) " s. " b { (soak.throttling) } }
        (plot("Frame time", "ms", &series(&|at| Some(samples[at].frame_ms)), soak.seconds))
        (plot("Slowest frame", "ms", &series(&|at| Some(samples[at].slowest_ms)), soak.seconds))
        @for (index, sensor) in sensors.iter().enumerate() {
            @let readings = series(&|at| samples[at].readings[index]);
            @if sensor.quantity != Quantity::Throttle || readings.iter().any(|&(_, level)| level > 0.0) {
                (plot(&sensor.name, sensor.quantity.unit(), &readings, soak.seconds))
            }
        }
        @if sensors.iter().all(|it| matches!(it.quantity, Quantity::Mebibytes | Quantity::Files)) { p.quiet { "The kernel offers no temperatures or clocks here." } }
    }
}

/// Values against seconds, from zero up.
fn plot(name: &str, unit: &str, points: &[(f64, f64)], seconds: f64) -> Markup {
    let values = || points.iter().map(|&(_, value)| value);
    let Some((least, most)) = values().reduce(f64::min).zip(values().reduce(f64::max)) else {
        return html! {};
    };
    let point = |&(at, value): &(f64, f64)| {
        format!(
            "{:.1},{:.1} ",
            1000.0 * at / seconds,
            100.0 - 92.0 * value / most.max(f64::MIN_POSITIVE)
        )
    };
    html! {
        figure.plot {
            figcaption { b { (name) } " " (rounded(least)) " to " (rounded(most)) " " (unit) }
            svg viewBox="0 0 1000 100" preserveAspectRatio="none" role="img" aria-label=(name) {
                polyline points=(String::from_iter(points.iter().map(point))) {}
            }
            .axis.quiet { span { "0 s" } span { (rounded(seconds)) " s" } }
        }
    }
}
