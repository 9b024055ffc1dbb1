//! Lanes as a space for informed search: states packed into `K` words, cells into `C` words.

use super::layout::{Layout, Step};
use super::numbering::{Field, fields};
use super::relaxed::Relaxation;
use crate::search::{AStar, Focused, Halt, Informed, Meter, Probe, Survey};
use crate::slide::bits::Bits;
use crate::slide::draft::MAX_PIECES;
use crate::slide::{Axis, MAX_SIDE};

/// The cells that go with one position of one bar.
#[derive(Clone, Copy)]
struct Footprint<const C: usize> {
    body: Bits<C>,
    /// The lane's cells before the body.
    behind: Bits<C>,
    /// The body's cells that the bar's range lets it leave, backward and forward.
    can_leave: [Bits<C>; 2],
}

pub(super) struct Guided<const K: usize, const C: usize> {
    pub layout: Layout,
    fields: Vec<Field>,
    footprints: Vec<[Footprint<C>; MAX_SIDE]>,
    /// Each cell's offset in its row and in its column.
    offsets: Vec<[u8; 2]>,
}

/// A state unpacked.
pub(super) struct Scene<const C: usize> {
    positions: [u8; MAX_PIECES],
    owners: [[u8; 64]; C],
    pub occupied: Bits<C>,
    pub can_leave: [Bits<C>; 2],
}

impl<const C: usize> Scene<C> {
    #[inline]
    pub fn position(&self, bar: usize) -> usize {
        self.positions[bar % MAX_PIECES].into()
    }

    /// The bar on an occupied cell.
    #[inline]
    pub fn owner(&self, cell: usize) -> usize {
        self.owners.as_flattened()[cell].into()
    }
}

impl<const K: usize, const C: usize> Guided<K, C> {
    pub fn new(layout: &Layout) -> Self {
        let none = Bits::EMPTY;
        let blank = Footprint { body: none, behind: none, can_leave: [none; 2] };
        let mut footprints = vec![[blank; MAX_SIDE]; layout.bars.len()];
        let mut offsets = vec![[0; 2]; layout.cell_count];
        for (bar, footprints) in layout.bars.iter().zip(&mut footprints) {
            let ends: [Bits<C>; 2] = [bar.low, bar.high].map(|end| bar.body(end).collect());
            for position in bar.positions() {
                let (body, behind) =
                    (bar.body(position).collect(), bar.cells(0..position).collect());
                footprints[position] =
                    Footprint { body, behind, can_leave: ends.map(|end| body & !end) };
            }
            for offset in bar.low..bar.high + bar.length {
                offsets[bar.cell(offset)][bar.axis as usize] = offset as u8;
            }
        }
        Self { layout: layout.clone(), fields: fields(layout).0, footprints, offsets }
    }

    pub fn into_a_star<'m>(self, meter: &'m Meter<'m>) -> Result<AStar<'m, Self>, Halt> {
        let start = self.start();
        AStar::new(meter, self, start)
    }

    pub fn start(&self) -> [u64; K] {
        let bars = self.fields.iter().zip(&self.layout.bars);
        bars.fold([0; K], |key, (field, bar)| field.set(key, bar.start))
    }

    #[inline]
    pub fn body(&self, bar: usize, position: usize) -> Bits<C> {
        self.footprints[bar][position % MAX_SIDE].body
    }

    /// The cells that a bar covers at some time between two positions.
    #[inline]
    pub fn sweep(&self, bar: usize, from: usize, to: usize) -> Bits<C> {
        let [from, to] = [from, to].map(|position| &self.footprints[bar][position % MAX_SIDE]);
        (from.behind ^ to.behind) | from.body | to.body
    }

    #[inline]
    pub fn offset(&self, axis: Axis, cell: usize) -> usize {
        self.offsets[cell][axis as usize].into()
    }

    /// The legal steps of one bar in one direction, nearest first.
    #[inline]
    pub fn slides(&self, scene: &Scene<C>, at: usize, forward: bool) -> impl Iterator<Item = Step> {
        let (bar, from) = (&self.layout.bars[at], scene.position(at));
        let room = if forward { bar.high - from } else { from - bar.low };
        let room = if self.layout.cell_by_cell { room.min(1) } else { room };
        let leading = if forward { bar.length - 1 } else { 0 };
        (1..=room)
            .map(move |distance| if forward { from + distance } else { from - distance })
            .take_while(move |to| !scene.occupied.contains(bar.cell(to + leading)))
            .map(move |to| Step::new(at, to))
    }

    #[inline]
    fn add_slides(&self, scene: &Scene<C>, bar: usize, steps: &mut Vec<Step>) {
        self.slides(scene, bar, false).for_each(|step| steps.push(step));
        self.slides(scene, bar, true).for_each(|step| steps.push(step));
    }

    #[inline]
    fn scene(&self, state: &[u64; K]) -> Scene<C> {
        let (positions, owners, none) = ([0; MAX_PIECES], [[0; 64]; C], Bits::EMPTY);
        let mut scene = Scene { positions, owners, occupied: none, can_leave: [none; 2] };
        for (at, (bar, field)) in self.layout.bars.iter().zip(&self.fields).enumerate() {
            let position = field.get(state);
            let footprint = &self.footprints[at][position % MAX_SIDE];
            scene.positions[at] = position as u8;
            scene.occupied |= footprint.body;
            scene.can_leave[0] |= footprint.can_leave[0];
            scene.can_leave[1] |= footprint.can_leave[1];
            // Three cells, the same or not, spare the usual bars a loop of unpredictable length.
            let mut own =
                |offset| scene.owners.as_flattened_mut()[bar.cell(position + offset)] = at as u8;
            [0, 1, bar.length - 1].into_iter().for_each(&mut own);
            (2..bar.length - 1).for_each(own);
        }
        scene
    }
}

impl<const K: usize, const C: usize> Informed for Guided<K, C> {
    type State = [u64; K];
    type Step = Step;

    #[inline]
    fn is_goal(&self, state: &[u64; K]) -> bool {
        self.fields[self.layout.target].get(state) == self.layout.goal
    }

    fn steps(&self, state: &[u64; K], steps: &mut Vec<Step>) {
        let scene = self.scene(state);
        for bar in 0..self.layout.bars.len() {
            self.add_slides(&scene, bar, steps);
        }
    }

    #[inline]
    fn after(&self, state: &[u64; K], step: Step) -> [u64; K] {
        self.fields[usize::from(step.bar)].set(*state, step.to.into())
    }

    fn probe(&self, state: &[u64; K], limit: u32, steps: &mut Vec<Step>, work: &mut u64) -> Probe {
        Relaxation::explore(self, &self.scene(state), limit).report(steps, work)
    }
}

impl<const K: usize, const C: usize> Focused for Guided<K, C> {
    fn survey(&self, state: &[u64; K], limit: u32, is_focused: bool) -> Survey<Step> {
        let (scene, mut promising, mut work) = (self.scene(state), Vec::new(), 0);
        let relaxation = Relaxation::explore(self, &scene, limit);
        let probe = relaxation.report(&mut promising, &mut work);
        let bars = (0..self.layout.bars.len()).filter(|_| probe == Probe::Possible);
        let mut others = Vec::new();
        for bar in bars.filter(|&bar| !is_focused || relaxation.touches(bar)) {
            self.add_slides(&scene, bar, &mut others);
        }
        Survey { probe, promising, others, work }
    }
}
