//! Buffers, indices, and arrays in the program's own memory.

use super::*;

pub fn index_bytes(ty: Enum, indices: impl Iterator<Item = u32>) -> Bytes {
    let bytes = |index: u32| match ty {
        UNSIGNED_BYTE => vec![index as u8],
        UNSIGNED_SHORT => (index as u16).to_ne_bytes().into(),
        _ => index.to_ne_bytes().into(),
    };
    Bytes(indices.flat_map(bytes).collect())
}

/// `count` vertices, of which all are at one point but for the last 96: a chequer.
fn mostly_empty(s: &mut Script, count: usize) {
    let mut vertices = vec![[Vec4::W; 2]; count - 96];
    vertices.extend(s.chequer(4, 4));
    s.any_program();
    s.arrays(&vertices);
}

/// Bytes from the start of the helpers' buffer to a cell of a chequer.
const CELL: usize = 6 * 32;

pub fn add(list: &mut List) {
    // In ES 2.0 the largest index of a type is an index like any other.
    for (ty, count) in [(UNSIGNED_BYTE, 256), (UNSIGNED_SHORT, 65536), (UNSIGNED_INT, 65535)] {
        list.add(format!("index.{ty:?}"), move |s| {
            if ty == UNSIGNED_INT {
                s.needs_extension("OES_element_index_uint");
            }
            // ANGLE takes the very last one for a restart of the primitive.
            let count = count - u32::from(cfg!(target_arch = "wasm32"));
            mostly_empty(s, count as usize);
            s.buffer(ELEMENT_ARRAY_BUFFER, 1, index_bytes(ty, (count - 96..count).rev()));
            s.call(DrawElements(TRIANGLES, 84, ty, Pointer::Offset(0)));
        });
    }
    list.add("index.past-16-bits", |s| {
        s.needs_extension("OES_element_index_uint");
        s.features.push("indices past 16 bits");
        // An index that is cut to 16 bits finds a chequer of other colours.
        let mut vertices = s.chequer(4, 4);
        vertices.resize(65536, [Vec4::W; 2]);
        vertices.extend(s.chequer(4, 4));
        s.any_program();
        s.arrays(&vertices);
        s.buffer(ELEMENT_ARRAY_BUFFER, 1, index_bytes(UNSIGNED_INT, (0..24).chain(65560..65632)));
        s.call(DrawElements(TRIANGLES, 96, UNSIGNED_INT, Pointer::Offset(0)));
    });
    list.add("index.offset", |s| {
        mostly_empty(s, 96);
        for (ty, first) in [(UNSIGNED_BYTE, 9), (UNSIGNED_SHORT, 51)] {
            s.buffer(ELEMENT_ARRAY_BUFFER, 1, index_bytes(ty, 0..96));
            s.call(DrawElements(TRIANGLES, 33, ty, Pointer::Offset(first * type_size(ty))));
        }
    });
    list.add("index.long-draws", |s| {
        mostly_empty(s, 66_000);
        s.call(DrawArrays(TRIANGLES, 0, 66_000 - 48));
        let vertices = s.chequer(4, 4);
        s.arrays(&vertices);
        let indices = std::iter::repeat_n(48, 66_000).chain(48..96);
        s.buffer(ELEMENT_ARRAY_BUFFER, 1, index_bytes(UNSIGNED_SHORT, indices));
        s.call(DrawElements(TRIANGLES, 66_048, UNSIGNED_SHORT, Pointer::Offset(0)));
    });
    for usage in [STATIC_DRAW, DYNAMIC_DRAW, STREAM_DRAW] {
        // A draw must keep the data that it was given, though the buffer changes before it is done.
        list.add(format!("buffer.{usage:?}"), move |s| {
            mostly_empty(s, 96);
            for cell in 0..4 {
                let bytes = packed(&s.chequer(2, 2)[6 * cell..]);
                s.calls([
                    BufferData(ARRAY_BUFFER, bytes.0.len(), Some(bytes), usage),
                    DrawArrays(TRIANGLES, 0, 6),
                ]);
            }
        });
    }
    list.add("buffer.sub-data", |s| {
        mostly_empty(s, 96);
        for cell in [0, 5, 15] {
            let bytes = packed(&s.chequer(4, 4)[6 * cell..][..6]);
            s.call(BufferSubData(ARRAY_BUFFER, cell * CELL, bytes));
        }
        s.call(DrawArrays(TRIANGLES, 0, 96));
    });
    list.add("buffer.sub-data-between-draws", |s| {
        mostly_empty(s, 96);
        s.call(BufferData(ARRAY_BUFFER, CELL, None, DYNAMIC_DRAW));
        for cell in s.chequer(4, 4).chunks(6) {
            s.calls([BufferSubData(ARRAY_BUFFER, 0, packed(cell)), DrawArrays(TRIANGLES, 0, 6)]);
        }
    });
    list.add("buffer.index-sub-data", |s| {
        mostly_empty(s, 96);
        s.buffer(ELEMENT_ARRAY_BUFFER, 1, index_bytes(UNSIGNED_SHORT, 0..12));
        for first in [90, 30, 54] {
            s.call(DrawElements(TRIANGLES, 12, UNSIGNED_SHORT, Pointer::Offset(0)));
            s.call(BufferSubData(
                ELEMENT_ARRAY_BUFFER,
                12,
                index_bytes(UNSIGNED_SHORT, first..first + 6),
            ));
        }
    });
    list.add("buffer.pointers-keep-their-buffer", |s| {
        mostly_empty(s, 96);
        let other = s.chequer(4, 4);
        s.buffer(ARRAY_BUFFER, 1, packed(&other));
        s.calls([
            DrawArrays(TRIANGLES, 0, 48),
            BindBuffer(ARRAY_BUFFER, 0),
            DrawArrays(TRIANGLES, 48, 48),
        ]);
    });
    list.add("buffer.deleted-after-a-draw", |s| {
        for cell in cells(2, 2) {
            s.rect(cell, 0.0);
            s.call(DeleteBuffers(MAIN));
        }
    });
    list.add("buffer.client-arrays", |s| {
        s.needs_native();
        s.any_program();
        s.call(BindBuffer(ARRAY_BUFFER, 0));
        for first in [0, 48] {
            let vertices = s.chequer(4, 4);
            for index in [0, 1] {
                let numbers =
                    Vec::from_iter(vertices.iter().map(|vertex| vertex[index].to_array()));
                let pointer = Pointer::Client(Bytes::of(&numbers));
                s.array(
                    index as u32,
                    Layout { size: 4, ty: FLOAT, normalized: false, stride: 0, pointer },
                );
            }
            s.call(DrawArrays(TRIANGLES, first, 42));
        }
    });
    list.add("buffer.client-indices", |s| {
        s.needs_native();
        mostly_empty(s, 96);
        s.call(BindBuffer(ELEMENT_ARRAY_BUFFER, 0));
        for (ty, indices) in [(UNSIGNED_BYTE, 6..36), (UNSIGNED_SHORT, 60..90)] {
            s.call(DrawElements(TRIANGLES, 30, ty, Pointer::Client(index_bytes(ty, indices))));
        }
    });
}
