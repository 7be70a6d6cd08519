const form = document.querySelector("form");
const { track, language, measure } = form.elements;
const boxes = [track, language, measure];
const pageTitle = document.title;
const chosen = (box) => box.selectedOptions[0].text;
const viewOf = (name) => sections.get(`${track.value}/${language.value}/${name}`);
// The measure that the address names, while the track or the language has no ranking by it.
let lackingMeasure = null;

// Sets the boxes from the address, and returns the parts of it that name nothing.
function readAddress() {
  const parts = location.hash.slice(1).split("/").filter(Boolean);
  const first = document.querySelector(".first").dataset.address.split("/");
  const defaults = parts.length ? [first[0], "macro", "overview"] : first;
  boxes.forEach((box, index) => {
    const at = parts.findIndex((part) => optionNamed(box, part));
    if (at < 0) {
      box.value = defaults[index];
    } else {
      box.value = optionNamed(box, parts[at]).value;
      parts.splice(at, 1);
    }
  });
  return parts;
}

function showView() {
  const unknown = readAddress();
  notice.textContent = unknown.length
    ? `This page has no "${unknown.join("/")}", so the nearest view is shown. `
    : "";
  lackingMeasure = null;
  if (!viewOf(measure.value)) {
    // Not every language has every measure, and none has an overview of its own.
    if (measure.value !== "overview") {
      lackingMeasure = measure.value;
      notice.append(`"${chosen(measure)}" has no ranking for this choice, so all MWEs are shown.`);
    }
    measure.value = "mwe";
  }
  for (const option of measure.options) {
    option.disabled = option.value !== "overview" && !viewOf(option.value);
  }
  document.querySelector(".current")?.classList.remove("current");
  viewOf(measure.value).classList.add("current");
  markOverflows();
  const heading = document.querySelector(".current h2");
  document.title = `${heading.textContent} | ${pageTitle}`;
  return heading;
}

const go = followAddress(showView, () => scrollTo(0, 0));
followBoxes(form, (box, isSameChoice) => {
  const languageName = chosen(language);
  const dropsLanguage = box === measure && measure.value === "overview" && language.selectedIndex > 0;
  if (dropsLanguage) language.selectedIndex = 0;
  if (box !== measure && lackingMeasure) measure.value = lackingMeasure;
  go(`#${boxes.map((each) => each.value).join("/")}`, box, isSameChoice);
  showView();
  if (!lackingMeasure) history.replaceState(null, "", `#${viewOf(measure.value).dataset.address}`);
  if (dropsLanguage) {
    notice.textContent = `"${languageName}" has no overview of its own, so all languages are shown.`;
  }
});
