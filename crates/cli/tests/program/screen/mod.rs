//! Scenes on a screen, under real keys and a real pointer.

mod clock;
mod controls;
mod kms;
mod showing;
mod wayland;
mod window;
