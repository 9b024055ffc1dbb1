import pickle

import pytest

import fewest

SUNE_CASE = "R U2 R' U' R U' R'"


def test_a_named_goal_and_any_generators_survive_a_pickle():
    puzzle = fewest.parse("M U2 R", definition="cube:3", generators="stm", goal="pll")
    assert fewest.solve(pickle.loads(pickle.dumps(puzzle))).length == 3
    assert fewest.solve("U R D", definition="cube:3", goal="cross").moves == ["D'", "R'"]
    assert fewest.solve("Rw U", definition="cube:4").moves == ["U'", "Rw'"]


def test_solutions_are_listed_or_handed_on():
    case = fewest.parse(SUNE_CASE, definition="cube:3", generators="R,U", goal="oll")
    listed = fewest.solve_all(case, up_to=9)
    assert ([len(moves) for moves in listed.solutions], listed.complete) == ([7, 8], True)
    assert fewest.solve_all(case, up_to=9, max_solutions=1).complete is False
    assert not fewest.solve_all(case, up_to=6)

    handed = []
    assert fewest.solve_all(case, up_to=9, on_solution=handed.append).solutions == []
    assert handed == listed.solutions
    with pytest.raises(ZeroDivisionError):
        fewest.solve_all(case, up_to=40, on_solution=lambda _: 1 / 0)


def test_one_order_is_listed_for_a_sliding_puzzle_too():
    board = "..BC/AABC/..../...."
    assert len(fewest.solve_all(board).solutions) == 2
    assert fewest.solve_all(board, one_order=True).solutions == [["B+2", "C+2", "A+2"]]


def test_scrambles_keep_a_goal_and_say_their_seed():
    cube = fewest.parse("", definition="cube:3")
    made = fewest.scrambles(cube, 3, keep="f2l")
    assert made != fewest.scrambles(cube, 3, keep="f2l")
    assert made == fewest.scrambles(cube, 3, keep="f2l", seed=made[0].seed)
    for scramble in made:
        assert fewest.parse(" ".join(scramble.moves), definition="cube:3", goal="f2l").is_solved


def test_moves_on_the_inverse_are_shortened_and_linked():
    puzzle = fewest.parse("R U F D", definition="cube:3")
    moves = fewest.shorten(puzzle, "D' (R U) F'").moves
    assert fewest.link(puzzle, moves).endswith("setup=R_U_F_D&alg=D-_F-_U-_R-")
    with pytest.raises(ValueError, match="cube"):
        fewest.link("..B./AAB./..../....", "B+2")
