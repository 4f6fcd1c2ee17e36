//! The integration tests of `onionskin`, as one binary.

mod colors;
