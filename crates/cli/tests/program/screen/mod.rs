//! Scenes on a screen, under real keys and a real pointer.

mod boards;
mod clock;
mod controls;
mod kms;
mod showing;
mod tour;
mod wayland;
mod window;
