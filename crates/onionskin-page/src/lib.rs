//! Runs an HTML canvas page as an onionskin scene.
