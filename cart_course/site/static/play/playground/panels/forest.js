// A forest's score and permutation importances, beside the tree's.

import { html, put } from "../../elements.js";
import { MOST_DRAWS } from "../../trees/forest.js";
import { Ballot } from "../../trees/scores.js";
import { scoreWords } from "../words.js";

const MOST_FEATURES = 15;

export function showComparison(element, tree, data, forest) {
  if (!forest) return put(element);
  const models = [new Ballot(data).add(tree).result(), forest];
  const mostOf = (i) => Math.max(...models.map(({ importances }) => importances[i]));
  const order = [...data.features.keys()].sort((a, b) => mostOf(b) - mostOf(a));
  const bar = (fall) =>
    html(
      "td",
      { class: "bar", style: `--share: ${fall / mostOf(order[0]) || 0}` },
      scoreWords(fall),
    );
  const row = (name, cells, kind) =>
    html("tr", { class: kind }, html("th", { scope: "row" }, name), cells);
  const fallsOf = (i) =>
    row(
      data.features[i].name,
      models.map(({ importances }) => bar(importances[i])),
    );
  const rest = order.length > MOST_FEATURES ? ` These are the top ${MOST_FEATURES}.` : "";
  const heads = ["Tree", "Forest"].map((name) => html("th", { scope: "col" }, name));
  const scores = models.map(({ score }) => html("td", {}, scoreWords(score)));
  const sampled = `To save time, each tree drew only ${MOST_DRAWS.toLocaleString("en")} rows.`;
  const leaves =
    `The forest's leaf size is ${forest.leafSize}, which did best within the training rows. ` +
    `Both scores are from ${data.heldOut.length.toLocaleString("en")} rows, and other rows ` +
    "would give other scores. The notebook takes the mean over several sets.";
  put(
    element,
    html("p", { class: "quiet" }, leaves),
    data.train.length > MOST_DRAWS && html("p", { class: "quiet" }, sampled),
    html(
      "table",
      {},
      html("caption", {}, `A bar is how far the score falls when that column is shuffled.${rest}`),
      html("thead", {}, html("tr", {}, html("td"), heads)),
      html(
        "tbody",
        {},
        row("Held-out score", scores, "score"),
        order.slice(0, MOST_FEATURES).map(fallsOf),
      ),
    ),
  );
}
