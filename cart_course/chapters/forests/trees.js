const counts = data.states.map((s) => s.trees);
const moons = map("The forest's votes, and the border between the classes");
const chart = axes(panel("Error against the number of trees"), {
  limits: [[0.8, 1500], [0.06, 0.24]],
  names: ["trees", "error"],
  ticks: [1, 10, 100, 1000],
  bend: Math.log,
  left: 52,
});
key(chart.svg, [curveKey("out of bag", CURVES[0]), curveKey("fresh rows", CURVES[1]), BAND_KEY]);
draggable(chart, ({ x }) => update({ step: nearest(counts.map(chart.x), x) }));
slider("step", "Trees", () => counts);

start({ step: 2 }, () => {
  const now = data.states[state.step];
  moons.ink.replaceChildren();
  drawVotes(moons, now.map);
  drawRows(moons, data.rows, 2.7);
  chart.ink.replaceChildren();
  CURVES.forEach(({ stroke }, k) => {
    const edge = (sign) => data.states.map((s) => s.errors[k] + sign * s.bands[k]);
    drawBand(chart, counts, edge(-1), edge(1), stroke);
  });
  drawCurves(chart, counts, [0, 1].map((k) => data.states.map((s) => s.errors[k])), state.step);
  return now.says;
});
