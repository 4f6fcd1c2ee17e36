//! How long a sound lasts. Only its container is read: no sample is decoded.

use std::io::Cursor;

use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

pub(crate) struct Sound {
    pub seconds: f64,
    /// 0 for a video with no sound.
    pub channels: usize,
}

/// `None` for what is not WAV, MP3, Ogg, FLAC, AAC, MP4 or WebM.
pub(crate) fn measure(bytes: &[u8]) -> Option<Sound> {
    let stream = MediaSourceStream::new(
        Box::new(Cursor::new(bytes)),
        MediaSourceStreamOptions::default(),
    );
    let mut reader = symphonia::default::get_probe()
        .probe(
            &Hint::new(),
            stream,
            FormatOptions::default(),
            MetadataOptions::default(),
        )
        .ok()?;
    let track = reader
        .first_track(TrackType::Audio)
        .or(reader.tracks().first())?
        .clone();
    let audio = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let channels = audio.map_or(0, |audio| {
        audio
            .channels
            .as_ref()
            .map_or(2, |channels| channels.count())
    });
    let format = reader.format_info().short_name;
    // A bare stream's length is a guess from its bit rate, unless the encoder wrote it down.
    let is_guess = matches!(format, "mp3" | "aac") && track.delay.is_none();
    let info = reader.media_info();
    let (ticks, base) = match info.duration.zip(info.time_base).filter(|_| !is_guess) {
        Some((duration, base)) => (duration.get() as f64, base),
        None => (count_ticks(&mut *reader, track.id), track.time_base?),
    };
    // Opus in Ogg counts the samples that are skipped at its start.
    let delay = track
        .delay
        .filter(|_| format == "ogg" && track.start_ts.is_zero());
    let ticks = (ticks - f64::from(delay.unwrap_or(0))).max(0.0);
    let seconds = ticks * f64::from(base.numer.get()) / f64::from(base.denom.get());
    Some(Sound { seconds, channels })
}

/// A track's length by its packets. Those of WebM may have only a start.
fn count_ticks(reader: &mut dyn FormatReader, track: u32) -> f64 {
    let (mut total, mut last_start) = (0.0, 0.0);
    while let Ok(Some(packet)) = reader.next_packet() {
        if packet.track_id == track {
            total += packet.dur.get() as f64;
            last_start = packet.pts.get() as f64;
        }
    }
    f64::max(total, last_start)
}
