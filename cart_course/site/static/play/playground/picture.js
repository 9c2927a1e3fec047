// The whole tree as an SVG file that explains itself: with a title, its score and a key.

import { plural, svg } from "../elements.js";
import { baseline, score } from "../trees/scores.js";
import { leavesOf } from "../trees/tree.js";
import { INK, MUTED, drawTree, painter } from "./diagram.js";
import { FONT, printable, wrapped } from "./lettering.js";
import { answerWords, scoreWords } from "./words.js";

const IN_FILE = { cardWidth: 170, mostLines: Infinity, mostNamed: 10 };
const [MARGIN, SWATCH, LEAST_WIDTH, WIDEST_TEXT] = [12, 10, 480, 800];
const TITLE_SIZE = 16;
const LINE_HEIGHT = 1.35; // as a multiple of the font's size

/** The key's lines, as [colour, words]. */
function keyOf(tree, target) {
  const predictions = leavesOf(tree).map((leaf) => leaf.prediction);
  const paint = painter(target, predictions);
  if (target.classes) return target.classes.map((name, label) => [paint(label), name]);
  const entry = (end, words) => {
    const value = end(...predictions);
    return [paint(value), `${answerWords(target, value)}, the ${words} prediction`];
  };
  return tree.question ? [entry(Math.min, "lowest"), entry(Math.max, "highest")] : [];
}

function aboutOf(tree, data, fileName) {
  const { target, train, heldOut } = data;
  const [own, floor] = [score(tree, data, heldOut), baseline(data)].map(scoreWords);
  return (
    `It learnt from ${plural(train.length, "row")} of ${fileName}. On ` +
    `${plural(heldOut.length, "held-out row")}, its ${target.metric} is ${own}, and the ` +
    `baseline's is ${floor}.`
  );
}

/** The elements above the tree, and their height. */
function heading(title, about, key, width) {
  const elements = [];
  let y = MARGIN;
  function write(text, x, look, size = FONT["font-size"]) {
    const room = ((width - x - MARGIN) * FONT["font-size"]) / size;
    for (const line of wrapped(text, room)) {
      elements.push(svg("text", { x, y: y + size, "font-size": size, ...look }, line));
      y += LINE_HEIGHT * size;
    }
  }
  write(title, MARGIN, { fill: INK, "font-weight": 600 }, TITLE_SIZE);
  write(about, MARGIN, { fill: MUTED });
  y += MARGIN / 2;
  for (const [fill, words] of key) {
    elements.push(svg("rect", { x: MARGIN, y: y + 2, width: SWATCH, height: SWATCH, fill }));
    write(words, MARGIN + 1.5 * SWATCH, { fill: INK });
  }
  return { elements, height: y + MARGIN / 2 };
}

/** The text of the file. */
export function svgFile(tree, data, fileName) {
  const drawing = drawTree(tree, data, IN_FILE);
  const sizeOf = (side) => Number(drawing.getAttribute(side));
  const width = Math.max(sizeOf("width"), LEAST_WIDTH);
  const title = printable(`A decision tree that predicts ${data.target.name}`);
  const about = aboutOf(tree, data, fileName);
  const top = heading(title, about, keyOf(tree, data.target), Math.min(width, WIDEST_TEXT));
  const height = Math.ceil(top.height + sizeOf("height"));
  const transform = `translate(${(width - sizeOf("width")) / 2} ${top.height})`;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, height, ...FONT },
    svg("title", {}, title),
    svg("rect", { width: "100%", height: "100%", fill: "white" }),
    top.elements,
    svg("g", { transform, "text-anchor": "middle" }, [...drawing.children]),
  );
  return new XMLSerializer().serializeToString(picture);
}
