//! The addresses of Nostr relays.

use std::str::FromStr;

use url::Url;

use super::error::{AddressError, MOST_RELAYS};

/// The most characters in a relay's address.
const ADDRESS_CHARS: usize = 100;

/// At least one relay. It parses from a list such as `relay.example.org, ws://10.0.0.2:7000`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayList(Vec<String>);

impl RelayList {
    /// Each `wss://` or `ws://` address.
    pub fn urls(&self) -> &[String] {
        &self.0
    }
}

impl FromStr for RelayList {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<RelayList, AddressError> {
        let mut urls = Vec::new();
        for entry in typed.replace(',', " ").split_whitespace() {
            let refused = || AddressError::Relay(entry.chars().take(ADDRESS_CHARS).collect());
            let url = url(entry).ok_or_else(refused)?;
            urls.extend((!urls.contains(&url)).then_some(url));
            if urls.len() > MOST_RELAYS {
                return Err(AddressError::RelayCount);
            }
        }
        if urls.is_empty() { Err(AddressError::RelayCount) } else { Ok(RelayList(urls)) }
    }
}

/// The address as it is used, if it is one that a link can hold.
fn url(entry: &str) -> Option<String> {
    let scheme = if entry.contains("://") { "" } else { "wss://" };
    let url = Url::parse(&format!("{scheme}{entry}")).ok()?;
    let origin = url.origin().ascii_serialization();
    let origin = match url.scheme() {
        "ws" | "wss" => origin,
        "http" | "https" => origin.replacen("http", "ws", 1),
        _ => return None,
    };
    let url = format!("{origin}{}", url.path().trim_end_matches('/'));
    let is_plain = !entry.contains(['?', '@']) && url.chars().all(super::pasted::is_name_character);
    (is_plain && url.len() <= ADDRESS_CHARS).then_some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_understood_however_it_is_written() {
        let list: RelayList =
            " A.test/,\r\nWSS://a.test https://b.test/v2/ ws://10.0.0.2:7000".parse().unwrap();
        assert_eq!(list.urls(), ["wss://a.test", "wss://b.test/v2", "ws://10.0.0.2:7000"]);
    }

    #[test]
    fn what_is_no_relay_is_named() {
        for entry in
            ["ftp://a.test", "wss://", "a.test:x", "a.test/?key=1", "ann@a.test", "a.test/a+b"]
        {
            assert_eq!(entry.parse::<RelayList>(), Err(AddressError::Relay(entry.to_owned())));
        }
        let nine = String::from_iter((0..9).map(|number| format!("{number}.test,")));
        assert_eq!(
            [" , ", &nine].map(str::parse::<RelayList>),
            [const { Err(AddressError::RelayCount) }; 2]
        );
    }
}
