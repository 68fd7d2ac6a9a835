//! Tunes the C library's allocator, which the driver shares.

/// Keeps freed memory for the next frame. A software renderer frees megabytes of triangles after
/// each one, and glibc would hand them to the kernel only to fault them in again.
pub fn keep_between_frames() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        const M_TRIM_THRESHOLD: c_int = -1;
        const M_MMAP_THRESHOLD: c_int = -3;
        // The most that it would raise them to by itself. Setting one stops it adjusting either.
        mallopt(M_TRIM_THRESHOLD, 64 << 20);
        mallopt(M_MMAP_THRESHOLD, 32 << 20);
    }
}
