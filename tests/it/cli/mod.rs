//! The commands, judged by what they print and write.

mod basics;
mod bench;
mod compile;
mod convert;
mod modding;
mod packing;
mod replay;
mod things;
mod trenchbroom;
