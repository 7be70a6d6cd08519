const results = sections.get("sentences");
const form = results.querySelector("form");
const fields = [...form.elements].filter((field) => field.name);
const NO_MATCH = "(none)";

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const indices = (text) => text.split(" ").filter(Boolean).map(Number);
// A search heeds neither letter case, nor Unicode normal form, nor invisible joiners.
// Arabic and Persian keyboards have different characters for the letters kaf and yeh.
const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/i\u0307/g, "i") // What the Turkish capital i leaves.
    .replace(/\u0643/g, "\u06a9")
    .replace(/[\u064a\u0649]/g, "\u06cc")
    .split(/\s+/)
    .filter(Boolean);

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

const isError = (mwe) => mwe.dataset.outcome !== "exact";

// Whether an MWE has the outcome that is chosen. Choosing none stands for all errors.
function hasOutcome(mwe, outcome) {
  if (outcome === "") return isError(mwe);
  return outcome === "all" || outcome === mwe.dataset.outcome;
}

// Whether each typed word is one of the words, alone or joined to the next ones.
// In Persian, the parts of a word are typed with an invisible joiner, with a space, or with nothing.
function hasAll(words, [first, ...rest]) {
  if (first === undefined) return true;
  if (words.includes(first) && hasAll(words, rest)) return true;
  return rest.length > 0 && hasAll(words, [first + rest[0], ...rest.slice(1)]);
}

// Returns a test of whether an MWE passes all the filters.
function passing({ outcome, search, ...others }) {
  const typed = wordsOf(search.replaceAll("\u200c", " "));
  const chosen = Object.entries(others).filter(([, value]) => value !== "");
  return (mwe) =>
    hasOutcome(mwe, outcome) &&
    chosen.every(([name, value]) => mwe.dataset[name] === value) &&
    hasAll(mwe.words, typed);
}

// Lists the selected MWEs, the other halves of partial matches, and the correct MWEs.
function showMwes({ mwes, words }, selected) {
  const chosen = new Set(selected);
  const halves = new Set(selected.flatMap((mwe) => indices(mwe.dataset.partners)));
  mwes.forEach((mwe, index) => {
    mwe.hidden = isError(mwe) && !chosen.has(mwe) && !halves.has(index);
    mwe.classList.toggle("uncounted", !chosen.has(mwe));
  });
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
  for (const mwe of mwes) {
    const value = mwe.dataset[select.name];
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  if (isOutcome) {
    counts.set("all", mwes.length);
    counts.set("", mwes.filter(isError).length);
  } else {
    counts.set("", mwes.length);
  }
  for (const option of select.options) {
    option.text = `${option.dataset.name} (${counts.get(option.value) ?? 0})`;
  }
}

function labelOf(field) {
  if (field.name === "search") return "Search";
  if (field.name === "lemmas") return "Lemmas";
  return field.labels[0].firstChild.textContent;
}

function removalButton(field) {
  const button = document.createElement("button");
  const value = field.options ? field.selectedOptions[0].dataset.name : field.value;
  button.textContent = `${labelOf(field)}: \u2068${value}\u2069`;
  button.title = "Remove this filter";
  button.onclick = () => {
    clear([field], button);
    results.querySelector("h2").focus({ preventScroll: true });
  };
  return button;
}

function whyNothingPasses(filters) {
  const showsAllErrors = filters.outcome === "";
  if (showsAllErrors && allMwes.some(passing({ ...filters, outcome: "exact" }))) return "only-correct";
  return filters.search ? "not-found" : "none-passes";
}

function applyFilters() {
  const filters = Object.fromEntries(fields.map((field) => [field.name, field.value]));
  const passes = passing(filters);
  let mweCount = 0;
  let sentenceCount = 0;
  for (const sentence of sentences) {
    const selected = sentence.mwes.filter(passes);
    sentence.element.hidden = !selected.length;
    if (selected.length === 0) continue;
    showMwes(sentence, selected);
    mweCount += selected.length;
    sentenceCount += 1;
  }
  for (const select of form.querySelectorAll("select")) showCounts(select, filters);
  const active = fields.filter((field) => field.value);
  results.querySelector(".active").replaceChildren(...active.map(removalButton));
  const hints = [
    [filters.gold, filters.pred].includes(NO_MATCH) && "no-match",
    filters.seen && "seen-meaning",
    mweCount === 0 && whyNothingPasses(filters),
  ];
  for (const hint of results.querySelectorAll("[data-hint]")) {
    hint.hidden = !hints.includes(hint.dataset.hint);
  }
  results.querySelector("output").value =
    `${counted(mweCount, "MWE")} in ${counted(sentenceCount, "sentence")}` +
    (active.length ? ", filtered by:" : ". All errors are shown.");
}

// The value that a part of an address gives to a field, or undefined if it gives none.
function valueFor(field, text) {
  if (!field) return undefined;
  if (!field.options || text === "") return text;
  return optionNamed(field, text)?.value;
}

function showAddress() {
  const section = sections.get(location.hash.slice(1).toLowerCase() || "tables");
  const unknown = [];
  for (const field of fields) field.value = "";
  for (const [name, value] of new URLSearchParams(section ? "" : location.hash.slice(1))) {
    const field = fields.find((each) => each.name === name.toLowerCase());
    const known = valueFor(field, value);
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
  return `#${String(new URLSearchParams(pairs)) || results.dataset.address}`;
}

function clear(some, button) {
  for (const field of some) field.value = "";
  choose(button);
}

// The field that is being typed into. One step back undoes a whole search.
let typedInto = null;

function choose(control, isSameChoice = false) {
  typedInto = null;
  go(address(), control, isSameChoice);
  notice.textContent = "";
  applyFilters();
}

const go = followAddress(showAddress, (heading) => heading.parentNode.scrollIntoView());
followBoxes(form, choose);
form.addEventListener("submit", (event) => event.preventDefault());
form.querySelector("button").addEventListener("click", ({ target }) => clear(fields, target));
results.querySelector(".to-filters").addEventListener("click", () => {
  results.scrollIntoView();
  results.querySelector("h2").focus({ preventScroll: true });
});
form.elements.search.addEventListener("input", ({ target }) => {
  choose(target, typedInto === target);
  typedInto = target;
});
form.addEventListener("focusout", () => (typedInto = null));
addEventListener("popstate", () => (typedInto = null));
