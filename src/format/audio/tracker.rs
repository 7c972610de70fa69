//! Tracker modules: Impulse Tracker, FastTracker 2, Scream Tracker 3 and ProTracker.

use xmrs::prelude::Module;
use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::bin_reader::ImportError;
use xmrs::tracker::import::it::it_module::ItModule;
use xmrs::tracker::import::raw::{PatternSlot, RawModule};
use xmrs::tracker::import::s3m::s3m_module::S3mModule;
use xmrs::tracker::import::xm::xmmodule::XmModule;
use xmrsplayer::prelude::XmrsPlayer;

use super::{Stream, module_header};
use crate::limits;

/// Frames a second.
const RATE: u32 = 44_100;

/// How a format writes the effects that repeat rows. The high half of the parameter picks one, and
/// the low half is its count.
struct Repeats {
    effect: u8,
    pattern_loop: u8,
}

/// `E6x` in MOD and XM, and `SBx` in S3M and IT.
const NUMBERED: Repeats = Repeats {
    effect: 0xe,
    pattern_loop: 0x6,
};
const LETTERED: Repeats = Repeats {
    effect: 19,
    pattern_loop: 0xb,
};
/// `EEx` and `SEx`.
const PATTERN_DELAY: u8 = 0xe;

pub fn load(bytes: &[u8], extension: &str) -> Result<Module, String> {
    module_header::check(bytes, extension)?;
    match extension {
        "it" => Ok(within_limit(ItModule::load(bytes), &LETTERED)?.to_module()),
        "s3m" => Ok(within_limit(S3mModule::load(bytes), &LETTERED)?.to_module()),
        "xm" => Ok(within_limit(XmModule::load(bytes), &NUMBERED)?.to_module()),
        _ => Ok(within_limit(AmigaModule::load(bytes), &NUMBERED)?.to_module()),
    }
}

pub fn play(module: &Module) -> Stream<'_> {
    let scaled = |sample: i16| f32::from(sample) / -f32::from(i16::MIN);
    Stream {
        rate: RATE,
        channels: 2,
        samples: Box::new(XmrsPlayer::new(module, RATE, 0).map(scaled)),
    }
}

/// `xmrs` writes out every loop as it imports, so a few nested ones would take gigabytes.
fn within_limit<T: RawModule>(
    read: Result<T, ImportError>,
    repeats: &Repeats,
) -> Result<T, String> {
    let raw = read.map_err(|error| format!("the module cannot be read ({error})"))?;
    let mut cells: usize = 0;
    for rows in raw
        .raw_orders()
        .iter()
        .filter_map(|&order| raw.raw_pattern(order.into()))
    {
        cells = cells.saturating_add(repeats.most_cells(rows));
        if cells > limits::MODULE_CELLS {
            let limit = limits::MODULE_CELLS;
            return Err(format!(
                "with its loops written out it has over {limit} cells, the limit"
            ));
        }
    }
    Ok(raw)
}

impl Repeats {
    /// Of one pattern. Each channel counts its own loops, so at worst they all nest.
    fn most_cells(&self, rows: &[Vec<PatternSlot>]) -> usize {
        let channels = rows.first().map_or(0, Vec::len);
        let delays = rows
            .iter()
            .flatten()
            .map(|cell| self.count(cell, PATTERN_DELAY));
        let passes = (0..channels).map(|channel| {
            let cells = rows.iter().filter_map(|row| row.get(channel));
            let loops = cells.map(|cell| self.count(cell, self.pattern_loop));
            1 + loops.max().unwrap_or(0)
        });
        let in_one_pass = (rows.len() + delays.sum::<usize>()) * channels;
        passes.fold(in_one_pass, usize::saturating_mul)
    }

    fn count(&self, cell: &PatternSlot, which: u8) -> usize {
        let is_it = cell.effect_type == self.effect && cell.effect_parameter >> 4 == which;
        if is_it {
            usize::from(cell.effect_parameter & 0xf)
        } else {
            0
        }
    }
}
