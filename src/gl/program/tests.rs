//! Slips between a program's descriptor and its shaders.

use crate::gl::{Compiler, ProgramDescriptor, Target, Texture, Uniform};
use crate::host::headless;
use crate::{Grid, Size};

#[test]
fn a_define_or_uniform_that_does_not_fit_the_shaders_is_an_error() {
    let gpu = headless::open(None).unwrap();
    let texture = Texture::new(&gpu, &Grid::filled(Size::new(1, 1), [9; 4])).unwrap();
    let (source, crop) = (Uniform::from(&texture), Uniform::from([0.0, 0.0, 1.0, 1.0]));
    let outcome = |descriptor: ProgramDescriptor, values: &[Uniform]| {
        let drawn = Target::drawn(&gpu, &Compiler::DECLARED, Size::new(1, 1), &descriptor, values)
            .and_then(|it| it.read());
        drawn.map_or_else(|error| error.to_string(), |_| "drawn".into())
    };
    let copy =
        |names| ProgramDescriptor::new("common/crop.vert", "common/copy.frag").uniforms(names);
    for (descriptor, values, expected) in [
        (copy(&["source", "crop"]), &[source, crop][..], "drawn"),
        (
            copy(&["source", "crop"]).flag("SLIP", true),
            &[source, crop],
            "mentions the define `SLIP`",
        ),
        (copy(&["source", "corp"]), &[source, crop], "declares the uniform `corp`"),
        (copy(&["source"]), &[source], "the uniform `crop` is read, but the program never sets it"),
        (
            copy(&["source"]).constant("crop", 1.0),
            &[source],
            "`crop` is a vec4, but is given a float",
        ),
        (
            copy(&["source", "crop"]),
            &[crop, source],
            "`source` is a sampler2D, but is given a vec4",
        ),
    ] {
        let outcome = outcome(descriptor, values);
        assert!(outcome.contains(expected), "{outcome}");
    }
}
