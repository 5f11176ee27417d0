//! How typed words are compared.

/// A word without what people vary in it: case, separators and spelling.
pub fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', '_', ' '], "").replace("colour", "color")
}
