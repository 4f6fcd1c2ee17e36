//! How long a sound lasts. Only its container is read: no sample is decoded.

use std::io::Cursor;

use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, TrackType};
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
    // Headers may give no length, or a guess from the bit rate, so the packets are added up.
    let (mut total, mut last_start) = (0u64, 0);
    while let Ok(Some(packet)) = reader.next_packet() {
        if packet.track_id == track.id {
            total = total.saturating_add(packet.dur.get());
            last_start = last_start.max(packet.pts.get());
        }
    }
    let base = track.time_base?;
    let ticks = total.max(last_start as u64) as f64;
    let seconds = ticks * f64::from(base.numer.get()) / f64::from(base.denom.get());
    Some(Sound { seconds, channels })
}
