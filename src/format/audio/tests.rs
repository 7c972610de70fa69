use super::samples::{MODULES, OGG, ogg_of, vorbis_packets};
use super::*;

/// At 8 kHz. `extension` follows the sixteen bytes that every header has.
fn wav_with(tag: u16, channels: u16, width: u16, extension: &[u8], data: &[u8]) -> Vec<u8> {
    let fields = [tag, channels, 8000, 0, 0, 0, channels * width, 8 * width];
    let layout = [&fields.map(u16::to_le_bytes).concat(), extension].concat();
    let length = |chunk: &[u8]| (chunk.len() as u32).to_le_bytes();
    let start = b"RIFF\0\0\0\0WAVEfmt ".as_slice();
    [
        start,
        &length(&layout),
        &layout,
        b"data",
        &length(data),
        data,
    ]
    .concat()
}

/// Of floats, at 8 kHz.
pub fn wav(frames: &[[f32; 2]]) -> Vec<u8> {
    let data = frames
        .as_flattened()
        .iter()
        .flat_map(|sample| sample.to_le_bytes());
    wav_with(3, 2, 4, &[], &Vec::from_iter(data))
}

/// Cycles a second in one channel.
fn pitch(frames: &[[f32; 2]], channel: usize, rate: u32) -> f32 {
    let rises = |pair: &&[[f32; 2]]| pair[0][channel] < 0.0 && pair[1][channel] >= 0.0;
    (frames.windows(2).filter(rises).count() as u32 * rate) as f32 / frames.len() as f32
}

#[test]
fn every_width_under_every_header_gives_the_same_sound() {
    let encodings: [(u8, &[u8]); 6] = [
        (1, &[0x40]),
        (1, &[0, 0xc0]),
        (1, &[0, 0, 0xc0]),
        (1, &[0, 0, 0, 0xc0]),
        (3, &(-0.5_f32).to_le_bytes()),
        (3, &(-0.5_f64).to_le_bytes()),
    ];
    for (tag, sample) in encodings {
        // It claims 20 valid bits, as some recorders do.
        let extensible = [&[22, 0, 20, 0, 0, 0, 0, 0, tag][..], &[0; 15]].concat();
        let plain = [&[][..], &[0; 2], &[0; 4], &[0; 24]].map(|extension| (tag.into(), extension));
        for (tag, extension) in plain.into_iter().chain([(0xfffe, &extensible[..])]) {
            for channels in [1, 2, 6] {
                let data = sample.repeat(10 * usize::from(channels));
                let file = wav_with(tag, channels, sample.len() as u16, extension, &data);
                let clip = read_clip(&file).unwrap();
                assert_eq!((clip.rate, clip.samples), (8000, vec![-0.5; 10]));
            }
        }
    }
}

#[test]
fn odd_chunks_and_a_missing_end_are_borne() {
    let mut bytes = wav(&[[0.5, 0.0]; 100]);
    bytes.splice(12..12, *b"LIST\x03\0\0\0abc\0");
    bytes.truncate(bytes.len() - 9);
    assert_eq!(read_clip(&bytes).unwrap().samples, [0.25; 98]);
}

#[test]
fn a_damaged_wav_is_refused_or_plays_within_range() {
    let whole = wav(&[[0.5; 2]; 100]);
    for place in 0..80 {
        for byte in [0, 1, 0x7f, 0xff] {
            let mut bytes = whole.clone();
            bytes[place] = byte;
            let clip = read_clip(&bytes).unwrap_or_default();
            assert_eq!(check(&bytes, "wav").is_ok(), !clip.samples.is_empty());
            assert!(clip.samples.iter().all(|sample| sample.abs() <= 1.0));
        }
    }
    assert!((0..52).all(|length| check(&whole[..length], "wav").is_err()));
    let adpcm = wav_with(2, 1, 1, &[], &[0; 8]);
    assert!(check(&adpcm, "wav").unwrap_err().contains("compressed"));
}

#[test]
fn an_ogg_file_keeps_its_channels_and_its_exact_length() {
    let (rate, frames) =
        decode(OGG, "ogg", |stream| (stream.rate, Vec::from_iter(stream))).unwrap();
    assert_eq!((rate, frames.len()), (22_050, 4410));
    for (index, frame) in frames.iter().enumerate().take(4000).skip(400) {
        let tone =
            |hertz: f32| 0.5 * (std::f32::consts::TAU * hertz * index as f32 / 22_050.0).sin();
        assert!((frame[0] - tone(440.0)).abs() < 0.05 && (frame[1] - tone(660.0)).abs() < 0.05);
    }
}

/// The sample with bytes of one packet replaced, under sound checksums.
fn ogg_with(packet_number: usize, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut packets = vorbis_packets();
    packets[packet_number][offset..][..bytes.len()].copy_from_slice(bytes);
    ogg_of(&packets.concat())
}

#[test]
fn an_ogg_file_cannot_claim_more_memory_than_there_is() {
    let vendor_length = 7;
    assert_eq!(
        check(&ogg_with(1, vendor_length, &[0xff; 4]), "ogg"),
        Ok(())
    );
    // 65,535 dimensions, 2^23 entries, all of one length, and a table of one value.
    let codebook = [0xff, 0xff, 0, 0, 0x80, 0x01, 0, 0, 0x60, 0];
    let refusal = check(&ogg_with(2, 11, &codebook), "ogg").unwrap_err();
    assert!(refusal.contains("limit"), "{refusal}");
}

#[test]
fn each_sort_of_module_plays_in_tune_and_goes_round() {
    for (extension, bytes) in MODULES {
        let third_second = |stream: Stream| Vec::from_iter(stream.skip(88_200).take(44_100));
        let frames = decode(bytes, extension, third_second).unwrap();
        let hertz = pitch(&frames, 0, 44_100);
        assert!((257.0..265.0).contains(&hertz), "{extension}: {hertz}");
        assert!(check(b"not a module", extension).is_err(), "{extension}");
    }
}

#[test]
fn a_module_of_loops_within_loops_is_refused() {
    /// Where the pattern starts. It has rows of four cells of four bytes.
    const PATTERN: usize = 1084;
    let with_loops = |count: usize| {
        let mut bytes = MODULES[1].1.to_vec();
        for channel in 0..count {
            let cell = PATTERN + 16 * (1 + channel) + 4 * channel;
            bytes[cell + 2..cell + 4].copy_from_slice(&[0x0e, 0x6f]);
        }
        check(&bytes, "mod")
    };
    assert_eq!(with_loops(2), Ok(()));
    assert!(with_loops(4).unwrap_err().contains("limit"));
}

#[test]
fn a_module_cannot_claim_more_memory_than_there_is() {
    // The counts of patterns or instruments, the lengths of the samples, and the rows of a pattern.
    let fields = [(0, 0x26), (0, 810), (0, 842), (2, 0x24), (2, 130), (3, 72)];
    for (module, offset) in fields {
        let (extension, bytes) = MODULES[module];
        let mut bytes = bytes.to_vec();
        bytes[offset..offset + 2].fill(0xff);
        let refusal = check(&bytes, extension).unwrap_err();
        assert!(refusal.contains("limit"), "{extension} {offset}: {refusal}");
    }
}
