// Shows the recorded frame that a slider points to. Nothing is computed here.
"use strict";

for (const slider of document.querySelectorAll(".slider")) {
  const [controls, range, play, label, view] = [".controls", "input", ".play", "output", ".frame"].map((part) =>
    slider.querySelector(part),
  );
  const frames = slider.querySelectorAll("template");
  const last = frames.length - 1;
  const pause = Math.min(1500, Math.max(200, 12000 / frames.length)); // milliseconds
  let timer = null;

  const show = (k) => {
    range.value = k; // which keeps it in range
    const frame = frames[range.valueAsNumber];
    view.replaceChildren(frame.content.cloneNode(true));
    label.textContent = frame.dataset.label;
    range.setAttribute("aria-valuetext", `${frame.dataset.label}. ${view.querySelector("p").textContent}`);
  };
  const stop = () => {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  };
  const start = () => {
    show(range.valueAsNumber === last ? 0 : range.valueAsNumber + 1);
    play.textContent = "Pause";
    timer = setInterval(() => {
      show(range.valueAsNumber + 1);
      if (range.valueAsNumber === last) stop();
    }, pause);
  };
  const move = (by) => {
    stop();
    show(range.valueAsNumber + by);
  };

  range.addEventListener("input", () => move(0));
  play.addEventListener("click", () => (timer ? stop() : start()));
  slider.querySelector(".back").addEventListener("click", () => move(-1));
  slider.querySelector(".forward").addEventListener("click", () => move(1));
  // The range has its own keys. These serve when a button has the focus.
  controls.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last }[event.key];
    if (by && event.target !== range && !event.altKey) {
      event.preventDefault();
      move(by);
    }
  });
  controls.hidden = false;
  move(0);
}
