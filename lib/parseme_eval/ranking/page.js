const form = document.querySelector("form");
const { track, language, measure } = form.elements;
const boxes = [track, language, measure];
const pageTitle = document.title;
const viewOf = (name) => sections.get(`${track.value}/${language.value}/${name}`);

// Only the average has an overview, so a language opens on all its MWEs.
function leaveOverviewForLanguage() {
  if (language.selectedIndex > 0 && measure.value === "overview") measure.value = "mwe";
}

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
  leaveOverviewForLanguage();
  return parts;
}

function showView() {
  const unknown = readAddress();
  notice.textContent = unknown.length
    ? `This page has no "${unknown.join("/")}", so the nearest view is shown. `
    : "";
  // Not every language has every measure. The box keeps the choice, for the next one that has it.
  if (!viewOf(measure.value)) {
    const [lacking, place] = [measure, language].map((box) => box.selectedOptions[0].text);
    notice.append(`There is no "${lacking}" for "${place}" here, so all MWEs are shown instead.`);
  }
  for (const option of measure.options) option.disabled = !viewOf(option.value);
  document.querySelector(".current")?.classList.remove("current");
  (viewOf(measure.value) ?? viewOf("mwe")).classList.add("current");
  markOverflows();
  const heading = document.querySelector(".current h2");
  document.title = `${heading.textContent} | ${pageTitle}`;
  return heading;
}

const go = followAddress(showView, () => scrollTo(0, 0));
followBoxes(form, (box, isSameChoice) => {
  leaveOverviewForLanguage();
  go(`#${boxes.map((each) => each.value).join("/")}`, box, isSameChoice);
  showView();
});
