//! Notes that are synthesised as they are played. A whole tune at once would hold up several frames.

use super::{Note, count};

/// Notes that play over and over, as samples from -1 to 1.
pub struct Melody {
    /// By their start.
    notes: Vec<Note>,
    length: usize,
    position: usize,
    /// How many notes have begun in this round.
    begun: usize,
    sounding: Vec<Box<dyn Iterator<Item = f32> + Send>>,
}

impl Melody {
    /// One that begins again after this many `seconds`.
    pub fn new(mut notes: Vec<Note>, seconds: f32) -> Melody {
        notes.sort_unstable_by(|a, b| a.start.total_cmp(&b.start));
        Melody { notes, length: count(seconds), position: 0, begun: 0, sounding: Vec::new() }
    }
}

impl Iterator for Melody {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.position == self.length {
            (self.position, self.begun) = (0, 0);
        }
        while let Some(note) =
            self.notes.get(self.begun).filter(|it| count(it.start) <= self.position)
        {
            self.sounding.push(Box::new(note.samples()));
            self.begun += 1;
        }
        self.position += 1;
        let mut sum = 0.0;
        self.sounding.retain_mut(|note| note.next().inspect(|sample| sum += sample).is_some());
        Some(sum.clamp(-1.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Wave;

    #[test]
    fn each_note_sounds_at_its_time_in_every_round() {
        let note = Note::new(Wave::Square, 440.0, 0.1);
        let samples = Vec::from_iter(Melody::new(vec![note.at(0.3), note], 0.5).take(count(1.0)));
        let tenths =
            samples.chunks(count(0.1)).map(|it| it.iter().any(|sample| sample.abs() > 0.01));
        assert_eq!(Vec::from_iter(tenths), [true, false, false, true, false].repeat(2));
    }
}
