use std::collections::HashSet;

use fewest::levels::Episode;
use fewest::{Metric, Puzzle};
use rand::seq::IndexedRandom;

use crate::support::blocks::Blocks;
use crate::support::lanes::Grid;
use crate::support::random;
use crate::{one_of_each, puzzle};

fn observation(episode: &Episode) -> Vec<i16> {
    let mut cells = Vec::new();
    episode.observe(&mut cells);
    cells
}

#[test]
fn actions_are_the_legal_moves_and_do_what_they_do() {
    let boards = (0..8).flat_map(|seed| [Grid::small(seed).text(), Blocks::small(seed).text()]);
    let puzzles = boards.map(|text| puzzle(&text)).chain(one_of_each());
    for (start, seed) in puzzles.zip(0..) {
        for &metric in Metric::ALL {
            let (mut plain, mut episode) = (start.clone(), Episode::new(&start, metric).unwrap());
            let random = &mut random(seed);
            for _ in 0..12 {
                let legal = episode.legal_actions().to_vec();
                let named =
                    legal.iter().map(|&at| episode.move_of(at as usize).unwrap().to_string());
                let wanted = plain.legal_moves(metric).into_iter().map(|own| own.to_string());
                assert_eq!(named.collect::<HashSet<_>>(), wanted.collect());
                assert!(legal.iter().all(|&action| (action as usize) < episode.actions()));
                let illegal = (0..).find(|action| !legal.contains(action)).unwrap();
                assert!(!episode.step(illegal as usize) && !episode.step(usize::MAX));
                let Some(&action) = legal.choose(random) else { break };
                plain.play(&episode.move_of(action as usize).unwrap()).unwrap();
                assert!(episode.step(action as usize));
                assert_eq!(
                    (episode.puzzle(), episode.is_solved()),
                    (plain.clone(), plain.is_solved())
                );
                assert_eq!(
                    observation(&episode),
                    observation(&Episode::new(&plain, metric).unwrap())
                );
            }
        }
    }
}

#[test]
fn observations_and_actions_are_numbered_as_documented() {
    let episode = |text: &str| Episode::new(&puzzle(text), Metric::Moves).unwrap();
    let lanes = episode("x.Z./AAZ./..../....");
    assert_eq!(observation(&lanes)[..8], [-1, 0, 2, 0, 1, 1, 2, 0]);
    assert_eq!((lanes.actions(), lanes.legal_actions()), (16 * 6, &[2 * 6 + 3, 2 * 6 + 4][..]));
    let blocks = episode("start = 'BA/-.'\ngoal = '../A.'");
    assert_eq!(
        (observation(&blocks), blocks.legal_actions()),
        (vec![2, 1, -2, 0], &[4 + 3, 4 + 2][..])
    );
    let tiles = episode("3 1/2 0");
    assert_eq!((observation(&tiles), tiles.legal_actions()), (vec![3, 1, 2, 0], &[0, 2][..]));
    assert!(lanes.is_like(&episode("..../AA../..../....")) && !lanes.is_like(&blocks));
    let out: Puzzle = puzzle("start = 'AA./...'\nfinish = 'out'");
    assert!(Episode::new(&out, Metric::Moves).is_err());
}
