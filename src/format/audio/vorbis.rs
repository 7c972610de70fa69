//! Ogg Vorbis: the first stream of a file, as far as its end or any damage.

use std::fmt::Display;
use std::io::Cursor;
use std::iter;

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use lewton::samples::{InterleavedSamples, Samples};
use ogg::{Packet, PacketReader};

use super::{Stream, codebooks};

struct Decoder {
    identity: IdentHeader,
    setup: SetupHeader,
    overlap: PreviousWindowRight,
    frames_so_far: u64,
}

pub fn open(bytes: &[u8]) -> Result<Stream<'_>, String> {
    let mut packets = first_stream(bytes);
    let mut header = || packets.next().ok_or("it is damaged or cut short");
    let identity = read_header_ident(&header()?.data).map_err(not_vorbis)?;
    // The comments are not read: `lewton` would allocate for as many as the file claims.
    header()?;
    let setup = header()?.data;
    codebooks::check(&setup)?;
    let block_sizes = (identity.blocksize_0, identity.blocksize_1);
    let mut decoder = Decoder {
        setup: read_header_setup(&setup, identity.audio_channels, block_sizes)
            .map_err(not_vorbis)?,
        identity,
        overlap: PreviousWindowRight::new(),
        frames_so_far: 0,
    };
    Ok(Stream {
        rate: decoder.identity.audio_sample_rate,
        channels: decoder.identity.audio_channels.into(),
        samples: Box::new(
            packets
                .map_while(move |packet| decoder.decode(&packet))
                .flatten(),
        ),
    })
}

fn not_vorbis(error: impl Display) -> String {
    format!("it is an Ogg file, but not of Vorbis ({error})")
}

fn first_stream(bytes: &[u8]) -> impl Iterator<Item = Packet> {
    let mut reader = PacketReader::new(Cursor::new(bytes));
    let mut serial = None;
    iter::from_fn(move || reader.read_packet().ok()?)
        .filter(move |packet| {
            packet.stream_serial() == *serial.get_or_insert(packet.stream_serial())
        })
        .filter(|packet| !packet.data.is_empty())
}

impl Decoder {
    fn decode(&mut self, packet: &Packet) -> Option<Vec<f32>> {
        let mut decoded: InterleavedSamples<f32> =
            read_audio_packet_generic(&self.identity, &self.setup, &packet.data, &mut self.overlap)
                .ok()?;
        // The last packet is padded, which would be a gap in a loop.
        if packet.last_in_stream() {
            let frames_left = packet.absgp_page().saturating_sub(self.frames_so_far);
            decoded.truncate(frames_left.min(decoded.num_samples() as u64) as usize);
        }
        self.frames_so_far += decoded.num_samples() as u64;
        Some(decoded.samples)
    }
}
