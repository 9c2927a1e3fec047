// Say whether the forms can work here, before anything is drawn, and then load them.
// This is not a module, since a browser loads no modules from a file:// address.
{
  const state = document.documentElement.dataset;
  const isFile = location.protocol === "file:";
  state.practice = isFile ? "file" : "on";
  // The modules find other files from this, since their bundle has no import.meta.
  globalThis.practiceScript = document.currentScript.src;

  // A form that is sent before its script has come would reload the page.
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || !event.target.matches(".exercise-form")) return;
    event.preventDefault();
    event.target.dataset.isWaiting = true;
  });

  const fail = (error) => {
    state.practice = "failed";
    console.error(error);
  };
  addEventListener("DOMContentLoaded", () => {
    const address = new URL(isFile ? "bundle.js" : "main.js", globalThis.practiceScript);
    if (!isFile) return import(address).catch(fail);
    const script = Object.assign(document.createElement("script"), { src: address, onerror: fail });
    document.head.append(script);
  });
}
