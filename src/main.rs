// A double click opens no console. `platform::attach_console` finds the one of a typed command.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    deadleaf::run()
}
