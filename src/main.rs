#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The default of a second would let a short run keep all that it has freed.
const MILLISECONDS_UNTIL_MEMORY_IS_RETURNED: std::ffi::c_long = 10;

fn main() -> std::process::ExitCode {
    mimalloc::option_set(
        mimalloc::sys::mi_option_purge_delay,
        MILLISECONDS_UNTIL_MEMORY_IS_RETURNED,
    );
    netopsy::cli::main()
}
