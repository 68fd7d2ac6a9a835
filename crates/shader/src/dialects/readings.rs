//! Keeps what has been read of a pass, so that it is read once however often it is written.
//!
//! A device changes the reading only through its macros, and few shaders name one of those.

use std::fmt;
use std::sync::{Arc, Mutex};

use glsl::{Error, Options, UNFILLED};

use super::stages::IS_DESKTOP;
use super::{Stages, UserSource};

/// A slider may give a placeholder any number of values.
const MOST_KEPT: usize = 4;

/// The latest readings of one pass, each with what it depends on.
#[derive(Default)]
pub struct Readings(Mutex<Vec<(Premises, Arc<Stages>)>>);

/// The device's macros that a shader names, and the values of its placeholders.
type Premises = (Vec<String>, Vec<f32>);

fn premises(stages: &Stages, source: &UserSource, options: &Options) -> Premises {
    let macros = options.macros().chain(options.is_desktop.then(|| IS_DESKTOP.into()));
    let value = |name: &String| {
        source.placeholders.iter().find(|it| it.0 == *name).map_or(UNFILLED, |it| it.1)
    };
    (
        macros.filter(|name| stages.mentioned.contains(name.as_str())).collect(),
        stages.placeholders.iter().map(value).collect(),
    )
}

impl Readings {
    /// `source` is the same at each call, but for its placeholders.
    pub fn get(&self, source: &UserSource, options: &Options) -> Result<Arc<Stages>, Error> {
        let mut kept = self.0.lock().expect("reading a shader does not panic");
        if let Some((_, stages)) = kept.iter().find(|it| it.0 == premises(&it.1, source, options)) {
            return Ok(stages.clone());
        }
        let stages = Arc::new(Stages::read(source, options)?);
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, (premises(&stages, source, options), stages.clone()));
        Ok(stages)
    }
}

/// What is kept makes no difference to the shader.
impl PartialEq for Readings {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Readings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Readings")
    }
}

#[test]
fn a_shader_is_read_again_only_for_a_difference_that_it_can_see() {
    let desktop = Options::default();
    let board = Options { has_highp: false, is_desktop: false, ..desktop };
    let reads_twice = |start: &str, options: &Options, placeholders: &[(String, f32)]| {
        let text = format!("{start}\nvoid mainImage(out vec4 c, vec2 p) {{ c = p.xyxy; }}");
        let (source, readings) = (UserSource::new("f", text.as_bytes()), Readings::default());
        let first = readings.get(&source, &desktop).unwrap();
        !Arc::ptr_eq(
            &first,
            &readings.get(&UserSource { placeholders, ..source }, options).unwrap(),
        )
    };
    assert!(!reads_twice("", &board, &[]));
    assert!(!reads_twice("#ifdef GL_OES_standard_derivatives\n#endif", &board, &[]));
    assert!(reads_twice("#ifdef GL_FRAGMENT_PRECISION_HIGH\n#endif", &board, &[]));
    assert!(reads_twice("int n = HW_PERFORMANCE;", &board, &[]));
    assert!(reads_twice("#define HW(x) HW_ ## x\nint n = HW(PERFORMANCE);", &board, &[]));
    assert!(!reads_twice("float x = ${x};", &desktop, &[("x".into(), UNFILLED)]));
    assert!(reads_twice("float x = ${x};", &desktop, &[("x".into(), 2.0)]));
}
