//! A failure is a diff of calls, and its first finding is the cause.

use onionskin_golden::{FindingKind, Mismatch};

use crate::level::{Fault, level};
use crate::support::{Scratch, mismatch};

fn failure(fault: Fault) -> Mismatch {
    let scratch = Scratch::new();
    scratch.record(&level(Fault::None));
    mismatch(scratch.check(&level(fault)))
}

/// Checks that the only finding is of `kind`, at the line with the comment `mark`, and has `words`.
#[track_caller]
fn assert_cause(fault: Fault, kind: FindingKind, mark: &str, words: &[&str]) {
    let failure = failure(fault);
    let [finding] = &failure.explanation.as_ref().unwrap().findings[..] else {
        panic!("{failure}");
    };
    let site = finding.site.as_ref().unwrap_or_else(|| panic!("{failure}"));
    let lines = include_str!("level.rs").lines();
    let marked = lines
        .take_while(|line| !line.ends_with(&format!("// {mark}")))
        .count() as u32
        + 1;
    assert!(site.file.ends_with("level.rs"), "{failure}");
    assert_eq!((finding.kind, site.line), (kind, marked), "{failure}");
    assert!(
        words.iter().all(|word| finding.to_string().contains(word)),
        "{failure}"
    );
}

#[test]
fn a_moved_sprite_is_blamed_on_the_caller_of_its_helper() {
    let words = ["(via cell, ", "draw_image(atlas.png", "y 40 -> 38"];
    assert_cause(Fault::HeroTooHigh, FindingKind::Moved, "hero", &words);
}

#[test]
fn a_changed_argument_is_named() {
    assert_cause(
        Fault::WrongPose,
        FindingKind::Changed,
        "hero",
        &["sx 32 -> 24"],
    );
}

#[test]
fn a_removed_sprite_is_placed_among_the_lines_around_it() {
    assert_cause(
        Fault::CoinMissing,
        FindingKind::Removed,
        "coin",
        &["60, 18, 8, 8)  removed"],
    );
}

#[test]
fn an_added_sprite_is_named() {
    assert_cause(
        Fault::ExtraEnemy,
        FindingKind::Added,
        "enemy",
        &["58, 30, 8, 8)  added"],
    );
}

#[test]
fn a_reordered_sprite_names_the_one_that_it_passed() {
    assert_cause(
        Fault::HeroBehindBush,
        FindingKind::Reordered,
        "hero",
        &["now drawn before", "46, 41"],
    );
}

#[test]
fn a_scene_that_shifted_is_one_finding() {
    assert_cause(
        Fault::CameraAhead,
        FindingKind::Shifted,
        "camera",
        &["shifted by (-1, 0)"],
    );
}

#[test]
fn changed_art_is_named_by_its_file() {
    assert_cause(
        Fault::ArtChanged,
        FindingKind::Art,
        "hero",
        &["the art file atlas.png changed"],
    );
}

#[test]
fn a_layer_is_followed_to_a_call_made_many_frames_earlier() {
    assert_cause(
        Fault::WrongTileInLayer,
        FindingKind::Changed,
        "grass",
        &["sx 8 -> 16", "in frame 0", "offscreen"],
    );
}

#[test]
fn a_colour_one_level_off_in_a_layer_is_named() {
    assert_cause(
        Fault::ScoreColour,
        FindingKind::Changed,
        "score",
        &["fill_style #ffffff -> #fffffe"],
    );
}

#[test]
fn state_that_reaches_many_draws_is_blamed_on_its_setter() {
    assert_cause(
        Fault::AlphaLeaks,
        FindingKind::Changed,
        "fade",
        &["global_alpha 1 -> 0.5"],
    );
}

#[test]
fn a_lost_clear_comes_before_what_it_left_behind() {
    let failure = failure(Fault::ClearLost);
    let first = failure.explanation.as_ref().unwrap().findings[0].to_string();
    assert!(
        first.contains("clear_rect(0, 0, 96, 12)  removed"),
        "{failure}"
    );
}

#[test]
fn calls_that_no_longer_draw_their_hash_are_blamed_on_the_renderer() {
    let scratch = Scratch::new();
    scratch.record(&level(Fault::None));
    // Calls are found by the low half of a hash, so the high half can stand for another renderer's.
    scratch.edit_manifest(|text| {
        let at = text.find("00007 ").unwrap() + 6;
        format!("{}0123{}", &text[..at], &text[at + 4..])
    });
    let failure = mismatch(scratch.check(&level(Fault::None)));
    assert!(
        failure.notes[0].starts_with("Same calls, other renderer"),
        "{failure}"
    );
}

#[test]
fn a_late_frame_is_known_by_its_hash() {
    let notes = failure(Fault::Late).notes;
    assert_eq!(
        notes,
        ["Frame 13: this is the golden's frame 12, one frame late."]
    );
}
