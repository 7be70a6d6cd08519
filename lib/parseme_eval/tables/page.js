"use strict";
document.documentElement.classList.add("scripted");
const notice = document.querySelector(".notice");

// Marks each table that has more columns than fit, and keeps focus clear of its fixed column.
function markOverflows() {
  for (const box of document.querySelectorAll(".scroll")) {
    box.parentNode.classList.toggle("overflows", box.scrollWidth > box.clientWidth + 1);
    if (box.clientWidth) box.style.scrollPaddingLeft = `${box.querySelector(".name").offsetWidth}px`;
  }
}
addEventListener("resize", markOverflows);
addEventListener("pageshow", markOverflows);
addEventListener("toggle", markOverflows, true);
addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible:not(h2)")) target.scrollIntoView({ block: "nearest" });
});

// The option of a box that a part of an address names, in any letter case.
function optionNamed(select, name) {
  const options = [...select.options];
  const isNear = (text) => text.toLowerCase() === name.toLowerCase();
  return (
    options.find(({ value }) => value === name) ??
    options.find(({ value, dataset }) => isNear(value) || isNear(dataset.alias))
  );
}

// The address alone says what a page shows, so that reload and Back bring the same view.
// `show` draws that view, and returns its heading. `arrive` scrolls to a view that is new.
function followAddress(show, arrive) {
  const go = (address) => {
    history.replaceState({ ...history.state, top: scrollY }, "");
    history.pushState(null, "", address);
    return show();
  };
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const heading = go(link.hash);
    arrive(heading);
    heading.focus({ preventScroll: true });
  });
  addEventListener("popstate", ({ state }) => {
    const heading = show();
    if (state?.top === undefined) arrive(heading);
    else scrollTo(0, state.top);
  });
  const heading = show();
  if (location.hash) arrive(heading);
  return go;
}
