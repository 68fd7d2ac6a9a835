//! What users' shaders get from their samplers, with and without the extensions for it.

use retro_gles::{Picture, picture};

use crate::shader::hosts::{
    BLUE, GREEN, RED, WHITE, assert_holds, corner_without, drawn, painting, quarters, run_without,
    toy,
};
use crate::support::{Sandbox, finish};

/// The top left pixel, on a GPU with `GL_OES_texture_npot` and on one without.
fn corners(sandbox: &Sandbox, name_and_options: &str) -> [[u8; 3]; 2] {
    [&[][..], &[("NO_NPOT", "1")]].map(|faults| {
        let command = format!("run {name_and_options} --size 12x6 --out a.png");
        finish(&mut sandbox.on_faulty_driver(faults, &command)).expect(0, &[]);
        sandbox.picture("a.png")[(0, 0)].0
    })
}

fn holding(picture: &Picture, colour: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p.png", picture::encode_png(picture));
    sandbox.write("a.glsl", toy(colour));
    sandbox
}

#[test]
fn a_picture_keeps_its_alpha_and_the_colour_under_it() {
    let sandbox = Sandbox::new();
    image::RgbaImage::from_pixel(3, 3, [255, 51, 0, 0].into()).save(sandbox.path("p.png")).unwrap();
    assert_eq!(
        drawn(&sandbox, &toy("texture(iChannel0, p).rgab"), "--set iChannel0=p.png")[(0, 0)].0,
        [255, 51, 0]
    );
}

#[test]
fn any_size_repeats_and_is_filtered_across_the_seam() {
    let sandbox = holding(&quarters(6, 6), "texture(iChannel0, vec2(-2, 3.75))");
    let with = |options| corners(&sandbox, &format!("a.glsl --set iChannel0=p.png {options}"));
    for [red, green, blue] in ["", "--set iChannel0-filter=linear"].map(with).concat() {
        assert!(red.abs_diff(128) < 2 && green.abs_diff(128) < 2 && blue == 0, "{red} {green}");
    }
    assert_eq!(with("--set iChannel0-filter=nearest"), [RED; 2]);
    assert_eq!(with("--set iChannel0-filter=nearest --set iChannel0-flip=false"), [BLUE; 2]);
    assert_eq!(with("--set iChannel0-wrap=clamp"), [RED; 2]);
}

#[test]
fn levels_are_chosen_also_where_the_coordinate_stands_still() {
    // Level 1 is half grey on the left and black on the right. The last is a quarter grey.
    let chequered = |side| {
        Picture::from_fn(side, side, move |x, y| {
            [if x < side / 2 { (x + y) % 2 * 255 } else { 0 } as u8; 3].into()
        })
    };
    let white = "vec2(8.5, 63. - 9. + .5) / 64.";
    for (lookup, expected) in [
        (format!("textureLod(iChannel0, {white}, 0.)"), 255),
        (format!("textureLod(iChannel0, {white}, iTime)"), 255),
        (format!("textureLod(iChannel0, {white}, 0.5)"), 191),
        (format!("textureLod(iChannel0, {white}, 2.)"), 128),
        (format!("textureLod(iChannel0, {white} + p, 9.)"), 64),
        (format!("textureGrad(iChannel0, {white}, vec2(1. / 16., 0), vec2(0))"), 128),
        (format!("textureLodOffset(iChannel0, {white}, 0., ivec2(1, 0))"), 0),
        (format!("textureProj(iChannel0, vec3({white}, 1) * 4.)"), 255),
        (format!("texture(iChannel0, {white} + floor(p))"), 64),
        (
            "texelFetch(iChannel0, ivec2(1), 3) * float(textureSize(iChannel0, 3).x == 8)".into(),
            128,
        ),
    ] {
        let [drawn, ..] =
            corner_without(&[], &holding(&chequered(64), &lookup), "a.glsl --set iChannel0=p.png");
        assert!(drawn.abs_diff(expected) <= 8, "{lookup} gives {drawn}");
    }
    let sandbox = holding(&chequered(100), "textureLod(iChannel0, p / iResolution.xy, 10.)");
    for [mean, ..] in corners(&sandbox, "a.glsl --set iChannel0=p.png") {
        assert!(mean.abs_diff(64) <= 2, "{mean}");
    }
}

#[test]
fn a_buffer_has_mipmaps_at_any_size() {
    let sandbox = Sandbox::new();
    sandbox.write("buffer-a.glsl", toy("p.x / iResolution.x"));
    sandbox.write(
        "image.glsl",
        format!("#pragma iChannel0 buffer-a mipmap\n{}", toy("textureLod(iChannel0, vec2(0), 9.)")),
    );
    for [mean, ..] in corners(&sandbox, ".") {
        assert!(mean.abs_diff(128) <= 2, "{mean}");
    }
}

#[test]
fn a_channel_is_a_cube_map_if_it_is_used_as_one() {
    let sandbox = holding(&quarters(8, 8), "");
    let text = format!(
        "vec4 sky(samplerCube s) {{ return textureLod(s, vec3(.5, .5, 1), 0.); }} {}",
        toy("sky(iChannel2)")
    );
    assert_eq!(drawn(&sandbox, &text, "--set iChannel2=p.png")[(0, 0)].0, GREEN);
    sandbox.write("a.glsl", toy("texture(iChannel0, p) + texture(iChannel0, p.xyy)"));
    run_without(&[], &sandbox, "a.glsl").expect(2, &["does not take (sampler2D, vec3)"]);
}

#[test]
fn one_function_may_measure_two_pictures() {
    let sandbox = holding(&quarters(6, 2), "");
    let condition = "width(iChannel0) == 6 && twice(iChannel1) == 512 && iChannelResolution[2].x == 1. && iChannelResolution[3].x == 0.";
    let text = format!(
        "int width(sampler2D s); int twice(sampler2D s) {{ return 2 * width(s); }}
        int width(sampler2D s) {{ return textureSize(s, 0).x; }} {}",
        toy(condition)
    );
    let options = "--set iChannel0=p.png --set iChannel1=card --set iChannel2=white";
    assert_eq!(drawn(&sandbox, &text, options)[(0, 0)].0, WHITE);
}

#[test]
fn a_channel_may_be_read_through_its_unfiltered_twin_alone() {
    let declarations = "uniform sampler2D rg_texels_of_iChannel0; uniform float iTime;";
    let text = painting(declarations, "texture2D(rg_texels_of_iChannel0, vec2(0)) + 0.2");
    assert_eq!(
        drawn(&Sandbox::new(), &text, "--set iChannel0=previous --frames 2")[(0, 0)][0],
        102
    );
}

#[test]
fn the_noise_suits_both_of_shadertoys_offsets() {
    for offset in ["37.0,17.0", "37.0, 239.0"] {
        let at = |shift: &str| {
            format!("textureLod(iChannel0, (gl_FragCoord.xy + vec2({shift})) / 256., 0.)")
        };
        let condition = format!("{}.yw == {}.xz && {0} != {1}", at(offset), at("0"));
        assert_holds("", &condition, "--set iChannel0=noise");
    }
}

#[test]
fn glslviewer_gives_any_samplers_size_and_zero_for_none() {
    let declarations = "uniform float u_time; uniform sampler2D u_map; uniform vec2 u_mapResolution, u_tex0Resolution;";
    assert_holds(
        declarations,
        "u_mapResolution == vec2(256) && u_tex0Resolution == vec2(0)",
        "--set u_map=card",
    );
}
