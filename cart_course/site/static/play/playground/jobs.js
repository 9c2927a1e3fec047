// Run one job at a time in a worker. A new job, or Stop, ends the one before.

/** A table's large arrays. To hand them to another thread is much quicker than to post them. */
export const buffersOf = (data) =>
  data?.features.flatMap(({ x, rank, values }) => [x.buffer, rank.buffer, values.buffer]) ?? [];

function copyOf(data) {
  const features = data.features.map((feature) => {
    const { x, rank, values } = feature;
    return { ...feature, x: x.slice(), rank: rank.slice(), values: values.slice() };
  });
  return { ...data, features };
}

export class Runner {
  /** `onChange` is called when a job starts, moves on, or ends. */
  constructor(onChange) {
    this.onChange = onChange;
    this.start();
  }

  start() {
    this.data = null; // that the worker already has
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onerror = () => this.fail("A script did not load. Check your connection.");
    this.worker.onmessage = ({ data: { progress, result, error } }) => {
      if (error) return this.fail(error);
      if (progress === undefined) return this.finish(result);
      this.job.progress = progress;
      this.onChange();
    };
  }

  /** The job's result, or null if it was stopped or failed. */
  run(label, job, data = null) {
    this.stop();
    if (!this.worker) this.start();
    const copy = data && data !== this.data ? copyOf(data) : null;
    this.worker.postMessage({ ...job, data: copy }, buffersOf(copy));
    this.data = data ?? this.data;
    this.failure = null;
    return new Promise((resolve) => {
      this.job = { label, resolve };
      this.onChange();
    });
  }

  finish(result) {
    this.job?.resolve(result);
    this.job = null;
    this.onChange();
  }

  discardWorker() {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = null;
    this.finish(null);
  }

  stop() {
    if (this.job) this.discardWorker();
  }

  fail(reason) {
    this.failure = `That did not work. ${reason}`;
    this.discardWorker();
  }
}
