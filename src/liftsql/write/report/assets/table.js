// The rule table. Only one page of rows is in the document, and text gets there only as text nodes.
const PAGE_SIZE = 20;
const find = (selector) => document.querySelector(selector);
const headings = [...document.querySelectorAll("#rule-table th")];
const filters = [...document.querySelectorAll("[data-filters]")];
const collator = new Intl.Collator("en", { numeric: true });

// A rule is its place in each array. A column has its `texts` in rising order, and each rule's rank among them.
const { columns, ids, related, sides } = await unpack(find("#rule-data").textContent);
const textOf = (column, rule) => columns[column].texts[columns[column].ranks[rule]] ?? "–";
const worded = headings.filter(({ className }) => className === "text").map(({ dataset }) => dataset.column);
const searchable = ids.map((id, rule) =>
  folded([...worded.map((column) => textOf(column, rule)), id, related[rule]].join(" | ")),
);
let sorted = [...ids.keys()];
let matching = sorted;
let conditions = [];
let first = 0;

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function onActivation(target, action) {
  target.onclick = action;
  target.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  };
}

function baskets(count) {
  return count.toLocaleString("en", { maximumFractionDigits: count < 10 ? 1 : 0 });
}

function ruleRow(rule) {
  const cells = headings.map(({ className: kind, textContent: heading, dataset: { column } }) => {
    const text = textOf(column, rule);
    const isVerdict = column === "note" || column === "change";
    const cell = element("td", kind, text && element("bdi", isVerdict ? `note ${text}` : "", text));
    Object.assign(cell.dataset, { column, heading });
    return cell;
  });
  const row = element("tr", "rule", ...cells);
  row.tabIndex = 0;
  row.ariaExpanded = "false";
  onActivation(row, () => {
    const isOpen = row.ariaExpanded === "true";
    row.ariaExpanded = String(!isOpen);
    if (isOpen) row.nextSibling.remove();
    else row.after(detailRow(rule));
  });
  return row;
}

function detailRow(rule) {
  const holder = element("td", "", ...sides.map((side) => countsTable(rule, side)));
  if (ids[rule]) holder.append(element("small", "", `Item ids: ${ids[rule]}`));
  if (related[rule]) holder.append(element("small", "", `Related items: ${related[rule]}`));
  holder.colSpan = headings.length;
  return element("tr", "detail", holder);
}

// The rule's 2x2 table, with what chance would put in each cell.
function countsTable(rule, { title, counts }) {
  const [both, withLeft, withRight, all] = counts.map((cells) => cells[rule]);
  const total = (count) => element("td", "number total", baskets(count));
  const cell = (count, chance) =>
    element("td", "number", element("b", "", baskets(count)), element("small", "", `chance: ${baskets(chance)}`));
  const line = (label, count, inLine) =>
    element(
      "tr",
      "",
      element("th", "", label),
      cell(count, (inLine * withRight) / all),
      cell(inLine - count, (inLine * (all - withRight)) / all),
      total(inLine),
    );
  const tops = [`With ${textOf("consequent", rule)}`, "Without", "Total"].map((text) => element("th", "number", text));
  const lines = [line(`With ${textOf("antecedent", rule)}`, both, withLeft), line("Without", withRight - both, all - withLeft)];
  return element(
    "table",
    "counts",
    element("tr", "", element("th", "", title), ...tops),
    // An antecedent that is in every basket, as that of a changed item is, splits nothing.
    ...(withLeft < all ? lines : []),
    element("tr", "", element("th", "", "Total"), total(withRight), total(all - withRight), total(all)),
  );
}

function show(from) {
  first = from;
  const rules = matching.slice(first, first + PAGE_SIZE);
  find("#rule-table > tbody").replaceChildren(...rules.map(ruleRow));
  const range = `Rows ${baskets(first + 1)}–${baskets(first + rules.length)} of ${baskets(matching.length)}`;
  const sorting = headings
    .filter((heading) => heading.ariaSort)
    .map(({ textContent, ariaSort }) => `sorted by ${textContent}, ${ariaSort}`);
  find("#count").textContent = [rules.length ? range : "No row matches", ...conditions, ...sorting].join(" · ");
  find("#previous").disabled = first === 0;
  find("#next").disabled = first + PAGE_SIZE >= matching.length;
}

function turnTo(from) {
  show(from);
  if (find("#count").getBoundingClientRect().top < 0) find("#count").scrollIntoView();
}

function filter() {
  const phrases = phrasesOf(find("#search").value, searchable);
  const chosen = filters.filter((select) => select.selectedIndex > 0);
  const wanted = chosen.map((select) => [columns[select.dataset.filters].ranks, Number(select.value)]);
  matching = sorted.filter(
    (rule) =>
      phrases.every((phrase) => searchable[rule].includes(phrase)) &&
      wanted.every(([ranks, rank]) => ranks[rule] === rank),
  );
  conditions = chosen.map((select) => `${select.ariaLabel}: ${select.selectedOptions[0].text}`);
  if (phrases.length) conditions.unshift(`search: ${phrases.map((phrase) => `“${phrase}”`).join(" and ")}`);
  show(0);
}

// Numbers start with the largest and text with A. Empty cells come last either way, and ties keep the result's order.
function sortBy(heading) {
  const isText = heading.className === "text";
  const descending = heading.ariaSort ? heading.ariaSort === "ascending" : !isText;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";
  const { texts, ranks } = columns[heading.dataset.column];
  const places = new Map((isText ? alphabetical(texts) : [...texts.keys()]).map((rank, place) => [rank, place]));
  const keys = ranks.map((rank) => (texts[rank] ? places.get(rank) * (descending ? -1 : 1) : texts.length));
  sorted = [...ranks.keys()].sort((a, b) => keys[a] - keys[b] || a - b);
  filter();
}

// The ranks of some texts, in the order that people expect: "store 2" before "Store 10".
function alphabetical(texts) {
  return [...texts.keys()].sort((a, b) => collator.compare(texts[a], texts[b]));
}

for (const select of filters) {
  const { texts } = columns[select.dataset.filters];
  for (const rank of alphabetical(texts)) select.add(new Option(texts[rank] || "(none)", rank));
  select.hidden = texts.length < 2;
  select.onchange = filter;
}
for (const heading of headings) onActivation(heading, () => sortBy(heading));
find("#search").oninput = filter;
find("#previous").onclick = () => turnTo(first - PAGE_SIZE);
find("#next").onclick = () => turnTo(first + PAGE_SIZE);
find(".pager").hidden = ids.length <= PAGE_SIZE;
filter();
