//! Vertices and indices on the GPU.

use std::ffi::c_void;
use std::mem::offset_of;
use std::ops::Range;

use gl::types::{GLenum, GLuint};

use super::driver::Driver;
use crate::draw::GpuVertex;

/// Each attribute's length, type and offset, in the order of the vertex shader's locations.
const ATTRIBUTES: [(i32, GLenum, usize); 4] = [
    (3, gl::FLOAT, offset_of!(GpuVertex, position)),
    (2, gl::FLOAT, offset_of!(GpuVertex, uv)),
    (2, gl::FLOAT, offset_of!(GpuVertex, light_uv)),
    (4, gl::UNSIGNED_BYTE, offset_of!(GpuVertex, color)),
];

/// A vertex array with its two buffers.
pub struct Buffers {
    array: GLuint,
    /// The vertices and the indices.
    buffers: [GLuint; 2],
    vertex_count: usize,
    index_count: usize,
    _driver: Driver,
}

impl Buffers {
    pub fn new(driver: &Driver) -> Self {
        let (mut array, mut buffers) = (0, [0; 2]);
        // SAFETY: each pointer is to as many names as are asked for, and the attributes lie within
        // a `GpuVertex`.
        unsafe {
            gl::GenVertexArrays(1, &mut array);
            gl::GenBuffers(2, buffers.as_mut_ptr());
            gl::BindVertexArray(array);
            gl::BindBuffer(gl::ARRAY_BUFFER, buffers[0]);
            gl::BindBuffer(gl::ELEMENT_ARRAY_BUFFER, buffers[1]);
            for (location, (length, kind, offset)) in (0..).zip(ATTRIBUTES) {
                let stride = size_of::<GpuVertex>() as i32;
                gl::EnableVertexAttribArray(location);
                gl::VertexAttribPointer(
                    location,
                    length,
                    kind,
                    gl::TRUE,
                    stride,
                    offset as *const c_void,
                );
            }
        }
        Self {
            array,
            buffers,
            vertex_count: 0,
            index_count: 0,
            _driver: driver.clone(),
        }
    }

    /// `usage` tells the driver whether they will be replaced soon.
    pub fn set_vertices(&mut self, vertices: &[GpuVertex], usage: GLenum) {
        self.vertex_count = vertices.len();
        self.fill(
            gl::ARRAY_BUFFER,
            self.buffers[0],
            bytemuck::cast_slice(vertices),
            usage,
        );
    }

    /// Overwrites the vertices from `first` on.
    pub fn replace_vertices(&mut self, first: usize, vertices: &[GpuVertex]) {
        assert!(first + vertices.len() <= self.vertex_count);
        let offset = (first * size_of::<GpuVertex>()) as isize;
        let size = size_of_val(vertices) as isize;
        // SAFETY: the pointer and the size are those of one slice, which fits in the buffer.
        unsafe {
            gl::BindBuffer(gl::ARRAY_BUFFER, self.buffers[0]);
            gl::BufferSubData(gl::ARRAY_BUFFER, offset, size, vertices.as_ptr().cast());
        }
    }

    pub fn set_indices(&mut self, indices: &[u32]) {
        assert!(
            indices
                .iter()
                .all(|&index| (index as usize) < self.vertex_count)
        );
        self.index_count = indices.len();
        self.fill(
            gl::ELEMENT_ARRAY_BUFFER,
            self.buffers[1],
            bytemuck::cast_slice(indices),
            gl::STREAM_DRAW,
        );
    }

    fn fill(&self, target: GLenum, buffer: GLuint, bytes: &[u8], usage: GLenum) {
        // SAFETY: the pointer and the length are those of one slice, which OpenGL copies.
        unsafe {
            gl::BindVertexArray(self.array);
            gl::BindBuffer(target, buffer);
            gl::BufferData(target, bytes.len() as isize, bytes.as_ptr().cast(), usage);
        }
    }

    pub fn draw_indexed(&self, run: &Range<usize>) {
        assert!(run.end <= self.index_count);
        let offset = run.start * size_of::<u32>();
        // SAFETY: the run is within the indices, which `set_indices` found within the vertices.
        unsafe {
            gl::BindVertexArray(self.array);
            gl::DrawElements(
                gl::TRIANGLES,
                run.len() as i32,
                gl::UNSIGNED_INT,
                offset as *const c_void,
            );
        }
    }

    pub fn draw(&self, primitive: GLenum, run: &Range<usize>) {
        assert!(run.end <= self.vertex_count);
        // SAFETY: the run is within the vertices.
        unsafe {
            gl::BindVertexArray(self.array);
            gl::DrawArrays(primitive, run.start as i32, run.len() as i32);
        }
    }
}

impl Drop for Buffers {
    fn drop(&mut self) {
        // SAFETY: these names are this value's alone.
        unsafe {
            gl::DeleteBuffers(2, self.buffers.as_ptr());
            gl::DeleteVertexArrays(1, &self.array);
        }
    }
}
