const [outcome, category] = document.querySelectorAll(".filters select");

function applyFilters() {
  let shown = 0;
  for (const sentence of document.querySelectorAll("article")) {
    const errors = [...sentence.querySelectorAll("li")];
    for (const error of errors) {
      const categories = error.dataset.categories.split(" ");
      error.hidden =
        (outcome.value !== "" && error.dataset.outcome !== outcome.value) ||
        (category.value !== "" && !categories.includes(category.value));
    }
    sentence.hidden = errors.every((error) => error.hidden);
    if (!sentence.hidden) shown += 1;
  }
  document.querySelector(".filters output").value = `${shown} sentence${shown === 1 ? "" : "s"}`;
}

outcome.addEventListener("change", applyFilters);
category.addEventListener("change", applyFilters);
applyFilters();
