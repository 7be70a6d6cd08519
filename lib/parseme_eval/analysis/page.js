const results = document.getElementById("sentences");
const form = results.querySelector("form");
const fields = [...form.elements].filter((field) => field.name);
const NO_MATCH = "(none)";

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const indices = (text) => text.split(" ").filter(Boolean).map(Number);
// A search heeds neither case, nor accents, nor invisible joiners.
const folded = (text) => text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "").toLowerCase();

const sentences = [...results.querySelectorAll("article")].map((element) => ({
  element,
  text: folded(element.querySelector(".sentence").textContent),
  mwes: [...element.querySelectorAll("li")],
  words: [...element.querySelectorAll("[data-mwes]")],
}));

function matches({ dataset: mwe }, text, { outcome, search, ...others }) {
  return (
    (outcome ? [mwe.outcome, "all"].includes(outcome) : mwe.outcome !== "exact") &&
    Object.entries(others).every(([name, value]) => !value || mwe[name] === value) &&
    (!search || `${text}\n${folded(mwe.lemmas)}`.includes(folded(search.trim())))
  );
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

function describe(field) {
  const label = field.labels?.[0].firstChild.textContent ?? "Lemmas";
  const value = field.selectedOptions?.[0].text.replace(/ \(\d+\)$/, "") ?? field.value;
  return `${label}: \u2068${value}\u2069`;
}

function applyFilters() {
  const filters = Object.fromEntries(fields.map((field) => [field.name, field.value]));
  let mweCount = 0, sentenceCount = 0;
  for (const sentence of sentences) {
    const selected = sentence.mwes.filter((mwe) => matches(mwe, sentence.text, filters));
    sentence.element.hidden = !selected.length;
    if (selected.length) showMwes(sentence, selected);
    mweCount += selected.length;
    sentenceCount += Math.min(selected.length, 1);
  }
  const active = fields.filter((field) => field.value);
  results.querySelector("output").value =
    `${counted(mweCount, "MWE")} in ${counted(sentenceCount, "sentence")}. ` +
    (active.length ? `Filtered by ${active.map(describe).join("; ")}.` : "All errors are shown.");
  return active.length > 0;
}

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) {
    field.value = address.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
  if (applyFilters()) results.scrollIntoView();
}

function writeAddress(event) {
  const address = new URLSearchParams(fields.filter((f) => f.value).map((f) => [f.name, f.value]));
  // One step back undoes a whole search, not its last letter.
  const isTyping = event.target.name === "search";
  const method = isTyping && history.state?.isTyping ? "replaceState" : "pushState";
  applyFilters();
  results.scrollIntoView();
  history[method]({ isTyping }, "", `#${String(address) || results.id}`);
}

form.addEventListener("change", (event) => event.target.name !== "search" && writeAddress(event));
form.elements.search.addEventListener("input", writeAddress);
form.addEventListener("submit", (event) => event.preventDefault());
form.querySelector("button").addEventListener("click", (event) => {
  for (const field of fields) field.value = "";
  writeAddress(event);
});
// The keyboard follows a link from a table to its sentences.
document.querySelector(".grid").addEventListener("click", ({ target }) => {
  if (!target.closest("a")) return;
  setTimeout(() => {
    results.querySelector("h2").focus();
    results.scrollIntoView();
  });
});
followAddress(readAddress);
