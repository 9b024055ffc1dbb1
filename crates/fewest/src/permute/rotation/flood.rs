//! Computes the table. The build script includes this file too.

use super::masks;

const UNSEEN: u8 = u8::MAX;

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
                let farther = masks::pull(nearer, masks::OPPOSITE[usize::from(line)]);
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
