const CRITERIA = ["Gini", "entropy"], CURVE_TOP = 72;
const curveOf = (feature) => data.curves[`${CRITERIA[state.criterion]} ${data.names[feature]}`];
const places = () => curveOf(state.feature).cuts.map((cut) => cut.at);

const party = map("The guests, and the line that cuts them in two");
const side = panel("The two children, and the impurity after every cut");
let curve; // its axes, which change with the feature and the criterion
const line = add(party.svg, "path", { stroke: INK, "stroke-width": 2 });
const knob = add(party.svg, "circle", { r: 8, fill: PAPER, stroke: INK, "stroke-width": 2 });
// Only the level line needs a handle: a finger can drag sideways from anywhere.
const grip = add(party.svg, "path", { class: "cart-handle", stroke: "transparent", "stroke-width": 36 });

const cutNear = (scale, place) => update({ cut: nearest(places().map(scale), place) });
draggable(party, ({ x, y }) => (state.feature ? cutNear(party.y, y) : cutNear(party.x, x)));
draggable({ ...party, svg: side, top: CURVE_TOP }, ({ x }) => cutNear(curve.x, x));
slider("cut", "Threshold", () => places().map((at) => at.toFixed(2)));
// Each feature keeps its own threshold while the other is shown.
choice("feature", "Feature", data.names, () => ({ cut: state.otherCut, otherCut: state.cut }));
choice("criterion", "Criterion", CRITERIA);
// The curve is the answer, so until it is asked for there is only a dot for each cut tried.
const reveal = add(controls.lastChild, "button", { type: "button" }, "Show all");
reveal.onclick = () => update({ showsAll: !state.showsAll });
followers.push(() => reveal.setAttribute("aria-pressed", state.showsAll));

start({ feature: 0, criterion: 0, cut: 26, otherCut: 4, showsAll: false, tried: [[], []] }, () => {
  const { before, cuts } = curveOf(state.feature), cut = cuts[state.cut];
  const { left, right, top, bottom } = party, x = party.x(cut.at), y = party.y(cut.at);
  party.ink.replaceChildren();
  const yes = state.feature ? `M${left} ${y}H${right}V${bottom}H${left}` : `M${left} ${top}H${x}V${bottom}H${left}`;
  add(party.ink, "path", { d: yes, fill: INK, opacity: 0.07 });
  drawRows(party, data.rows);
  const level = `M${left} ${y}H${right}`;
  line.setAttribute("d", state.feature ? level : `M${x} ${top}V${bottom}`);
  grip.setAttribute("d", state.feature ? level : "");
  knob.setAttribute("cx", state.feature ? right - 10 : x);
  knob.setAttribute("cy", state.feature ? y : top + 10);

  side.replaceChildren();
  const criterion = CRITERIA[state.criterion];
  cut.counts.forEach((counts, i) => {
    const centre = 112 + 152 * i;
    write(side, centre, 14, ["yes (shaded)", "no"][i], { "font-weight": "bold" });
    drawMix(side, centre - 68, 19, 136, 10, counts);
    write(side, centre, 43, counts.join(" : "), { fill: MUTED, class: "cart-counts" });
    write(side, centre, 57, `${criterion} ${cut.impurities[i]}`, { class: "cart-impurity" });
  });
  curve = axes(side, {
    limits: [data.limits[state.feature], [0.58 * before, 1.04 * before]],
    names: [`threshold of ${data.names[state.feature]}`, `${criterion} after`],
    top: CURVE_TOP,
  });
  drawLine(curve, data.limits[state.feature], [before, before], { stroke: MUTED, "stroke-width": 1 });
  // In the middle, since the cuts at both ends come close to this line.
  write(curve.ink, (curve.left + curve.right) / 2, curve.y(before) - 4, `before: ${before.toFixed(3)}`, { fill: MUTED });
  drawCurves(curve, places(), [cuts.map((other) => other.after)], state.cut);
  curve.ink.querySelector("polyline:last-of-type").classList.toggle("cart-spoiler", !state.showsAll);
  const tried = state.tried[state.feature];
  if (!tried.includes(state.cut)) tried.push(state.cut);
  for (const i of tried) {
    add(curve.ink, "circle", { cx: curve.x(cuts[i].at), cy: curve.y(cuts[i].after), r: 2.5, fill: INK });
  }

  const isBest = cuts.every((other) => other.after >= cut.after);
  return cut.says + (isBest ? ` No cut of ${data.names[state.feature]} does better.` : "");
});
