// A double click opens no console. `platform::attach_console` finds the one of a typed command.
#![windows_subsystem = "windows"]

use std::process::ExitCode;
use std::{env, thread};

/// How many threads Mesa's software driver shades with. It is one for each core unless this is set.
const SOFTWARE_DRIVER_THREADS: &str = "LP_NUM_THREADS";

fn main() -> ExitCode {
    // While one core chooses what to draw, the other goes idle, and the scheduler then often wakes
    // both of the driver's threads on the same core. A third keeps both cores busy.
    let has_two_cores = thread::available_parallelism().is_ok_and(|cores| cores.get() == 2);
    if has_two_cores && env::var_os(SOFTWARE_DRIVER_THREADS).is_none() {
        // SAFETY: no other thread has started, so nothing reads the environment meanwhile. Only
        // `main` can know that, which is why the renderer does not do this itself.
        unsafe { env::set_var(SOFTWARE_DRIVER_THREADS, "3") };
    }
    deadleaf::run()
}
