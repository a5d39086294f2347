// Draws the chips on a canvas of a fixed size, so that a page cannot search or measure their words.
"use strict";
/* exported Chips */
/* global Layer */

class Chips {
  static WIDTH = 140; // of each chip with its gap, in CSS pixels
  static HEIGHT = 50;
  static GAP = 4;
  static LIGHT = {
    chip: "#ffffff",
    marked: "#e3edfa",
    text: "#23262b",
    hint: "#5d6169",
    accent: "#1c5fb0",
  };
  static DARK = {
    chip: "#2b2f36",
    marked: "#24384f",
    text: "#e6e4df",
    hint: "#a8adb6",
    accent: "#8ab8f5",
  };

  #canvas = document.createElement("canvas");
  #layer = new Layer(this.#canvas);
  /** @type {(Chip | null)[]} */
  #chips = [];

  /** The chips that the user can see now. */
  get shown() {
    return this.#chips.length && this.#layer.isVisible ? this.#chips : [];
  }

  /** @param {(Chip | null)[]} chips @param {Field} field */
  show(chips, field) {
    this.#chips = chips;
    if (chips.length) this.#draw();
    this.follow(field);
  }

  /** @param {Field} field Keep the chips at its cursor, and hide them if that is out of sight. */
  follow(field) {
    const cursor = this.#chips.length ? field.cursorBox() : null;
    const box = field.element.getBoundingClientRect();
    if (
      !cursor ||
      cursor.bottom < Math.max(0, box.top) ||
      cursor.top > Math.min(innerHeight, box.bottom)
    ) {
      this.#layer.hide();
      return;
    }
    const width = this.#chips.length * Chips.WIDTH;
    const left = Math.min(
      cursor.left - Chips.WIDTH / 2,
      document.documentElement.clientWidth - width,
    );
    const fitsBelow = cursor.bottom + Chips.HEIGHT + Chips.GAP <= innerHeight;
    // Over a chat box at the foot of the window, they stay clear of the lines just written.
    const keptClear = cursor.top - box.top <= 2 * Chips.HEIGHT ? box : cursor;
    const top = fitsBelow ? cursor.bottom + Chips.GAP : keptClear.top - Chips.GAP - Chips.HEIGHT;
    Object.assign(this.#canvas.style, {
      left: `${Math.max(0, left)}px`,
      top: `${Math.max(0, top)}px`,
      width: `${width}px`,
      height: `${Chips.HEIGHT}px`,
      cursor: "pointer",
    });
    this.#layer.showOver(field.element);
  }

  hide() {
    this.#chips = [];
    this.#layer.hide();
  }

  /** @param {Event} event */
  isTargetOf(event) {
    return event.composedPath()[0] === this.#layer.host;
  }

  /** @param {MouseEvent} event The chip under the pointer, if it can be seen. */
  at(event) {
    const box = this.#canvas.getBoundingClientRect();
    return this.shown[Math.floor(((event.clientX - box.left) / box.width) * this.#chips.length)];
  }

  #draw() {
    const { WIDTH, HEIGHT, GAP } = Chips;
    const colours = matchMedia("(prefers-color-scheme: dark)").matches ? Chips.DARK : Chips.LIGHT;
    this.#canvas.width = Math.round(this.#chips.length * WIDTH * devicePixelRatio);
    this.#canvas.height = Math.round(HEIGHT * devicePixelRatio);
    this.#canvas.ariaLabel = this.#chips.map((chip) => chip?.label).join(", ");
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textAlign = "center";
    this.#chips.forEach((chip, slot) => {
      if (!chip) return;
      const middle = (slot + 0.5) * WIDTH;
      pen.beginPath();
      pen.roundRect(slot * WIDTH + GAP / 2, 1, WIDTH - GAP, HEIGHT - 2, 9);
      pen.fillStyle = chip.marked ? colours.marked : colours.chip;
      pen.fill();
      pen.strokeStyle = chip.marked ? colours.accent : colours.hint;
      pen.lineWidth = chip.marked ? 2 : 1;
      pen.stroke();
      pen.font = `${chip.marked ? "bold " : ""}18px system-ui, sans-serif`;
      pen.fillStyle = colours.text;
      const label =
        chip.label.length > 20 ? `${[...chip.label].slice(0, 18).join("")}…` : chip.label;
      pen.fillText(label, middle, 24, WIDTH - 4 * GAP);
      pen.font = "11px system-ui, sans-serif";
      pen.fillStyle = colours.hint;
      pen.fillText(chip.hint, middle, 41, WIDTH - 4 * GAP);
    });
  }
}
