//! Tests that run through several layers at once.

mod manual;
mod mutation;
