// Searches off the page's thread.

import {
  generate,
  init,
  solve,
  type GenerateOptions,
  type Progress,
  type Puzzle,
  type SearchOptions,
} from "fewest";

export type Job = { puzzle: Puzzle; limits: SearchOptions } | { order: GenerateOptions };
export type Report = { progress: Progress } | { result: unknown } | { failure: string };

const report = (message: Report): void => postMessage(message);

onmessage = async ({ data: job }: MessageEvent<Job>) => {
  const onProgress = (progress: Progress): void => report({ progress });
  try {
    await init();
    report({
      result:
        "order" in job ? generate(job.order) : solve(job.puzzle, { ...job.limits, onProgress }),
    });
  } catch (error) {
    report({ failure: error instanceof Error ? error.message : String(error) });
  }
};
