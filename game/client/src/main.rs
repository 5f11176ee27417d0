//! Four games that friends play together from one link.

mod games;

fn main() {}
