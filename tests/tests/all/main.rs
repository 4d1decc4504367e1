//! All ordinary tests, in one binary so that it is linked once.

mod cases;
mod doc_examples;
mod gcn;
mod limits;
mod targets;
mod threads;
mod toy;
