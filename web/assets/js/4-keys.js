
// Keys, and what happens on each page's arrival.

const stopSelector = "[data-story], [data-stop]";
const focusedStop = () => document.activeElement.closest(stopSelector);
const titleLink = (stop) => stop.querySelector("h2 a, h3 a, a.headline");

function move(step) {
  const stops = all(stopSelector).filter((stop) => !stop.hidden);
  const at = stops.indexOf(focusedStop());
  const next = at < 0 ? stops.find((stop) => stop.getBoundingClientRect().top >= 0) : stops[at + step];
  if (!next) return;
  titleLink(next).focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest" });
}

function follow() {
  const stop = focusedStop();
  if (stop?.dataset.story) {
    toggleFollowed({ id: stop.dataset.story, title: titleLink(stop).textContent, updated: new Date().toISOString() });
  } else {
    document.querySelector("[data-follow-story], [data-follow-topic]")?.click();
  }
}

function toggleRead() {
  const stop = focusedStop();
  if (!stop?.dataset.story) return;
  markRead(stop.dataset.story, stop.classList.contains("read") ? undefined : Number(stop.dataset.version));
}

const keys = new Map([
  ["j", () => move(1)],
  ["k", () => move(-1)],
  ["f", follow],
  ["m", toggleRead],
  ["[", () => document.querySelector('[data-key="["]')?.click()],
  ["]", () => document.querySelector('[data-key="]"]')?.click()],
  ["/", () => document.querySelector("[type=search]").focus()],
  ["?", () => location.assign(`${base}/following#keys`)],
]);

addEventListener("keydown", (event) => {
  // Many keyboards type brackets with AltGr, which Windows reports as Ctrl and Alt.
  const shortcut = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (state.keysOff || shortcut || !keys.has(event.key) || event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  keys.get(event.key)();
});

// Not every browser unfolds the table that a chart's dot links into.
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const folded = target?.closest("details:not([open])");
  if (!folded) return;
  folded.open = true;
  target.scrollIntoView();
}

addEventListener("hashchange", unfoldTarget);
unfoldTarget();

if ("reload" in document.body.dataset) setTimeout(() => location.reload(), 4000);

update((s) => {
  const now = Date.now() / 1000;
  if (now - s.active > visitGap) s.lastVisit = s.active;
  s.active = now;
});
