"use strict";
document.documentElement.classList.add("scripted");

// Says of each table in sight whether it has more columns than fit.
function markOverflows() {
  for (const box of document.querySelectorAll(".scroll")) {
    box.parentNode.classList.toggle("overflows", box.scrollWidth > box.clientWidth + 1);
  }
}
addEventListener("resize", markOverflows);
addEventListener("pageshow", markOverflows);
addEventListener("toggle", markOverflows, true);

// The address alone says what a page shows, so that reload and Back bring the same view.
function followAddress(show) {
  addEventListener("hashchange", show);
  addEventListener("pageshow", show);
  show();
}
