// Turn a prediction's options into buttons. Choosing one opens the result after it.

for (const prediction of document.querySelectorAll(".predict")) {
  const result = /** @type {HTMLDetailsElement} */ (prediction.nextElementSibling);
  const buttons = [...prediction.querySelectorAll("li")].map((option) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.setAttribute("aria-pressed", "false");
    button.append(...(option.querySelector("p") ?? option).childNodes);
    option.replaceChildren(button);
    return button;
  });

  for (const chosen of buttons) {
    chosen.onclick = () => {
      for (const button of buttons) button.setAttribute("aria-pressed", String(button === chosen));
      result.open = true;
    };
  }
}
