const party = map("The tree's regions, and the new guest");
const diagram = panel("The tree, with the new guest's path in bold");
const guest = add(party.svg, "g", { class: "cart-handle" });
add(guest, "circle", { r: 24, fill: "transparent" });
add(guest, "circle", { r: 10, fill: PAPER, stroke: INK, "stroke-width": 1.5 });
add(guest, "path", { d: "M-4.5-4.5l9 9m0-9l-9 9", stroke: INK, "stroke-width": 2.6 });

draggable(party, ({ x, y }) =>
  update({ height: nearest(data.spots[0].map(party.x), x), weight: nearest(data.spots[1].map(party.y), y) }),
);
slider("splits", "Splits", () => [...Array(data.order.length + 1).keys()]);
slider("height", "Height", () => data.spots[0].map((value) => value.toFixed(1)));
slider("weight", "Weight", () => data.spots[1].map((value) => value.toFixed(1)));

const placeOf = (node) => [WIDTH * node.across, 20 + ((HEIGHT - 38) * node.depth) / 3];

function drawEdge(node, isYes, isLit) {
  const [x0, y0] = placeOf(data.nodes[node.parent]), [x1, y1] = placeOf(node);
  const look = { fill: "none", stroke: isLit ? INK : FAINT, "stroke-width": isLit ? 3 : 1.5 };
  add(diagram, "path", { d: `M${x0} ${y0}v22H${x1}V${y1}`, ...look });
  const words = { fill: MUTED, "font-size": 11, "text-anchor": "start" };
  write(diagram, x1 + 4, y1 - 20, isYes ? "yes" : "no", words);
}

function drawNode(node, isSplit, isLit) {
  const [x, y] = placeOf(node), k = node.box[4], width = [96, 96, 82, 41][node.depth];
  const group = add(diagram, "g", { class: isLit ? "cart-lit" : "" });
  const box = { x: x - width / 2, y: y - 16, width, height: 32, rx: 5 };
  add(group, "rect", { ...box, fill: PAPER, stroke: isLit ? INK : FAINT, "stroke-width": isLit ? 2 : 1 });
  if (!isSplit) add(group, "rect", { ...box, fill: colour(k), opacity: 0.16 });
  const fontSize = node.depth < 3 ? 11 : 10;
  write(group, x, y - 2, isSplit ? node.question : data.classes[k], { "font-size": fontSize });
  drawMix(group, x - width / 2 + 5, y + 4, width - 10, 7, node.shares);
}

start({ splits: 3, height: 16, weight: 9 }, () => {
  const made = data.order.slice(0, state.splits);
  const exists = (n) => n === 0 || made.includes(data.nodes[n].parent);
  const shown = [...data.nodes.keys()].filter(exists);
  // The guest's leaf in the finished tree is known, and the path is its ancestors.
  const path = [];
  for (let n = data.leaves[state.height][state.weight]; n >= 0; n = data.nodes[n].parent) {
    if (exists(n)) path.unshift(n);
  }
  const leaf = data.nodes[path.at(-1)];
  const isYes = (n) => data.nodes[data.nodes[n].parent].yes === n;

  party.ink.replaceChildren();
  for (const n of shown) if (!made.includes(n)) drawBox(party, data.nodes[n].box);
  drawRows(party, data.rows, 3);
  drawBox(party, leaf.box, { fill: "none", stroke: INK, "stroke-width": 2 });
  const at = [party.x(data.spots[0][state.height]), party.y(data.spots[1][state.weight])];
  guest.setAttribute("transform", `translate(${at})`);

  diagram.replaceChildren();
  for (const isLit of [false, true]) {
    for (const n of shown.slice(1)) {
      if (path.includes(n) === isLit) drawEdge(data.nodes[n], isYes(n), isLit);
    }
  }
  for (const n of shown) drawNode(data.nodes[n], made.includes(n), path.includes(n));

  const answers = path.slice(1).map(
    (n) => `${data.nodes[data.nodes[n].parent].question}? ${isYes(n) ? "Yes" : "No"}.`,
  );
  const [height, weight] = [data.spots[0][state.height], data.spots[1][state.weight]];
  const size = `${made.length + 1} ${made.length ? "leaves" : "leaf"}`;
  return [`${size}, and a guest at (${height.toFixed(1)}, ${weight.toFixed(1)}).`, ...answers, leaf.verdict].join(" ");
});
