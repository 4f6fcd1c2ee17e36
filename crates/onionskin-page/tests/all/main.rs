//! Pages, run through the public API.

mod capture;
mod determinism;
mod harness;
mod kinds;
mod layout;
mod like_chromium;
mod limits;
mod projects;
mod reports;
mod sandbox;
mod sound;
mod workers;
