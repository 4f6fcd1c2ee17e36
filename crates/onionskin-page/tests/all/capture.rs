//! Which pixels become the frame.

use onionskin::Color;

use crate::harness::{Run, Site};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

const LAYERS: &str =
    "<!DOCTYPE html><style>canvas { position: absolute; left: 10px; top: 10px }</style>
    <canvas id=hud width=2 height=2 style='z-index: 2; left: 12px'></canvas>
    <canvas id=world width=8 height=4></canvas>
    <canvas id=buffer width=8 height=8 hidden></canvas>
    <script>for (const [canvas, color] of [[hud, 'red'], [world, 'blue'], [buffer, 'lime']]) {
        Object.assign(canvas.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 6, 6);
    }</script>";

#[test]
fn the_first_canvas_is_captured_and_the_others_are_mentioned() {
    let run = Run::of(Site::new().page(LAYERS), 1);
    assert_eq!((run.frames[0].width(), run.pixel(0, 0)), (2, RED));
    assert!(
        run.problems[0].contains("--allow canvas") && run.problems[0].contains("--stack"),
        "{:?}",
        run.problems
    );
}

#[test]
fn a_hidden_canvas_is_passed_over_unless_it_is_asked_for() {
    for hiding in ["hidden", "style='visibility: hidden'", "style='opacity: 0'"] {
        let site = Site::new();
        let page = site.page(&format!(
            "<canvas width=16 height=16 {hiding}></canvas><canvas width=8 height=8></canvas><script>
            for (const canvas of document.querySelectorAll('canvas')) canvas.getContext('2d').fillRect(0, 0, 1, 1);</script>"
        ));
        let run = Run::of(page.clone(), 1);
        assert_eq!((run.frames[0].width(), run.problems), (8, vec![]));
        assert_eq!(Run::of(page.canvas("canvas"), 1).frames[0].width(), 16);
    }
}

#[test]
fn a_selector_chooses_the_canvas_and_a_background_shows_through_it() {
    let run = Run::of(
        Site::new()
            .page(LAYERS)
            .canvas("#world")
            .background(Color::WHITE),
        1,
    );
    assert_eq!([run.pixel(2, 0), run.pixel(7, 0)], [BLUE, [255; 4]]);
}

#[test]
fn a_stack_follows_position_z_index_and_visibility() {
    let run = Run::of(Site::new().page(LAYERS).stack(true), 1);
    assert_eq!(
        [1, 2, 3, 4, 7].map(|x| run.pixel(x, 0)),
        [BLUE, RED, RED, BLUE, [0; 4]]
    );
    assert_eq!((run.frames[0].height(), run.problems), (4, vec![]));
}

#[test]
fn a_wrong_selector_lists_the_canvases() {
    let stopped = Run::of(Site::new().page(LAYERS).canvas("#screen"), 1)
        .stopped
        .unwrap();
    assert!(
        stopped.contains("canvas#hud, canvas#world, canvas#buffer"),
        "{stopped}"
    );
}

#[test]
fn the_window_and_the_canvas_have_the_sizes_given() {
    let site = Site::new();
    let page = site.script("console.log(innerWidth, screen.height, canvas.clientWidth, canvas.getBoundingClientRect().height)");
    assert_eq!(
        Run::of(page.window(800, 600).canvas_size(320, 200), 1).console,
        ["800 600 320 200"]
    );
}

#[test]
fn a_font_of_the_page_is_there_for_the_first_frame() {
    let site = Site::new();
    site.write("game/fonts/mono.ttf", onionskin_fonts::MONO[0]);
    let source = "</script><style>@font-face { font-family: 'Declared'; src: url(absent.eot), url('fonts/mono.ttf') format('truetype'); font-weight: light }</style><script>
        const width = (family) => Object.assign(ctx, { font: `100px ${family}` }).measureText('i').width.toFixed(0);
        console.log(width('Declared'));
        new FontFace('Added', 'url(fonts/mono.ttf)').load().then((face) => document.fonts.add(face) && console.log(width('Added')));";
    let run = Run::of(site.script(source), 1);
    // Every glyph of a Courier is 0.6 em wide.
    assert_eq!(
        (run.console, run.problems),
        (vec!["60".to_owned(); 2], vec![])
    );
}

#[test]
fn a_css_animation_ends_on_time() {
    let source = "document.head.innerHTML = '<style>@keyframes intro {}</style>';
        canvas.addEventListener('animationend', () => console.log(performance.now())); canvas.style.animation = 'intro .1s 20ms';";
    assert_eq!(Run::of(Site::new().script(source), 20).console, ["120"]);
}
