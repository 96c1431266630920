// The notebook's own player, fed from files in place of a kernel.
{% filter replace("export default", "const player =") %}{% include "player.js" %}{% endfilter %}

window.MathJax = {
  loader: {
    load: ["input/tex", "output/svg", "a11y/assistive-mml"],
    // The default path for fonts is a CDN.
    paths: { fonts: new URL("@mathjax", document.currentScript.src).href },
  },
  tex: { inlineMath: [["$", "$"]], processEscapes: true },
};

for (const root of document.querySelectorAll(".stepper")) {
  const film = JSON.parse(root.firstElementChild.textContent);
  const state = { aspect_ratio: film.aspect_ratio, position: 0 };
  const listeners = {};
  const menu = element("select");
  menu.append(...film.reels.map((reel) => new Option(reel.name)));
  menu.selectedIndex = film.opening;
  menu.onchange = () => {
    state.reel = { ...film.reels[menu.selectedIndex], id: menu.selectedIndex, position: 0 };
    listeners["change:reel"]?.();
  };
  menu.onchange();
  const label = element("label", { className: "stepper-preset", textContent: "Preset" });
  label.append(menu, element("small", { textContent: "Other settings need the notebook." }));
  root.append(label);
  const model = {
    get: (name) => state[name],
    set: (name, value) => (state[name] = value),
    on: (event, listener) => (listeners[event] = listener),
    save_changes() {},
  };
  player.render({ model, el: root });
}

// Each slide is drawn as large as will fit. Only one that is too long at the smallest size scrolls.
function fit(slide) {
  const sheet = slide.firstElementChild;
  for (let percent = 170; percent >= 100; percent -= 5) {
    sheet.style.zoom = percent / 100;
    const spills = (box) => box.scrollWidth > box.clientWidth + 1;
    const wide = [...sheet.querySelectorAll(".highlight, .output, mjx-container[display]")];
    if (slide.scrollHeight <= slide.clientHeight && !wide.some(spills)) return;
  }
}

async function present() {
  const refit = () => fit(Reveal.getCurrentSlide());
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    center: false,
    hash: true,
    slideNumber: "c/t",
    controls: false,
    transition: "none",
    scrollActivationWidth: null,
    plugins: [RevealNotes],
    // A menu needs the arrow keys for itself.
    keyboardCondition: () => !document.activeElement.matches("select"),
  });
  Reveal.on("slidechanged", refit);
  for (const event of ["toggle", "change", "load"]) document.addEventListener(event, refit, true);
  refit();
}
