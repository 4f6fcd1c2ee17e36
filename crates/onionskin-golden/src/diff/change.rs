//! How one draw differs from its counterpart: in which argument, or by which earlier call.

use onionskin::call::{Method, Operand};

use super::draw::{Draw, Figure, Source, Step};
use super::{Runs, words};
use crate::calls::matrix_numbers;

/// One way in which two draws differ.
pub(super) struct Change<'a> {
    /// What differs, without its values. Draws whose changes have the same names may share a cause.
    pub name: &'static str,
    pub words: String,
    /// The setter, transform or part of a path in the new run that brought it in, if not the draw itself.
    pub by: Option<&'a Step>,
    pub is_art: bool,
}

/// All that differs between two draws.
#[derive(Default)]
pub(super) struct Changes<'a> {
    pub list: Vec<Change<'a>>,
    /// The canvases that they use, where those are one canvas that was drawn on differently.
    pub inside: Option<(Source, Source)>,
}

/// `with_path` says whether there is time to compare their paths step by step.
pub(super) fn between<'a>(
    old: &'a Draw,
    new: &'a Draw,
    runs: &Runs<'_>,
    with_path: bool,
) -> Changes<'a> {
    let mut changes = Changes::default();
    changes.arguments(&old.figure.step, &new.figure.step, None, runs);
    if old.figure.path.steps.hash != new.figure.path.steps.hash && with_path {
        changes.path(&old.figure, &new.figure, runs);
    }
    if old.figure.matrix != new.figure.matrix {
        let [old_steps, new_steps] = [old, new].map(|draw| {
            let steps = draw.state.transforms.in_order();
            steps.into_iter().map(AsRef::as_ref).collect::<Vec<&Step>>()
        });
        if !changes.steps("transform", &old_steps, &new_steps, runs) {
            let [from, to] = [old, new].map(|it| words::numbers(&matrix_numbers(it.figure.matrix)));
            changes.add("transform", format!("transform ({from}) -> ({to})"), None);
        }
    }
    for &setter in Method::ALL {
        changes.setting(setter, old.setting(setter), new.setting(setter), runs);
    }
    if old.state.clips.hash != new.state.clips.hash {
        changes.clip(old, new, runs);
    }
    changes
}

impl<'a> Changes<'a> {
    fn add(&mut self, name: &'static str, words: String, by: Option<&'a Step>) {
        self.list.push(Change {
            name,
            words,
            by,
            is_art: false,
        });
    }

    /// Compares two calls of one method. The changes of any but the draw itself are led by its name.
    fn arguments(&mut self, old: &Step, new: &Step, by: Option<&'a Step>, runs: &Runs<'_>) {
        let (method, before) = (new.call.method, self.list.len());
        let name = match method {
            Method::DrawImage | Method::NewCanvas => "source",
            Method::PutImageData => "pixels",
            Method::Fill | Method::Stroke | Method::Clip => "path",
            Method::RoundRect => "radii",
            _ => "text",
        };
        self.operand(name, old, new, by, runs);
        let numbers = old.call.numbers().iter().zip(new.call.numbers());
        for (name, (&from, &to)) in method.parameters().iter().zip(numbers) {
            if from != to && !(from.is_nan() && to.is_nan()) {
                self.add(name, format!("{name} {}", words::from_to(from, to)), by);
            }
        }
        if let Some(first) = self.list.get_mut(before).filter(|_| by.is_some()) {
            first.words = format!("{}: {}", method.name(), first.words);
        }
    }

    fn operand(
        &mut self,
        name: &'static str,
        old: &Step,
        new: &Step,
        by: Option<&'a Step>,
        runs: &Runs<'_>,
    ) {
        let mut is_same = old.operand == new.operand;
        match (old.source, new.source) {
            (Some(from), Some(to)) if from != to && !runs.is_another_canvas(from, to) => {
                self.inside = Some((from, to));
            }
            (from, to) => is_same &= from == to,
        }
        if is_same {
            return;
        }
        let (from, to) = (words::operand(old, runs.old), words::operand(new, runs.new));
        let file =
            image_name(&new.call.operand).filter(|&to| image_name(&old.call.operand) == Some(to));
        let is_art = file.is_some() && image_hash_differs(old, new);
        let words = match file {
            Some(file) if is_art => format!("the art file {file} changed"),
            _ if from != to => format!("{name} {from} -> {to}"),
            _ if matches!(new.call.operand, Operand::Fonts(_)) => "a font file changed".to_owned(),
            _ if name == "pixels" => "other pixels were put".to_owned(),
            _ if name == "source" => format!("another {to}, with other pixels"),
            _ => format!("{name} changed within {to}"),
        };
        self.list.push(Change {
            name,
            words,
            by,
            is_art,
        });
    }

    fn setting(
        &mut self,
        setter: Method,
        old: Option<&Step>,
        new: Option<&'a Step>,
        runs: &Runs<'_>,
    ) {
        if old.map(Step::hash) == new.map(Step::hash) {
            return;
        }
        let name = setter.name().trim_start_matches("set_");
        let (from, to) = (
            words::value(setter, old, runs.old),
            words::value(setter, new, runs.new),
        );
        match old.zip(new) {
            Some((old, step)) => {
                match (&step.call.operand, old.call.numbers(), step.call.numbers()) {
                    (Operand::None, &[from], &[to]) => {
                        self.add(name, format!("{name} {}", words::from_to(from, to)), new);
                    }
                    (Operand::Text(_), ..) => self.add(name, format!("{name} {from} -> {to}"), new),
                    _ => self.operand(name, old, step, new, runs),
                }
            }
            None if from != to => self.add(name, format!("{name} {from} -> {to}"), new),
            None => {}
        }
    }

    fn path(&mut self, old: &'a Figure, new: &'a Figure, runs: &Runs<'_>) {
        let [old_steps, new_steps] = [old, new].map(|figure| {
            let steps = figure.path.steps.in_order();
            steps.into_iter().map(|(step, _)| step).collect::<Vec<_>>()
        });
        let extra = new_steps.len().saturating_sub(old_steps.len());
        let is_same = |(old, new): (&&Step, &&Step)| old.hash() == new.hash();
        if extra > 0
            && !old_steps.is_empty()
            && old_steps.iter().zip(&new_steps[extra..]).all(is_same)
        {
            let first = words::step(new_steps[0], runs.new);
            let words = format!(
                "its path now goes on from an earlier one, as when a begin_path() is lost: it begins with {first}"
            );
            self.add("path", words, Some(new_steps[0]));
        } else if !self.steps("path", &old_steps, &new_steps, runs) && old.matrix == new.matrix {
            self.add(
                "path",
                "its path was made under another transform".to_owned(),
                None,
            );
        }
    }

    /// Names the first difference between two series of calls. False if there is none.
    fn steps(
        &mut self,
        name: &'static str,
        old: &[&Step],
        new: &[&'a Step],
        runs: &Runs<'_>,
    ) -> bool {
        let same = old
            .iter()
            .zip(new)
            .take_while(|(old, new)| old.hash() == new.hash())
            .count();
        let (from, to) = (old.get(same), new.get(same).copied());
        let said =
            |step: &Step, is_new| words::step(step, if is_new { runs.new } else { runs.old });
        match (from, to) {
            (Some(from), Some(to))
                if old.len() == new.len() && from.call.method == to.call.method =>
            {
                self.arguments(from, to, Some(to), runs);
            }
            (Some(from), Some(to)) if old.len() == new.len() => {
                self.add(
                    name,
                    format!("{} -> {}", said(from, false), said(to, true)),
                    Some(to),
                );
            }
            (_, Some(to)) if new.len() > old.len() => {
                self.add(
                    name,
                    format!("its {name} gained {}", said(to, true)),
                    Some(to),
                );
            }
            (Some(from), _) => {
                self.add(name, format!("its {name} lost {}", said(from, false)), None)
            }
            _ => return false,
        }
        true
    }

    fn clip(&mut self, old: &'a Draw, new: &'a Draw, runs: &Runs<'_>) {
        let [old, new] = [old, new].map(|draw| draw.state.clips.in_order());
        let same = old
            .iter()
            .zip(&new)
            .take_while(|(old, new)| old.hash() == new.hash())
            .count();
        let mut within = Changes::default();
        let (words, by) = match (old.get(same), new.get(same)) {
            (Some(from), Some(to)) if old.len() == new.len() => {
                within.arguments(&from.step, &to.step, None, runs);
                within.path(from, to, runs);
                match within.list.into_iter().next() {
                    Some(change) => (
                        format!("clip {}", change.words),
                        change.by.or(Some(&to.step)),
                    ),
                    None => ("its clip moved".to_owned(), Some(&to.step)),
                }
            }
            (_, Some(to)) if new.len() > old.len() => {
                ("it is now clipped".to_owned(), Some(&to.step))
            }
            _ => ("it lost a clip".to_owned(), None),
        };
        self.add("clip", words, by);
    }
}

fn image_of(operand: &Operand) -> Option<&onionskin::Image> {
    match operand {
        Operand::Image(image) => Some(image),
        Operand::Pattern(pattern) => image_of(&pattern.source),
        _ => None,
    }
}

fn image_name(operand: &Operand) -> Option<&str> {
    image_of(operand)?.name()
}

/// A pattern can differ in more than its image.
fn image_hash_differs(old: &Step, new: &Step) -> bool {
    let [old_pixels, new_pixels] =
        [old, new].map(|it| image_of(&it.call.operand).map(|it| it.pixmap()));
    matches!(new.call.operand, Operand::Image(_)) || old_pixels != new_pixels
}
