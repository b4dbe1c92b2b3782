// Finds text whether it is open or folded, as it read before the change and as it reads after.
const MOST_HIGHLIGHTS = 2000;
const readings = new WeakMap();

const simplified = (text) =>
  text.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ");

function textNodes(element, leftOut) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) =>
    node.matches?.(leftOut) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
  );
  const nodes = [];
  while (walker.nextNode()) if (walker.currentNode.data) nodes.push(walker.currentNode);
  return nodes;
}

function reading(element) {
  if (!readings.has(element)) {
    const parts = element.matches("p") ? [element] : all(".new, td:not(.about)", element);
    const side = (mark) =>
      parts.map((part) => textNodes(part, `${mark}, button`).map((node) => node.data).join("")).join(" ");
    const sides = element.matches(".same") ? [side("del")] : [side("del"), side("ins"), element.id];
    readings.set(element, sides.map(simplified).join("\n"));
  }
  return readings.get(element);
}

const isFound = (element, query) =>
  reading(element).includes(query) || simplified(element.dataset.note ?? "").includes(query);

// Words that an edit parts are found, but not highlighted.
function highlight(elements, query) {
  const ranges = [];
  for (const element of query ? elements : []) {
    for (const node of textNodes(element, "button")) {
      const text = node.data.replace(/\S+|\s/g, simplified);
      if (text.length !== node.length) continue;
      for (let at = text.indexOf(query); at >= 0; at = text.indexOf(query, at + query.length)) {
        const place = { startOffset: at, endOffset: at + query.length };
        ranges.push(new StaticRange({ startContainer: node, endContainer: node, ...place }));
      }
    }
    if (ranges.length > MOST_HIGHLIGHTS) break;
  }
  CSS.highlights?.set("found", new Highlight(...ranges));
}
