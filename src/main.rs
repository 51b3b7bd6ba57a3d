fn main() -> std::process::ExitCode {
    estafette::run_command_line()
}
