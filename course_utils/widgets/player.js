// Flips through captioned pictures. It knows nothing of any algorithm.
//
// A reel is {id, captions, images, position}. Images not drawn yet are null, and are asked
// for one at a time, so that the kernel is free to take a new setting between any two.

const PLAY_INTERVAL_MS = 900;

const ICONS = {
  First: "M3 3h2v10H3zM13 3v10L6 8z",
  Back: "M11.5 3v10L4 8z",
  Play: "M8 0a8 8 0 1 0 0 16A8 8 0 0 0 8 0zM6 4.5L12 8l-6 3.5z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  Next: "M4.5 3v10L12 8z",
  Last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

function element(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

// Work for later frames waits its turn, so that it never delays the picture on show.
function afterPainting(work) {
  requestAnimationFrame(() => setTimeout(work));
}

function dress(button, name) {
  button.title = button.ariaLabel = name;
  button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true">
    <path fill-rule="evenodd" d="${ICONS[name]}"/></svg>`;
  return button;
}

function render({ model, el }) {
  let reel;
  let position = 0;
  let pictures = [];
  let awaited = null;
  let timer = null;

  const button = (name, onclick) => dress(element("button", { type: "button", onclick }), name);
  const last = () => reel.captions.length - 1;
  const moves = {
    First: () => seek(0),
    Back: () => seek(position - 1),
    Next: () => seek(position + 1),
    Last: () => seek(last()),
  };
  const keys = {
    Home: moves.First,
    ArrowLeft: moves.Back,
    ArrowRight: moves.Next,
    End: moves.Last,
  };

  const screen = element("div", { className: "stepper-screen" });
  const playButton = button("Play", () => (timer ? pause() : play()));
  const slider = element("input", { type: "range", min: 0, ariaLabel: "Step" });
  const counter = element("span", { className: "stepper-counter" });
  const bar = element("div", { className: "stepper-bar" });
  const captionBox = element("div", { className: "stepper-caption-box" });
  const caption = element("p", { className: "stepper-caption", ariaLive: "polite" });
  const player = element("div", {
    className: "stepper-player",
    tabIndex: 0,
    role: "group",
    ariaLabel: "Stepper. The left and right arrow keys step.",
  });
  const [first, back, next, end] = Object.entries(moves).map(([name, move]) => button(name, move));
  bar.append(first, back, playButton, next, end, slider, counter);
  captionBox.append(caption);
  player.append(screen, bar, captionBox);
  el.append(player);

  // Without these, JupyterLab would take the arrow keys to change cell or slide.
  player.dataset.lmSuppressShortcuts = "true";
  player.addEventListener("keydown", (event) => {
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  screen.addEventListener("click", ({ offsetX, offsetY }) => {
    model.set("click", [offsetX / screen.clientWidth, offsetY / screen.clientHeight]);
    model.save_changes();
  });

  function seek(target) {
    pause();
    move(target);
  }

  function move(target) {
    position = Math.max(0, Math.min(last(), target));
    show();
    model.set("position", position);
    model.save_changes();
  }

  function play() {
    move(position === last() ? 0 : position + 1);
    dress(playButton, "Pause");
    timer = setInterval(() => {
      if (reel.images[position]) move(position + 1);
      if (position === last()) pause();
    }, PLAY_INTERVAL_MS);
  }

  function pause() {
    if (timer) dress(playButton, "Play");
    clearInterval(timer);
    timer = null;
  }

  function picture(index) {
    if (!reel.images[index]) return null;
    // Decoding in step with painting means that a picture is never seen half-made.
    const properties = { decoding: "sync", alt: reel.captions[index], src: reel.images[index] };
    return (pictures[index] ??= element("img", properties));
  }

  // The old picture and its caption stay until the new one has loaded, so nothing flickers.
  function show() {
    const image = picture(position);
    slider.value = position;
    counter.textContent = image ? `${position} / ${last()}` : "drawing…";
    if (!image?.complete) return image?.addEventListener("load", show, { once: true });
    screen.replaceChildren(image);
    caption.textContent = image.alt;
    Object.assign(player.dataset, { reel: reel.id, frame: position });
    afterPainting(() => [position + 1, position - 1].forEach((index) => picture(index)?.decode()));
  }

  function askForNearestMissing() {
    const missing = reel.images.flatMap((image, index) => (image ? [] : [index]));
    missing.sort((a, b) => Math.abs(a - position - 0.1) - Math.abs(b - position - 0.1));
    player.dataset.missing = missing.length;
    awaited = missing[0] ?? null;
    if (awaited !== null) model.send({ reel: reel.id, index: awaited });
  }

  function receive({ reel: id, index, image }) {
    if (id !== reel.id) return;
    reel.images[index] = image;
    if (index === position) show();
    if (index === awaited) askForNearestMissing();
  }

  function load(start) {
    pause();
    reel = { ...model.get("reel"), images: [...model.get("reel").images] };
    pictures = [];
    position = Math.min(start, last());
    slider.max = last();
    // An invisible copy of the longest caption holds the box at one height.
    captionBox.dataset.longest = reel.captions.reduce((a, b) => (b.length > a.length ? b : a));
    player.dataset.missing = reel.images.filter((image) => !image).length;
    show();
    afterPainting(askForNearestMissing);
  }

  model.on("change:reel", () => load(model.get("reel").position));
  model.on("change:position", () => {
    if (model.get("position") !== position) seek(model.get("position"));
  });
  model.on("msg:custom", receive);
  screen.style.aspectRatio = model.get("aspect_ratio");
  load(model.get("position"));
  const ruler = new ResizeObserver(() => {
    model.set("screen_width", Math.round(screen.clientWidth * devicePixelRatio));
    model.save_changes();
  });
  ruler.observe(screen);
  return () => {
    pause();
    ruler.disconnect();
  };
}

export default { render };
