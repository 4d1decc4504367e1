//! All ordinary tests, in one binary so that it is linked once.

mod acc_clauses;
mod acc_fortran;
mod cases;
mod derive;
mod doc_examples;
mod emit;
mod folding;
mod gcn;
mod ir;
mod limits;
mod nofpclass;
mod passes;
mod programs;
mod random_edits;
mod rewriting;
mod round_trips;
mod shuffle_masks;
mod spirv;
mod standard;
mod suite;
mod targets;
mod threads;
mod toy;
mod tutorial;
mod vector_lanes;
mod vector_masking;
