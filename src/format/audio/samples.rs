//! A small file of each sort, for the tests and the fuzzer.

use std::io::Cursor;
use std::iter;

use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};

/// 4410 frames at 22,050 Hz, at half of full scale: 440 Hz on the left and 660 on the right.
pub const OGG: &[u8] = include_bytes!("../../../tests/samples/tones.ogg");
/// By extension. Each holds one note of about 261 Hz, and lasts for under a second.
pub const MODULES: [(&str, &[u8]); 4] = [
    ("it", include_bytes!("../../../tests/samples/note.it")),
    ("mod", include_bytes!("../../../tests/samples/note.mod")),
    ("s3m", include_bytes!("../../../tests/samples/note.s3m")),
    ("xm", include_bytes!("../../../tests/samples/note.xm")),
];

/// Those of [`OGG`]. Damage to the file itself would not get past its checksums.
pub fn vorbis_packets() -> Vec<Vec<u8>> {
    let mut reader = PacketReader::new(Cursor::new(OGG));
    iter::from_fn(|| Some(reader.read_packet().ok()??.data)).collect()
}

/// An Ogg file of `bytes`, cut into packets of the same lengths as [`vorbis_packets`].
pub fn ogg_of(mut bytes: &[u8]) -> Vec<u8> {
    let mut writer = PacketWriter::new(Vec::new());
    for length in vorbis_packets().iter().map(Vec::len) {
        let packet = bytes.split_off(..length).unwrap_or_default();
        let written = writer.write_packet(packet, 1, PacketWriteEndInfo::EndPage, 0);
        written.expect("memory can be written to");
    }
    writer.into_inner()
}
