//! The gallery and the device's test on a WebGL 1 canvas. The scripts in `site/` are the other half.

pub mod address;
cfg_select! {
    not(target_arch = "wasm32") => {}
    feature = "device-test" => {
        mod canvas;
        mod test;
    }
    _ => {
        mod canvas;
        mod files;
        mod gallery;
    }
}
