// Python, in a worker that starts when it is first wanted. Jobs run one at a time.
import { Trouble } from "./format.js";
import { faultOfScripts } from "./fetching.js";

const STOPPED = "Stopped. If it was taking long, look for a loop that never ends.";
const NOT_RUN = "Stopped before it had started to run.";
const NOT_LOADED = "Python could not be loaded, so nothing was run.";
const WORKERS_SCRIPTS = ["worker.js", "loading.js", "fetching.js"];
const CRASHED =
  "Python stopped suddenly, perhaps because the code ran out of memory or called " +
  "itself without end. Fix it, and try again.";

const jobs = []; // the first is running, or will be once Python is ready
let worker = null;
let isReady = false;
let loading = null; // what to say meanwhile, and how far it has got
let hasFailed = false;

function tellStatus() {
  jobs.forEach((job, i) => {
    if (!isReady) job.onStatus(...loading);
    else job.onStatus(i ? "Waiting for another exercise to finish…" : "Running…");
  });
}

/** Ending the worker is the only way to end a loop. */
function end() {
  worker?.terminate();
  [worker, isReady] = [null, false];
}

function runNext() {
  if (jobs.length) worker.postMessage(jobs[0].task);
}

function failed({ cause }) {
  hasFailed = true;
  const [reason, nLost] = isReady ? [CRASHED, 1] : [`${NOT_LOADED} ${cause}`, jobs.length];
  end();
  for (const job of jobs.splice(0, nLost)) job.reject(new Trouble(reason));
  if (jobs.length) start();
}

const HANDLERS = {
  progress({ loaded, total }) {
    const size = `${Math.round(total / 1e6)} MB`;
    const text = loaded < total ? `Downloading Python, ${size}…` : "Starting Python…";
    loading = [text, (0.9 * loaded) / total];
  },
  ready() {
    [isReady, hasFailed] = [true, false];
    runNext();
  },
  output: ({ text }) => jobs[0]?.onOutput(text),
  result(result) {
    jobs.shift().resolve(result);
    runNext();
  },
  failed,
};

function start() {
  // After a failure the browser's cache is not trusted, as it may hold the cause.
  const address = new URL(`worker.js${hasFailed ? "?reload" : ""}`, globalThis.practiceScript);
  const started = (worker = new Worker(address, { type: "module" }));
  loading = ["Downloading Python…", 0];
  worker.onerror = async ({ message }) => {
    const scripts = WORKERS_SCRIPTS.map((name) => new URL(name, address));
    const cause = isReady ? "" : await faultOfScripts(scripts, message);
    if (worker === started) failed({ cause });
  };
  worker.onmessage = ({ data }) => {
    if (worker !== started) return;
    HANDLERS[data.type](data);
    tellStatus();
  };
}

/** Start loading before the first Check, unless the learner wants to save data. */
export function prepare() {
  const savesData =
    navigator.connection?.saveData || matchMedia("(prefers-reduced-data: reduce)").matches;
  if (!worker && !hasFailed && !savesData) start();
}

/** Take one job out of the queue. The others still get their turn. */
function stop(job) {
  const place = jobs.indexOf(job);
  if (place < 0) return;
  const isRunning = isReady && place === 0;
  jobs.splice(place, 1);
  job.reject(new Trouble(isRunning ? STOPPED : NOT_RUN));
  if (isRunning || (!isReady && !jobs.length)) end(); // a download may have stalled
  if (!worker && jobs.length) start();
  tellStatus();
}

/** The `verdict` resolves to {reply, isCorrect}, or is rejected with a Trouble. */
export function run(task, listeners) {
  const job = { task, ...listeners };
  const verdict = new Promise((resolve, reject) => Object.assign(job, { resolve, reject }));
  if (!worker) start();
  jobs.push(job);
  if (isReady && jobs.length === 1) runNext();
  tellStatus();
  return { verdict, stop: () => stop(job) };
}
