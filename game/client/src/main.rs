//! Four games that friends play together from one link.

fn main() {}
