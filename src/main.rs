/// Parsing makes many small allocations, on which the system's allocator spent a quarter of a run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    netopsy::cli::main()
}
