// Tweets reach the page only through `append`, which makes text nodes: never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const [TEXT, START, END, KIND, IS_GOLD, IN_HASHTAG, SEEN, TYPE] = Array(8).keys(); // a Mark's fields
const PAGE = 50;
const RIGHT_TO_LEFT = /(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/gu;
const all = (selector) => [...document.querySelectorAll(selector)];

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// By most letters. A browser goes by the first, which in a retweet is the R of `RT @name`.
function direction(text) {
  const prose = text.replace(/https?:\/\/\S+|@\w+/g, "");
  const count = (pattern) => prose.match(pattern)?.length ?? 0;
  return 2 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? "rtl" : "ltr";
}

function marked(text, marks) {
  const letters = Array.from(text); // offsets count code points
  const edges = new Set([0, letters.length, ...marks.flatMap((mark) => [mark[START], mark[END]])]);
  const cuts = [...edges].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, i) => {
    const piece = letters.slice(cuts[i], end).join("");
    const over = marks.filter((mark) => mark[START] < end && cuts[i] < mark[END]);
    const classes = over.map((mark) => `${mark[IS_GOLD] ? "gold" : "said"} ${mark[KIND]}`);
    return over.length ? element("span", classes.join(" "), piece) : piece;
  });
  return Object.assign(element("p", "text", ...pieces), { dir: direction(text) });
}

function answer(who, marks, isGold = false) {
  const names = marks.filter((mark) => mark[IS_GOLD] == isGold).map((mark) => {
    const aside = mark[END] ? "" : " (not in the text)";
    const type = mark[TYPE] ? [" ", element("small", "", mark[TYPE])] : [];
    return element("b", isGold ? "" : mark[KIND], element("bdi", "", mark[TEXT]), aside, ...type);
  });
  return element("span", "", who, ...(names.length ? names : [element("b", "", "–")]));
}

// Only a page of rows is drawn at a time, so that any number stays quick.
function fill(list, rows, draw, from = 0) {
  if (!from) list.replaceChildren();
  list.append(...rows.slice(from, from + PAGE).map(draw));
  const left = rows.length - from - PAGE;
  if (left <= 0) return;
  const more = element("button", "", `Show more (${left.toLocaleString("en")} left)`);
  more.onclick = () => (more.remove(), fill(list, rows, draw, from + PAGE));
  list.append(more);
}

function showErrors({ kind, member, seen, hashtag, search }) {
  const fits = (mark) =>
    (kind === "error" ? mark[KIND] !== "correct" : !kind || mark[KIND] === kind) &&
    (!seen || mark[SEEN] == seen) &&
    (!hashtag || mark[IN_HASHTAG] == hashtag);
  const words = search.trim().toLowerCase();
  const mentions = (text) => text.toLowerCase().includes(words);
  const found = data.tweets.filter(({ id, text, marks }) =>
    (!(kind || seen || hashtag) || marks[member].some(fits)) &&
    (mentions(text) || id === search.trim() || marks[member].some((mark) => mentions(mark[TEXT]))));
  const [some, total] = [found, data.tweets].map((rows) => rows.length.toLocaleString("en"));
  document.getElementById("found").textContent = `${some} of ${total} tweets`;
  fill(document.getElementById("tweets"), found, ({ id, text, f, marks }) =>
    element("article", "",
      element("span", "about aside", `F ${f.toFixed(2)} · id ${id}`),
      marked(text, marks[member]),
      element("div", "about", answer("gold", marks[0], true),
        ...["system", ...data.members].map((who, i) => answer(who, marks[i])))));
}

function showChanges({ other, change }) {
  const { name, rows } = data.comparisons[other];
  all(".comparison").forEach((summary, i) => (summary.hidden = i != other));
  const side = (text, marks, ...about) =>
    element("div", "", marked(text, marks), element("div", "about", ...about));
  const chosen = rows.filter((row) => !change || row.fixed == change);
  fill(document.getElementById("changes"), chosen, (before) => {
    const { id, text, f, marks } = data.tweets[before.row];
    const verdict = before.fixed ? element("b", "correct", "fixed") : element("b", "spurious", "broke");
    return element("article", "columns",
      side(text, before.marks, `${name} · F ${before.f.toFixed(2)}`),
      side(text, marks[0], element("span", "", `${data.run} · F ${f.toFixed(2)}`, verdict),
        element("span", "id", `id ${id}`)));
  });
}

function showView() {
  const view = all("nav a").some((link) => link.hash === location.hash) ? location.hash : "#scores";
  all(".view").forEach((panel) => (panel.hidden = `#${panel.dataset.view}` !== view));
  all("nav a").forEach((link) => link.setAttribute("aria-current", link.hash === view));
  scrollTo(0, 0);
}

for (const [form, show] of [[document.forms.filters, showErrors], [document.forms.pair, showChanges]]) {
  if (!form) continue;
  form.oninput = () => show(Object.fromEntries(new FormData(form)));
  form.onsubmit = () => false;
  form.oninput();
}
for (const link of all("a[data-kind]")) {
  link.onclick = () => {
    const form = document.forms.filters;
    form.reset();
    [form.kind.value, form.search.value] = [link.dataset.kind, link.textContent];
    form.oninput();
  };
}
addEventListener("hashchange", showView);
showView();
