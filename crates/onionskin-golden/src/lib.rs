//! Golden-image tests for animations that explain their failures.
