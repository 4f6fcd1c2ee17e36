//! Each page in `tests/pages` logs what it sees. The text file beside it is what Chromium logged on
//! the same clock, over five frames, with its own `.input` or else `input.txt`.

use std::fs;
use std::path::Path;

use onionskin::{InputScript, Settings};
use onionskin_page::Page;

use crate::harness::Run;

fn check(test: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pages");
    let path = folder.join(test.replace('_', "-"));
    let input: InputScript = InputScript::open(path.with_extension("input"))
        .or_else(|_| InputScript::open(folder.join("input.txt")))
        .unwrap();
    let run = Run::with(
        Page::new(path.with_extension("html")),
        &Settings::default().with_frames(5).with_input(input),
    );
    let expected = fs::read_to_string(path.with_extension("txt")).unwrap();
    assert_eq!(
        run.console,
        expected.lines().collect::<Vec<_>>(),
        "{:#?}",
        run.problems
    );
    assert!(
        run.problems
            .iter()
            .all(|problem| problem.starts_with("warning")),
        "{:#?}",
        run.problems
    );
    assert_eq!(run.stopped, None);
}

macro_rules! pages {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            check(stringify!($name));
        })*
    };
}

pages! {
    a_page_may_take_the_names_of_built_ins
    boxes_are_centred_stretched_and_transformed
    boxes_have_chromiums_sizes_and_places
    buttons_wheels_and_captures_send_their_events
    canvas_objects_behave_as_the_standard_says
    dates_are_read_loosely
    dates_and_numbers_are_utc_and_en_us
    events_capture_and_bubble
    fingers_touch_and_tap
    image_data_is_read_whole_from_any_corner
    input_arrives_as_browser_events
    local_files_load
    maths_has_the_same_last_bit
    observers_follow_the_window_and_the_tree
    pages_with_no_doctype_have_quirks
    scripts_run_as_the_parser_reaches_them
    shuffling_by_sort_matches_chromium
    sizes_come_from_style_sheets
    sound_is_silent_but_loads
    streams_and_text_are_read_in_pieces
    styles_read_back_as_in_a_browser
    text_is_sorted_and_numbers_and_dates_are_formatted
    the_tree_can_be_changed
    timers_fire_in_order
    typing_edits_fields_and_forms_submit
    values_are_cloned
    workers_run_and_exchange_messages
}
