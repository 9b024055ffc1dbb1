//! Games by name, lists of targets, mazes and KAtomic's files. Each is compared with the record that it means.

use fewest::Puzzle;
use fewest::slide::Motion::{
    self, Atomix, Blocks, ColorBlockJam, Lanes, LunarLockout, Ricochet, Safari,
};
use fewest::slide::{Direction, Finish};
use fewest::text::{Entry, Options, ReadError};

use crate::{puzzle, read};

fn parse(text: &str, set: impl FnOnce(&mut Options)) -> Result<Puzzle, ReadError> {
    let mut options = Options::default();
    set(&mut options);
    Entry::parse(text, options).map(|entry| entry.puzzle().clone())
}

fn game(rules: Motion, text: &str) -> Result<Puzzle, ReadError> {
    parse(text, |options| options.rules = Some(rules))
}

fn with_targets(targets: &str, text: &str) -> Result<Puzzle, ReadError> {
    parse(text, |options| options.target = Some(targets.into()))
}

#[track_caller]
fn means(read: Result<Puzzle, ReadError>, record: &str) {
    assert_eq!(read.unwrap(), puzzle(&format!("rules = 'blocks'\n{record}")));
}

#[track_caller]
fn fails(read: Result<Puzzle, ReadError>, cause: &str) {
    let error = read.unwrap_err();
    assert!(error.message().contains(cause), "{error}");
}

const MAZE: &str = "\
+--+--+--+
|A  . |. |
+  +--+  +
|.  a  B |
+--+--+--+
";

const ROBOTS: &str = "start = 'A../..B'\ngoal = '.../.A.'\nfences = ['1,2 right', '1,2 bottom']\n\
                      kinds = [{pieces = 'A B', stops = 'blocked'}]";

#[test]
fn a_maze_has_its_fences_however_it_is_drawn() {
    let narrow = "+-+-+-+\n|A  | |\n+ +-+ +\n|  a B|\n+-+-+-+";
    let boxed = "┌───┬───┬───┐\n│ A     │   │\n├   ┼───┼   ┤\n│     a   B │\n└───┴───┴───┘";
    let indented = format!("Round 1\r\n\r\n  {}", MAZE.replace('\n', " \r\n  "));
    for text in [MAZE, narrow, boxed, &indented] {
        means(game(Ricochet, text), ROBOTS);
    }
    fails(parse(MAZE, |_| {}), "`rules = ricochet`");
    fails(game(Ricochet, &MAZE.replace("|.  a  B |", "|.  a   B |")), "not in line");
    fails(game(Ricochet, &MAZE.replace("+  +--+  +", "+  +--+  +\n+  +  +  +")), "take turns");
    fails(game(Ricochet, &MAZE.replace("B |", "B  ")), "no exit");
    fails(game(Blocks, &MAZE.replace("|A  . |. |", "|A  A |A |")), "runs through piece A");
}

#[test]
fn a_ruled_grid_has_no_fences() {
    let ruled = "+-+-+-+\n|A|.|.|\n+-+-+-+\n|.|a|B|\n+-+-+-+";
    assert_eq!(game(Ricochet, ruled).unwrap(), game(Ricochet, "A../.aB").unwrap());
}

#[test]
fn a_robots_goal_is_its_small_letter_or_a_star() {
    let any = "start = 'A../..B'\ngoal = '.../.A.'\nkinds = [{pieces = 'A B', stops = 'blocked', alike = true}]";
    means(game(Ricochet, "A../.*B"), any);
    let with_target =
        |text| parse(text, |it| (it.rules, it.target) = (Some(Ricochet), Some("A".into())));
    means(with_target("A../.*B"), &any.replace("true", "false"));
    means(with_target("Ab./.aB"), &any.replace("true", "false"));
    means(game(Ricochet, "A . ./. . Ba"), &any.replace("true", "false").replace(".A.", "..A"));
    means(
        parse("A../.*B", |it| (it.rules, it.goal) = (Some(Ricochet), Some(".../.A.".into()))),
        &any.replace("true", "false"),
    );
    for letter in ["X", "O"] {
        let board = format!("{letter}../.{}B", letter.to_lowercase());
        means(game(Ricochet, &board), &any.replace("true", "false").replace('A', letter));
    }
    fails(game(Ricochet, "Ac./.aB"), "no robot is C");
    fails(game(Ricochet, "A../..B"), "needs a goal");
    fails(game(Ricochet, "Aa./.aB"), "marked twice");
    fails(game(Ricochet, "AA./.aB"), "two cells");
}

#[test]
fn lunar_lockout_aims_at_the_centre() {
    let record = "start = 'X.A/.../B..'\ngoal = '.../.X./...'\nkinds = [{pieces = 'A B X', stops = 'piece'}]";
    means(game(LunarLockout, "X.A/.../B.."), record);
    means(game(LunarLockout, "X.A/.../B.*"), &record.replace(".X./...", ".../..X"));
}

#[test]
fn several_targets_each_leave_by_their_own_exit() {
    let (board, long) = ("AAXXB/....B/..C../..C..", "axis = 'long'");
    let kinds = |a: &str, x: &str| {
        format!(
            "start = '{board}'\nkinds = [{{pieces = 'B C', {long}}}, {{pieces = 'A', {long}, exits = ['{a} 1']}}, {{pieces = 'X', {long}, exits = ['{x} 1']}}]"
        )
    };
    means(with_targets("A,X", board), &kinds("right", "right"));
    means(with_targets("A:left, X", board), &kinds("left", "right"));
    let framed = "+-----+\n|AAXXB\n|....B|\n|..C..|\n|..C..|\n+-----+";
    means(with_targets("A,X", framed), &kinds("right", "right"));
    fails(with_targets("A,Q", board), "no piece is Q");
    fails(with_targets("A,C", board), "no exit is in its lane");
    fails(with_targets("A:right 9", board), "off the board");
    fails(
        parse(board, |it| (it.target, it.finish) = (Some("A,X".into()), Some(Finish::Edge))),
        "no room",
    );
}

#[test]
fn a_safari_rover_moves_any_way_and_needs_an_exit_that_it_fits() {
    let record = "start = 'XXA/XXA/...'\nkinds = [{pieces = 'A', axis = 'vertical'}, {pieces = 'X', exits = ['right 2..3']}]";
    means(game(Safari, "+---+\n|XXA|\n|XXA\n|...\n+---+"), record);
    means(
        parse("XXA/XXA/...", |it| {
            (it.rules, it.target) = (Some(Safari), Some("X:right 2..3".into()))
        }),
        record,
    );
    fails(game(Safari, "+---+\n|XXA|\n|XXA\n|...|\n+---+"), "does not fit");
}

#[test]
fn blocks_of_a_colour_leave_by_the_exits_with_its_letter() {
    let record = "start = 'R1 . R2/G G .'\nkinds = [{pieces = 'R1 R2', exits = ['top 2']}, {pieces = 'G', exits = ['right 2']}]";
    means(game(ColorBlockJam, "+-+R+-+\n|R . R|\n+ + + +\n|G G .G\n+-+-+-+"), record);
    means(
        parse("R.R/GG.", |it| {
            (it.rules, it.target) = (Some(ColorBlockJam), Some("R:top 2,G:right 2".into()))
        }),
        record,
    );
    fails(game(ColorBlockJam, "R.R/GG."), "which pieces leave");
    let maze = "+-+R+-+\n|R . R|\n+ + + +\n|G G .|\n+-+-+-+";
    fails(
        parse(maze, |it| (it.rules, it.target) = (Some(ColorBlockJam), Some("R".into()))),
        "another",
    );
}

#[test]
fn finishing_out_opens_the_edge_where_the_goal_touches_it() {
    let out = |goal: &str, exit| {
        parse("AA./B../...", |it| {
            (it.goal, it.finish, it.exit) = (Some(goal.into()), Some(Finish::Out), exit)
        })
    };
    let record = "start = 'AA./B../...'\nkinds = [{pieces = 'A', exits = ['bottom 2..3']}]";
    means(out(".../.../.AA", Some(Direction::Down)), record);
    fails(out(".../.../.AA", None), "several edges");
    fails(out(".../.B./...", None), "not at an edge");
}

#[test]
fn bars_among_fences_keep_their_lanes() {
    let record = "start = 'AA./BB.'\ngoal = '.AA/...'\nfences = ['2,2 right']\nkinds = [{pieces = 'A B', axis = 'long'}]";
    means(game(Lanes, "+-+-+-+\n|A A .|\n+ + + +\n|B B|.|\n+-+-+-+"), record);
}

const KATOMIC: &str = "\
[LevelSet]
Name=Two small molecules
LevelCount=2

[Level1]
Name=Hook
Name[de]=Haken
atom_1=1-c
atom_2=3-cg
feld_00=1..#
feld_01=.#.2
feld_02=1...
mole_0=12
mole_1=1

[Level2]
mole_1=ab
feld_01=b..
feld_00=..a
";

#[test]
fn katomic_levels_are_atomix() {
    let entries = Vec::from_iter(read(KATOMIC).into_iter().map(Result::unwrap));
    assert_eq!(
        Vec::from_iter(entries.iter().map(Entry::name)),
        [Some("Level 1: Hook"), Some("Level 2")]
    );
    let record = "start = '1a . . #/. # . 2/1b . . .'\ngoal = '1a 2/1b .'\nanywhere = true\n\
                  kinds = [{pieces = '1a 1b', stops = 'blocked', alike = true}, {pieces = '2', stops = 'blocked'}]";
    means(Ok(entries[0].puzzle().clone()), record);
    let typed = parse("..a/b..", |it| (it.rules, it.goal) = (Some(Atomix), Some("ab".into())));
    assert_eq!(entries[1].puzzle(), &typed.unwrap());
    for (right, wrong, cause) in [
        ("mole_1=1", "mole_1=11", "more of 1"),
        ("feld_01=.#.2\n", "", "expected row 1"),
        ("feld_01=.#.2", "feld_01=.#2", "3 cells"),
        ("feld_02=1...", "1...", "expected a key"),
    ] {
        let entries = read(KATOMIC.replace(right, wrong));
        assert!(entries[0].as_ref().unwrap_err().message().contains(cause), "{entries:?}");
        assert_eq!(
            entries.last().unwrap().as_ref().unwrap().name(),
            Some("Level 2"),
            "{entries:?}"
        );
    }
}

#[test]
fn an_error_suggests_the_game_that_fits_the_board() {
    for (board, rules) in [
        ("XXA./XXA./..BB/....", "safari"),
        ("....A/..B../...C./.D.../...X.", "lunar-lockout"),
        ("A...../...#../..a.../.....B", "ricochet"),
        ("H...#./.#...O/...#../H.....", "atomix"),
    ] {
        fails(parse(board, |_| {}), &format!("`rules = {rules}`"));
    }
}

#[test]
fn a_fence_beside_every_piece_is_still_a_fence() {
    let maze = "+-+-+-+\n|A . .|\n+-+-+ +\n|. . .|\n+-+-+-+";
    let record = "start = 'A../...'\ngoal = '.../A..'\nfences = ['1,1 bottom', '1,2 bottom']";
    for goal in
        [".../A..", &maze.replace('A', ".").replace("+\n|. . .|\n+-+-+-", "+\n|A . .|\n+-+-+-")]
    {
        means(parse(maze, |it| (it.rules, it.goal) = (Some(Blocks), Some(goal.into()))), record);
    }
}

#[test]
fn any_sign_can_be_an_atom_but_a_molecule_has_no_bonds_or_numbers() {
    let atomix = |board: &str, goal: &str| {
        parse(board, |it| (it.rules, it.goal) = (Some(Atomix), Some(goal.into())))
    };
    for sign in ["o", "0", "x"] {
        let read = atomix(&format!("H..{sign}/..../H..."), &format!("H{sign}H")).unwrap();
        assert_eq!(
            crate::shortest(&read, fewest::Metric::Slides),
            crate::shortest(&atomix("H..O/..../H...", "HOH").unwrap(), fewest::Metric::Slides)
        );
    }
    fails(atomix("H..O./...../H....", "H-O-H"), "bonds");
    fails(atomix("H2 O H1/. . .", "H1 O H2"), "any atom H");
}

#[test]
fn a_number_after_a_direction_may_be_the_next_piece() {
    let mut atoms =
        parse("1.../..../.2..", |it| (it.rules, it.goal) = (Some(Atomix), Some("12".into())))
            .unwrap();
    assert_eq!(atoms.play_text("1 right, 2 up; 1 left").map(|moves| moves.len()), Ok(3));
}
