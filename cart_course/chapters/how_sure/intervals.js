const wave = axes(panel("Some new rows, and the band that should cover them"), {
  limits: [[0, 6], [-3.4, 2.6]],
  names: ["x", "y"],
  hasGrid: false,
});
const dot = (parent, cx, cy) => add(parent, "circle", { cx, cy, r: 1.8, fill: MUTED });
const cross = (parent, x, y) =>
  add(parent, "path", { d: `M${x - 3} ${y - 3}l6 6m0-6l-6 6`, stroke: ALARM, "stroke-width": 1.5, class: "cart-wrong" });
key(wave.svg, [["covered", dot], ["missed", cross]]);
const chart = axes(panel("The coverage in each part of the range of x"), {
  limits: [[0, 6], [0, 100]],
  names: ["x", "coverage (%)"],
});
key(chart.svg, [curveKey("level asked for", CURVES[1])]);

slider("level", "Level", () => data.percents.map((percent) => `${percent}%`));
choice("method", "Method", data.methods);

start({ level: 4, method: 1 }, () => {
  const { band, missed, parts, says } = data.states[state.level][state.method];
  const level = data.percents[state.level];
  wave.ink.replaceChildren();
  drawBand(wave, data.grid, ...band, colour(0));
  for (const edge of band) drawLine(wave, data.grid, edge, { stroke: colour(0), "stroke-width": 1.2 });
  data.rows.forEach(([x, y], i) => (missed.includes(i) ? cross : dot)(wave.ink, wave.x(x), wave.y(y)));
  chart.ink.replaceChildren();
  parts.forEach((share, k) => {
    drawLine(chart, [k + 0.5, k + 0.5], [0, 100 * share], { stroke: FAINT, "stroke-width": 40, class: "cart-bar" });
  });
  drawLine(chart, [0, 6], [level, level], CURVES[1]);
  return says;
});
