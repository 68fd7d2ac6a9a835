//! Tests through the public interface: the library, the program and its window.

mod bench;
mod capture;
mod check;
mod command_line;
mod compare;
mod controls;
mod device;
mod drivers;
mod emulation;
mod files;
mod labyrinth;
mod life;
mod paths;
mod patterns;
mod play;
mod recorded;
mod recording;
mod shaders;
mod source;
mod spoiled;
mod strictness;
mod support;
mod verdicts;
mod window;
