//! Which of a peer's numbered packets arrived, and in what order.

/// How much the counts so far weigh after each reading.
const KEPT: f32 = 0.85;
/// Shares are of at least this many packets, so that one loss on an idle link is not a bad link.
const LEAST_PACKETS: f32 = 16.0;

#[derive(Default)]
pub(super) struct LossStats {
    newest: Option<u32>,
    /// One bit for each packet before the newest that has not come.
    missing: u64,
    /// How many runs of packets were lost, modulo 256.
    pub gaps: u8,
    sent: f32,
    lost: f32,
    late: f32,
}

impl LossStats {
    /// Notes a packet, and says whether it is the newest so far.
    pub fn receive(&mut self, serial: u32) -> bool {
        let step = self.newest.map_or(1, |newest| i64::from(serial) - i64::from(newest));
        if step > 0 {
            let step = step.min(u64::BITS.into()) as u32;
            self.newest = Some(serial);
            self.missing = self.missing.unbounded_shl(step) | !u64::MAX.unbounded_shl(step) & !1;
            self.gaps = self.gaps.wrapping_add((step > 1).into());
            self.sent += step as f32;
            self.lost += (step - 1) as f32;
            return true;
        }
        let bit = 1_u64.unbounded_shl(step.unsigned_abs() as u32);
        if self.missing & bit != 0 {
            let before = runs(self.missing);
            self.missing ^= bit;
            self.gaps = self.gaps.wrapping_add(runs(self.missing)).wrapping_sub(before);
            self.lost = (self.lost - 1.0).max(0.0);
            self.late += 1.0;
        }
        false
    }

    /// The percentages of recent packets that were lost, and that came after a later one.
    pub fn read(&mut self) -> [u8; 2] {
        let sent = self.sent.max(LEAST_PACKETS);
        let shares = [self.lost, self.late].map(|count| (100.0 * count / sent).round() as u8);
        for count in [&mut self.sent, &mut self.lost, &mut self.late] {
            *count *= KEPT;
        }
        shares
    }
}

fn runs(bits: u64) -> u8 {
    (bits & !(bits << 1)).count_ones() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(serials: impl IntoIterator<Item = u32>) -> (u8, [u8; 2]) {
        let mut loss = LossStats::default();
        serials.into_iter().for_each(|serial| _ = loss.receive(serial));
        (loss.gaps, loss.read())
    }

    #[test]
    fn a_run_of_lost_packets_is_one_gap() {
        assert_eq!(after((1..=100).filter(|serial| !matches!(serial % 20, 5..=8))), (5, [20, 0]));
    }

    #[test]
    fn a_late_packet_is_not_lost_and_a_copy_is_not_late() {
        assert_eq!(after([1, 2, 4, 3, 3, 4].into_iter().chain(5..=20)), (0, [0, 5]));
        assert_eq!(after([1, 5, 3].into_iter().chain(6..=20)), (2, [10, 5]));
    }

    #[test]
    fn any_serials_are_safe() {
        assert_eq!(after([0, u32::MAX, 0, u32::MAX]), (1, [97, 0]));
    }
}
