#[global_allocator]
static HEAP: retro_gles::host::heap::Heap = retro_gles::host::heap::Heap;

fn main() -> std::process::ExitCode {
    retro_gles::cli::main(std::env::args_os())
}
