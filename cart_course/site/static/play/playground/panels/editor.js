// The chosen node: each feature's best gain there, and the controls of its question.

import { allow, html, keepingFocus, onPress, plural, put } from "../../elements.js";
import { divide, nodeAt, planOf, stump } from "../../trees/tree.js";
import { answerWords, hasBlanks, questionWords, rounded, testWords } from "../words.js";
import { categoriesControl } from "./categories.js";
import { thresholdControl } from "./threshold.js";

const TIE = 1e-12;
const ONE_SIDED = "That would leave one side with no rows.";

function gainOf({ impurity, rows, left, right }) {
  const after = left.rows.length * left.impurity + right.rows.length * right.impurity;
  return Math.max(0, impurity - after / rows.length);
}

function isSame(question, other) {
  const asText = ({ feature, threshold, categories = [], missingLeft }) =>
    [feature, threshold, missingLeft, ...[...categories].sort()].join();
  return other !== undefined && asText(question) === asText(other);
}

export class Editor {
  /**
   * `replace(branch, isContinued)` puts a plan in place of the chosen node, and
   * `mayReplace(branch)` asks first if that would cost the tree any questions.
   */
  constructor(parts, runner, replace, mayReplace) {
    Object.assign(this, { parts, runner, replace, mayReplace, origins: [] });
    onPress(parts.best, () => this.askInstead(this.splits[0].question));
    onPress(parts.unsplit, () => replace({}));
    parts.blanksLeft.onchange = () => this.ask({ missingLeft: parts.blanksLeft.checked });
  }

  /** Put another question in the node, above the branches that it has. */
  askInstead(question) {
    if (isSame(question, this.node.question)) return;
    const branch = this.node.question ? { ...planOf(this.node), question } : stump(question);
    if (this.mayReplace(branch)) this.replace(branch);
  }

  /** Change the question. A branch that it leaves with no rows returns if it is moved back. */
  ask(change, isContinued = false) {
    const question = { ...this.node.question, ...change };
    if (divide(this.data, this.node.rows, question).some((rows) => !rows.length)) {
      this.showQuestion();
      this.parts.reading.textContent = ONE_SIDED;
      return;
    }
    if (this.node.question !== this.lastAsked) this.branch = planOf(this.node);
    this.lastAsked = question;
    this.replace({ ...this.branch, question }, isContinued);
  }

  show(tree, data, path) {
    // The node has the same rows for as long as these are the same objects.
    const above = [...path].map((_, depth) => nodeAt(tree, path.slice(0, depth)).question);
    const origins = [data, path, ...above];
    const isUnmoved = origins.every((origin, i) => origin === this.origins[i]);
    Object.assign(this, { data, origins, node: nodeAt(tree, path) });
    if (!isUnmoved) {
      this.control = this.lastAsked = null;
      this.findSplits();
    }
    this.showFeatures();
    this.showQuestion();
  }

  async findSplits() {
    const { data, node } = this;
    this.splits = null;
    this.runner.stop();
    const job = { name: "splits", rows: node.rows };
    const splits = node.impurity ? await this.runner.run("Scoring the features", job, data) : [];
    if (!splits) return;
    // The sort is stable, so of equal gains the first feature wins, as it does in CART.
    const lead = (a, b) => (Math.abs(b.gain - a.gain) > TIE * node.impurity ? b.gain - a.gain : 0);
    this.splits = splits.filter(Boolean).sort(lead);
    this.showFeatures();
  }

  showFeatures() {
    const { parts, node, splits, data } = this;
    const isAsked = ({ feature }) => feature === node.question?.feature;
    const button = ({ question, gain }) =>
      html(
        "button",
        {
          type: "button",
          style: `--share: ${gain / splits[0].gain || 0}`,
          "data-key": `feature ${question.feature}`,
          "aria-pressed": String(isAsked(question)),
          onclick: () => isAsked(question) || this.askInstead(question),
        },
        html("span", {}, data.features[question.feature].name),
        html("span", {}, String(rounded(gain, 3))),
      );
    const why = node.impurity
      ? "No feature tells these rows apart."
      : "These rows all agree already.";
    const none = splits?.length === 0 && html("p", {}, why);
    keepingFocus(parts.features, () => put(parts.features, splits?.map(button), none));
    allow(parts.best, splits?.length > 0);
    allow(parts.unsplit, Boolean(node.question));
  }

  showQuestion() {
    const { parts, node, data } = this;
    const { question } = node;
    const feature = data.features[question?.feature];
    const rows = plural(node.rows.length, "training row");
    parts.blanks.hidden = !feature || !hasBlanks(feature, node.rows);
    if (!question) {
      this.control = null;
      parts.asks.textContent = `This leaf predicts ${answerWords(data.target, node.prediction)}`;
      parts.reading.textContent = `It has ${rows}.${node.impurity ? " Pick a feature to split it." : ""}`;
      return put(parts.control);
    }
    if (this.control?.feature !== feature) {
      const make = feature.levels ? categoriesControl : thresholdControl;
      this.control = { feature, ...make(data, node, this.ask.bind(this)) };
      put(parts.control, this.control.element);
    }
    this.control.update(question, testWords(data, node));
    parts.blanksLeft.checked = question.missingLeft;
    parts.asks.textContent = questionWords(data, node);
    const gain = rounded(gainOf(node), 3);
    parts.reading.textContent = `Yes for ${node.left.rows.length} of ${rows}. The gain is ${gain}.`;
  }
}
