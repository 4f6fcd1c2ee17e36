//! The scenes against their goldens, against Chromium's frames, and with faults planted in them.

mod behaviour;
mod chromium;
mod golden;
mod planted;

// The planted copies of the scenes look for their art here.
use scenes::art;
