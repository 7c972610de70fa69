//! Tests that run through several layers at once.

mod demos;
mod layout;
mod manual;
mod mutation;
