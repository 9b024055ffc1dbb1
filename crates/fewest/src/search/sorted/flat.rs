//! A family's states as runs of words, which can be sorted and stored.

use crate::search::{Fingerprint, Graph, Key, Space, vectorised};

/// A state that is plain words. It compresses best if the first ones change least.
pub(crate) trait Flat: Key {
    const WORDS: usize;

    fn write(&self, words: &mut [u64]);

    fn read(words: &[u64]) -> Self;
}

impl Flat for u32 {
    const WORDS: usize = 1;

    fn write(&self, words: &mut [u64]) {
        words[0] = (*self).into();
    }

    fn read(words: &[u64]) -> Self {
        words[0] as Self
    }
}

impl<T: bytemuck::Pod, const N: usize> Flat for [T; N]
where
    Self: Key,
{
    const WORDS: usize = size_of::<Self>() / 8;

    #[inline]
    fn write(&self, words: &mut [u64]) {
        bytemuck::cast_slice_mut(words).copy_from_slice(self);
    }

    #[inline]
    fn read(words: &[u64]) -> Self {
        let items = bytemuck::cast_slice(words);
        std::array::from_fn(|at| items[at])
    }
}

/// A reversible space whose layers can be kept on disk.
pub(crate) trait Storable: Space<State: Flat> {
    /// Spells out all that decides, for any state, where its steps lead and whether it is a goal.
    fn describe(&self, print: &mut Fingerprint);

    /// A lower bound that costs far less than expanding a state, if there is one.
    fn lookahead<'a>(&self) -> Option<Lookahead<'a>>
    where
        Self: 'a,
    {
        None
    }
}

type Filter<'a> = Box<dyn Fn(&mut Vec<u64>, u32) + Sync + 'a>;

pub(crate) struct Lookahead<'a> {
    pub(super) bytes: usize,
    /// Keeps the states that might be solved within so many steps.
    pub(super) filter: Filter<'a>,
}

impl<'a> Lookahead<'a> {
    pub fn new<K: Flat>(bytes: usize, bound: impl Fn(&K) -> u32 + Sync + 'a) -> Self {
        let filter = move |words: &mut Vec<u64>, steps: u32| {
            vectorised(
                #[inline(always)]
                || {
                    let mut kept = 0;
                    for at in (0..words.len()).step_by(K::WORDS) {
                        let state = K::read(&words[at..][..K::WORDS]);
                        state.write(&mut words[kept..][..K::WORDS]);
                        kept += K::WORDS * usize::from(bound(&state) <= steps);
                    }
                    words.truncate(kept);
                },
            );
        };
        Self { bytes, filter: Box::new(filter) }
    }
}

/// Such a space with its states as words, so that the search on it is compiled once.
pub(super) struct Flattened<S>(pub S);

impl<S: Storable> Graph for Flattened<S> {
    fn start(&self) -> Vec<u64> {
        let mut words = vec![0; S::State::WORDS];
        self.0.start().write(&mut words);
        words
    }

    fn successors(&self, state: &[u64], children: &mut Vec<u64>) {
        self.expand_all(state, state.len(), children);
    }

    fn expand_all(&self, parents: &[u64], _: usize, children: &mut Vec<u64>) -> bool {
        let (space, width) = (&self.0, S::State::WORDS);
        let parents = Vec::from_iter(parents.chunks_exact(width).map(S::State::read));
        let mut states = Vec::with_capacity(16 * parents.len());
        if const { S::State::WORDS <= 2 } {
            vectorised(
                #[inline(always)]
                || space.successors(&parents, |_, _, child| states.push(child)),
            );
        } else {
            space.successors(&parents, |_, _, child| states.push(child));
        }
        let end = children.len();
        children.resize(end + width * states.len(), 0);
        let rooms = children[end..].chunks_exact_mut(width);
        states.iter().zip(rooms).fold(false, |has_goal, (state, room)| {
            state.write(room);
            has_goal | space.is_goal(state)
        })
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.0.is_goal(&S::State::read(state))
    }
}
