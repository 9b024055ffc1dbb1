//! The vector path of the kernel: four children at once, on boards whose places fit one word.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::place::{Cover, Node, Places, slide};
use crate::search::Edge;
use crate::search::bits::Bits;

#[inline(always)]
fn load<S: Simd, const W: usize>(simd: S, cover: &Cover<W>, last: Bits<W>) -> u64x4<S> {
    let words = [cover.places.0[0], cover.shut_forward.0[0], cover.shut_backward.0[0], last.0[0]];
    u64x4::simd_from(simd, words)
}

/// A move is an exclusive or of whole covers, one to a vector. Those are then transposed, so that each
/// vector has one word of all four, and one flood finds all their moves.
#[inline(always)]
pub(super) fn follow_four<S: Simd, K: Copy, const W: usize>(
    simd: S,
    (places, stops, longest): (&Places<K, W>, Bits<W>, usize),
    parents: &[Node<K, W>],
    edges: &[Edge<K, u8>; 4],
    children: &mut [Node<K, W>; 4],
) {
    let word = |word: u64| Bits([word; W]);
    let (mut covers, mut untried) = ([u64x4::splat(simd, 0); 4], [stops; 4]);
    for at in 0..4 {
        let (parent, child) = (&parents[usize::from(edges[at].parent)], &mut children[at]);
        let (from, to) = places.ends(parent.cover.places, edges[at].link.into());
        covers[at] = load(simd, &parent.cover, parent.legal)
            ^ load(simd, &from.cover, from.crossing_behind)
            ^ load(simd, &to.cover, to.crossing_behind);
        let [places, forward, backward, rest] = <[u64; 4]>::from(covers[at]);
        child.cover = Cover {
            places: word(places),
            shut_forward: word(forward),
            shut_backward: word(backward),
        };
        (child.legal, child.key) = (word(rest), edges[at].key);
        untried[at] &= !parent.tried(from, to);
    }
    let (even, odd) = (covers[0].interleave(covers[2]), covers[1].interleave(covers[3]));
    let ((places, forward), (backward, _)) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
    let legal = slide(
        [places, forward, backward],
        longest,
        #[inline(always)]
        |a, b| a - b,
    );
    for (at, legal) in <[u64; 4]>::from(legal).into_iter().enumerate() {
        (children[at].legal, children[at].moves) = (word(legal), word(legal) & untried[at]);
    }
}
