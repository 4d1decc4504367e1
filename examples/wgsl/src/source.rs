//! Turns naga's spans and errors into places and diagnostics.

use std::error::Error;

use naga::front::wgsl::ParseError;
use naga::valid::ValidationError;
use naga::{Span, WithSpan};
use opweave::diagnostic::Place;
use opweave::prelude::*;

/// Where each line of a file begins.
pub(crate) struct Lines {
    pub(crate) name: String,
    starts: Vec<usize>,
}

impl Lines {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        let after_breaks = text.match_indices('\n').map(|(index, _)| index + 1);
        Self { name: name.into(), starts: [0].into_iter().chain(after_breaks).collect() }
    }

    /// The line and column at which a span begins.
    pub(crate) fn position(&self, span: Span) -> Option<(u32, u32)> {
        let start = span.to_range()?.start;
        let line = self.starts.partition_point(|&line_start| line_start <= start);
        Some((line as u32, (start - self.starts[line - 1] + 1) as u32))
    }

    pub(crate) fn place(&self, span: Span) -> Option<Place> {
        self.position(span).map(|(line, column)| Place { file: self.name.clone(), line, column })
    }

    pub(crate) fn parse_error(&self, error: &ParseError) -> Diagnostic {
        let place = error.labels().find_map(|(span, _)| self.place(span));
        let labels = error.labels().map(|(_, label)| label).filter(|label| !label.is_empty());
        labels.chain(error.notes()).fold(Diagnostic::at(place, error.message()), Diagnostic::note)
    }

    /// naga goes from the function inwards, so its last span and its last cause are the fault itself.
    pub(crate) fn validation_error(&self, error: &WithSpan<ValidationError>) -> Diagnostic {
        let place = error.spans().filter_map(|&(span, _)| self.place(span)).last();
        let outermost: &dyn Error = error.as_inner();
        let mut causes: Vec<_> = std::iter::successors(Some(outermost), |&cause| cause.source()).collect();
        let fault = causes.pop().unwrap_or(outermost);
        causes.into_iter().rev().fold(Diagnostic::at(place, fault), Diagnostic::note)
    }
}
