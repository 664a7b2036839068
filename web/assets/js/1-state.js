// The reader's own state. It lives in this browser's localStorage.
// The files of this folder are joined, in order, into one module.

const base = document.documentElement.dataset.base;
const storageKey = `essence${base}`;
const mostRead = 2000; // stories remembered, the latest read
const visitGap = 30 * 60; // seconds of absence that end a visit

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const flag = (words, changed) => element("span", { className: changed ? "flag changed" : "flag" }, words);

function load() {
  const empty = {
    read: [], // [story, version] pairs, the latest read last
    stories: [], // followed: {id, title, updated}
    topics: [],
    words: [],
    outlets: [],
    active: 0, // when a page was last opened, in seconds
    lastVisit: 0, // when the visit before this one ended
    keysOff: false,
  };
  try {
    return { ...empty, ...JSON.parse(localStorage.getItem(storageKey)) };
  } catch {
    return empty; // storage is blocked or damaged
  }
}

let state = load();
const painters = [];
const paint = () => painters.forEach((painter) => painter());

// update starts from what is stored, which another tab may have changed.
function update(change) {
  state = load();
  change(state);
  try {
    localStorage.setItem(storageKey, JSON.stringify(state));
  } catch {
    // The change then holds for this page only.
  }
  paint();
}

const versionRead = (id) => state.read.find(([story]) => story === id)?.[1];
const isFollowed = (id) => state.stories.some((story) => story.id === id);

function markRead(id, version) {
  update((s) => {
    s.read = s.read.filter(([story]) => story !== id).slice(-mostRead);
    if (version !== undefined) s.read.push([id, version]);
  });
}

function toggleFollowed(story) {
  update((s) => {
    s.stories = isFollowed(story.id) ? s.stories.filter(({ id }) => id !== story.id) : [...s.stories, story];
  });
}

function toggleListed(list, entry) {
  update((s) => {
    s[list] = s[list].includes(entry) ? s[list].filter((other) => other !== entry) : [...s[list], entry];
  });
}

function reload() {
  state = load();
  paint();
}

addEventListener("storage", reload);
addEventListener("pageshow", (event) => event.persisted && reload());
