// Make the download button save the page's source, where the theme only opens it.
// From file://, that takes the script which theme.py writes beside the source.

// deno-lint-ignore no-unused-vars -- that script calls it
function saveSource(name, text) {
  const file = new Blob([text], { type: "application/octet-stream" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: name }).click();
}

for (const link of document.querySelectorAll("a.btn-download-source-button")) {
  link.download = "";
  link.removeAttribute("target");
  link.addEventListener("click", (event) => {
    if (location.protocol !== "file:") return;
    event.preventDefault();
    const script = document.createElement("script");
    script.src = `${link.href}.js`;
    script.onerror = () => location.assign(link.href);
    document.head.append(script);
  });
}
