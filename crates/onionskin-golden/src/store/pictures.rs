//! The expected picture of any frame: from its key frame, from the calls, or from format 1's sequence.

use image::RgbaImage;
use onionskin::Image;
use onionskin::call::Operand;
use onionskin::internal::FrameHasher;

use super::sequence::SequenceReader;
use super::{Print, SEQUENCE, Stored, read_key};
use crate::Error;
use crate::calls::{CALLS, Decoder, Event, Fault, Replayer, Take};
use crate::diff::Fold;

/// The pictures of a golden. They come soonest when asked for in order.
pub(crate) struct Pictures<'a> {
    golden: &'a Stored,
    sequence: Option<SequenceReader>,
    showing: Option<Showing<'a>>,
    /// Whether the calls are gathered for a diff as they are played.
    folds: bool,
}

/// A take that is being played.
struct Showing<'a> {
    take: &'a Take,
    decoder: Decoder<'a>,
    replayer: Replayer,
    hasher: FrameHasher,
    fold: Option<Fold>,
    frames_played: u32,
    shows: Operand,
}

/// What the stored calls or sequence give for a frame.
pub(crate) struct Redrawn<'a> {
    pub picture: &'a Image,
    /// That picture's own print.
    pub print: Print,
    /// Whether it is the one in the manifest.
    pub is_expected: bool,
}

impl<'a> Pictures<'a> {
    pub fn new(golden: &'a Stored) -> Self {
        Self {
            golden,
            sequence: None,
            showing: None,
            folds: false,
        }
    }

    /// Pictures that also have a [`fold`](Self::fold).
    pub fn with_calls(golden: &'a Stored) -> Self {
        Self {
            folds: true,
            ..Self::new(golden)
        }
    }

    /// The calls up to the frame that was last redrawn.
    pub fn fold(&self, frame: u32) -> Option<&Fold> {
        let showing = self.showing.as_ref()?;
        showing
            .fold
            .as_ref()
            .filter(|_| showing.frames_played == frame + 1)
    }

    /// The expected picture of `frame`, if the golden can give it.
    pub fn expected(&mut self, frame: u32) -> Result<Option<RgbaImage>, Error> {
        if self.golden.manifest.is_key(frame) {
            return read_key(&self.golden.folder, frame).map(Some);
        }
        let redrawn = self.redraw(frame)?.filter(|redrawn| redrawn.is_expected);
        Ok(redrawn.map(|redrawn| redrawn.picture.to_rgba_image()))
    }

    /// Draws `frame` from what is stored, key frames aside.
    pub fn redraw(&mut self, frame: u32) -> Result<Option<Redrawn<'_>>, Error> {
        let Stored {
            manifest, folder, ..
        } = self.golden;
        let Some(place) = manifest
            .place(frame)
            .filter(|_| manifest.pictures.contains(frame))
        else {
            return Ok(None);
        };
        let wanted = manifest.prints[place];
        let (file, drawn) = if manifest.format == 1 {
            (SEQUENCE, self.in_sequence(place, wanted))
        } else {
            (CALLS, self.replay(wanted))
        };
        let drawn = drawn.map_err(|fault| Error::damaged(folder.join(file), fault))?;
        Ok(drawn.map(|(picture, print)| Redrawn {
            picture,
            print,
            is_expected: print == wanted,
        }))
    }

    /// Reads format 1's whole sequence, since nothing else can tell that it is the manifest's own.
    pub fn verify_sequence(mut self) -> Result<(), Error> {
        let Stored {
            manifest, folder, ..
        } = self.golden;
        let mut stale = Vec::new();
        for print in manifest.prints.iter().filter(|_| manifest.format == 1) {
            let redrawn = self.redraw(print.frame)?;
            stale.extend(redrawn.filter(|it| !it.is_expected).map(|_| print.frame));
        }
        if stale.is_empty() {
            return Ok(());
        }
        Err(Error::Stale {
            path: folder.join(SEQUENCE),
            frames: stale.into_iter().collect(),
        })
    }

    fn in_sequence(
        &mut self,
        place: usize,
        wanted: Print,
    ) -> Result<Option<(&Image, Print)>, Fault> {
        let Some(file) = self.golden.files.get(SEQUENCE) else {
            return Ok(None);
        };
        let reader = match self
            .sequence
            .take()
            .filter(|reader| reader.can_reach(place))
        {
            Some(reader) => reader,
            None => SequenceReader::new(file.clone())?,
        };
        let picture = self.sequence.insert(reader).picture(place, wanted.size)?;
        Ok(Some((
            picture,
            Print::whole(wanted.frame, picture.pixmap()),
        )))
    }

    fn replay(
        &mut self,
        Print { frame, hash, .. }: Print,
    ) -> Result<Option<(&Image, Print)>, Fault> {
        let Stored { takes, files, .. } = self.golden;
        // After a merge no take may have the frame, and what they draw is still worth knowing.
        let current = self.showing.as_ref().map(|showing| showing.take);
        let mut choices = current.into_iter().chain(takes);
        let right = choices.clone().find(|take| take.has(frame, hash));
        let Some(take) = right.or_else(|| choices.find(|take| take.marks.len() > frame as usize))
        else {
            return Ok(None);
        };
        let can_go_on = |showing: &Showing<'_>| {
            std::ptr::eq(showing.take, take) && showing.frames_played <= frame + 1
        };
        let mut showing = self
            .showing
            .take()
            .filter(can_go_on)
            .unwrap_or_else(|| Showing {
                take,
                decoder: Decoder::new(take, files),
                replayer: Replayer::timed(),
                hasher: FrameHasher::default(),
                fold: self.folds.then(Fold::default),
                frames_played: 0,
                shows: Operand::None,
            });
        while showing.frames_played <= frame {
            showing.play_frame()?;
        }
        let showing = self.showing.insert(showing);
        Ok(showing.replayer.picture(&showing.shows).map(|image| {
            let hash = showing.hasher.hash(image);
            (image, Print::new(frame, image.pixmap(), hash))
        }))
    }
}

impl Showing<'_> {
    fn play_frame(&mut self) -> Result<(), Fault> {
        self.replayer.begin_frame();
        self.shows = loop {
            let shelved = self.decoder.things_shelved();
            let event = self.decoder.next()?;
            if self.decoder.things_shelved() != shelved {
                self.replayer.look_at_clock()?;
            }
            match event {
                Event::Frame(shows) => break shows,
                Event::Call(call) => {
                    self.replayer.play(&call)?;
                    if let Some(fold) = &mut self.fold {
                        fold.add(call);
                    }
                }
            }
        };
        if let Some(fold) = &mut self.fold {
            fold.end_frame(&self.shows);
        }
        self.frames_played += 1;
        Ok(())
    }
}
