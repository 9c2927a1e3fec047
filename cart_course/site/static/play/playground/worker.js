// The long work, away from the page. jobs.js is the page's side.

import { N_TREES, growForest } from "../trees/forest.js";
import { splitOn } from "../trees/search.js";
import { grow } from "../trees/tree.js";
import { buffersOf } from "./jobs.js";
import { chooseLeafSize } from "./planning/leaves.js";
import { suspects } from "./planning/suspects.js";
import { readTable } from "./reading/table.js";

let data; // kept from one job to the next, since it is large
let percent;

function report(fraction) {
  if (Math.floor(100 * fraction) === percent) return;
  percent = Math.floor(100 * fraction);
  postMessage({ progress: fraction });
}

const JOBS = {
  read: ({ file, options }) => readTable(file, options),
  suspects: ({ options }) => suspects(data, options),
  splits: ({ rows }) => data.features.map((_, feature) => splitOn(data, rows, feature)),
  forest: () => growForest(data, chooseLeafSize(data), (nGrown) => report(nGrown / N_TREES)),
  grow({ depth }) {
    let nPlaced = 0;
    const onLeaf = (rows) => report((nPlaced += rows.length) / data.train.length);
    return grow(data, data.train, depth, { onLeaf });
  },
};

onmessage = async ({ data: job }) => {
  data = job.data ?? data;
  try {
    const result = await JOBS[job.name](job);
    postMessage({ result }, buffersOf(result.data));
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
