//! Every test but the smallest, in one binary so that it is linked once.

mod boules;
mod docs;
mod support;
