//! The files that were pasted or dropped on the page. They never leave it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

use wasm_bindgen::prelude::*;

thread_local! {
    static FILES: RefCell<BTreeMap<String, Vec<u8>>> = RefCell::default();
    static REMARKS: RefCell<Vec<String>> = RefCell::default();
}

#[wasm_bindgen]
pub fn add_file(name: String, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(name, bytes));
}

#[wasm_bindgen]
pub fn forget_files() {
    FILES.take();
}

/// What has been logged since the last call, a line each.
#[wasm_bindgen]
pub fn take_remarks() -> String {
    REMARKS.take().join("\n")
}

/// A page is given files without their folders.
pub fn read(path: &str) -> io::Result<Vec<u8>> {
    let name = path.rsplit('/').next().unwrap_or(path);
    let missing =
        || io::Error::new(io::ErrorKind::NotFound, "no such file was dropped on the page");
    FILES.with_borrow(|files| files.get(name).cloned()).ok_or_else(missing)
}

pub fn log(remark: &str) {
    // Nobody asks for them during a tour, which may run for days.
    REMARKS.with_borrow_mut(|remarks| remarks.extend((remarks.len() < 100).then(|| remark.into())));
}
