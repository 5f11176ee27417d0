//! What the benchmarks' tables have in common.

/// Prints the first two lines of a table with these `cells`.
pub fn heading(cells: &str) {
    println!("\n{cells}\n|{}", " --- |".repeat(cells.matches('|').count() - 1));
}

/// The values below which these `percents` of `values` lie.
pub fn percentiles<const N: usize>(mut values: Vec<f64>, percents: [usize; N]) -> [f64; N] {
    values.sort_by(f64::total_cmp);
    percents.map(|percent| values[(values.len() * percent / 100).min(values.len() - 1)])
}
