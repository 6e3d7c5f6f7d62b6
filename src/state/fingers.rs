//! The fingers on a touch screen, as a game sees them during a step.

/// Any more are ignored.
const MOST_FINGERS: usize = 10;

#[derive(Clone, Copy)]
pub struct Finger {
    pub id: u32,
    pub at: (f64, f64),
    /// Whether it landed during this step.
    pub is_new: bool,
}

#[derive(Clone, Default)]
pub struct Fingers {
    /// In the order in which they landed.
    down: Vec<Finger>,
    /// Those that landed for the game's next step, and for the one in progress.
    waiting: Vec<Finger>,
    landed: Vec<Finger>,
}

fn has(fingers: &[Finger], id: u32) -> bool {
    fingers.iter().any(|finger| finger.id == id)
}

impl Fingers {
    /// With no place, the finger is lifted.
    pub(super) fn follow(&mut self, id: u32, place: Option<(f64, f64)>, is_for_game: bool) {
        let Some(at) = place else {
            return self.down.retain(|finger| finger.id != id);
        };
        if let Some(finger) = self.down.iter_mut().find(|finger| finger.id == id) {
            finger.at = at;
        } else if self.down.len() < MOST_FINGERS {
            self.down.push(Finger { id, at, is_new: false });
            if is_for_game && !has(&self.waiting, id) {
                self.waiting.push(Finger { id, at, is_new: true });
            }
        }
    }

    pub(super) fn drop_waiting(&mut self) {
        self.waiting.clear();
    }

    pub(super) fn start_step(&mut self) {
        self.landed = std::mem::take(&mut self.waiting);
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = u32> {
        self.down.iter().map(|finger| finger.id)
    }

    /// A finger that tapped within the step counts as down.
    pub fn in_step(&self) -> impl Iterator<Item = Finger> {
        let down = self.down.iter().map(|finger| Finger { is_new: has(&self.landed, finger.id), ..*finger });
        down.chain(self.landed.iter().copied().filter(|finger| !has(&self.down, finger.id)))
    }
}
