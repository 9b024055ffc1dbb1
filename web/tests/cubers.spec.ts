import { expect, test } from "@playwright/test";
import { init, link, parse, scrambles, shorten, solve, solveAll } from "fewest";

test.beforeAll(() => init());

const definition = "cube:3";

test("a cube has named goals, any generators and larger sizes", () => {
  expect(solve(parse("U R D", { definition, goal: "cross" }))).toMatchObject({ length: 2 });
  expect(solve(parse("M U2", { definition, generators: "M,U" }))).toMatchObject({ length: 2 });
  expect(solve(parse("Rw U", { definition: "cube:4" }))).toMatchObject({ moves: ["U'", "Rw'"] });
});

test("solutions are listed or handed on", () => {
  const sune = parse("R U2 R' U' R U' R'", { definition, generators: "R,U", goal: "oll" });
  const { solutions, complete } = solveAll(sune, { upTo: 9 });
  expect([solutions.map((moves) => moves.length), complete]).toEqual([[7, 8], true]);
  expect(solveAll(sune, { upTo: 9, maxSolutions: 1 }).complete).toBe(false);

  const handed: (readonly string[])[] = [];
  solveAll(sune, { upTo: 9, onSolution: (moves) => handed.push(moves) });
  expect(handed).toEqual(solutions);
  expect(solveAll(parse("..BC/AABC/..../...."), { oneOrder: true }).solutions).toHaveLength(1);
});

test("scrambles keep a goal, and say their seed", () => {
  const [cube, order] = [parse("", { definition }), { count: 3, keep: "f2l" }];
  const made = scrambles(cube, order);
  expect(scrambles(cube, order)).not.toEqual(made);
  expect(scrambles(cube, { ...order, seed: made[0]?.seed ?? 0 })).toEqual(made);
  for (const { moves } of made) {
    expect(solve(parse(moves.join(" "), { definition, goal: "f2l" }))).toMatchObject({ length: 0 });
  }
});

test("moves on the inverse are shortened, and a solution has a link", () => {
  const puzzle = parse("R U F D", { definition });
  expect(shorten(puzzle, "D' (R U) F'")).toMatchObject({ length: 4 });
  expect(link(puzzle, "D' F' U' R'")).toContain("setup=R_U_F_D&alg=D-_F-_U-_R-");
});
