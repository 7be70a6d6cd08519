const results = document.getElementById("sentences");
const form = results.querySelector("form");
const fields = [...form.elements].filter((field) => field.name);
const NO_MATCH = "(none)";

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const indices = (text) => text.split(" ").filter(Boolean).map(Number);
// A search heeds neither letter case, nor Unicode normal form, nor invisible joiners.
const wordsOf = (text) =>
  text.normalize("NFKD").toUpperCase().toLowerCase().replace(/\p{Cf}|(?<=i)\u0307/gu, "").match(/\S+/g) ?? [];

const sentences = [...results.querySelectorAll("article")].map((element) => ({
  element,
  mwes: [...element.querySelectorAll("li")],
  words: [...element.querySelectorAll("[data-mwes]")],
}));
const allMwes = sentences.flatMap(({ mwes }) => mwes);
for (const mwe of allMwes) {
  mwe.words = wordsOf(`${mwe.querySelector("bdi").textContent} ${mwe.dataset.lemmas}`);
}
for (const option of form.querySelectorAll("option")) option.dataset.name = option.text;

// Returns a test of whether an MWE passes all the filters.
function passing({ outcome, search, ...others }) {
  const typed = wordsOf(search);
  return ({ dataset, words }) =>
    (outcome ? [dataset.outcome, "all"].includes(outcome) : dataset.outcome !== "exact") &&
    Object.entries(others).every(([name, value]) => !value || dataset[name] === value) &&
    typed.every((word) => words.includes(word));
}

// Lists the selected MWEs, the other halves of partial matches, and the correct MWEs.
function showMwes({ mwes, words }, selected) {
  const halves = selected.flatMap((mwe) => indices(mwe.dataset.partners)).map((at) => mwes[at]);
  const isError = (mwe) => mwe.dataset.outcome !== "exact";
  for (const mwe of mwes) {
    mwe.hidden = isError(mwe) && !selected.includes(mwe) && !halves.includes(mwe);
    mwe.classList.toggle("uncounted", !selected.includes(mwe));
  }
  for (const word of words) {
    const errors = indices(word.dataset.mwes)
      .map((at) => mwes[at])
      .filter((mwe) => isError(mwe) && !mwe.hidden);
    const sides = ["gold", "pred"].filter((side) => errors.some((mwe) => mwe.dataset[side] !== NO_MATCH));
    const mark = document.createElement("mark");
    mark.className = sides.length > 1 ? "both" : sides[0];
    mark.textContent = word.textContent;
    word.replaceChildren(sides.length ? mark : word.textContent);
  }
}

// Each option says how many MWEs it would show, given the other filters.
function showCounts(select, filters) {
  const isOutcome = select.name === "outcome";
  const mwes = allMwes.filter(passing({ ...filters, [select.name]: isOutcome ? "all" : "" }));
  const counts = new Map();
  for (const { dataset } of mwes) {
    const isAny = !isOutcome || dataset.outcome !== "exact";
    for (const value of [dataset[select.name], isAny ? "" : null, isOutcome ? "all" : null]) {
      counts.set(value, (counts.get(value) ?? 0) + 1);
    }
  }
  for (const option of select.options) {
    option.text = `${option.dataset.name} (${counts.get(option.value) ?? 0})`;
  }
}

function removalButton(field) {
  const button = document.createElement("button");
  const label = field.labels?.[0].firstChild.textContent ?? "Lemmas";
  const value = field.selectedOptions?.[0].dataset.name ?? field.value;
  button.textContent = `${field.type === "search" ? "Search" : label}: \u2068${value}\u2069`;
  button.title = "Remove this filter";
  button.onclick = () => {
    clear([field]);
    results.querySelector("h2").focus({ preventScroll: true });
  };
  return button;
}

function applyFilters() {
  const filters = Object.fromEntries(fields.map((field) => [field.name, field.value]));
  const passes = passing(filters);
  let mweCount = 0, sentenceCount = 0;
  for (const sentence of sentences) {
    const selected = sentence.mwes.filter(passes);
    sentence.element.hidden = !selected.length;
    if (selected.length) showMwes(sentence, selected);
    mweCount += selected.length;
    sentenceCount += Math.min(selected.length, 1);
  }
  for (const select of form.querySelectorAll("select")) showCounts(select, filters);
  const active = fields.filter((field) => field.value);
  results.querySelector(".active").replaceChildren(...active.map(removalButton));
  results.querySelector(".no-match").hidden = ![filters.gold, filters.pred].includes(NO_MATCH);
  results.querySelector("output").value =
    `${counted(mweCount, "MWE")} in ${counted(sentenceCount, "sentence")}` +
    (active.length ? ", filtered by:" : ". All errors are shown.");
}

function showAddress() {
  const section = document.getElementById(location.hash.slice(1).toLowerCase() || "tables");
  const unknown = [];
  for (const field of fields) field.value = "";
  for (const [name, value] of new URLSearchParams(section ? "" : location.hash.slice(1))) {
    const field = fields.find((each) => each.name === name.toLowerCase());
    const known = field?.options && value ? optionNamed(field, value)?.value : field && value;
    if (known === undefined) unknown.push(value ? `${name}=${value}` : name);
    else field.value = known;
  }
  notice.textContent = unknown.length
    ? `This page has no "${unknown.join("&")}", so that part of the address is left out.`
    : "";
  applyFilters();
  return (section ?? results).querySelector("h2");
}

function address() {
  const pairs = fields.filter((field) => field.value).map((field) => [field.name, field.value]);
  return `#${String(new URLSearchParams(pairs)) || results.id}`;
}

function clear(some) {
  for (const field of some) field.value = "";
  choose();
}

function choose() {
  go(address());
  results.scrollIntoView();
}

const go = followAddress(showAddress, (heading) => heading.parentNode.scrollIntoView());
form.addEventListener("change", ({ target }) => target.options && choose());
form.addEventListener("submit", (event) => event.preventDefault());
form.querySelector("button").addEventListener("click", () => clear(fields));
// One step back undoes a whole search. The field itself is left alone while the reader types.
form.elements.search.addEventListener("input", () => {
  history[history.state?.isTyping ? "replaceState" : "pushState"]({ isTyping: true }, "", address());
  applyFilters();
  results.scrollIntoView();
});
