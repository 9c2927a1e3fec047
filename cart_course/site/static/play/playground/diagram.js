// A tree as an SVG. Its colours are attributes, so that it stands alone in a file, and
// the page's styles replace them for dark mode.

import { colourOf, plural, svg } from "../elements.js";
import { layout } from "../layout.js";
import { leavesOf } from "../trees/tree.js";
import { FONT, printable, toldApart } from "./lettering.js";
import { answerWords, questionWords, supportWords, testWords } from "./words.js";

export const IN_PAGE = { cardWidth: 86, mostLines: 2, mostNamed: 3 };
export const GAP = 6;
const [LINE, DROP, BAR, TWIG] = [13, 36, 5, 5];
const FILLED = 0.94; // of a card's width, since another computer's font may be wider
const N_TWIG_LEVELS = 3;
export const [INK, MUTED, FAINT] = ["#22272e", "#57606a", "#d0d7de"];
const LOW = [0, 114, 178]; // red, green and blue
const HIGH = [230, 159, 0];

/** Each node's lines, as [bold ones, plain ones]. */
function linesOf(data, nodes, { cardWidth, mostLines, mostNamed }) {
  const textsOf = (node) =>
    node.question
      ? [data.features[node.question.feature].name, `${testWords(data, node, mostNamed)}?`]
      : [answerWords(data.target, node.prediction), supportWords(node)];
  const texts = nodes.map(textsOf);
  // A name must also differ from those that no card shows.
  const names = [...data.features.map(({ name }) => name), ...(data.target.classes ?? [])];
  const lines = toldApart([...texts.flat(), ...names], cardWidth * FILLED, mostLines);
  return new Map(nodes.map((node, i) => [node, texts[i].map((text) => lines.get(text))]));
}

/** A function that colours a prediction: by its class, or from blue to orange as it rises. */
export function painter({ classes }, predictions) {
  if (classes) return colourOf;
  const [low, high] = [Math.min(...predictions), Math.max(...predictions)];
  return (prediction) => {
    const place = high > low ? (prediction - low) / (high - low) : 0;
    return `rgb(${LOW.map((part, i) => Math.round(part + place * (HIGH[i] - part)))})`;
  };
}

/** A bar of the classes' shares. */
export function shares(counts, { x, y, width, height }) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.map((count, label) => {
    const box = { x, y, width: (width * count) / total, height };
    x += box.width;
    return count > 0 && svg("rect", { ...box, fill: colourOf(label) });
  });
}

/** A folded branch in miniature: a row for each depth, and a block for each node. */
function twigs(node, paint, x, y, width, nLevels = N_TWIG_LEVELS) {
  if (!node.question || !nLevels || width < 2) return [];
  const leftWidth = (width * node.left.rows.length) / node.rows.length;
  const twig = (child, from, size) => {
    const box = { x: from, y, width: Math.max(size - 1, 0.5), height: TWIG - 1 };
    const below = twigs(child, paint, from, y + TWIG, size, nLevels - 1);
    return [svg("rect", { ...box, fill: paint(child.prediction) }), below];
  };
  return [twig(node.left, x, leftWidth), twig(node.right, x + leftWidth, width - leftWidth)];
}

function folded(node, paint, { x, width, height }) {
  const count = `+ ${leavesOf(node).length} leaves`;
  return [
    svg("text", { class: "answer", y: height + 12, fill: MUTED }, count),
    twigs(node, paint, x + 4, height + 16, width - 8),
  ];
}

function card(node, [bold, plain], paint, box) {
  const fill = paint(node.prediction);
  const lines = [...bold, ...plain];
  const top = (box.height - BAR - LINE * lines.length) / 2 + 9;
  const bar = { x: box.x + 4, y: box.height - BAR - 3, width: box.width - 8, height: BAR };
  const words = (line, i) =>
    svg("text", { y: top + LINE * i, fill: INK, "font-weight": i < bold.length && 600 }, line);
  return [
    svg("rect", { class: "box", ...box, fill: "white", stroke: MUTED }),
    !node.question && svg("rect", { ...box, fill, opacity: 0.28 }),
    lines.map(words),
    node.counts ? shares(node.counts, bar) : svg("rect", { ...bar, fill }),
  ];
}

function edge(from, to, child, thickness) {
  const middle = (from.y + to.y) / 2;
  const curve = `M${from.x} ${from.y}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}`;
  const isYes = child.path.endsWith("L");
  const word = { x: to.x + (isYes ? -1 : 1) * (thickness / 2 + 11), y: to.y - 5, fill: MUTED };
  const look = { fill: "none", stroke: FAINT, "stroke-width": thickness };
  return [
    svg("path", { class: "edge", "data-path": child.path, d: curve, ...look }),
    svg("text", { class: "answer", ...word }, isYes ? "yes" : "no"),
  ];
}

function labelOf(data, node, isFolded) {
  const answer = node.path ? `If ${node.path.endsWith("L") ? "yes" : "no"}: ` : "";
  const leaf = `${answerWords(data.target, node.prediction)}, ${supportWords(node)}`;
  const below = isFolded ? ` ${plural(leavesOf(node).length, "leaf", "leaves")} below.` : "";
  return printable(answer + (node.question ? questionWords(data, node, Infinity) : leaf) + below);
}

/** `isOpen` says which splits show their children. Each node's group has a `data-path`. */
export function drawTree(tree, data, style, isOpen = () => true) {
  const { places, width: nColumns, nLevels } = layout(tree, isOpen);
  const nodes = [...places.keys()];
  const isFolded = (node) => Boolean(node.question) && !isOpen(node);
  const lines = linesOf(data, nodes, style);
  const nLines = Math.max(...nodes.map((node) => lines.get(node).flat().length));
  const box = {
    x: -style.cardWidth / 2,
    width: style.cardWidth,
    height: LINE * nLines + 16,
    rx: 6,
  };
  const paint = painter(
    data.target,
    leavesOf(tree).map((leaf) => leaf.prediction),
  );

  const at = (node, lower = 0) => ({
    x: GAP + (style.cardWidth + GAP) * places.get(node).x,
    y: GAP + (box.height + DROP) * places.get(node).depth + lower,
  });
  const edgeTo = (child, parent) =>
    edge(
      at(parent, box.height),
      at(child),
      child,
      1.5 + (14 * child.rows.length) / tree.rows.length,
    );
  const edges = nodes
    .filter((node) => node.question && isOpen(node))
    .map((node) => [edgeTo(node.left, node), edgeTo(node.right, node)]);
  const group = (node) =>
    svg(
      "g",
      {
        class: "node",
        "data-path": node.path,
        transform: `translate(${at(node).x} ${at(node).y})`,
      },
      svg("title", {}, labelOf(data, node, isFolded(node))),
      card(node, lines.get(node), paint, box),
      isFolded(node) && folded(node, paint, box),
    );

  const width = (style.cardWidth + GAP) * nColumns + 2 * GAP;
  const height = (box.height + DROP) * nLevels + (nodes.some(isFolded) ? GAP : 2 * GAP - DROP);
  const frame = { viewBox: `0 0 ${width} ${height}`, width, height, "text-anchor": "middle" };
  return svg("svg", { ...frame, ...FONT }, edges, nodes.map(group));
}
