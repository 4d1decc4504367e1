//! Finds the positions in files that a location stands for.

use foldhash::HashSet;

use super::{Message, Place};
use crate::Context;
use crate::attrs::{Location, LocationAttr};

/// So many levels of calls are shown at most.
const DEEPEST_CALL: usize = 32;

/// A position or a range in a file.
pub(super) struct Frame {
    start: Place,
    end: Option<(u32, u32)>,
}

impl Message {
    pub(super) fn at(frame: Option<Frame>, text: String) -> Self {
        let (place, end) = frame.map_or((None, None), |frame| (Some(frame.start), frame.end));
        Self { place, end, text }
    }
}

impl Location {
    /// The first position in a file that the location mentions.
    pub fn place(self, ctx: &Context) -> Option<Place> {
        of(ctx, self).next().map(|frame| frame.start)
    }
}

/// The first position that `location` mentions, and then that of each call which led there, from the inside out.
pub(super) fn of(ctx: &Context, location: Location) -> impl Iterator<Item = Frame> {
    let mut callers = vec![location];
    let levels = std::iter::from_fn(move || callers.pop().map(|level| first(ctx, level, &mut callers)));
    levels.take(DEEPEST_CALL + 1).flatten()
}

/// Adds the callers that it passes on its way.
fn first(ctx: &Context, location: Location, callers: &mut Vec<Location>) -> Option<Frame> {
    let (mut pending, mut seen) = (vec![location], HashSet::default());
    while let Some(location) = pending.pop() {
        match location.kind(ctx) {
            LocationAttr::File { file, start, end } => {
                let place = Place { file: file.text(ctx).to_string(), line: start.0, column: start.1 };
                return Some(Frame { start: place, end: (end != start).then_some(end) });
            }
            _ if !seen.insert(location) => {}
            LocationAttr::Named(_, inner) => pending.push(inner),
            LocationAttr::CallSite { callee, caller } => {
                callers.push(caller);
                pending.push(callee);
            }
            LocationAttr::Fused(parts, _) => pending.extend(parts.into_iter().rev()),
            _ => {}
        }
    }
    None
}
