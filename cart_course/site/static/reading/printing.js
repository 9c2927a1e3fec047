// Paper is white, so a dark page takes the light theme while it is printed.
{
  const settings = document.documentElement.dataset;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  addEventListener("beforeprint", () => {
    settings.theme = "light";
  });
  addEventListener("afterprint", () => {
    const automatic = prefersDark.matches ? "dark" : "light";
    settings.theme = settings.mode === "auto" ? automatic : settings.mode;
  });
}
