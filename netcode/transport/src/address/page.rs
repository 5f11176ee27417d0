//! The address of the browser client.

use std::fmt;
use std::str::FromStr;

use url::Url;

use super::AddressError;

/// Where a browser finds Peercade. It parses from an address with or without `https://`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page(String);

impl FromStr for Page {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Page, AddressError> {
        let typed = typed.trim();
        let scheme = if typed.contains("://") { "" } else { "https://" };
        let url = Url::parse(&format!("{scheme}{typed}")).ok();
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(AddressError::Page)?;
        Ok(Page(format!("{}{}", url.origin().ascii_serialization(), url.path())))
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
