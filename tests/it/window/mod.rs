//! Play in a real window, under Xvfb.

mod editor;
mod playing;
mod reloading;
mod screens;
mod sound;
