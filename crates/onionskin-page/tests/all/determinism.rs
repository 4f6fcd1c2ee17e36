//! A page gives the same bytes as its Rust port, on any machine, however its files were saved.

use onionskin::Settings;
use onionskin::output::encode_png;
use onionskin::run::{Animation, Playback};
use onionskin::tiny_skia::Pixmap;
use onionskin_page::Page;

use crate::harness::{Run, Site};

#[test]
fn each_reference_page_equals_its_rust_scene_on_every_frame() {
    let mut compared = 0;
    for (name, scene) in scenes::all() {
        let path = scenes::fixtures().join(format!("scenes/{name}.html"));
        if !path.exists() {
            continue;
        }
        let settings = scene.settings().unwrap();
        let start = |animation: &dyn Animation| animation.start(&settings, false).unwrap();
        let mut pair: [Box<dyn Playback>; 2] = [start(&*scene), start(&Page::new(path))];
        for index in 0..settings.frames {
            let [ported, original] = pair.each_mut().map(|playback| {
                playback.advance(settings.frame(index)).unwrap();
                playback.picture().unwrap().pixmap()
            });
            assert!(ported == original, "{name} differs at frame {index}");
        }
        assert_eq!(pair[1].take_problems(), [], "{name}");
        compared += 1;
    }
    assert_eq!(compared, 8);
}

#[test]
fn the_seed_decides_math_random_and_crypto_leaves_it_alone() {
    let site = Site::new();
    let page = site.script("crypto.getRandomValues(new Uint8Array(9)); console.log(Math.random())");
    let run = Run::with(page, &Settings::default().with_seed(7).with_frames(1));
    assert_eq!(
        run.console,
        [onionskin::Random::new(7).next_f64().to_string()]
    );
}

#[test]
fn an_image_that_has_loaded_is_ready_at_once_whatever_has_been_collected() {
    let site = Site::new();
    site.write("game/hero.png", encode_png(&Pixmap::new(3, 3).unwrap()));
    let source = "const urls = ['hero.png', canvas.toDataURL()];
        const widths = () => urls.map((src) => Object.assign(new Image(), { src }).width).join();
        console.log(widths());
        setTimeout(() => {
            console.log(widths());
            for (let i = 0; i < 300; i++) new Image().src = `hero.png?${i}`;
            for (let i = 0; i < 1e5; i++) { const ring = {}; ring.next = ring; }
        }, 20);
        const ref = new WeakRef({ kept: true });
        setTimeout(() => console.log(widths(), ref.deref().kept), 60);";
    let run = Run::of(site.script(source), 5);
    assert_eq!(run.console, ["0,0", "3,4", "3,4 true"]);
}

#[test]
fn a_page_as_people_save_it_runs_as_a_clean_one() {
    let site = Site::new();
    site.write("mes jeux/héros script.js", "\u{feff}// é\r\nvar c = document.querySelector('canvas').getContext('2d');\r\n\tc.fillStyle = 'lime';\r\n");
    let html = "\u{feff}<HTML>\r\n<BODY>\r\n\t<CANVAS WIDTH=2 HEIGHT=2></CANVAS>\r\n\r\n<SCRIPT SRC=\"héros script.js?v=2\"></SCRIPT>\r\n<SCRIPT LANGUAGE=JavaScript><!--\r\nc.fillRect(0, 0, 2, 2);\r\nnope();\r\n//--></SCRIPT>";
    let run = Run::of(Page::new(site.write("mes jeux/jeu #1 100%.HTML", html)), 1);
    assert_eq!(run.pixel(1, 1), [0, 255, 0, 255]);
    assert_eq!(
        run.problems,
        ["error: jeu #1 100%.HTML:8: uncaught ReferenceError: nope is not defined"]
    );
}

#[test]
fn acosh_of_a_negative_number_is_nan() {
    let run = Run::of(
        Site::new().script("console.log(Math.acosh(-385142.9919402673));"),
        1,
    );
    assert_eq!(run.console, ["NaN"]);
}
