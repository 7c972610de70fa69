//! Rebuilds the program when the files inside it change, and gives the Windows one its icon.

use std::env;

const ICON: &str = "tools/dist/icon.ico";

fn main() {
    for path in ["assets", "levels", ICON] {
        println!("cargo::rerun-if-changed={path}");
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        // SDL gives the window the program's first icon.
        let compiled = winresource::WindowsResource::new().set_icon(ICON).compile();
        if let Err(error) = compiled {
            println!("cargo::warning=the program will have no icon: {error}");
        }
    }
}
