const diagram = panel("The tree. Pruned branches are faded, and the weakest link is red");
key(diagram, CLASS_KEY);
const branches = add(diagram, "g");
write(diagram, WIDTH / 2, HEIGHT - 4, "a leaf shows its class and its number of rows", { fill: MUTED, "font-size": 11 });

const CEILING = 0.14; // the lone root is far above it
const sizes = data.states.map((s) => s.splits.length + 1);
const chart = axes(panel("Cross-validated error against the number of leaves"), {
  limits: [[0.3, sizes[0] + 0.7], [0.04, CEILING]],
  names: ["leaves", "cross-validated error"],
  ticks: [1, 4, 8, 12, 16],
  left: 52,
});
key(chart.svg, [BAND_KEY]);
draggable(chart, ({ x }) => update({ step: nearest(sizes.map(chart.x), x) }));
slider("step", "α", () => data.states.map((s) => s.alpha));

const deepest = Math.max(...data.nodes.map((node) => node.depth));
const placeOf = (node) => [6 + (WIDTH - 12) * node.across, 38 + ((HEIGHT - 76) * node.depth) / deepest];

start({ step: 0 }, () => {
  const now = data.states[state.step];
  const exists = (node) => node.parent < 0 || now.splits.includes(node.parent);
  branches.replaceChildren();
  for (const node of data.nodes.slice(1)) {
    const [x0, y0] = placeOf(data.nodes[node.parent]), [x1, y1] = placeOf(node);
    const isWeakest = now.weakest.includes(node.parent);
    add(branches, "path", {
      d: `M${x0} ${y0}H${x1}V${y1}`, fill: "none",
      stroke: isWeakest ? ALARM : exists(node) ? MUTED : GRID,
      "stroke-width": isWeakest ? 3.5 : 1.5,
    });
  }
  data.nodes.forEach((node, n) => {
    const [x, y] = placeOf(node);
    if (now.splits.includes(n)) {
      add(branches, "circle", { cx: x, cy: y, r: 3, fill: now.weakest.includes(n) ? ALARM : MUTED });
    } else if (exists(node)) {
      marker(branches, node.class, x, y, 6);
      write(branches, x, y + 18, node.rows, { "font-size": 11, class: "cart-leaf" });
    }
  });

  chart.ink.replaceChildren();
  const capped = (error) => Math.min(error, CEILING);
  const edge = (sign) => data.states.map((s) => capped(s.error + sign * s.band));
  drawBand(chart, sizes, edge(-1), edge(1), INK);
  drawCurves(chart, sizes, [edge(0)], state.step);
  const offScale = `↑ ${data.states.at(-1).error.toFixed(3)}, off the scale`;
  write(chart.ink, chart.x(1) + 12, chart.top + 12, offScale, { fill: MUTED, "text-anchor": "start" });
  return now.says;
});
