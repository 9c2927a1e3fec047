const plots = ["one tree", "a forest"].map((name) => {
  const plot = map(`The regions of ${name} on this resample`);
  write(plot.svg, plot.left, 15, name, { "font-weight": "bold", "text-anchor": "start" });
  return plot;
});
slider("step", "Resample", () => data.states.map((_, i) => i + 1));

start({ step: 0 }, () => {
  const now = data.states[state.step];
  plots.forEach((plot, i) => {
    plot.ink.replaceChildren();
    drawVotes(plot, now.maps[i]);
    drawRows(plot, now.drawn.map((row) => data.rows[row]), 2.7);
  });
  return now.says;
});
