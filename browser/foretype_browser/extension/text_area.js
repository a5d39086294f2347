// A <textarea> as a Field. It gives no positions on the screen, so an unseen copy of its text is
// laid over it. That copy carries the underlines, and shows where the cursor is.
"use strict";
/* exported TextArea */
/* global Layer */

/** @implements {Field} */
class TextArea {
  static COPIED_STYLES = `
    direction font-family font-feature-settings font-kerning font-size font-stretch font-style
    font-variant font-variation-settings font-weight hyphens letter-spacing line-height
    overflow-wrap padding-bottom padding-left padding-right padding-top tab-size text-align
    text-indent text-rendering text-transform unicode-bidi white-space word-break word-spacing
  `
    .trim()
    .split(/\s+/);
  static COLOURS = { spelling: "#e03c31", other: "#2f7de1" };

  #layer = new Layer(document.createElement("div"));
  #laidOut = "";
  /** @type {Underline[]} */
  #underlines = [];

  /** @param {HTMLTextAreaElement} element */
  constructor(element) {
    this.element = element;
    this.#layer.content.inert = true; // so that the page's own search does not find it
  }

  read() {
    const { value, selectionStart: start, selectionEnd: end } = this.element;
    return {
      before: value.slice(0, start),
      selected: value.slice(start, end),
      after: value.slice(end),
    };
  }

  /** @param {number} start @param {number} end */
  select(start, end) {
    this.element.setSelectionRange(start, end);
  }

  cursorBox() {
    this.#layOut();
    let position = this.element.selectionEnd;
    const walker = document.createTreeWalker(this.#layer.content, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
      if (position < node.length) {
        const range = new Range();
        range.setStart(node, position);
        range.setEnd(node, position + 1);
        return range.getClientRects()[0] ?? this.element.getBoundingClientRect();
      }
      position -= node.length;
    }
    return this.element.getBoundingClientRect();
  }

  /** @param {Underline[]} underlines */
  underline(underlines) {
    this.#underlines = underlines;
    this.#layOut();
  }

  hide() {
    this.#layer.hide();
  }

  #layOut() {
    const { element } = this;
    const copy = this.#layer.content;
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    for (const name of TextArea.COPIED_STYLES)
      copy.style.setProperty(name, style.getPropertyValue(name));
    const fraction = box.width - element.offsetWidth; // clientWidth is rounded, and wrapping is not
    Object.assign(copy.style, {
      left: `${box.left + element.clientLeft}px`,
      top: `${box.top + element.clientTop}px`,
      width: `${element.clientWidth + fraction}px`,
      height: `${element.clientHeight}px`,
      color: "transparent",
      overflow: "hidden",
      pointerEvents: "none",
    });
    const wanted = `${this.#underlines.join()} ${element.value}`;
    if (wanted !== this.#laidOut) copy.replaceChildren(...this.#pieces());
    this.#laidOut = wanted;
    this.#layer.showOver(element);
    copy.scrollTo(element.scrollLeft, element.scrollTop);
  }

  *#pieces() {
    const text = `${this.element.value}\u200b`; // a character for the cursor to be at, at the end
    let done = 0;
    for (const [start, end, style] of this.#underlines) {
      const mark = document.createElement("span");
      mark.textContent = text.slice(Math.max(done, start), end);
      mark.style.textDecoration = `underline wavy ${TextArea.COLOURS[style]}`;
      mark.style.textDecorationSkipInk = "none";
      yield text.slice(done, start);
      yield mark;
      done = end;
    }
    yield text.slice(done);
  }
}
