const n = data.features.length;
const fall = axes(panel("A waterfall plot, from the base value up to the prediction"), {
  limits: [[10, 70], [0, n]],
  names: ["strength (MPa)", ""],
  upTicks: [],
  top: 20,
  left: 124,
});
const chart = axes(panel("The Shapley value of age, for each age of the background"), {
  limits: [[2.4, 112], [-24, 24]],
  names: ["age of the background (days)", "Shapley value of age"],
  ticks: data.ages,
  bend: Math.log,
  top: 20,
});
draggable(chart, ({ x }) => update({ age: nearest(data.ages.map(chart.x), x) }));
slider("age", "Background", () => data.ages.map((age) => `${age} days`));
choice("specimen", "Specimen", data.specimens.map((specimen) => specimen.name));

start({ age: 3, specimen: 0 }, () => {
  const { row, states } = data.specimens[state.specimen], { base, values, says } = states[state.age];
  let total = base;
  fall.ink.replaceChildren();
  drawLine(fall, [base, base], [0, n], { stroke: MUTED, "stroke-width": 1, "stroke-dasharray": "2 3" });
  values.forEach((value, i) => {
    const look = { stroke: value > 0 ? ALARM : colour(0), "stroke-width": 11, class: "cart-bar" };
    write(fall.ink, fall.left - 5, fall.y(i + 0.5) + 4, `${data.features[i]} = ${row[i]}`, { "text-anchor": "end" });
    drawLine(fall, [total, (total += value)], [i + 0.5, i + 0.5], look);
    drawLine(fall, [total, total], [i + 0.2, Math.min(i + 1.8, n + 0.2)], { stroke: MUTED, "stroke-width": 0.7 });
  });
  write(fall.ink, fall.x(total), 12, `prediction ${total.toFixed(1)}`);
  chart.ink.replaceChildren();
  drawLine(chart, [2.4, 112], [0, 0], { stroke: MUTED, "stroke-width": 1 });
  drawCurves(chart, data.ages, [states.map((s) => s.values.at(-1))], state.age);
  return says;
});
