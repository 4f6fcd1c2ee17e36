//! Tells a recorder and the draw log of each call, where there is one.

use std::sync::Arc;

use super::Context;
use crate::call::{Call, Member, Method, Operand, Role};
use crate::matrix::all_finite;
use crate::{Fonts, LoggedCall, Mistake, Style};

/// Whoever is told of a canvas's calls.
#[derive(Default)]
pub(super) struct Listeners {
    pub member: Option<Arc<Member>>,
    pub log: Option<Vec<LoggedCall>>,
    /// The latest drawing call, in the log's words.
    pub words: String,
    /// The fill and the stroke as they were last kept, unless they have been set or restored since.
    styles: [Option<(Style, u64)>; 2],
    /// The fonts that were last kept, and their revision.
    fonts: Option<(Fonts, u64)>,
}

impl Context {
    /// Keeps a call that takes only numbers. False, with a warning, if one is not finite.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn accept<const N: usize>(&mut self, method: Method, numbers: [f64; N]) -> bool {
        self.accept_with(method, numbers, Operand::default)
    }

    /// As [`accept`](Self::accept), for a call with an operand, which is made only if it is kept.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn accept_with<const N: usize>(
        &mut self,
        method: Method,
        numbers: [f64; N],
        operand: impl FnOnce() -> Operand,
    ) -> bool {
        if self.listeners.is_some() {
            self.keep(method, &{ numbers }, operand());
        }
        let finite = all_finite(numbers);
        if !finite {
            self.warn(Mistake::not_finite(method, &{ numbers }));
        }
        finite
    }

    /// Keeps a call that sets an attribute to a keyword or to CSS text.
    #[inline(always)]
    #[track_caller]
    pub(super) fn keep_text(&mut self, method: Method, text: &str) {
        self.accept_with(method, [], || Operand::text(text));
    }

    /// Keeps a call that changes nothing.
    #[inline]
    #[track_caller]
    pub(super) fn keep_read(&self, method: Method, numbers: &[f64]) {
        if self.listeners.is_some() {
            self.tell_recorder(Call::new(0, method, numbers, Operand::None));
        }
    }

    #[cold]
    #[track_caller]
    fn keep(&mut self, method: Method, numbers: &[f64], operand: Operand) {
        let Some(listeners) = &mut self.listeners else {
            return;
        };
        let call = Call::new(0, method, numbers, operand);
        if listeners.log.is_some() && method.role() == Role::Draw {
            listeners.words = super::wording::words(&call, &self.state, &self.path);
        }
        match method {
            Method::Restore | Method::Reset | Method::Resize => listeners.styles = [None, None],
            Method::SetFillStyle => listeners.styles[0] = None,
            Method::SetStrokeStyle => listeners.styles[1] = None,
            Method::FillRect | Method::Fill => self.keep_style(0),
            Method::StrokeRect | Method::Stroke => self.keep_style(1),
            Method::FillText | Method::FillTextWithin => self.keep_lettering(0),
            Method::StrokeText | Method::StrokeTextWithin => self.keep_lettering(1),
            _ => {}
        }
        self.tell_recorder(call);
    }

    /// Keeps the fill (0) or the stroke (1), if it is a gradient or a pattern that has changed.
    #[track_caller]
    fn keep_style(&mut self, which: usize) {
        let Some(listeners) = &mut self.listeners else {
            return;
        };
        let style = [&self.state.styles.fill, &self.state.styles.stroke][which];
        let now = style.revision().map(|revision| (style.clone(), revision));
        if now.is_some() && listeners.styles[which] != now {
            listeners.styles[which] = now;
            let method = [Method::SetFillStyle, Method::SetStrokeStyle][which];
            self.tell_recorder(Call::new(0, method, &[], style.to_operand()));
        }
    }

    /// Keeps that, and the fonts if they have changed.
    #[track_caller]
    fn keep_lettering(&mut self, which: usize) {
        self.keep_style(which);
        let Some(listeners) = &mut self.listeners else {
            return;
        };
        let revision = self.fonts.revision();
        let unchanged = match &listeners.fonts {
            Some((fonts, kept)) => fonts.is(&self.fonts) && *kept == revision,
            None => revision == 0,
        };
        if !unchanged {
            listeners.fonts = Some((self.fonts.clone(), revision));
            let fonts = Operand::Fonts(self.fonts.changes());
            self.tell_recorder(Call::new(0, Method::SetFonts, &[], fonts));
        }
    }

    #[track_caller]
    fn tell_recorder(&self, call: Call) {
        if let Some(member) = self.listeners.as_ref().and_then(|all| all.member.as_ref()) {
            member.keep(call, self.call_site());
        }
    }
}
