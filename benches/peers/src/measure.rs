//! Times the contenders of one row in turn, once they have shown that they draw the same picture.

use std::path::PathBuf;

use anyhow::Result;
use cpu_time::ThreadTime;
use onionskin::image::RgbaImage;
use onionskin_benches::{Op, Ours, Player, Workload, whole};

use crate::peers::{PEERS, PlainCopy};
use crate::{Options, in_checkout};

/// A peer this many times slower than the fastest sits out nine rounds in ten.
pub const HOPELESS: f64 = 3.0;
const BLOCK: usize = 8;

/// The least nanoseconds for one draw or frame.
pub struct Times {
    pub ours: f64,
    /// In the order of [`PEERS`]; `None` where a peer is missing or cannot do the work.
    pub peers: Vec<Option<f64>>,
    pub plain_copy: Option<f64>,
    /// A sentence for each peer that drew another picture.
    pub faults: Vec<String>,
}

/// The name and time of the fastest peer, from times in the order of [`PEERS`].
pub fn fastest(times: &[Option<f64>]) -> Option<(&'static str, f64)> {
    let timed = PEERS
        .iter()
        .zip(times)
        .filter_map(|(peer, time)| Some((peer.name, (*time)?)));
    timed.min_by(|a, b| a.1.total_cmp(&b.1))
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Ours,
    Peer(usize),
    PlainCopy,
}

struct Contender<'a> {
    role: Role,
    player: Box<dyn Player + 'a>,
    least: f64,
}

/// Checks and times one row.
pub fn row(work: &Workload, options: &Options, rounds: u32) -> Result<Times> {
    let mut ours: Box<dyn Player> = Box::new(Ours::new(work));
    let expected = opening_picture(work, ours.as_mut());
    let mut players = vec![(Role::Ours, ours)];
    let mut faults = Vec::new();
    if !options.ours {
        for (index, peer) in PEERS.iter().enumerate() {
            for mut player in peer
                .modes
                .map_or(Vec::new(), |modes| modes(work, options.avx2))
            {
                let actual = opening_picture(work, player.as_mut());
                faults.extend(check(work, peer.name, &expected, &actual)?);
                players.push((Role::Peer(index), player));
            }
        }
        players.extend(PlainCopy::new(work).map(|copy| (Role::PlainCopy, Box::new(copy) as _)));
    }
    let enter = |(role, player)| Contender {
        role,
        player,
        least: f64::INFINITY,
    };
    let mut contenders: Vec<_> = players.into_iter().map(enter).collect();
    let is_peer = |contender: &Contender| matches!(contender.role, Role::Peer(_));
    for round in 0..rounds {
        let peers = contenders.iter().filter(|contender| is_peer(contender));
        let fastest = peers.map(|peer| peer.least).fold(f64::INFINITY, f64::min);
        for contender in &mut contenders {
            if round % 10 == 1 || !is_peer(contender) || contender.least <= fastest * HOPELESS {
                contender.least = contender
                    .least
                    .min(time(work, round, contender.player.as_mut()));
            }
        }
    }
    let least = |role| {
        let modes = contenders.iter().filter(|contender| contender.role == role);
        modes.map(|mode| mode.least).reduce(f64::min)
    };
    Ok(Times {
        ours: contenders[0].least,
        peers: (0..PEERS.len())
            .map(|index| least(Role::Peer(index)))
            .collect(),
        plain_copy: least(Role::PlainCopy),
        faults,
    })
}

fn time(work: &Workload, round: u32, player: &mut dyn Player) -> f64 {
    let (warm_up, batches) = work.round(round);
    // The contender before has filled the caches with its own canvas.
    player.play(warm_up);
    let start = ThreadTime::now();
    for batch in batches {
        player.play(batch);
    }
    start.elapsed().as_nanos() as f64 / work.units as f64
}

/// The canvas after two batches, which shows that the second was drawn over the first.
fn opening_picture(work: &Workload, player: &mut dyn Player) -> Vec<u8> {
    for batch in work.batches.iter().take(2) {
        player.play(batch);
    }
    player.picture()
}

/// Describes the fault, and leaves both pictures to look at, if a peer drew another picture.
pub fn check(work: &Workload, peer: &str, ours: &[u8], theirs: &[u8]) -> Result<Option<String>> {
    let (difference, allowed) = (
        worst_block(work.size[0] as usize, BLOCK, ours, theirs),
        tolerance(work),
    );
    if difference <= allowed {
        return Ok(None);
    }
    let folder = save_pictures(&work.name, work.size, [("onionskin", ours), (peer, theirs)])?;
    Ok(Some(format!(
        "{}: {peer} drew another picture (a block is off by {difference:.1} levels, \
         {allowed} are allowed); both are in {}",
        work.name,
        folder.display()
    )))
}

/// Leaves pictures that differ, each under its maker's name, in the folder that is returned.
pub fn save_pictures(
    row: &str,
    [width, height]: [u32; 2],
    pictures: [(&str, &[u8]); 2],
) -> Result<PathBuf> {
    let folder = in_checkout("target/peers-differ").join(row.trim_start_matches('/'));
    std::fs::create_dir_all(&folder)?;
    for (name, pixels) in pictures {
        let picture = RgbaImage::from_raw(width, height, pixels.to_vec());
        picture
            .expect("a whole canvas")
            .save(folder.join(format!("{name}.png")))?;
    }
    Ok(folder)
}

/// The greatest mean difference, in levels, of any square of `block` pixels a side.
pub fn worst_block(width: usize, block: usize, ours: &[u8], theirs: &[u8]) -> f64 {
    assert_eq!(ours.len(), theirs.len());
    let band = width * 4 * block;
    let worst_in_band = |(ours, theirs): (&[u8], &[u8])| {
        let mut sums = vec![0; width.div_ceil(block)];
        for (at, (a, b)) in ours.iter().zip(theirs).enumerate() {
            sums[at / 4 % width / block] += u32::from(a.abs_diff(*b));
        }
        sums.into_iter().max()
    };
    let worst = ours
        .chunks(band)
        .zip(theirs.chunks(band))
        .filter_map(worst_in_band)
        .max();
    f64::from(worst.unwrap_or(0)) / (block * block * 4) as f64
}

/// Rasterizers agree on copies to within rounding, but each has its own anti-aliasing and
/// filter weights, and its own way of placing glyphs.
fn tolerance(work: &Workload) -> f64 {
    let of = |op: &Op| match *op {
        Op::Text(..) => 30.0,
        _ if work.state.effect.is_some() => 16.0,
        Op::Clear | Op::Blit(..) | Op::Repaint(..) | Op::Read(_) | Op::Write(_) => 4.0,
        Op::FillRect(rect) if whole(rect).is_some() => 4.0,
        Op::Stretch(..) | Op::Decode => 8.0,
        _ => 16.0,
    };
    work.ops().map(of).fold(0.0, f64::max)
}
