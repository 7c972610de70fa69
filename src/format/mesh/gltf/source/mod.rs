//! A document, with the bytes of the buffers that it refers to.

mod accessor;
mod container;

use std::fmt::Display;

use bytes::Bytes;
use data_url::DataUrl;
use gltf::Document;
use gltf::buffer::{self, View};
use percent_encoding::percent_decode_str;

use self::container::Container;
use crate::diag::Diagnostic;
use crate::format::mesh::OpenSibling;
use crate::limits;
use crate::vfs::File;

pub use accessor::Accessor;

pub struct Source {
    pub document: Document,
    pub container: Container,
    buffers: Vec<Bytes>,
}

/// What a URI stands for.
pub enum Resource {
    Embedded(Bytes),
    /// As the file's author would write it.
    Path(String),
}

impl Resource {
    pub fn at(uri: &str) -> Result<Self, &'static str> {
        let Ok(url) = DataUrl::process(uri) else {
            let path = percent_decode_str(uri).decode_utf8_lossy();
            return Ok(Self::Path(path.into_owned()));
        };
        let (bytes, _) = url.decode_to_vec().map_err(|_| "its data is not base64")?;
        Ok(Self::Embedded(bytes.into()))
    }
}

impl Source {
    pub fn open(
        file: &File,
        open_sibling: OpenSibling,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let container = Container::open(file)?;
        let document = container.document(warnings)?;
        let (mut buffers, mut total) = (Vec::new(), 0);
        for buffer in document.buffers() {
            let problem = |cause| container.problem("buffers", buffer.index(), cause);
            let bytes = read_buffer(buffer.source(), &container, open_sibling).map_err(problem)?;
            total += bytes.len() as u64;
            if total > limits::FILE_BYTES {
                let limit = limits::FILE_BYTES;
                return Err(problem(format!(
                    "the buffers are over {limit} bytes in all, the limit"
                )));
            }
            buffers.push(bytes);
        }
        Ok(Self {
            document,
            container,
            buffers,
        })
    }

    pub fn problem(&self, list: &str, index: usize, cause: impl Display) -> Diagnostic {
        self.container.problem(list, index, cause)
    }

    pub fn bytes_of(&self, view: &View) -> Result<Bytes, Diagnostic> {
        let buffer = &self.buffers[view.buffer().index()];
        let end = view.offset().saturating_add(view.length());
        if end > buffer.len() {
            let cause = format!(
                "it ends at byte {end} of a buffer that has {}",
                buffer.len()
            );
            return Err(self.problem("bufferViews", view.index(), cause));
        }
        Ok(buffer.slice(view.offset()..end))
    }
}

fn read_buffer(
    source: buffer::Source,
    container: &Container,
    open_sibling: OpenSibling,
) -> Result<Bytes, String> {
    let buffer::Source::Uri(uri) = source else {
        let blob = container.blob.clone();
        return blob.ok_or("it has no `uri`, and the file has no binary part".into());
    };
    match Resource::at(uri)? {
        Resource::Embedded(bytes) => Ok(bytes),
        Resource::Path(path) => match open_sibling(&path, "models") {
            Some(file) => Ok(file.bytes),
            None if path.starts_with("..") => Err(format!(
                "`{path}` is missing; if its path leaves the mod's folder, name a wider one with --mod"
            )),
            None => Err(format!("`{path}` is missing")),
        },
    }
}
