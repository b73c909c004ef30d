// Prompts and answers reach the page only as text nodes.
const PAGE = 25, SHORT = 280;
const [PROMPT, EXPECTED, ANSWER, BY_LENGTH, UNFILTERED, SCORES] = [0, 1, 2, 3, 4, 5]; // in what one run has of an item
const byId = id => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

for (const button of document.querySelectorAll(".sortable thead button")) {
  button.onclick = () => {
    const heading = button.parentElement, body = heading.closest("table").tBodies[0];
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const order = (a, b) => {
      if (!("key" in a.dataset)) return sign * a.textContent.localeCompare(b.textContent, "en", {numeric: true});
      const [x, y] = [Number(a.dataset.key), Number(b.dataset.key)];
      return isNaN(x) - isNaN(y) || sign * (x - y) || 0; // what has no number stays last
    };
    body.append(...[...body.rows].sort((a, b) => order(a.cells[heading.cellIndex], b.cells[heading.cellIndex])));
  };
}

async function unpack(base64) {
  const packed = atob(base64), bytes = new Uint8Array(packed.length);
  for (let at = 0; at < packed.length; at++) bytes[at] = packed.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function showItems({runs, texts, tasks}) {
  const [search, choice, other, show] = ["search", "choice", "other", "show"].map(byId);
  const tests = {
    all: () => true,
    changed: item => item.change,
    lost: item => item.change < 0,
    gained: item => item.change > 0,
    differs: ({sides: [a, b], metric}) => a && b && answer(a, metric) !== answer(b, metric),
    wrong: ({sides, metric, at}) => metric?.isShare && sides.at(-1)?.[at] === (metric.sign > 0 ? 0 : 1),
  };
  const answer = (side, metric) => (metric?.name === "acc_norm" && side[BY_LENGTH]) || side[ANSWER];
  let found, first, pattern, shownRuns;

  function select() {
    shownRuns = other.value ? [0, Number(other.value)] : [0];
    pattern = search.value && new RegExp(`(${search.value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i");
    const matches = pattern && texts.map(text => pattern.test(text));
    const [chosen, chosenPlace] = choice.value.split(".").map(Number);
    found = [];
    for (const task of choice.value ? [tasks[chosen]] : tasks) {
      for (const row of task.rows) {
        const sides = shownRuns.map(run => row[1 + run]);
        // With no score chosen, an item shows the one on which it flipped, or else its first.
        const flipped = ({isShare}, place) => isShare && sides[0]?.[SCORES + place] !== sides.at(-1)?.[SCORES + place];
        const place = chosenPlace ?? Math.max(0, task.metrics.findIndex(flipped));
        const metric = task.metrics[place], at = SCORES + place;
        const [before, after] = sides.map(side => side?.[at]);
        const change = before == null || after == null ? 0 : metric.sign * (after - before);
        const item = {task, id: row[0], sides, metric, at, change};
        const isHit = side => side && (!pattern || side.slice(0, SCORES).some(text => matches[text]));
        if (sides.some(isHit) && tests[show.value](item)) found.push(item);
      }
    }
    turnTo(0);
  }

  function text(content) {
    const parts = pattern ? content.split(pattern) : [content];
    const element = make("div", "text");
    parts.forEach((part, at) => element.append(at % 2 ? make("mark", "", part) : part));
    return element;
  }

  const folded = (summary, content) => make("details", "", make("summary", "", summary), text(content));

  function shortened(content, noun, keepsEnd) {
    if (content.length <= SHORT) return [text(content)];
    const part = keepsEnd ? `…${content.slice(-SHORT)}` : `${content.slice(0, SHORT)}…`;
    return [text(part), folded(`Whole ${noun}`, content)];
  }

  function line({task, id, sides, metric, at, change}) {
    const asked = sides.find(side => side?.[PROMPT]) ?? sides.find(Boolean);
    const word = change < 0 ? "lost" : "gained";
    const title = make("small", "", `${task.name} #${id}`, change && make("span", `verdict ${word}`, word));
    const cell = side => {
      if (!side) return make("td", "", make("small", "", "not in this run"));
      const score = side[at], mark = (score === 1) === (metric?.sign > 0) ? "right" : "wrong";
      const scored = metric?.isShare
        ? make("small", mark, `${mark === "right" ? "✓" : "✗"} ${mark} (${metric.name})`)
        : make("small", "", `${metric?.name} ${score}`);
      const isOther = side[PROMPT] && side[PROMPT] !== asked[PROMPT];
      const said = shortened(texts[answer(side, metric)], "answer");
      if (side[UNFILTERED]) said.push(folded("Before the filter", texts[side[UNFILTERED]]));
      return make("td", "", score != null && scored, ...said, isOther && folded("Its prompt differs", texts[side[PROMPT]]));
    };
    const question = asked[PROMPT] ? shortened(texts[asked[PROMPT]], "prompt", true) : [make("small", "", "No sample was logged.")];
    const expected = asked[EXPECTED] ? [make("small", "", "expected"), ...shortened(texts[asked[EXPECTED]], "text")] : [];
    return make("tr", "", make("td", "", title, ...question), make("td", "", ...expected), ...sides.map(cell));
  }

  function turnTo(start) {
    if (start < 0 || (start && start >= found.length)) return;
    first = start;
    const last = Math.min(first + PAGE, found.length), list = byId("list");
    const names = shownRuns.map(run => make("span", `run c${run % 8}`, runs[run]));
    list.tHead.replaceChildren(make("tr", "", ...["Prompt", "Target", ...names].map(name => make("th", "", name))));
    list.tBodies[0].replaceChildren(...found.slice(first, last).map(line));
    byId("count").textContent = found.length ? `${first + 1} to ${last} of ${found.length.toLocaleString("en")}` : "No item matches.";
    byId("previous").ariaDisabled = !first; // `disabled` would drop the keyboard's focus
    byId("next").ariaDisabled = last === found.length;
  }

  for (const control of [search, choice, other, show]) control.oninput = select;
  for (const [id, step] of [["previous", -PAGE], ["next", PAGE]]) {
    byId(id).onclick = event => {
      turnTo(first + step);
      (event.detail ? byId("items") : event.target).scrollIntoView({block: event.detail ? "start" : "nearest"});
    };
  }
  for (const link of document.querySelectorAll("[data-choice]")) {
    link.onclick = () => {
      [search.value, choice.value, other.value, show.value] = ["", link.dataset.choice, link.dataset.run, "changed"];
      select();
    };
  }
  document.onkeydown = event => {
    if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  };
  select();
}

if (byId("data")) showItems(await unpack(byId("data").textContent));
