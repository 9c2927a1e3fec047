const GUESTS = ["training", "held-out"];
const MEAN = { stroke: colour(3), "stroke-width": 6, "stroke-linejoin": "round", opacity: 0.3 };
const depths = data.mean.map((_, i) => i + 1);
const party = map("The tree's regions, with rings round its mistakes", []);
const chart = axes(panel("Training and held-out error at each depth"), {
  limits: [[0.6, depths.length + 0.4], [0, 0.5]],
  names: ["depth", "error"],
  ticks: depths,
});
key(chart.svg, [...GUESTS.map((name, k) => curveKey(name, CURVES[k])), curveKey(data.meanName, MEAN)]);

draggable(chart, ({ x }) => update({ depth: nearest(depths.map(chart.x), x) }));
slider("depth", "Depth", () => depths);
choice("isHeld", "Guests", GUESTS);
slider("split", "Train/test split", () => data.splits.map((split) => split.name));

const ring = (parent, cx, cy) => add(parent, "circle", { cx, cy, r: 6.5, fill: "none", stroke: INK });

start({ depth: 2, isHeld: 1, split: data.splits.findIndex((split) => split.name === "median") }, () => {
  const { held, states } = data.splits[state.split], now = states[state.depth];
  const isShown = (i) => held.includes(i) === Boolean(state.isHeld);
  party.ink.replaceChildren();
  key(party.ink, [...CLASS_KEY, [`${GUESTS[state.isHeld]} mistake`, ring]]);
  for (const box of now.boxes) drawBox(party, box);
  drawRows(party, data.rows.filter((_, i) => isShown(i)));
  for (const [a, b] of now.wrong.filter(isShown).map((i) => data.rows[i])) {
    ring(party.ink, party.x(a), party.y(b)).classList.add("cart-wrong");
  }
  chart.ink.replaceChildren();
  drawLine(chart, depths, data.mean, MEAN);
  drawCurves(chart, depths, [0, 1].map((k) => states.map((s) => s.errors[k])), state.depth);
  return now.says;
});
