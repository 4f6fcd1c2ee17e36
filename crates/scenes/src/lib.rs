//! The reference scenes.
