/** Every position of the first board, from its start on. `build/opening.ts` makes it. */
declare module "virtual:opening" {
  import type { Move, Puzzle } from "fewest";

  interface Position {
    puzzle: Puzzle;
    picture: string;
    /** Each with the number of the position that it leads to. */
    moves: [Move, number][];
  }

  const opening: [Position, ...Position[]];
  export default opening;
}
