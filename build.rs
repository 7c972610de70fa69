//! `assets/` and `levels/` are built into the binary, so a change in them has to rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
}
