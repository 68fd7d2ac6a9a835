//! A new demo on the `Demo` trait: `cargo run --release --example own_demo -- --set fade=0.9`.
//!
//! A dot circles, and leaves a trail. Two textures take turns: each step reads one, and draws the other.

mod options;

use std::process::ExitCode;

use retro_gles::demos::{Demo, Frame, Scene, Setup};
use retro_gles::gl::{
    Blit, Format, Mesh, PingPong, Program, ProgramDescriptor, ShaderSource, Surface,
};
use retro_gles::host::headless;
use retro_gles::settings::{Change, Kind, Parameter, Value};
use retro_gles::{Gpu, Request, Result, Size, render};

const STEP: &str = "#version 100
precision mediump float;
uniform sampler2D earlier;
uniform vec2 centre;
uniform vec2 aspect;
uniform float fade;
varying vec2 place;

void main() {
    float inside = step(length((place - 0.5) * aspect - centre), 0.06);
    // Blue fades fastest, so the trail cools from white to red. Bytes need the last term to reach 0.
    vec3 trail = texture2D(earlier, place).rgb * vec3(fade, fade * 0.95, fade * 0.8) - 1.0 / 255.0;
    gl_FragColor = vec4(max(trail, inside), 1.0);
}";

/// Declared once, a parameter gets `--set`, its checks and the keys.
const FADE: Parameter = Parameter::new(
    "fade",
    "how much of the trail is left after each step",
    Kind::Number { min: 0.5, max: 1.0, step: 0.01 },
    Value::Number(0.98),
    Change::Live,
);

struct Comet {
    trail: PingPong,
    step: Program,
    rectangle: Mesh,
    show: Blit,
    fade: f32,
}

impl Comet {
    fn build(gpu: &Gpu, setup: &Setup) -> Result<Box<dyn Demo>> {
        let [width, height] = setup.pixels().floats();
        let step = ProgramDescriptor::cover(ShaderSource::new("comet.frag", STEP))
            .constant("aspect", [width / height, 1.0])
            .uniforms(&["earlier", "centre", "fade"]);
        Ok(Box::new(Self {
            trail: PingPong::cleared(gpu, setup.pixels(), Format::Bytes)?,
            step: Program::new(gpu, &setup.compiler, &step)?,
            rectangle: Mesh::rectangle(gpu)?,
            show: Blit::new(gpu, &setup.compiler)?,
            fade: setup.values.number(&FADE) as f32,
        }))
    }
}

impl Demo for Comet {
    fn step(&mut self, frame: &Frame) {
        // Worked out here, since a small GPU's floats cannot hold a large time.
        let centre = [(3.0 * frame.time).cos(), (4.0 * frame.time).sin()].map(|it| 0.4 * it as f32);
        self.trail.advance(|earlier, next| {
            self.step.draw(
                &self.rectangle,
                next,
                &[earlier.into(), centre.into(), self.fade.into()],
            );
        });
    }

    fn draw(&self, _: &Frame, target: &Surface) {
        self.show.copy(self.trail.current().texture(), target);
    }

    fn tune(&mut self, setup: &Setup) {
        self.fade = setup.values.number(&FADE) as f32;
    }
}

fn main() -> ExitCode {
    options::run(|options| {
        let scene = Scene::new("comet", "A dot and its trail", Size::new(640, 480), Comet::build);
        let scene = scene.animated(100).offering(&[FADE]);
        let request = options.over(Request::new("comet"));
        let settings = request.check_for(&scene, &|file| std::fs::read(file))?;
        match options.desktop() {
            Some(desktop) => desktop.show(settings, options.showing()),
            None => options.save(&settings, &render(&headless::open(None)?, &settings)?),
        }
    })
}
