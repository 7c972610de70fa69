//! Play in a real window, under Xvfb.

mod editor;
mod input;
mod reloading;
mod screens;
mod sound;
