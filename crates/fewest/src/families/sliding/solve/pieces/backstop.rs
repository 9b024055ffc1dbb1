//! A lower bound for one robot that must glide to a goal.
//!
//! Either the target gets there by stopping only at walls, or there is a last time that another robot
//! stops it. Call that robot the *backstop*. It must first have come to its cell, and from there on the
//! target stops only at walls. So the bound is the least, over the cells on which a backstop could be,
//! of the moves of both robots. Up to that last stop, each is taken to be able to stop anywhere.

use super::kernel::{Kernel, Step};
use super::track::{FAR, Place, Track, stepped};
use crate::families::sliding::model::Stops;
use crate::search::{Charge, Meter, Result};

/// A number of moves for each pair of cells, in rows.
struct Square {
    moves: Vec<u8>,
    side: usize,
}

impl Square {
    #[inline(always)]
    fn row(&self, row: usize) -> &[u8] {
        &self.moves[row * self.side..][..self.side]
    }

    /// Lowers a row to `extra` more than `other`, and says whether that changed it.
    #[inline(always)]
    fn lower(&mut self, row: usize, other: &[u8], extra: u8) -> bool {
        let mut changes = 0;
        for (own, other) in self.moves[row * self.side..][..self.side].iter_mut().zip(other) {
            let least = other.saturating_add(extra).min(*own);
            changes |= least ^ *own;
            *own = least;
        }
        changes != 0
    }

    /// Lowers each row to one more than that of any cell on the same line, until nothing changes.
    fn spread(&mut self, meter: &Meter, lines: &[Vec<usize>]) -> Result {
        let (mut least, mut has_changed) = (vec![FAR; self.side], true);
        while std::mem::take(&mut has_changed) {
            meter.poll()?;
            for line in lines {
                least.fill(FAR);
                for &cell in line {
                    least
                        .iter_mut()
                        .zip(self.row(cell))
                        .for_each(|(least, &own)| *least = own.min(*least));
                }
                line.iter().for_each(|&cell| has_changed |= self.lower(cell, &least, 1));
            }
        }
        Ok(())
    }
}

pub(super) struct Backstop {
    /// The number of the cell on each place.
    cells: Vec<u16>,
    /// For each cell of the target, its moves if only walls stop it.
    alone: Vec<u8>,
    /// For each cell of the target and each of the backstop.
    helped: Square,
    /// The class of the target.
    class: usize,
}

impl Backstop {
    /// Whether the puzzle is of robots that all have the same walls, with one goal.
    pub fn suits(kernel: &Kernel) -> bool {
        let goals: usize = kernel.classes.iter().map(|class| class.goals.len()).sum();
        kernel.is_robots && kernel.tracks.len() == 1 && goals == 1 && kernel.offsets == [0]
    }

    pub fn new(meter: &Meter, charge: &mut Charge, kernel: &Kernel) -> Result<Self> {
        let class = kernel.classes.iter().position(|class| !class.goals.is_empty()).unwrap_or(0);
        let (track, target) = (&kernel.tracks[0], &kernel.classes[class]);
        let (mut cells, side) = (vec![0; track.fits.len()], track.places().count());
        (0..).zip(track.places()).for_each(|(cell, place)| cells[usize::from(place)] = cell);
        let cell = |place: Place| usize::from(cells[usize::from(place)]);
        // The cells from which a glide in one direction passes a place, or ends on it.
        let behind = |place: Place, way: usize| {
            (1..=track.reach(place, way ^ 1).inside)
                .map(move |steps| stepped(place, way ^ 1, steps))
        };

        let (mut alone, mut queue, mut next) = (vec![FAR; side], vec![target.goals[0]], 0);
        alone[cell(queue[0])] = 0;
        while let Some(&stop) = queue.get(next).filter(|_| target.stops == Stops::Blocked) {
            for way in (0..4).filter(|&way| track.reach(stop, way).inside == 0) {
                for from in behind(stop, way) {
                    if alone[cell(from)] == FAR {
                        alone[cell(from)] = (alone[cell(stop)] + 1).min(FAR - 1);
                        queue.push(from);
                    }
                }
            }
            next += 1;
        }

        charge.add(2 * side * side)?;
        let lines = Vec::from_iter(lines(track).map(|line| Vec::from_iter(line.map(cell))));
        let [mut apart, mut helped] =
            [(); 2].map(|()| Square { moves: vec![FAR; side * side], side });
        (0..side).for_each(|cell| apart.moves[cell * side + cell] = 0);
        apart.spread(meter, &lines)?;
        for (&stop, way) in queue.iter().flat_map(|stop| (0..4).map(move |way| (stop, way))) {
            // Where a fence is ahead, it stops the target by itself, unless only a robot can.
            let needs_robot = target.stops == Stops::Piece || track.reach(stop, way).inside > 0;
            let ahead = stepped(stop, way, 1);
            if needs_robot && track.has(ahead) {
                for from in behind(stop, way) {
                    helped.lower(cell(from), apart.row(cell(ahead)), alone[cell(stop)] + 1);
                }
            }
        }
        helped.spread(meter, &lines)?;
        Ok(Self { cells, alone, helped, class })
    }

    #[inline(always)]
    fn cell(&self, place: Place) -> usize {
        self.cells[usize::from(place)].into()
    }

    /// For the target on `place`, with the robots in all other slots than its own.
    #[inline(always)]
    fn of_target(&self, place: Place, state: &[Place], own_slot: usize) -> u8 {
        let (cell, mut least) = (self.cell(place), self.alone[self.cell(place)]);
        let helped = self.helped.row(cell);
        for (slot, &other) in state.iter().enumerate() {
            least = least.min(if slot == own_slot { FAR } else { helped[self.cell(other)] });
        }
        least
    }

    pub fn of(&self, kernel: &Kernel, state: &[Place]) -> u8 {
        let (state, targets) = (&state[..kernel.slots()], kernel.classes[self.class].slots.clone());
        targets.map(|slot| self.of_target(state[slot], state, slot)).min().unwrap_or(FAR)
    }

    #[inline]
    pub fn rate(&self, kernel: &Kernel, state: &[Place], steps: &mut [Step]) {
        let state = &state[..kernel.slots()];
        steps.iter_mut().for_each(|step| step.bound = FAR);
        // Where robots are alike, any of them may be the target.
        for target in kernel.classes[self.class].slots.clone() {
            let helped = self.helped.row(self.cell(state[target]));
            // The least bound, the slot that gives it, and the least that the other slots give.
            let (mut least, mut best_slot, mut second) =
                (self.alone[self.cell(state[target])], target, FAR);
            for slot in (0..state.len()).filter(|&slot| slot != target) {
                let bound = helped[self.cell(state[slot])];
                second = second.min(bound.max(least));
                (least, best_slot) = if bound < least { (bound, slot) } else { (least, best_slot) };
            }
            for step in steps.iter_mut() {
                let slot = usize::from(step.slot);
                step.bound = step.bound.min(match slot == target {
                    true => self.of_target(step.to, state, slot),
                    false => helped[self.cell(step.to)].min(if slot == best_slot {
                        second
                    } else {
                        least
                    }),
                });
            }
        }
    }
}

/// The runs of cells along which a robot can glide.
fn lines(track: &Track) -> impl Iterator<Item = impl Iterator<Item = Place>> {
    const FORWARD: [usize; 2] = [1, 3];
    let starts = FORWARD.into_iter().flat_map(|way| track.places().map(move |place| (place, way)));
    let starts = starts.filter(|&(place, way)| track.reach(place, way ^ 1).inside == 0);
    starts.map(|(place, way)| {
        (0..=track.reach(place, way).inside).map(move |it| stepped(place, way, it))
    })
}
