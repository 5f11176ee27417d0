//! Rebuilds the client when its built-in art changes.

fn main() {
    println!("cargo::rerun-if-changed=../../assets");
}
