
// Marks on stories and sentences: read, new, followed and muted.

painters.push(() => {
  for (const item of all("[data-story]")) {
    const { story, version, created } = item.dataset;
    const read = versionRead(story);
    item.classList.toggle("read", read >= Number(version));
    all(".flag", item).forEach((old) => old.remove());
    const place = item.querySelector(".kicker, .meta");
    if (isFollowed(story)) place.append(flag("Following"));
    if (read < Number(version)) place.append(flag("Changed since you read it", true));
    else if (read === undefined && state.lastVisit && Number(created) > state.lastVisit) place.append(flag("New", true));
  }
});

const fold = (text) => text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

// wordsOf spaces a text's words evenly, so that a muted "art" is found as a word and not in "party".
function wordsOf(text) {
  const segments = [...segmenter.segment(fold(text).replace(/['’]/g, " "))];
  return ` ${segments.filter((part) => part.isWordLike).map((part) => part.segment).join(" ")} `;
}

function isMuted(item) {
  const { outlet } = item.dataset;
  if (outlet && state.outlets.some((muted) => fold(muted) === fold(outlet))) return true;
  if (!state.words.length || !item.matches("[data-story], [data-mutable]")) return false;
  const text = wordsOf(all("h2, .prose, .headline", item).map((part) => part.textContent).join(" "));
  return state.words.some((word) => text.includes(wordsOf(word)));
}

let showMuted = false;

painters.push(() => {
  const items = all("[data-story], [data-mutable], [data-outlet]");
  const muted = items.filter(isMuted);
  items.forEach((item) => (item.hidden = !showMuted && muted.includes(item)));

  const notice = document.querySelector("[data-muted-notice]");
  if (!notice) return;
  const count = muted.filter((item) => !muted.some((outer) => outer !== item && outer.contains(item))).length;
  const onclick = () => {
    showMuted = !showMuted;
    paint();
    notice.lastChild.focus();
  };
  notice.hidden = count === 0;
  notice.replaceChildren(
    `${count} ${count === 1 ? "item matches" : "items match"} what you have muted.`,
    element("button", { onclick }, showMuted ? "Hide" : "Show"),
  );
});

// toggler makes a button show and flip one thing in the reader's state.
function toggler(button, isOn, flip) {
  button.addEventListener("click", flip);
  painters.push(() => button.setAttribute("aria-pressed", isOn()));
}

for (const [selector, list] of [["data-follow-topic", "topics"], ["data-mute-outlet", "outlets"]]) {
  for (const button of all(`[${selector}]`)) {
    const entry = button.getAttribute(selector);
    toggler(button, () => state[list].includes(entry), () => toggleListed(list, entry));
  }
}

const reading = document.querySelector("[data-reading]");
if (reading) {
  const { reading: id, version, updated } = reading.dataset;
  const story = { id, title: reading.querySelector("h1").textContent, updated };
  const before = versionRead(id);
  for (const sentence of all("[data-since]").filter((line) => Number(line.dataset.since) > before)) {
    sentence.classList.add("unread");
    sentence.querySelector(".credit").append(flag("New to you", true));
  }
  toggler(document.querySelector("[data-follow-story]"), () => isFollowed(id), () => toggleFollowed(story));
  markRead(id, Number(version));
  update((s) => (s.stories = s.stories.map((followed) => (followed.id === id ? story : followed))));
}
