//! `list`.

use clap::Args;
use retro_gles::demos::{self, Scene};
use retro_gles_device::results::Envelope;
use serde_json::json;

use super::{Outcome, say, say_json};

#[derive(Args)]
pub struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn execute(self) -> Outcome {
        if self.json {
            let demo = |scenes: &[Scene]| json!({ "name": scenes[0].demo, "credit": scenes[0].credit, "scenes": scenes });
            say_json(&Envelope::new(
                "list",
                None,
                json!({ "demos": Vec::from_iter(demos::demos().map(demo)) }),
            ));
        } else {
            demos::demos().for_each(describe);
        }
        Outcome::Passed
    }
}

fn describe(scenes: &[Scene]) {
    say(format_args!("{}: {}", scenes[0].demo, scenes[0].credit));
    let mut parameters = Vec::new();
    for Scene { name, size, about, parameters: offered, .. } in scenes {
        let names: Vec<_> = offered.iter().map(|parameter| &*parameter.name).collect();
        let names =
            if names.is_empty() { String::new() } else { format!(" [{}]", names.join(", ")) };
        say(format_args!("  {name:<17} {size:<10} {about}{names}"));
        for parameter in offered {
            if !parameters.contains(&parameter) {
                parameters.push(parameter);
            }
        }
    }
    for parameter in parameters {
        let (name, default) = (&parameter.name, &parameter.default);
        say(format_args!("  --set {name}={default}  ({}): {}", parameter.kind, parameter.about));
    }
    say("");
}
