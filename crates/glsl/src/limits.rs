//! The most that a shader may ask of the front end. Anything larger is refused.

/// Bytes in one file.
pub const SOURCE_BYTES: usize = 1 << 20;
/// Tokens that macro expansion may read and write, in all.
pub const EXPANDED_TOKENS: usize = 500_000;
/// Macro calls inside macro arguments, includes inside includes, and structs inside structs.
pub const NESTED_DEFINITIONS: usize = 32;
/// Levels of the syntax tree: brackets, chained operators and `else if`s all count.
pub const NESTING: usize = 400;
/// Numbers held by all the variables together. A struct's count once for each level of it.
pub const COMPONENTS: usize = 1 << 18;
/// Functions that share a name, and fields in a struct.
pub const MEMBERS: usize = 256;
/// Shaders in one Lua file.
pub const PAIRS: usize = 256;
/// Bytes in a name or a number, as in WebGL 2.
pub const TOKEN_BYTES: usize = 1024;
/// Operations and operands, once every call is inlined, as drivers do. It holds before and after
/// lowering.
pub const INLINED_OPERATIONS: usize = 2_000_000;
/// The files that a shader includes, and the bytes in them all.
pub const INCLUDED_FILES: usize = 1024;
/// The bytes in all the files that a shader includes.
pub const INCLUDED_BYTES: usize = 8 << 20;
/// Shaders in one export of Shadertoy's.
pub const EXPORTED: usize = 4096;
