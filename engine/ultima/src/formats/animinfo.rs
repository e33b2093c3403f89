//! `animinfo.mul`: how long each body takes over a step.

/// The file's name.
pub(crate) const FILE: &str = "animinfo.mul";
const TICK_MS: u32 = 100;

/// The ticks of 100 ms in a step, walking and running, by body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct AnimInfo(pub Vec<[u8; 2]>);

impl AnimInfo {
    /// What a person takes, and any body that the file says nothing of.
    pub(crate) const USUAL: [u8; 2] = [4, 2];

    /// Decodes a file.
    pub(crate) fn read(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.to_vec())
    }

    /// Encodes a file.
    pub(crate) fn write(&self) -> Vec<u8> {
        self.0.concat()
    }

    /// The time that `body` takes to slide to the next tile.
    pub(crate) fn step_ms(&self, body: u16, is_running: bool) -> u32 {
        let pace = usize::from(is_running);
        let ticks = self.0.get(usize::from(body)).map(|ticks| ticks[pace]).filter(|&ticks| ticks > 0);
        TICK_MS * u32::from(ticks.unwrap_or(Self::USUAL[pace]))
    }
}
