// The field of an exercise that puts lines in order. Every move is a button, so a tap
// and a key both work. The answer is the chosen lines, from the top.

function button(text, label, onclick) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick });
  made.setAttribute("aria-label", label);
  return made;
}

function item(...children) {
  const made = document.createElement("li");
  made.append(...children);
  return made;
}

/** A screen reader would not say the spaces, and they are what some lines differ by. */
const spoken = (line) => `${line.trim()}, indented ${line.search(/\S/) / 4}`;

export function orderField(form, onEdit) {
  const [program, pool] = [".order-program", ".order-pool"].map((s) => form.querySelector(s));
  const signature = form.querySelector(".order-signature").textContent;
  const lines = [...pool.children].map((line) => line.textContent);
  let chosen = [];

  /** Redrawing replaces the buttons, so say which one should then have the focus. */
  function change(newLines, list, position, which = "button") {
    chosen = newLines;
    draw();
    const near = list.children[Math.min(position, list.children.length - 1)];
    (near?.querySelector(which) ?? form.querySelector(".exercise-check")).focus({ preventScroll: true });
    onEdit();
  }

  function chosenItem(line, i) {
    const others = chosen.filter((other) => other !== line);
    const above = Math.max(0, i - 1);
    const raised = [...others.slice(0, above), line, ...others.slice(above)];
    const remove = button(line, `Remove ${spoken(line)}`, () => change(others, others.length ? program : pool, i));
    const raise = button("↑", `Move up ${spoken(line)}`, () => change(raised, program, above, ".order-up"));
    raise.className = "order-up";
    raise.setAttribute("aria-disabled", i === 0);
    return item(remove, raise);
  }

  function unusedItem(line, i) {
    return item(button(line, `Add ${spoken(line)}`, () => change([...chosen, line], pool, i)));
  }

  function draw() {
    program.replaceChildren(...chosen.map(chosenItem));
    pool.replaceChildren(...lines.filter((line) => !chosen.includes(line)).map(unusedItem));
  }

  draw();
  return {
    blank: [],
    read: () => chosen,
    write(answer) {
      chosen = [...answer];
      draw();
    },
    code: (name) => `check("${name}", ${JSON.stringify([signature, ...chosen].join("\n"))})`,
  };
}
