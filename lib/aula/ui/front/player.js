// The step player's controls. Python draws the pages; this asks for them ahead of time and keeps
// them, so that a step waits for no kernel.

const AHEAD = 30; // pages
const BEHIND = 5;
const AT_ONCE = 6; // few enough for the kernel to answer a key press in between
const PATIENCE = 5000; // milliseconds, after which an unanswered request is sent again
const SPEEDS = { slow: 2000, normal: 1000, fast: 250 }; // milliseconds a step

function render({ model, el }) {
  const words = model.get("words");
  const pages = new Map();
  let film, wanted, shown, asked, clock, idle;

  const bar = add(el, "div", { className: "aula-transport" });
  button("first", "fast-backward", () => jump(0));
  button("back", "arrow-left", () => jump(wanted - 1));
  button("next", "arrow-right", () => jump(wanted + 1));
  button("last", "fast-forward", () => jump(film.last));
  const play = button("play", "play", () => {
    if (!clock && wanted === film.last) go(0);
    setPlaying(!clock && film.last > 0);
  });
  const speed = add(bar, "select", { ariaLabel: words.speed, onchange: () => setPlaying(Boolean(clock)) });
  for (const name in SPEEDS) add(speed, "option", { value: name, textContent: words[name] });
  speed.value = "normal";
  const slider = add(bar, "input", { type: "range", ariaLabel: words.step });
  slider.oninput = () => jump(slider.valueAsNumber);
  const position = add(bar, "span", { className: "aula-position" });
  const screen = add(el, "div", { className: "aula-screen aula-stack" });

  function button(name, icon, onclick) {
    const made = add(bar, "button", { className: `jupyter-button aula-${name}`, onclick });
    label(made, words[name], icon);
    return made;
  }

  function load() {
    film = model.get("film");
    pages.clear();
    pages.set(0, film.opening);
    shown = asked = null;
    slider.max = film.last;
    bar.hidden = film.last === 0;
    setPlaying(false);
    slider.value = wanted = 0;
    draw();
    clearTimeout(idle);
    idle = setTimeout(ask, 400); // not between two keys of someone who is typing
  }

  function jump(index) {
    setPlaying(false);
    go(index);
  }

  function go(index) {
    slider.value = wanted = Math.max(0, Math.min(film.last, index));
    draw();
    ask();
  }

  function draw() {
    if (shown === wanted || !pages.has(wanted)) return;
    shown = wanted;
    screen.innerHTML = pages.get(shown);
    position.textContent = words.position.replace("{step}", shown).replace("{last}", film.last);
    const line = screen.querySelector(".aula-current");
    if (line) line.parentNode.scrollTop = line.offsetTop - line.parentNode.clientHeight / 2;
  }

  function ask() {
    if (asked && performance.now() - asked < PATIENCE) return;
    for (const index of pages.keys()) if (Math.abs(index - wanted) > 2 * AHEAD) pages.delete(index);
    const near = [];
    for (let step = 0; step <= AHEAD; step++) near.push(wanted + step);
    for (let step = 1; step <= BEHIND; step++) near.push(wanted - step);
    const missing = near.filter((index) => index >= 0 && index <= film.last && !pages.has(index));
    asked = missing.length ? performance.now() : null;
    if (asked) model.send({ film: film.number, pages: missing.slice(0, AT_ONCE) });
  }

  function setPlaying(playing) {
    clearInterval(clock);
    clock = playing ? setInterval(tick, SPEEDS[speed.value]) : null;
    label(play, ...(playing ? [words.pause, "pause"] : [words.play, "play"]));
  }

  function tick() {
    if (shown === wanted) go(wanted + 1); // a slow computer slows down, and skips nothing
    if (wanted === film.last) setPlaying(false);
  }

  model.on("change:film", load);
  model.on("msg:custom", (message) => {
    if (message.film !== film.number) return;
    for (const [index, page] of message.pages) pages.set(index, page);
    asked = null;
    draw();
    ask();
  });
  el.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || !event.target.matches("button")) return;
    event.stopPropagation();
    jump(wanted + step);
  });
  load();
  return () => [clock, idle].forEach((timer) => clearTimeout(timer));
}

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function label(button, words, icon) {
  if (button.title === words) return;
  button.replaceChildren();
  button.title = button.ariaLabel = words;
  add(button, "i", { className: `fa fa-${icon}` });
  add(button, "span", { textContent: words });
}

export default { render };
