//! Tests that play for about a minute.

mod atoms;
mod history;
