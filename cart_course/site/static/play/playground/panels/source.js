// Where a table comes from: the course, a chosen or dropped file, or pasted text.

const LARGEST_COPY = 100e6; // bytes

const hasFiles = (event) => event.dataTransfer.types.includes("Files");

/**
 * `open` takes a File, and what to say of its origin. `fail` takes a sentence.
 * Gives a function that fetches the first of the course's tables.
 */
export function offerSources(root, parts, { open, fail }) {
  async function fetchExample(button) {
    const name = `${button.dataset.example}.csv`;
    const response = await fetch(new URL(`../../tables/${name}`, import.meta.url)).catch(
      () => null,
    );
    if (!response?.ok) {
      fail("That table did not load. Check your connection.");
      return null;
    }
    const origin = { example: button.dataset.example, about: button.dataset.about };
    return { file: new File([await response.blob()], name), origin };
  }

  async function openExample(button) {
    const example = await fetchExample(button);
    if (example) await open(example.file, example.origin);
  }

  /** A copy stays readable when the file on the disk is changed or moved. */
  async function openFromDisk(file) {
    if (file.size > LARGEST_COPY) return open(file, {}); // which will be refused
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return fail("That could not be read. Choose one file, and not a folder.");
    return open(new File([bytes], file.name), { isOnDisk: true });
  }

  for (const button of root.querySelectorAll("[data-example]")) {
    button.onclick = () => openExample(button);
  }
  parts.choose.onclick = () => parts.file.click();
  parts.file.onchange = () => {
    if (parts.file.files.length) openFromDisk(parts.file.files[0]);
    parts.file.value = ""; // so that the same file, once fixed, can be chosen again
  };
  parts.paste.onclick = () => {
    parts.pasting.hidden = !parts.pasting.hidden;
    parts.paste.setAttribute("aria-expanded", !parts.pasting.hidden);
    parts.pasted.focus();
  };
  parts.use.onclick = () => open(new File([parts.pasted.value], "pasted.csv"), {});

  // A file may be dropped anywhere, or else a near miss would open it in place of the page.
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    root.classList.add("dropping");
  });
  addEventListener("dragleave", () => root.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    root.classList.remove("dropping");
    openFromDisk(event.dataTransfer.files[0]);
  });
  return () => fetchExample(root.querySelector("[data-example]"));
}
