// Runs one job at a time in a worker. A search cannot hear messages, so cancelling ends the worker.

import type { Knowledge, Level, Order } from "../model/types";
import { loading } from "../rules";
import type { Job, Report, Search } from "./worker";
// It is part of the page's script, so that starting another needs no network.
import InlineWorker from "./worker?worker&inline";

/** Only by ending does a worker give back the memory of a search that took longer than this. */
const LONG_MILLISECONDS = 5000;

type News = Partial<Knowledge>;

/** A job that is cancelled, or that another replaces, gives `undefined`. */
export class Runner {
  #worker?: Worker;
  #abandon?: () => void;

  search(search: Search, onNews?: (news: News) => void): Promise<News | undefined> {
    return this.#run({ search }, onNews);
  }

  make(order: Order): Promise<Level | undefined> {
    return this.#run({ order, seed: Math.floor(Math.random() * 2 ** 32) });
  }

  cancel(): void {
    this.#abandon?.();
  }

  #dismiss(): void {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = this.#abandon = undefined;
  }

  #run<T>(job: Job, onNews?: (news: News) => void): Promise<T | undefined> {
    this.cancel();
    const [worker, began] = [(this.#worker ??= new InlineWorker()), performance.now()];
    return new Promise((resolve, reject) => {
      const fail = (reason: string): void => {
        if (this.#worker === worker) this.#dismiss();
        reject(new Error(reason));
      };
      this.#abandon = () => {
        this.#dismiss();
        resolve(undefined);
      };
      worker.onerror = () => fail("the solver could not be started");
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("failure" in data) return fail(data.failure);
        if ("news" in data) return onNews?.(data.news);
        if (performance.now() - began > LONG_MILLISECONDS) this.#dismiss();
        this.#abandon = undefined;
        resolve(data.result as T);
      };
      loading.then(
        (module) => worker.postMessage({ job, module }),
        () => fail("the solver could not be loaded"),
      );
    });
  }
}
