//! All ordinary tests, in one binary so that it is linked once.

mod cases;
mod derive;
mod doc_examples;
mod gcn;
mod ir;
mod limits;
mod random_edits;
mod targets;
mod threads;
mod toy;
