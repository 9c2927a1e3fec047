// Enlarge a figure over the page. The enlarged figure is an entry in the browser's
// history, so Back closes it. With no script, its link opens the image alone.
{
  const dialog = document.createElement("dialog");
  dialog.className = "enlarged-figure";
  dialog.setAttribute("aria-label", "Enlarged figure");
  dialog.innerHTML = `<button type="button">Close</button>
    <div tabindex="0" role="group" aria-label="Figure, which scrolls" autofocus></div>`;
  document.body.append(dialog);
  const view = dialog.querySelector("div");
  const figures = [...document.querySelectorAll(".cell_output .image-reference img")];

  // The point to centre on is given as shares of the figure's width and height.
  function open(figure, across = 0.5, down = 0) {
    const image = Object.assign(new Image(), { src: figure.src, alt: figure.alt });
    const width = parseFloat(figure.style.width) || figure.naturalWidth;
    const aspect = figure.width / figure.height;
    image.style = `--width: ${width}px; --aspect: ${aspect}; aspect-ratio: ${aspect}`;
    view.replaceChildren(image);
    dialog.showModal();
    view.scrollTo(
      across * view.scrollWidth - view.clientWidth / 2,
      down * view.scrollHeight - view.clientHeight / 2,
    );
  }

  figures.forEach((figure, index) => {
    figure.parentElement.setAttribute("aria-haspopup", "dialog");
    figure.parentElement.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      // Drop the address's anchor, or going back may jump from the figure to that heading.
      history.replaceState(history.state, "", location.pathname + location.search);
      history.pushState({ figure: index }, "");
      if (event.target !== figure) open(figure);
      else open(figure, event.offsetX / figure.width, event.offsetY / figure.height);
    });
  });

  function followHistory() {
    const figure = figures[history.state?.figure];
    if (figure) open(figure);
    else dialog.close();
  }
  addEventListener("popstate", followHistory);
  addEventListener("load", () => dialog.open || followHistory());
  addEventListener("beforeprint", () => dialog.close());

  dialog.addEventListener("click", () => dialog.close());
  // Sphinx cancels every Escape that reaches the document, which would keep this open.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => {
    if (figures[history.state?.figure] && !dialog.open) history.back();
  });
}
