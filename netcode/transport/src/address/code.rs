//! The name of a room.

use std::fmt;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;

use super::error::{AddressError, CODE_CHARS};

/// No vowels, so that no word is spelled, and nothing that passes for another sign in print.
const ALPHABET: &[u8] = b"CDFGHJKMNPQRTVWXZ34679";
/// About 35 bits.
pub(super) const GENERATED_CHARS: usize = 8;

/// The name of a room, in capitals and digits. Parsing forgives case, spaces and dashes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomCode(String);

impl RoomCode {
    /// A new code that is easy to read out and hard to guess.
    pub fn random() -> RoomCode {
        let entropy = crate::entropy();
        let draws = entropy.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes) as usize);
        let signs = draws.map(|draw| char::from(ALPHABET[draw % ALPHABET.len()]));
        RoomCode(signs.take(GENERATED_CHARS).collect())
    }

    /// A new code of 128 bits, for a room on relays: they see its hash, and could find a short one.
    pub(super) fn long() -> RoomCode {
        RoomCode(BASE32_NOPAD.encode(&crate::entropy()[..16]))
    }

    /// The bits of a long code.
    pub(crate) fn secret(&self) -> Option<[u8; 16]> {
        BASE32_NOPAD.decode(self.0.as_bytes()).ok()?.try_into().ok()
    }

    /// The code in groups of four, for a screen.
    pub fn spaced(&self) -> String {
        self.0.as_bytes().chunks(4).map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ")
    }
}

impl FromStr for RoomCode {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<RoomCode, AddressError> {
        let code = super::pasted::visible(typed)
            .replace(|c: char| c.is_whitespace() || "-_#".contains(c), "");
        match code.chars().find(|c| !c.is_ascii_alphanumeric()) {
            Some(stray) => Err(AddressError::CodeCharacter(stray)),
            None if code.is_empty() => Err(AddressError::NoCode),
            None if code.len() > CODE_CHARS => Err(AddressError::CodeLength),
            None => Ok(RoomCode(code.to_ascii_uppercase())),
        }
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn case_spaces_and_dashes_are_forgiven() {
        for typed in ["K7QMX3PD", " k7qm x3pd\r\n", "k7qm-X3PD", "#K7QM\u{a0}X3PD"] {
            assert_eq!(typed.parse::<RoomCode>().unwrap().spaced(), "K7QM X3PD");
        }
    }

    #[test]
    fn a_bad_code_is_refused_with_its_cause() {
        assert_eq!(" - ".parse::<RoomCode>(), Err(AddressError::NoCode));
        assert_eq!("ab/c".parse::<RoomCode>(), Err(AddressError::CodeCharacter('/')));
        assert_eq!("a".repeat(65).parse::<RoomCode>(), Err(AddressError::CodeLength));
    }

    #[test]
    fn new_codes_differ_and_use_the_whole_alphabet() {
        let codes: BTreeSet<_> = (0..100).map(|_| RoomCode::random().0).collect();
        let signs: BTreeSet<_> = codes.iter().flat_map(|code| code.bytes()).collect();
        assert_eq!(codes.len(), 100);
        assert!(codes.iter().all(|code| code.len() == GENERATED_CHARS));
        assert_eq!(signs, ALPHABET.iter().copied().collect());
    }
}
