//! Refuses a numbered message that was taken before.

/// Takes each number once, in any order within the latest 128.
#[derive(Default)]
pub(crate) struct ReplayWindow {
    newest: u64,
    /// Bit `n` is set if `newest - n` was taken.
    taken: u128,
}

impl ReplayWindow {
    pub fn is_new(&self, number: u64) -> bool {
        self.newest
            .checked_sub(number)
            .is_none_or(|age| age < u128::BITS.into() && self.taken >> age & 1 == 0)
    }

    /// Notes a new number, once its message has proved genuine. Says whether it is the highest.
    pub fn take(&mut self, number: u64) -> bool {
        let shift = |by: u64| u32::try_from(by).unwrap_or(u32::MAX);
        self.taken = self.taken.unbounded_shl(shift(number.saturating_sub(self.newest)));
        self.newest = self.newest.max(number);
        self.taken |= 1_u128.unbounded_shl(shift(self.newest - number));
        number == self.newest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_is_taken_once_unless_it_is_too_old() {
        let mut window = ReplayWindow::default();
        let offered = [0, 0, 5, 3, 5, 3, 131, 4, 3, 2, u64::MAX, 132, u64::MAX - 1, u64::MAX];
        let taken = offered.into_iter().filter(|&number| {
            let new = window.is_new(number);
            if new {
                window.take(number);
            }
            new
        });
        assert_eq!(Vec::from_iter(taken), [0, 5, 3, 131, 4, u64::MAX, u64::MAX - 1]);
    }
}
