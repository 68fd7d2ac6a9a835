//! Scenes on a screen, under real keys and a real pointer.

mod controls;
mod kms;
mod showing;
mod wayland;
mod window;
