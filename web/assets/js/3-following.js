
// The Following page, drawn from the reader's state and the site's JSON API.

const answers = new Map();

// ask remembers each answer, since the lists are drawn again at every change. A failure gives undefined.
function ask(route) {
  if (!answers.has(route)) {
    const answer = fetch(`${base}/api/v1/${route}`).then((reply) => (reply.ok ? reply.json() : undefined));
    answers.set(route, answer.catch(() => undefined));
  }
  return answers.get(route);
}

const link = (route, text) => element("a", { className: "headline", href: base + route, dir: "auto" }, text);

function storyLine(story, since) {
  const changed = Date.parse(story.updated) >= since + 1000; // pages give whole seconds
  const note = changed ? [" ", flag("Updated", true)] : [];
  return element("p", {}, link(`/story/${story.id}`, story.title), ...note);
}

function row(name, remove, body) {
  const button = element("button", { onclick: remove, ariaLabel: `Remove ${name}` }, "Remove");
  return element("li", {}, body, button);
}

function followedStory(story) {
  const body = element("div", {}, link(`/story/${story.id}`, story.title));
  ask(`stories/${story.id}`).then((now) => now && body.replaceChildren(storyLine(now, Date.parse(story.updated))));
  return row(story.title, () => toggleFollowed(story), body);
}

function listed(list, entry) {
  const body = element("div", { dir: "auto" }, entry);
  if (list === "topics") {
    const query = `search?q=${encodeURIComponent(entry)}`;
    body.replaceChildren(element("strong", {}, link(`/${query}`, entry)));
    ask(`${query}&limit=3`).then((found) => {
      body.append(...(found?.stories ?? []).map((story) => storyLine(story, state.lastVisit * 1000 || Infinity)));
    });
  }
  return row(entry, () => toggleListed(list, entry), body);
}

for (const shown of all("[data-list]")) {
  const { list } = shown.dataset;
  const draw = list === "stories" ? followedStory : (entry) => listed(list, entry);
  painters.push(() => shown.replaceChildren(...state[list].map(draw)));
}

for (const form of all("[data-add]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const entry = form.elements.entry.value.trim();
    if (entry && !state[form.dataset.add].includes(entry)) toggleListed(form.dataset.add, entry);
    form.reset();
  });
}

for (const button of all("[data-keys-off]")) {
  toggler(button, () => state.keysOff, () => update((s) => (s.keysOff = !s.keysOff)));
}
