//! The program's memory: the C library's allocator, which the driver shares.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

use super::exit;

/// The system's allocator, but running out of memory is an error with a message, not an abort.
pub struct Heap;

unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        // Written piece by piece, which takes no memory.
        let (mebibytes, cure) = (size.div_ceil(1 << 20), "try a smaller picture");
        writeln!(std::io::stderr(), "error: out of memory for {mebibytes} MiB more: {cure}").ok();
        exit::now(2);
    }
    block
}

/// Keeps freed memory for the next frame. A software renderer frees megabytes of triangles after
/// each one, and glibc would hand them to the kernel only to fault them in again.
pub(crate) fn keep_between_frames() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // The most that it would raise them to by itself. Setting one stops it adjusting either.
        unsafe {
            libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
            libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        }
    }
}
