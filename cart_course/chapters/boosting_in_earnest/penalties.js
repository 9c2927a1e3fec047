const ACROSS = [0.5, 10.5], ticks = data.labels.map((_, i) => i + 1);
const tree = axes(panel("The ten rows, and the value of each one's leaf"), {
  limits: [ACROSS, [-2.8, 2.8]],
  names: ["x", "leaf value"],
  ticks,
  upTicks: [-2, -1, 0, 1, 2],
});
key(tree.svg, CLASS_KEY);
const chart = axes(panel("The gain of each split, and the least that is accepted"), {
  limits: [ACROSS, [0, 2.5]],
  names: ["threshold", "gain"],
  ticks,
});
const MADE = { stroke: INK, "stroke-width": 12 }, REFUSED = { ...MADE, stroke: FAINT };
key(chart.svg, [curveKey("split", MADE), curveKey("refused", REFUSED), curveKey("γ", CURVES[1])]);

slider("lambda", "λ (lambda)", () => data.lambdas);
slider("gamma", "γ (gamma)", () => data.gammas);

start({ lambda: 3, gamma: 2 }, () => {
  const { values, splits, says } = data.states[state.lambda][state.gamma];
  const gamma = data.gammas[state.gamma];
  tree.ink.replaceChildren();
  data.labels.forEach((k, i) => marker(tree.ink, k, tree.x(i + 1), tree.y(k ? 2.45 : -2.45), 5));
  const edges = ticks.flatMap((x) => [x - 0.5, x + 0.5]);
  drawLine(tree, edges, values.flatMap((value) => [value, value]), CURVES[0]);
  chart.ink.replaceChildren();
  for (const [at, gain, isMade] of splits) {
    drawLine(chart, [at, at], [0, gain], { ...(isMade ? MADE : REFUSED), class: "cart-bar" });
  }
  drawLine(chart, ACROSS, [gamma, gamma], CURVES[1]);
  return says;
});
