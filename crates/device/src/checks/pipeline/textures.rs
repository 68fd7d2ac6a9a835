//! Getting texels into a texture: formats, uploads, copies and compression.

use super::*;
use crate::gl::Level;

pub const BASE: Level = (TEXTURE_2D, 0);
pub const SAMPLER_2D: &str = "uniform mediump sampler2D image;";
pub const FORMATS: [(Enum, Enum); 8] = [
    (RGBA, UNSIGNED_BYTE),
    (RGB, UNSIGNED_BYTE),
    (ALPHA, UNSIGNED_BYTE),
    (LUMINANCE, UNSIGNED_BYTE),
    (LUMINANCE_ALPHA, UNSIGNED_BYTE),
    (RGB, UNSIGNED_SHORT_5_6_5),
    (RGBA, UNSIGNED_SHORT_4_4_4_4),
    (RGBA, UNSIGNED_SHORT_5_5_5_1),
];

/// Looks up the texture on unit 0, at the varying.
pub fn sampling(s: &mut Script) {
    let model = |it: &Fragment| it.texture_2d("image", |value| value.xy(), Lod::Bias(0.0));
    s.program(Shader::fragment(SAMPLER_2D, "texture2D(image, shade.xy)", model).shared());
    s.integer("image", 0);
}

/// Covers `rect` with texture coordinates from `first` to `last`.
pub fn show_span(s: &mut Script, rect: Rect, first: f32, last: f32) {
    s.fill(rect, |at| (0.0, (first + at * (last - first)).extend(0.0).extend(1.0)));
}

pub fn show(s: &mut Script, rect: Rect) {
    sampling(s);
    show_span(s, rect, 0.0, 1.0);
}

/// Random texels, with room for any padding of the rows.
fn texels(s: &mut Script, size: Size, format: Enum, ty: Enum) -> Bytes {
    s.bytes(
        (size.width as usize * texel_size(format, ty)).next_multiple_of(8) * size.height as usize,
    )
}

pub fn upload(s: &mut Script, level: Level, size: Size, format: Enum, ty: Enum) {
    let bytes = texels(s, size, format, ty);
    s.call(TexImage2D(level, size, format, ty, Some(bytes)));
}

pub fn upload_part(s: &mut Script, level: Level, rect: Rect, format: Enum, ty: Enum) {
    let bytes = texels(s, Size::new(rect[2] as u32, rect[3] as u32), format, ty);
    s.call(TexSubImage2D(level, rect, format, ty, bytes));
}

/// Binds a new texture of random RGBA bytes.
pub fn random_texture(s: &mut Script, name: Name, width: u32, height: u32) {
    s.new_texture(name, TEXTURE_2D);
    upload(s, BASE, Size::new(width, height), RGBA, UNSIGNED_BYTE);
}

/// Floats reach past 0 and 1, so the shader brings them into range.
fn floats(s: &mut Script, ty: Enum, filter: Enum) {
    let extension = if ty == FLOAT { "OES_texture_float" } else { "OES_texture_half_float" };
    s.needs_extension(extension);
    if filter == LINEAR {
        s.needs_extension(&format!("{extension}_linear"));
    }
    let model = |it: &Fragment| {
        it.texture_2d("image", |value| value.xy(), Lod::Bias(0.0)).map(|end| end * 0.125 + 0.5)
    };
    let colour = "texture2D(image, shade.xy) * 0.125 + 0.5";
    s.program(Shader::fragment(SAMPLER_2D, colour, model).shared());
    s.new_texture(1, TEXTURE_2D);
    s.filters(TEXTURE_2D, filter, filter);
    let numbers = Vec::from_iter((0..64).map(|_| s.random.i32(-128..128) as f32 / 32.0));
    let halves =
        Vec::from_iter(numbers.iter().map(|&number| half::f16::from_f32(number).to_bits()));
    let bytes = if ty == FLOAT { Bytes::of(&numbers) } else { Bytes::of(&halves) };
    s.call(TexImage2D(BASE, Size::new(4, 4), RGBA, ty, Some(bytes)));
    show_span(s, WHOLE, 0.0, 1.0);
}

/// Random blocks. A differential one must not take its second colour out of range.
fn etc1_blocks(s: &mut Script, count: usize) -> Bytes {
    let mut bytes = s.bytes(8 * count).0.to_vec();
    for block in bytes.chunks_mut(8).filter(|block| block[3] & 2 != 0) {
        block[..3].iter_mut().for_each(|byte| *byte = (*byte >> 3).clamp(4, 28) << 3 | *byte & 7);
    }
    Bytes(bytes.into())
}

pub fn add(list: &mut List) {
    list.add("texture.lookup", |s| {
        random_texture(s, 1, 8, 8);
        show(s, WHOLE);
    });
    list.add("texture.bytes-are-kept-exactly", |s| {
        s.call(BindTexture(TEXTURE_2D, MAIN));
        upload(s, BASE, SIZE, RGBA, UNSIGNED_BYTE);
    });
    list.add("upload.part", |s| {
        random_texture(s, 1, 16, 16);
        for rect in [[0, 0, 3, 2], [5, 2, 7, 4], [9, 11, 7, 5], [2, 13, 1, 1]] {
            upload_part(s, BASE, rect, RGBA, UNSIGNED_BYTE);
        }
        show(s, WHOLE);
    });
    for (format, ty) in FORMATS.into_iter().skip(1).chain([(BGRA_EXT, UNSIGNED_BYTE)]) {
        let name = if ty == UNSIGNED_BYTE { format } else { ty };
        list.add(format!("format.{name:?}"), move |s| {
            if format == BGRA_EXT {
                s.needs_extension("EXT_texture_format_BGRA8888");
            }
            s.new_texture(1, TEXTURE_2D);
            upload(s, BASE, Size::new(16, 16), format, ty);
            upload_part(s, BASE, [4, 6, 8, 3], format, ty);
            show(s, WHOLE);
        });
    }
    for (name, ty) in [("float", FLOAT), ("half-float", HALF_FLOAT_OES)] {
        list.add(format!("format.{name}"), move |s| floats(s, ty, NEAREST));
    }
    list.add("format.etc1", |s| {
        s.needs_extension("OES_compressed_ETC1_RGB8_texture");
        s.new_texture(1, TEXTURE_2D);
        let blocks = etc1_blocks(s, 64);
        s.call(CompressedTexImage2D(ETC1_RGB8_OES, SIZE, blocks));
        show(s, WHOLE);
    });
    list.add("format.dxt1", |s| {
        let names = ["EXT_texture_compression_dxt1", "EXT_texture_compression_s3tc"];
        s.needs(names.iter().any(|name| s.facts.has_extension(name)), names[0]);
        s.new_texture(1, TEXTURE_2D);
        let (whole, part, format) = (s.bytes(8 * 64), s.bytes(8 * 6), COMPRESSED_RGB_S3TC_DXT1_EXT);
        s.calls([
            CompressedTexImage2D(format, SIZE, whole),
            CompressedTexSubImage2D(format, [4, 12, 12, 8], part),
        ]);
        show(s, WHOLE);
    });
    for (name, width, height) in
        [("wide", 32, 2), ("tall", 4, 16), ("one-texel", 1, 1), ("no-power-of-two", 11, 6)]
    {
        list.add(format!("texture.{name}"), move |s| {
            random_texture(s, 1, width, height);
            show(s, WHOLE);
        });
    }
    list.add("texture.as-large-as-claimed", |s| {
        s.needs(s.facts.has_wide_floats(), "highp");
        let side = s.facts.limit("MAX_TEXTURE_SIZE").min(16384) as u32;
        let last = 1.0 - 16.0 / side as f32;
        sampling(s);
        random_texture(s, 1, side, 2);
        s.fill([0, 0, 32, 16], |at| (0.0, Vec4::new(last + at.x * (1.0 - last), at.y, 0.0, 1.0)));
        random_texture(s, 2, 2, side);
        s.fill([0, 16, 32, 16], |at| (0.0, Vec4::new(at.x, last + at.y * (1.0 - last), 0.0, 1.0)));
    });
    // Without a call, rows are padded to four bytes.
    for alignment in [None, Some(1), Some(2), Some(4), Some(8)] {
        let name = alignment.map_or("initial".into(), |alignment| alignment.to_string());
        list.add(format!("upload.alignment-{name}"), move |s| {
            s.calls(alignment.map(|alignment| PixelStorei(UNPACK_ALIGNMENT, alignment)));
            s.new_texture(1, TEXTURE_2D);
            for (cell, (format, width)) in
                cells(2, 2).zip([(RGB, 3), (LUMINANCE, 5), (RGB, 7), (RGBA, 3)])
            {
                s.note(format!("{format:?}, {width} wide"));
                upload(s, BASE, Size::new(width, 8), format, UNSIGNED_BYTE);
                upload_part(s, BASE, [1, 2, 1, 4], format, UNSIGNED_BYTE);
                show(s, cell);
            }
        });
    }
    // A draw must keep the texels that it was given, though they change before it is done.
    list.add("upload.between-draws", |s| {
        random_texture(s, 1, 4, 4);
        for cell in cells(2, 2) {
            show(s, cell);
            upload_part(s, BASE, [0, 1, 4, 2], RGBA, UNSIGNED_BYTE);
        }
    });
    list.add("upload.again-at-another-size", |s| {
        s.new_texture(1, TEXTURE_2D);
        for (cell, side) in cells(2, 2).zip([4, 4, 16, 2]) {
            upload(s, BASE, Size::new(side, side), RGBA, UNSIGNED_BYTE);
            show(s, cell);
        }
    });
    list.add("upload.into-an-empty-texture", |s| {
        s.new_texture(1, TEXTURE_2D);
        s.call(TexImage2D(BASE, Size::new(8, 8), RGBA, UNSIGNED_BYTE, None));
        upload_part(s, BASE, [0, 0, 8, 5], RGBA, UNSIGNED_BYTE);
        upload_part(s, BASE, [0, 5, 8, 3], RGBA, UNSIGNED_BYTE);
        show(s, WHOLE);
    });
    list.add("upload.into-a-texture-that-was-drawn-to", |s| {
        s.draw_chequer(4, 4);
        s.call(BindTexture(TEXTURE_2D, MAIN));
        upload_part(s, BASE, [5, 3, 16, 9], RGBA, UNSIGNED_BYTE);
        s.rect([12, 8, 6, 20], 0.0);
        upload_part(s, BASE, [16, 16, 16, 16], RGBA, UNSIGNED_BYTE);
    });
    for (format, _) in FORMATS.into_iter().filter(|&(_, ty)| ty == UNSIGNED_BYTE) {
        list.add(format!("copy.{format:?}"), move |s| {
            s.draw_chequer(16, 16);
            s.new_texture(1, TEXTURE_2D);
            s.call(CopyTexImage2D(BASE, format, [5, 9, 16, 8]));
            show(s, WHOLE);
        });
    }
    list.add("copy.part", |s| {
        random_texture(s, 1, 16, 16);
        for (corner, rect) in [([3, 1], [10, 19, 9, 6]), ([8, 9], [0, 2, 8, 7])] {
            s.draw_chequer(16, 16);
            s.call(CopyTexSubImage2D(BASE, corner, rect));
        }
        show(s, WHOLE);
    });
}

pub fn add_filtered_floats(list: &mut List) {
    for (name, ty) in [("float", FLOAT), ("half-float", HALF_FLOAT_OES)] {
        list.add(format!("filter.{name}"), move |s| floats(s, ty, LINEAR));
    }
}
