// Turn a prediction's options into buttons. Choosing one opens the result after it.
// The choice is kept in this entry of the history, so it is still there after Back.

document.querySelectorAll(".predict").forEach((prediction, number) => {
  const result = prediction.nextElementSibling;
  const name = `prediction ${number}`;
  const buttons = [...prediction.querySelectorAll("li")].map((option) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...(option.querySelector("p") ?? option).childNodes);
    option.replaceChildren(button);
    return button;
  });
  let chosen = history.state?.[name]?.chosen;

  function showChoice() {
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === chosen));
  }
  function remember() {
    history.replaceState({ ...history.state, [name]: { chosen, isOpen: result.open } }, "");
  }

  buttons.forEach((button, i) => {
    button.onclick = () => {
      chosen = i;
      result.open = true;
      showChoice();
      remember();
    };
  });
  result.addEventListener("toggle", remember);
  if (history.state?.[name]?.isOpen) result.open = true;
  showChoice();
});
