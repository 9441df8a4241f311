// Chooses the light or the dark page. A blocking script, so that the first paint is already right.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    let scheme = "auto";
    try {
      scheme = JSON.parse(localStorage.getItem("tavla.settings") ?? "{}").scheme;
    } catch {
      // Without storage the page follows the device.
    }
    const isDark = scheme === "dark" || (scheme !== "light" && dark.matches);
    document.documentElement.dataset.scheme = isDark ? "dark" : "light";
    const bars = document.querySelector("meta[name=theme-color]");
    bars?.setAttribute("content", isDark ? "#191411" : "#f5eee1");
  };
  apply();
  dark.addEventListener("change", apply);
  addEventListener("tavla:settings", apply);
}
