#[global_allocator]
static HEAP: retro_gles_cli::Heap = retro_gles_cli::Heap;

fn main() -> std::process::ExitCode {
    retro_gles_cli::main()
}
