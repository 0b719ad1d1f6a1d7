// The rule table. Only one page of rows is in the document, and text gets there only as text nodes.
const PAGE_SIZE = 20;
const find = (selector) => document.querySelector(selector);
const headings = [...document.querySelectorAll("#rule-table th")];
const filters = [...document.querySelectorAll("[data-filters]")];
const collator = new Intl.Collator("en", { numeric: true });

// Each column is an array with a cell for every rule, and a rule is its place in those arrays.
const columns = await unpack(find("#rule-data").textContent);
const searchable = columns.antecedent.map((_, rule) =>
  folded(["antecedent", "consequent", "ids", "segment", "note"].map((name) => columns[name][rule]).join("\n")),
);
let sorted = [...searchable.keys()];
let matching = sorted;
let first = 0;

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function folded(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function fixed(number, decimals) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return number.toLocaleString("en", { ...digits, roundingMode: "halfEven" });
}

function formatted(cell, kind) {
  if (cell === null) return "–";
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (kind === "text") return cell;
  const number = Number(cell);
  const size = Math.abs(number);
  if (kind === "share") {
    // Only a share of exactly 1 may read as 100%.
    const percent = 100 * (number < 1 ? Math.min(number, 0.999) : number);
    return `${percent > 0 && percent < 0.1 ? percent.toPrecision(1) : fixed(percent, 1)}%`;
  }
  // Counts arrive as numbers, and measures as text.
  if (typeof cell === "number" || size >= 100 || size === 0) return fixed(number, 0);
  return size >= 0.1 ? fixed(number, 2) : size >= 0.001 ? number.toPrecision(2) : number.toExponential(1);
}

function ruleRow(rule) {
  const cells = headings.map(({ className: kind, dataset: { column } }) => {
    const text = formatted(columns[column][rule], kind);
    return element("td", kind, column === "note" && text ? element("span", `note ${text}`, text) : text);
  });
  const row = element("tr", "rule", ...cells);
  row.tabIndex = 0;
  row.ariaExpanded = "false";
  row.onclick = () => {
    const isOpen = row.ariaExpanded === "true";
    row.ariaExpanded = String(!isOpen);
    if (isOpen) row.nextSibling.remove();
    else row.after(countsRow(rule));
  };
  row.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    row.click();
  };
  return row;
}

// The rule's 2x2 table, with what chance would put in each cell.
function countsRow(rule) {
  const [both, withLeft, withRight, all] = ["n_both", "n_antecedent", "n_consequent", "n_baskets"].map(
    (name) => Number(columns[name][rule]),
  );
  const total = (count) => element("td", "number total", fixed(count, 0));
  const cell = (count, chance) => {
    const expected = element("small", "", `chance: ${fixed(chance, chance < 10 ? 1 : 0)}`);
    return element("td", "number", element("b", "", fixed(count, 0)), expected);
  };
  const line = (label, count, inLine) =>
    element(
      "tr",
      "",
      element("th", "", label),
      cell(count, (inLine * withRight) / all),
      cell(inLine - count, (inLine * (all - withRight)) / all),
      total(inLine),
    );
  const [left, right] = [columns.antecedent[rule], columns.consequent[rule]];
  const tops = [`With ${right}`, "Without", "Total"].map((text) => element("th", "number", text));
  const counts = element(
    "table",
    "counts",
    element("tr", "", element("th", "", "Baskets"), ...tops),
    line(`With ${left}`, both, withLeft),
    line("Without", withRight - both, all - withLeft),
    element("tr", "", element("th", "", "Total"), total(withRight), total(all - withRight), total(all)),
  );
  const holder = element("td", "", counts);
  if (columns.ids[rule]) holder.append(element("small", "", `Item ids: ${columns.ids[rule]}`));
  holder.colSpan = headings.length;
  return element("tr", "detail", holder);
}

function show(from) {
  first = from;
  const rules = matching.slice(first, first + PAGE_SIZE);
  find("#rule-table > tbody").replaceChildren(...rules.map(ruleRow));
  find("#count").textContent = rules.length
    ? `${fixed(first + 1, 0)}–${fixed(first + rules.length, 0)} of ${fixed(matching.length, 0)}`
    : "No rule matches.";
  find("#previous").disabled = first === 0;
  find("#next").disabled = first + PAGE_SIZE >= matching.length;
}

function filter() {
  const words = folded(find("#search").value).split(/\s+/);
  const chosen = filters.filter((select) => select.selectedIndex > 0);
  const wanted = chosen.map((select) => [columns[select.dataset.filters], select.value]);
  matching = sorted.filter(
    (rule) =>
      words.every((word) => searchable[rule].includes(word)) &&
      wanted.every(([cells, value]) => cells[rule] === value),
  );
  show(0);
}

// Numbers start with the largest and text with A. Empty cells come last either way, and ties keep the result's order.
function sortBy(heading) {
  const isText = heading.className === "text";
  const descending = heading.ariaSort ? heading.ariaSort === "ascending" : !isText;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";
  const cells = columns[heading.dataset.column];
  const keys = cells.map(isText ? rankAmong(cells) : Number);
  const empty = cells.map((cell) => cell === null || cell === "");
  const sign = descending ? -1 : 1;
  sorted = [...cells.keys()].sort((a, b) => empty[a] - empty[b] || sign * (keys[a] - keys[b]) || a - b);
  filter();
}

function distinct(cells) {
  return [...new Set(cells)].sort(collator.compare);
}

function rankAmong(cells) {
  const ranks = new Map(distinct(cells).map((cell, rank) => [cell, rank]));
  return (cell) => ranks.get(cell);
}

for (const select of filters) {
  const values = distinct(columns[select.dataset.filters]);
  for (const value of values) select.add(new Option(value || "(none)", value));
  select.hidden = values.length < 2;
  select.onchange = filter;
}
for (const heading of headings) heading.onclick = () => sortBy(heading);
find("#search").oninput = filter;
find("#previous").onclick = () => show(first - PAGE_SIZE);
find("#next").onclick = () => show(first + PAGE_SIZE);
filter();
