// Describe what the page should hold, and bring the page into line without disturbing the typist.

// `properties` are attributes, but for `key`, `value`, `checked` and handlers such as `onclick`. In the place of
// children, `holds` gives an element that is drawn elsewhere, and `html` what the site's Python has drawn and escaped.
export const h = (tag, properties, ...children) => ({ tag, properties, children: children.flat(Infinity).filter(Boolean) });

export const button = (words, onclick, properties = {}) => h("button", { type: "button", class: "button small", onclick, ...properties }, words);

export const link = (words, onclick) => button(words, onclick, { class: "link" });

// It is drawn open or shut once, and is then the reader's to turn.
export const fold = (summary, isOpen, ...children) => h("details", { key: summary, open: isOpen }, h("summary", {}, summary), children);

const LIVE = ["value", "checked"];
const drawnWith = new WeakMap();

export function draw(parent, ...descriptions) {
  const wanted = descriptions.flat(Infinity).filter(Boolean);
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = `${node.nodeName.toLowerCase()} ${node.dataset?.key ?? ""}`;
    spare.set(identity, spare.get(identity) ?? []).get(identity).push(node);
  }
  const nodes = wanted.map((each) => {
    if (typeof each === "string") return spare.get("#text ")?.shift() ?? document.createTextNode("");
    return spare.get(`${each.tag} ${each.properties.key ?? ""}`)?.shift() ?? document.createElement(each.tag);
  });
  // What is left goes first, since a node that had to be moved would lose the focus.
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const [at, node] of nodes.entries()) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof wanted[at] !== "string") update(node, wanted[at]);
    else if (node.data !== wanted[at]) node.data = wanted[at];
  }
}

function update(element, { tag, properties, children }) {
  const before = drawnWith.get(element);
  drawnWith.set(element, properties);
  const live = tag === "option" ? [] : LIVE;
  for (const name of Object.keys({ ...before, ...properties })) {
    const value = properties[name];
    if (name.startsWith("on")) element[name] = value;
    else if (live.includes(name) || (before && (name === "open" || before[name] === value))) continue;
    else if (name === "html") element.innerHTML = value;
    else if (name === "holds") element.replaceChildren(value);
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : value);
  }
  if (tag !== "textarea" && properties.html === undefined && !properties.holds) draw(element, children);
  for (const name of live.filter((each) => properties[each] !== undefined)) {
    if (element[name] !== properties[name]) element[name] = properties[name];
    makeDefault(element, name);
  }
}

// After Back, WebKit resets the controls and raises no event. So each one's default is what it should show.
function makeDefault(element, name) {
  if (name === "checked") element.defaultChecked = element.checked;
  else if (element.options) for (const option of element.options) option.toggleAttribute("selected", option.selected);
  else if (element.defaultValue !== element.value) element.defaultValue = element.value;
}
