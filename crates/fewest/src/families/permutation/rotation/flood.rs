//! Computes the table. The build script includes this file, so it can use nothing of the core.

use super::masks;

const UNSEEN: u8 = u8::MAX;

/// The move that undoes each.
const OPPOSITE: [u8; 8] = [5, 4, 7, 6, 1, 0, 3, 2];

/// For each mask of eight cells by rank: eight times its distance from the centre, plus the
/// first move in the alphabet that brings it nearer.
pub fn table() -> Vec<u8> {
    let mut table = vec![UNSEEN; masks::RANKS];
    table[masks::rank(masks::CENTRE)] = 0;
    let (mut layer, mut distance) = (vec![masks::CENTRE], 0);
    while !layer.is_empty() {
        distance += 1;
        let mut next = Vec::new();
        for line in 0..8 {
            for &nearer in &layer {
                let farther = masks::pull(nearer, OPPOSITE[usize::from(line)]);
                let entry = &mut table[masks::rank(farther)];
                if *entry == UNSEEN {
                    *entry = 8 * distance + line;
                    next.push(farther);
                }
            }
        }
        layer = next;
    }
    table
}
