//! The parts of the files that are being loaded, as they come from the parse workers.

use super::protocol::Arrival;
use benchscope_core::{
    dataset::Dataset,
    import::{self, Assembly, Part, Refusal, limits},
};
use std::collections::BTreeMap;

/// Room for this much is claimed ahead of each part, which is about what a few slices come to.
const MOST_CLAIMED_AHEAD: u64 = 16 << 20;

#[derive(Default)]
pub struct Incoming {
    /// By the number of the file, and then by that of the part.
    parts: BTreeMap<u32, BTreeMap<u32, Part>>,
    bytes: u64,
}

impl Incoming {
    /// Refuses a part that would not fit beside the others and the open files.
    pub fn add(&mut self, dataset: &Dataset, file: u32, index: u32, encoded: &[u8]) -> Result<(), Refusal> {
        dataset.check_room(self.bytes + encoded.len() as u64)?;
        limits::expect_to_need(self.bytes.min(MOST_CLAIMED_AHEAD));
        let part: Part = postcard::from_bytes(encoded).map_err(|error| Refusal::Unreadable(error.to_string()))?;
        self.bytes += part.bytes();
        self.parts.entry(file).or_default().insert(index, part);
        Ok(())
    }

    pub fn assemble(mut self, arrivals: &[Arrival]) -> Vec<Result<Assembly, Refusal>> {
        limits::expect_to_need(self.bytes);
        let assemble = |arrival: &Arrival| {
            let parts = self.parts.remove(&arrival.file).unwrap_or_default();
            import::assemble(&arrival.name, arrival.size, parts.into_values().collect())
        };
        arrivals.iter().map(assemble).collect()
    }
}
