"use strict";
document.documentElement.classList.add("scripted");
const notice = document.querySelector(".notice");

// The sections by their addresses. They lose their ids, which only a page without this script needs:
// after Back, the browser would jump to the id in the address, and undo the focus and the position.
const sections = new Map();
for (const section of document.querySelectorAll("section")) {
  sections.set(section.id, section);
  section.dataset.address = section.id;
  section.removeAttribute("id");
}

// Marks each table that has more columns than fit, and keeps focus clear of its fixed column.
function markOverflows() {
  for (const box of document.querySelectorAll(".scroll")) {
    box.parentNode.classList.toggle("overflows", box.scrollWidth > box.clientWidth + 1);
    const isShown = box.clientWidth > 0;
    if (isShown) box.style.scrollPaddingLeft = `${box.querySelector(".name").offsetWidth}px`;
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
// Returns `go`, which leads to an address from the link or the field that the reader has used.
function followAddress(show, arrive) {
  const controls = [...document.querySelectorAll("a, form [name], form button")];

  function go(address, control, isSameChoice = false) {
    if (isSameChoice) {
      history.replaceState(null, "", address);
    } else {
      history.replaceState({ top: scrollY, control: controls.indexOf(control) }, "");
      history.pushState(null, "", address);
    }
  }

  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(link.hash, link);
    const heading = show();
    arrive(heading);
    heading.focus({ preventScroll: true });
  });
  addEventListener("popstate", ({ state }) => {
    const heading = show();
    const control = controls[state?.control] ?? heading;
    control.focus({ preventScroll: true });
    if (state) scrollTo(0, state.top);
    else arrive(heading);
  });
  const heading = show();
  if (location.hash) {
    arrive(heading);
    heading.focus({ preventScroll: true, focusVisible: false });
  }
  return go;
}

// Each arrow key changes a closed box at once, but all the keys on the way to an option make one
// choice. `choose` is called with the box, and with whether it goes on with the last choice.
function followBoxes(form, choose) {
  let usesKeys = false;
  let isSameChoice = false;

  function endChoice() {
    usesKeys = false;
    isSameChoice = false;
  }

  for (const type of ["focusout", "pointerdown"]) form.addEventListener(type, endChoice);
  addEventListener("popstate", endChoice);
  form.addEventListener("keydown", ({ key, altKey }) => {
    const opensTheList = key === "Enter" || key === " " || key === "F4" || altKey;
    if (opensTheList) endChoice();
    else usesKeys = true;
  });
  form.addEventListener("change", ({ target }) => {
    if (!target.matches("select")) return;
    choose(target, isSameChoice);
    isSameChoice = usesKeys;
  });
}
