fn main() -> std::process::ExitCode {
    netopsy::cli::main()
}
