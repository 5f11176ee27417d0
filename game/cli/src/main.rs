//! Peercade without a window: bots, arena, network peers and benchmarks.

fn main() {}
