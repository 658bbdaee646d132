// What keeps a part of the page from being seen whole, as a list of complaints.
(part) => {
  const frame = part.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
  const kinds = "button, select, textarea, input, img, pre, .mathjax_ignore:not(:has(div, pre, img))";
  const pieces = [...part.querySelectorAll(kinds)].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const found = pieces.length ? [] : ["nothing is shown"];
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  for (const each of pieces) {
    const box = each.getBoundingClientRect();
    const faults = {
      "out of view": box.top < frame.top - 1 || box.bottom > frame.bottom + 1 || box.right > frame.right,
      cut: each.matches("button") && each.scrollWidth > each.clientWidth + 1,
      scrolls: each.matches("pre") && each.scrollHeight > each.clientHeight && !each.closest(".aula-long-lines"),
      tiny: each.matches("img") && box.height < 0.5 * each.getAttribute("height"),
      overlaps: pieces.some((other) => other !== each && overlap(box, other.getBoundingClientRect())),
    };
    const name = `${each.tagName} ${(each.alt ?? each.innerText).slice(0, 30)}`;
    for (const fault in faults) if (faults[fault]) found.push(`${fault}: ${name}`);
  }
  for (const each of part.querySelectorAll(".aula-activity")) {
    if (each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1) found.push("it scrolls");
  }
  return found;
}
