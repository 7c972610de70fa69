//! Small files, written here, for each thing that the reader does.
