fn main() -> std::process::ExitCode {
    deadleaf::run()
}
