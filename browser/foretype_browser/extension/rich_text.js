// A contenteditable element as a Field. Its text is read with a line end after each block.
"use strict";
/* exported RichText */

/** @implements {Field} */
class RichText {
  static BLOCK = /^(P|DIV|LI|UL|OL|H[1-6]|BLOCKQUOTE|PRE|TABLE|TR|TD|TH|SECTION|FIGURE|HR|DT|DD)$/;
  static CODE = "pre, code";
  static OBJECT = "\ufffc"; // stands for what must not be edited: a picture, a mention or code

  /** @type {{ node: Text, start: number }[]} Where each text node was at the last reading. */
  #nodes = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  read() {
    const range = this.#selectedRange();
    if (!range) return null;
    let text = "";
    let start = -1;
    let end = -1;
    this.#nodes = [];

    /** @param {Node} node @param {number} offset @param {number} position */
    const pass = (node, offset, position) => {
      if (node === range.startContainer && offset === range.startOffset) start = position;
      if (node === range.endContainer && offset === range.endOffset) end = position;
    };
    let isLineOpen = false; // the last line has content, or is an empty block
    const endLine = () => {
      if (isLineOpen) text += "\n";
      isLineOpen = false;
    };
    /** @param {Node} node */
    const visit = (node) => {
      if (node instanceof Text) {
        this.#nodes.push({ node, start: text.length });
        pass(node, range.startOffset, text.length + range.startOffset);
        pass(node, range.endOffset, text.length + range.endOffset);
        text += node.data.replaceAll("\u00a0", " "); // browsers swap the two as one types
        isLineOpen ||= node.length > 0;
      } else if (node instanceof HTMLBRElement) {
        isLineOpen = true;
        endLine();
      } else if (node instanceof Element && this.#isObject(node)) {
        text += RichText.OBJECT;
        isLineOpen = true;
      } else if (node instanceof Element && !node.matches("style, script")) {
        const isBlock = RichText.BLOCK.test(node.tagName);
        if (isBlock) endLine();
        node.childNodes.forEach((child, index) => {
          pass(node, index, text.length);
          visit(child);
        });
        pass(node, node.childNodes.length, text.length);
        if (isBlock) endLine();
      }
    };
    visit(this.element);
    endLine();
    if (start < 0 || end < 0) return null;
    text = text.slice(0, -1); // the last line's end is no part of the text
    return {
      before: text.slice(0, start),
      selected: text.slice(start, end),
      after: text.slice(end),
    };
  }

  /** @param {number} start @param {number} end */
  select(start, end) {
    const text = this.read();
    // Setting the cursor, even where it is, would cancel a Ctrl+B that waits for the next letter.
    if (start === end && text?.before.length === start && !text.selected) return;
    const range = text && this.#rangeOf(start, end);
    if (!range) throw new RangeError("The field has no text there.");
    const { startContainer, startOffset, endContainer, endOffset } = range;
    getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  }

  cursorBox() {
    const boxes = this.#selectedRange()?.getClientRects();
    return boxes?.[boxes.length - 1] ?? this.element.getBoundingClientRect();
  }

  /** @param {Underline[]} underlines */
  underline(underlines) {
    if (underlines.length) this.read(); // an editor may have replaced its nodes
    for (const style of ["spelling", "other"]) {
      const ranges = underlines
        .filter((each) => each[2] === style)
        .flatMap(([start, end]) => this.#rangeOf(start, end) ?? []);
      if (ranges.length) CSS.highlights.set(`foretype-${style}`, new Highlight(...ranges));
      else CSS.highlights.delete(`foretype-${style}`);
    }
  }

  hide() {
    this.underline([]);
  }

  /** @param {Element} element */
  #isObject(element) {
    const isLocked = !(element instanceof HTMLElement) || !element.isContentEditable;
    return isLocked || element.matches(`img, ${RichText.CODE}`);
  }

  #selectedRange() {
    const root = this.element.getRootNode();
    const shadowRoots = root instanceof ShadowRoot ? [root] : [];
    const [found] = getSelection()?.getComposedRanges({ shadowRoots }) ?? [];
    if (!found || !this.element.contains(found.startContainer)) return null;
    const range = new Range();
    range.setStart(found.startContainer, found.startOffset);
    range.setEnd(found.endContainer, found.endOffset);
    return range;
  }

  /**
   * A range starts in the node of its first character, and ends in that of its last.
   * @param {number} start @param {number} end
   */
  #rangeOf(start, end) {
    const last = this.#nodes.find(
      (each) => each.start <= end && end <= each.start + each.node.length,
    );
    const first = start === end ? last : this.#nodes.findLast((each) => each.start <= start);
    if (!first || !last || start > first.start + first.node.length) return null;
    const range = new Range();
    range.setStart(first.node, start - first.start);
    range.setEnd(last.node, end - last.start);
    return range;
  }
}
