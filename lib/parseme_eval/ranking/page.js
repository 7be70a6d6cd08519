const form = document.querySelector("form");
const { track, language, measure } = form.elements;
const viewAt = (...parts) => document.getElementById(parts.join("/"));

function showView() {
  const view = viewAt(location.hash.slice(1)) ?? document.querySelector(".overview");
  const cameByLink = document.activeElement.matches("a, body") && document.querySelector(".current");
  document.querySelector(".current")?.classList.remove("current");
  view.classList.add("current");
  [track.value, language.value, measure.value] = view.id.split("/");
  for (const option of [...measure.options].slice(1)) {
    option.disabled = !viewAt(track.value, language.value, option.value);
  }
  markOverflows();
  if (cameByLink && cameByLink !== view) view.querySelector("h2").focus({ preventScroll: true });
}

form.addEventListener("change", ({ target }) => {
  if (target === measure && measure.value === "overview") language.selectedIndex = 0;
  // Not every language has every measure, and none has an overview of its own.
  const view =
    viewAt(track.value, language.value, measure.value) ?? viewAt(track.value, language.value, "mwe");
  history.pushState(null, "", `#${view.id}`);
  showView();
});
// A link's target is still hidden when the browser would scroll to it.
document.querySelector("main").addEventListener("click", ({ target }) => {
  if (target.closest("a")) setTimeout(() => scrollTo(0, 0));
});
followAddress(showView);
