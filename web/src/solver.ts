// Runs one job at a time in a worker. A search cannot hear messages, so cancelling ends the worker.

import type { GenerateOptions, Level, Progress, Puzzle, SearchOptions, Solution } from "fewest";
import type { Job, Report } from "./worker";

/** A job that is cancelled, or that another replaces, gives `undefined`. */
export class Solver {
  #worker?: Worker;
  #abandon?: () => void;

  solve(
    puzzle: Puzzle,
    limits: SearchOptions,
    onProgress: (progress: Progress) => void,
  ): Promise<Solution | undefined> {
    return this.#run({ puzzle, limits }, onProgress);
  }

  generate(order: GenerateOptions): Promise<Level[] | undefined> {
    return this.#run({ order });
  }

  cancel(): void {
    this.#abandon?.();
  }

  #run<T>(job: Job, onProgress?: (progress: Progress) => void): Promise<T | undefined> {
    this.cancel();
    const worker = (this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), {
      type: "module",
    }));
    let wasLong = false;
    const dismiss = (): void => {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      this.#worker = this.#abandon = undefined;
    };
    return new Promise((resolve, reject) => {
      const fail = (reason: string): void => {
        dismiss();
        reject(new Error(reason));
      };
      this.#abandon = () => {
        dismiss();
        resolve(undefined);
      };
      worker.onerror = () => fail("the solver could not be loaded");
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("failure" in data) {
          fail(data.failure);
        } else if ("progress" in data) {
          wasLong = true;
          onProgress?.(data.progress);
        } else {
          // Only by ending does a worker give back the memory of a long search.
          if (wasLong) dismiss();
          this.#abandon = undefined;
          resolve(data.result as T);
        }
      };
      worker.postMessage(job);
    });
  }
}
