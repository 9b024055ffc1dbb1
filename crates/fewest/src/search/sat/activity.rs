//! VSIDS with phase saving: decide first what took part in recent conflicts, as it was last time.

use super::Literal;

/// Each conflict weighs so much more than the one before.
const GROWTH: f64 = 1.05;
const RESCALE_ABOVE: f64 = 1e100;

pub(super) struct Activity {
    scores: Vec<f64>,
    phases: Vec<Literal>,
    /// A binary heap of variables, and the place of each in it.
    heap: Vec<u32>,
    places: Vec<Option<u32>>,
    weight: f64,
}

impl Activity {
    pub fn new() -> Self {
        let (scores, phases, heap, places) = Default::default();
        Self { scores, phases, heap, places, weight: 1.0 }
    }

    pub fn add_variable(&mut self, phase: Literal) {
        self.scores.push(0.0);
        self.phases.push(phase);
        self.places.push(None);
        self.restore(phase);
    }

    /// Makes a literal that was taken back a candidate again.
    #[inline]
    pub fn restore(&mut self, literal: Literal) {
        let variable = literal.variable();
        self.phases[variable] = literal;
        if self.places[variable].is_none() {
            self.heap.push(variable as u32);
            self.sift_up(variable as u32, self.heap.len() - 1);
        }
    }

    pub fn bump(&mut self, literal: Literal) {
        let variable = literal.variable();
        self.scores[variable] += self.weight;
        if let Some(place) = self.places[variable] {
            self.sift_up(variable as u32, place as usize);
        }
    }

    pub fn decay(&mut self) {
        self.weight *= GROWTH;
        if self.weight > RESCALE_ABOVE {
            self.scores.iter_mut().for_each(|score| *score /= RESCALE_ABOVE);
            self.weight /= RESCALE_ABOVE;
        }
    }

    pub fn pop(&mut self) -> Option<Literal> {
        let (top, last) = (*self.heap.first()? as usize, self.heap.pop()?);
        self.places[top] = None;
        if !self.heap.is_empty() {
            self.sift_down(last);
        }
        Some(self.phases[top])
    }

    fn outranks(&self, one: u32, other: u32) -> bool {
        self.scores[one as usize] > self.scores[other as usize]
    }

    fn put(&mut self, variable: u32, place: usize) {
        (self.heap[place], self.places[variable as usize]) = (variable, Some(place as u32));
    }

    fn sift_up(&mut self, variable: u32, mut place: usize) {
        while place > 0 && self.outranks(variable, self.heap[(place - 1) / 2]) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    fn sift_down(&mut self, variable: u32) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let is_right = self.heap.get(2 * place + 2).is_some_and(|&it| self.outranks(it, left));
            let child = 2 * place + 1 + usize::from(is_right);
            if !self.outranks(self.heap[child], variable) {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }
}
