//! What the tests share: a folder to run the program in, small levels, and ways to judge a picture.

#[cfg(target_os = "linux")]
pub mod desktop;
pub mod levels;
pub mod picture;
mod sandbox;

pub use sandbox::{Outcome, Sandbox};

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "expected {expected} to within {tolerance}, found {found}"
    );
}

#[track_caller]
pub fn number(value: &serde_json::Value) -> f64 {
    value.as_f64().expect("a number")
}
