//! The Liberation 2 fonts that onionskin embeds.
