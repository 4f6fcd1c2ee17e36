//! The frames listed in `fixtures/scenes/frames.tsv` look like Chromium's.

use std::fs;

use onionskin::output::frame_file_name;
use onionskin::run::play;
use onionskin::{image, to_rgba_image};
use onionskin_golden::likeness::compare;

#[test]
fn every_listed_frame_looks_like_chromiums() {
    let folder = scenes::fixtures().join("scenes");
    let (mut compared, mut unlike) = (0, Vec::new());
    for line in fs::read_to_string(folder.join("frames.tsv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let [name, fps, mode, frames] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let scene = scenes::find(name).unwrap();
        let settings = scene.settings().unwrap().with_only(frames.parse().unwrap());
        assert_eq!(settings.fps.to_string(), fps, "{name}");
        assert!(
            settings.selection().end() <= settings.frames,
            "{name} is too short"
        );
        let outcome = play(scene.as_ref(), &settings, &mut (), |frame, picture| {
            let reference = image::open(
                folder
                    .join("chromium")
                    .join(name)
                    .join(frame_file_name(frame)),
            )
            .unwrap();
            let likeness = compare(
                &reference.into_rgba8(),
                &to_rgba_image(picture),
                mode.parse().unwrap(),
            );
            if !likeness.alike {
                unlike.push(format!("{name}, frame {frame} ({mode}): {likeness}"));
            }
            Ok(())
        });
        compared += outcome.unwrap().frames;
    }
    assert!(unlike.is_empty(), "{}", unlike.join("\n"));
    assert_eq!(compared, 40);
}
