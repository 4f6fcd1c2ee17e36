//! Calls come back from their bytes as they went in, and bytes that no recording wrote are refused.

use image::RgbaImage;
use onionskin::call::{Call, Method, Operand};
use onionskin::{Color, Random};

use super::bytes::{Column, pack_segment};
use super::numbers::Numbers;
use super::*;

fn call(method: Method, numbers: &[f64]) -> Call {
    Call::new(0, method, numbers, Operand::None)
}

fn take_of(frames: &[Vec<Call>], budget: u64) -> Take {
    let mut encoder = Encoder::new(budget);
    for calls in frames {
        encoder.add_frame(calls, &Operand::Canvas(0), 0).unwrap();
    }
    encoder.finish().0
}

/// Plays the first frame of `take` as a check would.
fn play(take: &Take) -> Result<(), Fault> {
    let files = Files::new();
    let (mut decoder, mut replayer) = (Decoder::new(take, &files), Replayer::timed());
    while let Event::Call(call) = decoder.next()? {
        replayer.play(&call)?;
    }
    Ok(())
}

fn noise(random: &mut Random) -> Call {
    call(Method::FillRect, &[(); 4].map(|()| random.next_f64()))
}

#[test]
fn every_number_comes_back_to_the_bit() {
    let mut random = Random::new(1);
    let odd = [
        0.0,
        -0.0,
        0.1,
        1e300,
        -5e-324,
        f64::INFINITY,
        f64::NAN,
        2147483648.0,
        -2147483649.0,
    ];
    let values: Vec<f64> = (0..200_000)
        .map(|_| match (random.next_f64() * 5.0) as u32 {
            0 => odd[(random.next_f64() * 9.0) as usize],
            1 => (random.next_f64() * 100.0).floor() - 50.0,
            2 => (random.next_f64() * 100.0).floor() + 0.3,
            _ => random.next_f64() * 1e4,
        })
        .collect();
    let (mut writer, mut columns) = (Numbers::default(), vec![Vec::new(); 3]);
    for (at, &value) in values.iter().enumerate() {
        writer.write(&mut columns, at % 3, value);
    }
    let mut columns: Vec<_> = columns.into_iter().map(Column::new).collect();
    let mut reader = Numbers::default();
    for (at, value) in values.iter().enumerate() {
        assert_eq!(
            reader.read(&mut columns, at % 3).unwrap().to_bits(),
            value.to_bits(),
            "{at}"
        );
    }
}

#[test]
fn every_method_and_colour_comes_back() {
    let colours = [
        Color::rgba(1, 2, 3, 0.2),
        Color::from_components([0.123, 0.0, 1.0, 0.5]),
    ];
    let colours =
        colours.map(|colour| Call::new(0, Method::SetFillStyle, &[], Operand::Color(colour)));
    let methods = Method::ALL
        .iter()
        .filter(|&&method| method != Method::GetImageData);
    let numbers = [1.0, 2.5, -3.0, 4.0, 5.0, 6.0, 7.0, 1e9];
    let calls: Vec<_> = methods
        .map(|&method| call(method, &numbers))
        .chain(colours)
        .collect();
    let file = write_takes(&[&take_of(std::slice::from_ref(&calls), u64::MAX)]);
    let (takes, files) = (read_takes(&file).unwrap(), Files::new());
    let mut decoder = Decoder::new(&takes[0], &files);
    for written in calls {
        let Event::Call(read) = decoder.next().unwrap() else {
            panic!("the frame ended before {written}");
        };
        assert_eq!(format!("{read:?}"), format!("{written:?}"));
    }
}

#[test]
fn a_take_keeps_the_first_frames_that_fit_its_budget() {
    let mut random = Random::new(2);
    let frames: Vec<Vec<_>> = (0..100)
        .map(|_| (0..100).map(|_| noise(&mut random)).collect())
        .collect();
    // A frame has 400 numbers of about seven bytes.
    let take = take_of(&frames, 100_000);
    assert!((25..37).contains(&take.marks.len()), "{}", take.marks.len());
    assert!(write_takes(&[&take]).len() < 100_100);
}

#[test]
fn a_change_to_one_argument_leaves_the_bytes_of_the_others() {
    let file = |width| {
        let mut random = Random::new(3);
        let rectangles =
            (0..1000).map(|_| call(Method::FillRect, &[random.next_f64(), 0.0, width, 4.0]));
        write_takes(&[&take_of(&[rectangles.collect()], u64::MAX)])
    };
    let (old, new) = (file(4.0), file(5.0));
    let kept = old
        .chunks(64)
        .filter(|part| new.windows(64).any(|window| window == *part));
    assert!(kept.count() + 4 >= old.len() / 64);
}

#[test]
fn a_call_that_is_added_early_leaves_most_bytes_of_the_later_ones() {
    let file = |first: usize| {
        let mut random = Random::new(6);
        let calls: Vec<_> = (0..20_000)
            .map(|_| call(Method::Rotate, &[random.next_f64()]))
            .collect();
        write_takes(&[&take_of(&[calls[first..].to_vec()], u64::MAX)])
    };
    let (old, new) = (file(1), file(0));
    let kept = old
        .chunks_exact(8192)
        .filter(|part| new.windows(32).any(|window| window == &part[..32]));
    assert!(kept.count() * 2 > old.len() / 8192);
}

#[test]
fn calls_past_the_limits_are_refused_by_name() {
    let canvas = |number, side| Call::new(number, Method::NewCanvas, &[side, side], Operand::None);
    let missing = Call::new(0, Method::DrawImage, &[], Operand::Canvas(7));
    for (calls, reason) in [
        (vec![canvas(0, 16_000.0)], "limit"),
        (
            (0..5).map(|number| canvas(number, 8000.0)).collect(),
            "1 GiB",
        ),
        (vec![canvas(0, 1.0), canvas(0, 1.0)], "made twice"),
        (vec![canvas(0, 1.0), missing], "draw_image"),
    ] {
        let fault = play(&take_of(&[calls], u64::MAX)).unwrap_err().to_string();
        assert!(fault.contains(reason), "{fault}");
    }
}

#[test]
fn a_segment_that_inflates_without_end_is_refused() {
    let take = Take {
        segments: vec![pack_segment(&mut [vec![0; MOST_SEGMENT_BYTES + 1]])],
        ..Take::default()
    };
    assert!(play(&take).unwrap_err().to_string().contains("64 MiB"));
}

#[test]
fn a_file_with_any_byte_changed_or_cut_off_is_refused() {
    let file = write_takes(&[&take_of(&[vec![noise(&mut Random::new(4))]], u64::MAX)]);
    for at in 0..file.len() {
        let mut changed = file.clone();
        changed[at] ^= 1;
        assert!(
            read_takes(&changed).is_err() && read_takes(&file[..at]).is_err(),
            "{at}"
        );
    }
}

#[test]
fn pushed_pixels_come_back_whatever_lies_between_them() {
    let mut random = Random::new(5);
    let mut push = |_| {
        // Sizes recur after a few pictures or after very many, and a picture now and then.
        let [size, dot] = [
            random.next_f64() * random.next_f64() * 90.0,
            random.next_f64() * 4.0,
        ]
        .map(|it| it as u32);
        let pixels = RgbaImage::from_fn(size + 4, 4, |x, _| [u8::from(x == dot), 1, 2, 3].into());
        Call::new(0, Method::PutImageData, &[], Operand::Pixels(pixels.into()))
    };
    let calls: Vec<_> = (0..400).map(&mut push).collect();
    let (take, files) = (
        take_of(std::slice::from_ref(&calls), u64::MAX),
        Files::new(),
    );
    let mut decoder = Decoder::new(&take, &files);
    for written in calls {
        let Event::Call(read) = decoder.next().unwrap() else {
            panic!("the frame ended before {written}");
        };
        assert_eq!(
            pixels::pixels_of(&read.operand),
            pixels::pixels_of(&written.operand)
        );
    }
}
